"""The terminal's own sentences, which `tr.say` finds in `words/` as it does a game's."""

import trickrules as tr


class Line(dict[str, object]):
    """An entry of `[phrases.line]`, and the facts that its template reads."""

    def __init__(self, line: str, /, **facts: object) -> None:
        super().__init__(facts, line=line)

    def __str__(self) -> str:
        return tr.say(self)
