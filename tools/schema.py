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
from trickrules.data import keys_of, type_of
from trickrules.games import bridge, euchre, hearts, highlow_cross, pickle, schnapsen, spades

Schema: TypeAlias = dict[str, Any]

TARGET = Path(__file__).parent.parent / "src/trickrules/schema.json"
DETAILS: dict[type, object] = {
    pickle.Pickle: tricks.Details[tricks.Contract],
    highlow_cross.HighLowCross: highlow_cross.Details,
    spades.Spades: tricks.Details[None],
    euchre.Euchre: tricks.Details[euchre.Making],
    hearts.Hearts: hearts.Details,
    bridge.Bridge: bridge.Details,
    schnapsen.Schnapsen: tricks.Details[schnapsen.Closing | None],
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


class Definitions(dict[str, Schema]):
    """The named schemas, gathered as annotations lead to them."""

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
            return self.any_of(*(self.of(each, bound) for each in arguments))
        if origin in (tuple, frozenset):
            items = (self.of(each, bound) for each in arguments if each is not ...)
            return {"type": "array", "items": self.any_of(*items)}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(arguments[1], bound)}
        if origin is not None:
            given = [bound.get(each, each) for each in arguments]
            return self.of_class(origin, dict(zip(origin.__parameters__, given, strict=True)))
        if kind in (tr.Action, tricks.Call):
            return ref("Action")
        if name_of(kind) not in self:
            self[name_of(kind)] = {}  # A class may hold values of its own kind.
            self[name_of(kind)] = self.of_class(kind, {})
        return ref(name_of(kind))

    def of_class(self, cls: Any, bound: Mapping[object, object]) -> Schema:
        if cls is tr.Card:
            return {"enum": [*map(str, tr.PACK_54)]}
        if issubclass(cls, Enum):
            return {"enum": [member.value for member in cls]}
        for base in getattr(cls, "__orig_bases__", ()):
            variables = getattr(get_origin(base), "__parameters__", ())
            bound = {**dict(zip(variables, get_args(base), strict=False)), **bound}
        properties: Schema = {}
        if issubclass(cls, tr.Action | tr.Event):
            properties["type"] = {"const": type_of(cls)}
        if cls.__str__ is not object.__str__:
            properties["text"] = TEXT
        hints = get_type_hints(cls)
        for key, name in keys_of(cls).items():
            # A field for a `Contract` may hold a game's own kind, whose keys a client wants too.
            kinds = [*public(hints[name])] if is_value(hints[name]) else []
            properties[key] = self.any_of(*(self.of(k, bound) for k in kinds or [hints[name]]))
        return {"description": cls.__doc__.partition("\n")[0], **record(properties)}

    @staticmethod
    def any_of(*schemas: Schema) -> Schema:
        flat = [each for schema in schemas for each in schema.get("anyOf", [schema])]
        distinct = [each for place, each in enumerate(flat) if each not in flat[:place]]
        if {} in distinct:
            return {}
        return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def schema() -> Schema:
    """The whole document."""
    named = Definitions()
    for base in (tr.Action, tr.Event):
        named[f"Known{base.__name__}"] = named.any_of(*(named.of(c, {}) for c in public(base)))
        named[f"Any{base.__name__}"] = record({"type": TEXT, "text": TEXT})
    # Many games have a `bid` with keys of their own, so no action's type is kept for the library.
    named["Action"] = named.any_of(ref("KnownAction"), ref("AnyAction"))
    taken = sorted({type_of(cls) for cls in public(tr.Event)})
    named["OtherEvent"] = {
        "allOf": [ref("AnyEvent")],
        "not": {"properties": {"type": {"enum": taken}}},
    }
    named["Event"] = named.any_of(ref("KnownEvent"), ref("OtherEvent"))

    named["Rules"] = record({"game": TEXT, "options": named.of(Mapping[str, object], {})})
    view = named.of_class(tr.View, {})["properties"] | {"rules": ref("Rules")}
    named["View"] = record(view)
    details = {game.__name__: each for game, each in DETAILS.items()}
    for game, each in (details | {"Trick": tricks.Details[Any]}).items():
        found = named.of(each, {})
        named.setdefault(f"{game}Details", found)
        actions = {"type": "array", "items": ref("KnownAction" if game in details else "Action")}
        own = {"legal_actions": actions, "details": ref(f"{game}Details")}
        named[f"{game}View"] = record(view | own)

    views = [ref(f"{game}View") for game in ("", "Trick", *details)]
    others = [ref("Event"), ref("Action"), named.of(tr.Refusal, {}), named.of(tr.ScoreRow, {})]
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
