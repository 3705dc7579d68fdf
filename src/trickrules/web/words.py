"""The table's own sentences. The server and the page read the same files."""

import json
from importlib import resources

import trickrules as tr

CATALOGUES: dict[str, dict[str, str]] = {
    path.name.removesuffix(".json"): json.loads(path.read_bytes())
    for path in (resources.files("trickrules.web") / "static" / "words").iterdir()
}


def word(language: str, key: str, /, **facts: object) -> str:
    """A sentence with its facts filled in, or nothing if English lacks it too."""
    return CATALOGUES[language].get(key, CATALOGUES["en"].get(key, "")).format_map(facts)


class RequestError(ValueError):
    """Something that cannot be done, with a sentence to say why. `field` is the option at fault."""

    def __init__(
        self, key: str, *, status: int = 400, field: str | None = None, **facts: object
    ) -> None:
        self.key, self.status, self.field, self.facts = key, status, field, facts
        super().__init__(self.said("en"))

    def said(self, language: str) -> str:
        return word(language, self.key, **self.facts)


class OptionError(RequestError):
    """A game refused an option. `rules` are any of that game, whose words say why."""

    def __init__(self, error: tr.SetupError, rules: tr.Rules) -> None:
        self.refusal, self.rules = error.refusal, rules
        field = str(error.refusal.params["option"]) if error.refusal else None
        super().__init__("bad_option", field=field, reason=error)

    def said(self, language: str) -> str:
        why = self.refusal and tr.say(self.refusal, language=language, rules=self.rules)
        return why or super().said(language)
