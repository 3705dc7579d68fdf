"""A mistake in a game's own code stops its table, and is shown to whoever runs the server."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import trickrules as tr
from trickrules.loading.game_files import mistake_behind
from trickrules.web.words import RequestError

log = logging.getLogger(__name__)


class RulesError(RequestError):
    """Players are not told what the error was, since it may name hidden cards."""

    def __init__(self) -> None:
        super().__init__("rules_failed", status=500)


@contextmanager
def running_the_rules() -> Iterator[None]:
    try:
        yield
    except tr.IllegalActionError:
        raise
    except Exception as error:
        mistake = mistake_behind(error)
        log.error("%s", mistake or "A game's rules failed.", exc_info=not mistake)
        raise RulesError from error
