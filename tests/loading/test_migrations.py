"""An option that an old record left out has the value that the game was played by."""

import json

import attrs
import pytest

import trickrules as tr
from tests.released import DATA
from tests.toy import Toy
from trickrules import options
from trickrules.games.spades import Spades

# A nil that takes 2, opposite a bid of 4 that takes 3.
RECORD = json.loads((DATA / "0.3.0/records/spades-nil-default-position.json").read_bytes())
RECORD["actions"] = ["AH", "3H", "4H", "2H"]
HELPED, NOT_HELPED = 40 + 1 - 100, -40 + 2 - 100


@attrs.frozen(kw_only=True)
class Inheriting(Spades):
    joke: bool = options.flag(False, "an option that is newer than the record")


@attrs.frozen(kw_only=True)
class Declaring(Spades):
    nil_helps_partner: bool = options.flag(False, "it has always been false here")


@attrs.frozen(kw_only=True)
class Namesake(Toy):
    nil_helps_partner: bool = options.flag(False, "it only has the same name")


def loaded(rules=Spades, **changes):
    return tr.loads(json.dumps(RECORD | {"game": rules.__name__.lower()} | changes), rules=rules)


@pytest.mark.parametrize(
    ("rules", "changes", "points"),
    [
        (Spades, {"format": 3}, HELPED),
        (Spades, {"format": 4}, HELPED),
        (Spades, {"format": 3, "options": {"nil_helps_partner": False}}, NOT_HELPED),
        (Spades, {"format": 5}, NOT_HELPED),
        (Inheriting, {}, HELPED),
        (Declaring, {}, NOT_HELPED),
    ],
)
def test_a_failed_nil_scores_as_it_did_and_does_after_saving_again(rules, changes, points):
    game = loaded(rules, **changes)
    assert game.scores[0] == tr.loads(tr.dumps(game), rules=rules).scores[0] == points


def test_another_games_option_of_the_same_name_keeps_its_own_default():
    record = '{"format": 1, "game": "Namesake", "seed": 1, "actions": []}'
    assert tr.loads(record, rules=Namesake).rules == Namesake()


def test_a_record_holds_every_option():
    saved = json.loads(tr.dumps(tr.new_game("spades")))["options"]
    assert list(saved) == ["target", "first_dealer", "nil_helps_partner", "losing_score"]
