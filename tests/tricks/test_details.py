"""`Details.extend`, for a subclass with facts of its own."""

import attrs
import pytest

import trickrules as tr
from trickrules.tricks import Details

STANDARD = tr.new_game("spades", seed=1).view(0).details
FIELDS = {field.alias: getattr(STANDARD, field.name) for field in attrs.fields(Details)}


def subclass(field, *, members=(), **settings):
    body = {"own": field, "__annotations__": {"own": object}, **dict(members)}
    return attrs.frozen(kw_only=True, **settings)(type("Own", (Details,), body))


def double(self):
    object.__setattr__(self, "own", 2 * self.own)


def own_init(self, own, **standard):
    self.__attrs_init__(own=own + 1, **standard)


CLASSES = {
    "plain": subclass(attrs.field()),
    "converter": subclass(attrs.field(converter=str)),
    "post init": subclass(attrs.field(), members={"__attrs_post_init__": double}),
    "own init": subclass(attrs.field(), members={"__init__": own_init}),
    "cached hash": subclass(attrs.field(), cache_hash=True),
    "no slots": subclass(attrs.field(), slots=False),
    "no slots, cached hash": subclass(attrs.field(), slots=False, cache_hash=True),
}


@pytest.mark.parametrize("cls", CLASSES.values(), ids=CLASSES)
def test_extended_details_are_what_the_constructor_makes(cls):
    extended, built = cls.extend(STANDARD, own=3), cls(**FIELDS, own=3)
    assert (type(extended), extended, hash(extended)) == (cls, built, hash(built))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        extended.own = 4


def test_defaults_validators_and_wrong_names_have_their_usual_effect():
    assert subclass(attrs.field(default=5)).extend(STANDARD).own == 5
    with pytest.raises(ValueError, match="must be > 3"):
        subclass(attrs.field(validator=attrs.validators.gt(3))).extend(STANDARD, own=3)
    for wrong in ({}, {"own": 1, "other": 2}, {"not a name": 1}):
        with pytest.raises(TypeError):
            CLASSES["plain"].extend(STANDARD, **wrong)
