from typing import Literal, Optional, Tuple, Union  # noqa: UP035

import attrs
import pytest

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable
from tests.toy import Toy
from trickrules import options
from trickrules.games.pickle import Pickle


@attrs.frozen
class Fancy(Toy):
    style: str = options.choice("plain", "how it looks", among=["plain", "gilt"])
    marks: tuple[int, ...] = ()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"players": "4"}, "players must be a whole number from 2 to 5, not '4'."),
        ({"players": 1}, "players must be a whole number from 2 to 5, not 1."),
        ({"players": 6}, "players must be a whole number from 2 to 5, not 6."),
        ({"partners": 1}, "partners must be true or false, not 1."),
        ({"partners": True, "players": 3}, "partners needs 4 players, not 3."),
        ({"target": 0}, "target must be a whole number from 1 to 1,000,000,000, not 0."),
        ({"target": True}, "target must be a whole number from 1 to 1,000,000,000, not True."),
        ({"first_dealer": 4}, "first_dealer must be a whole number from 0 to 3, not 4."),
        ({"first_dealer": -1}, "first_dealer must be a whole number from 0 to 3, not -1."),
        ({"start_scores": [0, 0]}, "start_scores must list one entry a seat, 4 in all, not 2."),
        ({"start_scores": 0}, "start_scores must list one or more whole numbers, not 0."),
        (
            {"start_scores": [0, 0, 0, 300]},
            "Each of start_scores must be a whole number from 0 to 299, not 300.",
        ),
        (
            {"start_scores": [5, 0, 5, 1], "partners": True},
            "start_scores must be equal for partners: seats 0 and 2, 1 and 3.",
        ),
    ],
)
def test_a_bad_option_is_refused_with_the_valid_values(given, message):
    for build in (Pickle, lambda **given: tr.new_game("pickle", **given)):
        with pytest.raises(tr.SetupError) as caught:
            build(**given)
        assert str(caught.value) == message


@pytest.mark.parametrize("junk", [None, *JUNK.values()], ids=["none", *JUNK])
def test_junk_in_any_option_is_a_setup_error(junk):
    for game in ("pickle", "highlow-cross"):
        for option in options.describe(tr.find_rules(game)):
            for value in ([junk],) if junk is True and option.type == "bool" else (junk, [junk]):
                with pytest.raises(tr.SetupError, match=option.name) as caught:
                    tr.new_game(game, **{option.name: value})
                assert_short_and_printable(caught.value)


@pytest.mark.parametrize("name", ["playrs", "name", "self", "rules"])
def test_a_misspelt_option_lists_the_real_ones(name):
    with pytest.raises(tr.SetupError, match=f"no option '{name}'. Choose from players, partners"):
        tr.new_game("pickle", **{name: 3})


def test_a_list_is_taken_for_a_tuple():
    assert {Pickle(players=2, start_scores=[1, 2])} == {Pickle(players=2, start_scores=(1, 2))}
    assert options.configure(Fancy, {"marks": [1, 2]}) == Fancy(marks=(1, 2))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"size": "3"}, "size must be of type int, not '3'"),
        ({"size": True}, "size must be of type int, not True"),
        ({"marks": [[1]]}, "marks must be a bool, an int, a str, None or a tuple of them"),
        ({"marks": 1}, r"marks must be of type tuple\[int, ...\], not 1"),
        ({"marks": [True]}, r"marks must be of type tuple\[int, ...\]"),
        ({"style": "gold"}, "style must be 'plain' or 'gilt', not 'gold'"),
    ],
)
def test_the_plain_fields_of_a_plug_in_are_checked_too(given, message):
    with pytest.raises(tr.SetupError, match=message):
        options.configure(Fancy, given)


def test_a_plug_ins_own_complaint_becomes_a_setup_error():
    @attrs.frozen
    class Picky(Toy):
        size: int = attrs.field(default=3, validator=attrs.validators.le(3))

    with pytest.raises(tr.SetupError, match="Picky refused its options: 'size' must be <= 3"):
        options.configure(Picky, {"size": 4})


def test_options_that_a_record_could_not_keep_are_refused_at_the_start():
    for name in ("seed", "decks"):
        reserved = attrs.make_class("Reserved", {name: attrs.field(default=0)}, (Toy,), frozen=True)
        with pytest.raises(tr.SetupError, match=f"cannot be called {name}"):
            tr.Game.new(reserved())
    with pytest.raises(tr.SetupError, match="marks must be a bool, an int"):
        tr.Game.new(Fancy(marks=(1.5,)))


