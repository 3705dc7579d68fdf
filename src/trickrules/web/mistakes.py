"""A mistake in a game's own code stops its table, and is shown to whoever runs the server."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import trickrules as tr
from trickrules.loading.game_files import mistake_behind
from trickrules.web.words import RequestError

log = logging.getLogger(__name__)


@contextmanager
def running_the_rules() -> Iterator[None]:
    """Players are not told what the error was, since it may name hidden cards."""
    try:
        yield
    except tr.IllegalActionError:
        raise
    except Exception as error:
        mistake = mistake_behind(error)
        log.error("%s", mistake or "A game's rules failed.", exc_info=not mistake)
        raise RequestError("rules_failed", status=500) from error
