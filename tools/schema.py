"""Write `src/trickrules/schema.json` from the annotations of what `to_data` takes."""

import inspect
import json
from collections.abc import Iterator, Mapping
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

import trickrules as tr
from trickrules import tricks
from trickrules.core.custom_cards import TEXT as CUSTOM_TEXT
from trickrules.data import keys_of, type_of
from trickrules.games import (
    bridge,
    euchre,
    hearts,
    highlow_cross,
    napoleon,
    pickle,
    schnapsen,
    skat,
    spades,
    tarot,
)

Schema: TypeAlias = dict[str, Any]

TARGET = Path(__file__).parent.parent / "src/trickrules/schema.json"
DETAILS: dict[type, object] = {
    pickle.Pickle: tricks.Details[tricks.Contract],
    highlow_cross.HighLowCross: highlow_cross.Details,
    spades.Spades: tricks.Details[None],
    euchre.Euchre: tricks.Details[euchre.Making],
    hearts.Hearts: tricks.Details[None],
    bridge.Bridge: bridge.Details,
    schnapsen.Schnapsen: tricks.Details[schnapsen.Closing | None],
    skat.Skat: tricks.Details[skat.Contract],
    napoleon.Napoleon: tricks.Details[napoleon.Contract],
    tarot.Tarot: tarot.Details,
}
GAMES = {".".join(game.__module__.split(".")[:3]): game.__name__ for game in DETAILS}
PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}
TEXT = {"type": "string"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def record(properties: Schema) -> Schema:
    """An object with these keys. It may have more, as a later release or a subclass adds them."""
    return {"type": "object", "properties": properties, "required": [*properties]}


def name_of(cls: type) -> str:
    """A class's name, after its game's if it has one: `Bid`, but `SpadesBid`."""
    return GAMES.get(".".join(cls.__module__.split(".")[:3]), "") + cls.__name__


def is_value(kind: object) -> bool:
    return inspect.isclass(kind) and attrs.has(kind)


def public(base: type) -> Iterator[type]:
    """The library's public attrs classes that are of this kind."""
    for module in map(import_module, ["trickrules", "trickrules.tricks", *GAMES]):
        for value in (getattr(module, name) for name in module.__all__):
            if is_value(value) and issubclass(value, base):
                yield value


def kinds_in(hint: Any) -> list[Any]:
    """A field for a contract may hold a game's own kind, whose keys a client wants too."""
    if tricks.Contract in get_args(hint):
        return [*public(tricks.Contract), *public(tricks.Undertaking)]
    return [hint]


class Definitions:
    """Gathers named schemas as annotations lead to them, for games with some kinds of card.

    With a `prefix`, it adds only those that differ from the plain ones, under longer names.
    """

    def __init__(self, named: dict[str, Schema], prefix: str = "", **own: Schema) -> None:
        self.named, self.prefix, self.own = named, prefix, own
        self.names: dict[type, str] = {}

    def of(self, kind: Any, bound: Mapping[object, object]) -> Schema:
        """The schema of an annotation, whose type variables stand for what `bound` says."""
        origin, arguments = get_origin(kind), get_args(kind)
        if isinstance(kind, TypeVar):
            return self.of(bound.get(kind, Any), {})
        if kind in (Any, object):
            return {}
        if kind in PLAIN:
            return {"type": PLAIN[kind]}
        if origin is Literal:
            return {"enum": [*arguments]}
        if origin in (Union, UnionType):
            # In `int | Any`, the `Any` stands for a `None` that only some games have.
            kinds = [
                NoneType if each is Any else each
                for each in arguments
                if each is not Any or self.prefix
            ]
            return self.any_of(*(self.of(each, bound) for each in kinds))
        if origin in (tuple, frozenset):
            items = (self.of(each, bound) for each in arguments if each is not ...)
            return {"type": "array", "items": self.any_of(*items)}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(arguments[1], bound)}
        if origin is not None:
            given = [bound.get(each, each) for each in arguments]
            return self.of_class(origin, dict(zip(origin.__parameters__, given, strict=True)))
        if kind is tr.Event:  # A plug-in's may have any type, even one of ours with other keys.
            return ref("AnyEvent")
        if kind in (tr.Action, tricks.Call):
            return ref("Action")
        if kind not in self.names:
            name = self.names[kind] = name_of(kind)  # A class may hold values of its own kind.
            found = self.of_class(kind, {})
            if self.named.get(name, found) != found:
                self.names[kind] = self.prefix + name
            self.named[self.names[kind]] = found
        return ref(self.names[kind])

    def of_class(self, cls: Any, bound: Mapping[object, object]) -> Schema:
        if cls is tr.Card or issubclass(cls, Enum):
            texts = [*map(str, tr.PACK_54)] if cls is tr.Card else [each.value for each in cls]
            own = self.own.get(cls.__name__)
            return self.any_of({"enum": texts}, own) if own else {"enum": texts}
        for base in getattr(cls, "__orig_bases__", ()):
            variables = getattr(get_origin(base), "__parameters__", ())
            bound = {**dict(zip(variables, get_args(base), strict=False)), **bound}
        properties: Schema = {}
        if issubclass(cls, tr.Action | tr.Event):
            properties["type"] = {"const": type_of(cls)}
        if cls.__str__ is not object.__str__:
            properties["text"] = TEXT
        hints = get_type_hints(cls)
        for key, field in keys_of(cls).items():
            properties[key] = self.any_of(*(self.of(k, bound) for k in kinds_in(hints[field.name])))
        return {"description": cls.__doc__.partition("\n")[0], **record(properties)}

    def every(self, base: type) -> Schema:
        """Any of the library's classes of this kind."""
        return self.any_of(*(self.of(cls, {}) for cls in public(base) if self.has(cls)))

    def has(self, cls: type) -> bool:
        """Only Tarot's definitions have its cards, and a plug-in needs no game's."""
        game = name_of(cls).removesuffix(cls.__name__)
        return game in {"": {*GAMES.values(), ""} - {"Tarot"}, "Wide": {"", "Tarot"}}.get(
            self.prefix, {""}
        )

    def view(self, name: str, details: object, actions: str) -> Schema:
        """The view of a game with these details, which get a definition called after `name`."""
        view = self.of_class(tr.View, {})["properties"] | {"rules": ref("Rules")}
        if details is not Any:
            self.named.setdefault(f"{name}Details", self.of(details, {}))
            view["details"] = ref(f"{name}Details")
        self.named[f"{name}View"] = record(
            view | {"legal_actions": {"type": "array", "items": ref(actions)}}
        )
        return ref(f"{name}View")

    @staticmethod
    def any_of(*schemas: Schema) -> Schema:
        flat = [each for schema in schemas for each in schema.get("anyOf", [schema])]
        distinct = [each for place, each in enumerate(flat) if each not in flat[:place]]
        if {} in distinct:
            return {}
        return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def schema() -> Schema:
    """The whole document."""
    named: dict[str, Schema] = {}
    own_cards = sorted(set(tarot.Tarot.pack) - set(tr.PACK_54))
    any_text = {"type": "string", "pattern": f"^{CUSTOM_TEXT}$"}
    plain = Definitions(named)
    wide = Definitions(
        named, "Wide", Card={"enum": [*map(str, own_cards)]}, Suit={"enum": [str(tarot.TRUMPS)]}
    )
    custom = Definitions(named, "Custom", Card=any_text, Suit=any_text)

    plain.of_class(tr.View, {})
    named["PlainAction"] = plain.every(tr.Action)
    for base in (tr.Action, tr.Event):
        named[f"Known{base.__name__}"] = plain.any_of(plain.every(base), wide.every(base))
        named[f"Any{base.__name__}"] = record({"type": TEXT, "text": TEXT})
    # Many games have a `bid` with keys of their own, so no action's type is kept for the library.
    named["Action"] = plain.any_of(ref("KnownAction"), ref("AnyAction"))
    taken = sorted({type_of(cls) for cls in public(tr.Event)})
    named["OtherEvent"] = {
        "allOf": [ref("AnyEvent")],
        "not": {"properties": {"type": {"enum": taken}}},
    }
    named["Event"] = plain.any_of(ref("KnownEvent"), ref("OtherEvent"))
    named["CustomEvent"] = plain.any_of(custom.every(tr.Event), ref("OtherEvent"))
    named["Rules"] = record({"game": TEXT, "options": plain.of(Mapping[str, object], {})})

    views = [
        wide.view(game.__name__, details, "KnownAction")
        if game is tarot.Tarot
        else plain.view(game.__name__, details, "PlainAction")
        for game, details in DETAILS.items()
    ]
    for family, name in ((wide, ""), (custom, "Custom")):
        views += [family.view(name, Any, "Action")]
        views += [family.view(f"{name}Trick", tricks.Details[Any], "Action")]
    others = [custom.of(tr.Scene, {}), ref("Event"), ref("CustomEvent"), ref("Action")]
    others += [plain.of(tr.Refusal, {}), plain.of(tr.ScoreRow, {})]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "TrickRules",
        "description": "What trickrules.to_data gives. Check a value against its own definition.",
        "anyOf": views + others,
        "$defs": dict(sorted(named.items())),
    }


def text() -> str:
    """The document as it is published."""
    return json.dumps(schema(), indent=2) + "\n"


if __name__ == "__main__":
    TARGET.write_text(text(), "utf-8")