@pytest.mark.parametrize("body", [{"target": 100}, {"double": options.flag(False, "")}])
def test_options_that_attrs_would_ignore_are_refused(body):
    with pytest.raises(tr.SetupError, match="Put @trickrules.rule_module above House"):
        tr.Game.new(type("House", (Pickle,), body)())


def test_a_very_long_list_is_refused_unread():
    with pytest.raises(tr.SetupError, match="length of start_scores must be .* 1 to 100,000"):
        Pickle(start_scores=range(10**12))


def test_options_describe_themselves():
    assert options.describe(Fancy) == (
        options.Option("players", "int", "2", ""),
        options.Option("size", "int", "3", ""),
        options.Option("style", "str", '"plain"', "how it looks"),
        options.Option("marks", "tuple[int, ...]", "[]", ""),
    )
    assert options.describe(Pickle)[4].default is None


@pytest.mark.parametrize(
    ("annotation", "good", "bad"),
    [
        (bool, True, 1),
        (str, "a", 1),
        (int | None, None, "1"),
        (tuple[int, ...] | None, None, (None, True)),
        ("tuple[bool | int | str | None, ...]", (True, 1, "a", None), 1),
    ],
)
def test_a_plain_field_is_held_to_its_annotation(annotation, good, bad):
    fields = {"extra": attrs.field(default=good, type=annotation)}
    rules = attrs.make_class("Plain", fields, (Toy,), frozen=True)
    assert options.configure(rules, {"extra": good}).extra == good
    with pytest.raises(tr.SetupError, match="extra must be of type"):
        options.configure(rules, {"extra": bad})


@pytest.mark.parametrize(
    ("annotation", "good", "bad", "kind"),
    [
        (Optional[int], 3, "x", "number"),  # noqa: UP045
        ("Optional[int]", None, True, "number"),
        (Union[int, str], "x", (1,), "any"),  # noqa: UP007
        (Literal["a", "b"], "a", "c", "text"),
        (Literal[0, 1], 1, True, "number"),
        (Tuple[int, str], (1, "a"), ("a", 1), "list"),  # noqa: UP006
        ("bool | None", False, 0, "flag"),
    ],
)
def test_an_annotation_is_read_as_a_type_however_it_is_written(annotation, good, bad, kind):
    body = {"__annotations__": {"extra": annotation}, "extra": good, "__module__": __name__}
    rules = attrs.frozen(type("Plain", (Toy,), body))
    assert options.configure(rules, {"extra": good}).extra == good
    assert options.describe(rules)[-1].kind == kind
    with pytest.raises(tr.SetupError, match="extra must be of type"):
        options.configure(rules, {"extra": bad})


def test_vary_works_out_again_the_defaults_that_depend_on_what_changed():
    assert options.vary(Pickle(players=3, target=50), players=4) == Pickle(target=50)
    assert options.vary(Pickle(players=2, start_scores=[5, 0]), target=9).start_scores == (5, 0)
    with pytest.raises(tr.SetupError, match="start_scores must list one entry a seat, 4 in all"):
        options.vary(Pickle(players=2, start_scores=[5, 0]), players=4)


def test_a_subclass_may_change_a_default_that_bounds_another_option():
    @attrs.frozen(kw_only=True)
    class Short(Pickle):
        target: int = 60

    assert (Short().target, Short(start_scores=[1, 2, 3, 59]).start_scores) == (60, (1, 2, 3, 59))
    with pytest.raises(tr.SetupError, match="start_scores must be .* to 59"):
        Short(start_scores=[0, 0, 0, 60])


def test_a_subclass_that_moves_an_option_below_a_default_that_needs_it_is_told_so():
    @attrs.frozen(kw_only=True)
    class Trio(Pickle):
        players: int = 3

    with pytest.raises(tr.SetupError, match="Trio declares players below an option .*rule_module"):
        Trio()


@pytest.mark.parametrize("sent", [{"seed": 7}, {"decks": [["AS"]]}, {"players": 3, "seed": None}])
def test_options_from_outside_cannot_choose_the_cards(sent):
    with pytest.raises(tr.SetupError, match=r"Pickle has no option '(seed|decks)'"):
        options.configure(Pickle, sent)


@pytest.mark.parametrize(
    ("rules", "sent"),
    [(Pickle, None), (Pickle, [["players", 3]]), (Pickle, {3: 3}), ("pickle", {}), (dict, {})],
)
def test_what_is_no_game_or_no_options_is_refused(rules, sent):
    with pytest.raises(tr.SetupError):
        options.configure(rules, sent)
