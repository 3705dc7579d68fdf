"""A game's page of rules, with what its house rules add."""

import inspect
import re
from itertools import product

from trickrules import Rules, SetupError
from trickrules._support.text import quote
from trickrules.messages.catalogues import ENGLISH, Language, LanguageLike, Package, read_text
from trickrules.messages.speaker import Speaker
from trickrules.options import describe

_OPTIONS_SECTION = re.compile(r"(?ms)^## (Options|オプション)\s*$.*?(?=^## |\Z)")
_GAMES_NAME = re.compile(r"(?m)^(The game's name is|ゲーム名は) .*\n+")
_FOR_PROGRAMMERS = re.compile(r"(?ms)^(Args|Attributes|Examples?):$.*")


def rules_text(
    rules: Rules | type[Rules], *, language: LanguageLike = "en", with_options: bool = True
) -> str | None:
    """A game's rules for its players, as Markdown; `None` if it comes with none.

    A subclass with no page of its own gives its base class's, and then each module's docstring
    under a heading for house rules. A page that has not been translated is in English.

    Args:
        rules: The game, or its class.
        language: As for `say`.
        with_options: Whether to keep the section headed Options, which names them as code does.

    Raises:
        SetupError: An argument is not valid, or the text cannot be read.
    """
    game = rules if isinstance(rules, type) else type(rules)
    if not issubclass(game, Rules):
        raise SetupError(f"rules_text takes rules such as Pickle, not {quote(rules)}.")
    for base, each in product(game.__mro__, (Language.of(language), ENGLISH)):
        package, name = Package.of(base), base.__name__
        if package and (files := each.files(package, f"{name}.md", f"{name}.{{}}.md")):
            page = read_text(files[0])
            if base is not game:
                page = _with_options(page, game, base) + _house_rules(game, base, each)
            return page if with_options else _OPTIONS_SECTION.sub("", page)
    return None


def _house_rules(game: type, base: type, language: Language) -> str:
    speaker = Speaker(language)
    parts = ["## " + speaker.phrase("house_rules"), speaker.phrase("house_rules_prevail")]
    for module in game.__mro__:
        if module not in base.__mro__:
            doc = _FOR_PROGRAMMERS.sub("", inspect.cleandoc(module.__doc__ or "")).strip()
            if doc or len(module.__bases__) == 1:  # A bare combination is no rule of its own.
                parts.append(f"**{module.__name__}**{doc and ': '}{doc}")
    return "\n" + "\n\n".join(parts) + "\n"


def _with_options(page: str, game: type[Rules], base: type) -> str:
    """The base's page, with a true row in its table for each option that is new or changed."""
    page = _GAMES_NAME.sub("", page).rstrip() + "\n"
    if not (section := _OPTIONS_SECTION.search(page)):
        return page
    lines = section[0].split("\n")
    old = {each.name: each for each in describe(base)}
    for option in describe(game):
        rows = [at for at, line in enumerate(lines) if line.startswith("|")]
        if option == (was := old.get(option.name)) or not rows:
            continue
        name, meaning = f"| `{option.name}` |", " ".join(option.doc.split()).replace("|", r"\|")
        at = next((at for at in rows if lines[at].startswith(name)), None)
        if at is None:
            lines.insert(at := rows[-1] + 1, "")
        elif was and was.doc == option.doc:  # The page's own words may be a translation.
            meaning = lines[at].split("|", 3)[3].strip(" |")
        lines[at] = f"{name} {option.default or '…'} | {meaning} |"
    return page.replace(section[0], "\n".join(lines))
