"""The table's own sentences. The server and the page read the same files."""

import json
from importlib import resources

CATALOGUES: dict[str, dict[str, str]] = {
    path.name.removesuffix(".json"): json.loads(path.read_bytes())
    for path in (resources.files("trickrules.web") / "static" / "words").iterdir()
}


def word(language: str, key: str, /, **facts: object) -> str:
    """A sentence with its facts filled in. It is in English if the language lacks it."""
    return CATALOGUES[language].get(key, CATALOGUES["en"][key]).format_map(facts)


class RequestError(ValueError):
    """Something that cannot be done, with a sentence to say why. `field` is the option at fault."""

    def __init__(
        self, key: str, *, status: int = 400, field: str | None = None, **facts: object
    ) -> None:
        self.key, self.status, self.field, self.facts = key, status, field, facts
        super().__init__(self.said("en"))

    def said(self, language: str) -> str:
        return word(language, self.key, **self.facts)
