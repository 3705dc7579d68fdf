"""Every promised name is still there, and can be used as it could."""

import attrs
import pytest

from tests.released import RELEASES, held
from tests.released.api import MISSING, breaks, find, module_breaks
from tests.released.promises import describe

PROMISES = {release: held(release, "api") for release in RELEASES}
MODULES = {(release, name.partition(":")[0]) for release in RELEASES for name in PROMISES[release]}
MODULES.remove(("0.2.0", "trickrules.rl"))  # It needs an extra, so `test_rl.py` has it.


@pytest.mark.parametrize(("release", "module"), sorted(MODULES))
def test_a_module_keeps_its_names_and_signatures(release, module):
    assert module_breaks(module, PROMISES[release]) == []


def broken(old, new):
    """The breaks between two releases of a module `m`, each given as a dict of its names."""
    old, new = ({f"m:{name}": value for name, value in each.items()} for each in (old, new))

    def lookup(name):
        return new.get(name, MISSING) if name.startswith("m:") else find(name)

    return [each for name, was in describe(old).items() for each in breaks(name, was, lookup)]


def test_a_removed_name_or_module_is_a_break():
    assert list(breaks("trickrules.cards:gone", {})) == ["it is gone"]
    assert list(breaks("trickrules.gone:Card", {})) == ["it is gone"]
    assert list(breaks("trickrules:cards", {"exported": True})) == ["it is not in __all__"]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (lambda a, b=1, *, c=2: 0, []),
        (lambda a=0, b=1, d=3, c=2, *, e=4: 0, []),
        (lambda a, *, c=2: 0, ["the argument b is gone"]),
        (lambda z, b=1, *, c=2: 0, ["the argument a is gone", "the new argument z is required"]),
        (lambda b=1, a=0, *, c=2: 0, ["the argument a has moved", "the argument b has moved"]),
        (lambda a, d=3, b=1, *, c=2: 0, ["the argument b has moved"]),
        (lambda a, *, b=1, c=2: 0, ["the argument b has moved"]),
        (lambda a, /, b=1, *, c=2: 0, ["the argument a cannot be named"]),
        (lambda a, b=1, *, c: 0, ["the argument c is now required"]),
        (lambda a, b=5, *, c=2: 0, ["the default of b was 1, and is 5"]),
        (lambda a, b=1, *, c=2, d: 0, ["the new argument d is required"]),
    ],
)
def test_a_function_must_take_every_call_that_it_took(new, expected):
    assert broken({"f": lambda a, b=1, *, c=2: 0}, {"f": new}) == expected


def made(fields, bases=(object,), **body):
    body["__module__"] = __name__
    return attrs.make_class("Made", fields, bases, body, frozen=True, slots=True)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (made(["a", "b"], c=property(id), f=lambda self, x, y=0: 0), []),
        (made({"c": attrs.field(default=0)}, (made(["a", "b"], f=lambda self, x: 0),)), []),
        (made(["a", "b"], f=lambda self, x: 0), ["c is gone"]),
        (made(["a", "b", "c"], f=lambda self, x: 0), ["the new argument c is required"]),
        (made(["a", "b"], c=0, f=lambda self, x, y: 0), ["f: the new argument y is required"]),
        (made(["a", "b"], c=0, f=property(id)), ["f was ['self', 'x'], and is value"]),
        (
            made(["b", "a"], c=0, f=lambda self, x: 0),
            ["the argument a has moved", "the argument b has moved"],
        ),
    ],
)
def test_a_class_keeps_its_constructor_and_members_wherever_they_come_from(new, expected):
    old = made(["a", "b"], c=property(id), f=lambda self, x: 0)
    assert broken({"C": old}, {"C": new}) == expected


def test_isinstance_must_give_the_same_answers():
    base, other = made([]), made([])
    related, apart = {"A": base, "B": made([], (base,))}, {"A": base, "B": other}
    assert broken(related, {"A": base, "B": made([], (related["B"],))}) == []
    assert broken(related, apart) == ["it is no longer a m:A"]
    assert broken(apart, related) == ["it is now a m:A"]
    assert broken({"A": base, "B": base}, apart) == ["it is no longer m:A"]


def test_a_new_abstract_member_is_a_break():
    promise = PROMISES["0.1.0"]["trickrules:Event"] | {"abstract": ["__str__"]}
    assert list(breaks("trickrules:Event", promise)) == ["a subclass must now define seen_by"]
