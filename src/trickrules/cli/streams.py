"""Consoles as they come: closed, or unable to show a suit."""

import codecs
import io
import sys

STAND_INS = {
    **dict(zip("♣♦♥♠×\N{MINUS SIGN}\N{EN DASH}─•", "CDHSx---*", strict=True)),
    "…": "...",
    "±": "+/-",
    "½": ".5",
    **dict(zip("çé★☆·", "ce**|", strict=True)),
}


def prepare() -> None:
    """Make the standard streams safe to use. A closed one is as good as empty."""
    codecs.register_error("trickrules", _stand_in)
    for name, errors in (("stdin", "replace"), ("stdout", "trickrules"), ("stderr", "trickrules")):
        stream = getattr(sys, name)
        if stream is None or stream.closed:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unwritten = error.object[error.start : error.end]
    return "".join(STAND_INS.get(each, "?") for each in unwritten), error.end
