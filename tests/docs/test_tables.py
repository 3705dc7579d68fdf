"""The manual's tables say what the code does."""

import re
from importlib import import_module

import attrs
import pytest

import trickrules as tr
from tests.support import ROOT, play, play_randomly
from tests.toy import Toy
from trickrules import options, tricks
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.highlow_cross import score_round
from trickrules.games.highlow_cross.rules import JOKER_TABLE
from trickrules.games.napoleon import Napoleon
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.skat import Skat
from trickrules.games.spades import Spades
from trickrules.games.tarot import Tarot
from trickrules.testing import runner
from trickrules.tricks.moves import Moves

CLASSICS = ["spades", "euchre", "hearts", "bridge", "schnapsen", "skat", "napoleon", "tarot"]


def rows(page, header):
    """The rows of each table whose first column has this header."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    text = re.sub(r'--8<-- "(.*\.md)"', lambda found: (ROOT / found[1]).read_text("utf-8"), text)
    text = text.replace("`", "")
    tables = re.findall(rf"(?m)^\| {header} \|.*\n.*\n((?:\|.*\n)+)", text)
    assert tables
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def members(cls):
    return {name for name in dir(cls) if name[0] != "_"}


def required(page, header):
    """For each name in a table of members, whether it is said to be required."""
    return {
        name: default == "required"
        for names, _, default in rows(page, header)
        for name in names.split(", ")
    }


@pytest.mark.parametrize("game", ["pickle", "highlow-cross", *CLASSICS])
def test_options(game):
    described = options.describe(tr.find_rules(game))
    assert rows(f"rules/{game}.md", "Option") == [
        [option.name, option.default or "varies", option.doc] for option in described
    ]


@pytest.mark.parametrize("game", CLASSICS)
def test_the_texts_of_every_kind_of_action(game):
    actions = {str(action): type(action) for action in tr.find_rules(game)().all_actions}
    assert {actions[text] for text, _ in rows(f"rules/{game}.md", "Text")} == {*actions.values()}


def first_deal(rules, actions="", decks=()):
    """Every position of a deal that opens with these actions, and goes on at random."""
    game = tr.Game.new(rules, seed=1, decks=decks)
    history = play_randomly(play(game, actions) if actions else game, 70).history()
    return [game for game in history if game.is_over or game.state.deal.number == 0]


@pytest.fixture(scope="module")
def positions():
    """Enough of each trick game to meet all its rules."""
    strict = Pickle(players=2, target=1, no_trump=False, dealer_must_bid=True)
    suits = [[card for card in tr.PACK_52 if card.suit is suit] for suit in tr.Suit]
    # Each seat passes the top of its one suit, so seat 2 has spades and diamonds but no club.
    no_clubs = Hearts().stack([suits[0], suits[1], suits[3], suits[2]])
    passes = ",".join(f"pass {rank}{suit}" for suit in "CDSH" for rank in "AKJ")
    bowers = Euchre().stack(
        ["9C TC JC QC KC", "AH 9S TS JS QS", "JD 9D TD QD KD", "AC KS AS TH QH"]
    )
    marriage = [*Schnapsen().stack(["AH JH JS QD KD", "KH QH AC TC TD"]), "AS"]
    return [
        *first_deal(strict, "bid 4 H"),
        *first_deal(strict, "pass")[:2],
        *first_deal(Spades(), "bid 9, bid 1"),
        *first_deal(Euchre(), ",".join(["pass"] * 7)),
        *first_deal(Euchre(), "trump H, discard 9C, play AH", [[*bowers, "9H"]]),
        *first_deal(Hearts(), passes + ", play 2C, play AC", [no_clubs])[11:15],
        *first_deal(Hearts())[12:25],
        *first_deal(Hearts(queen_breaks_hearts=False))[12:25],
        *first_deal(Bridge(), "bid 2 H, pass, pass, pass")[:12],
        *first_deal(Schnapsen(), "close, marry H, play KH, play AH, play JH", [marriage]),
        *first_deal(Schnapsen(), "close, play AC", [marriage])[:3],
        *first_deal(Skat(), "bid 24, yes, pass, pass, take")[:10],
        *first_deal(Napoleon(), "bid 13 H, pass, pass, pass, pass")[:7],
        play(tr.set_up(Tarot(), ["", "T10", "T5 T21", ""]), "garde sans, pass, pass, pass, T10"),
        *first_deal(Tarot(), "petite, pass, pass, pass")[:70:2],
    ]


def test_refusal_codes_and_their_params(positions):
    start, toy = positions[0], tr.Game.new(Toy(), seed=1)
    refusals = [(start, start.check("pass", step=9)), (start, start.check("pass", seat=None))]
    jokers = tr.Game.new(Pickle(players=2), decks=["RJ 2C BJ"])
    jokers = play(jokers, "bid 4 H, pass")
    refusals.append((jokers, jokers.check("joker")))
    for game in (*positions, toy):
        refusals += [(game, game.check(action)) for action in (*game.rules.all_actions, None)]

    table = [row[:3] for row in rows("reference/refusals.md", "Code")]
    shared = {code: games for code, _, games in table if games in ("any", "trick games")}
    optional = {row[0] for row in rows("reference/refusals.md", "Param")}
    found = {
        (
            refusal.code,
            ", ".join(param for param in refusal.params if param not in optional),
            shared.get(refusal.code, type(game.rules).__name__),
        )
        for game, refusal in refusals
        if refusal
    }
    assert set(map(tuple, table)) == found
    assert optional <= {param for _, refusal in refusals if refusal for param in refusal.params}


def test_the_zones_of_trick_games(positions):
    zones = {zone for game in positions for zone in game.view(None).zones}
    assert {(name, bool(owner)) for name, owner, *_ in rows("reference/json.md", "Zone")} == {
        (zone.name, zone.owner is not None) for zone in zones
    }


def test_the_details_of_trick_games():
    keys = [key for keys, _ in rows("reference/json.md", "Key") for key in keys.split(", ")]
    assert ["text", *keys] == [*tr.to_data(tr.new_game("pickle").view(0).details)]


def test_the_json_of_every_action_event_and_view():
    parts = "View ZoneView Refusal ScoreRow Trick Details Contract DealResult RoundResult Score"
    parts += " Making Closing Term Undertaking"
    games = [f".games.{game}" for game in ("pickle", "highlow_cross", *CLASSICS)]
    modules = [import_module(f"trickrules{module}") for module in ("", ".tricks", *games)]
    public = [getattr(module, name) for module in modules for name in module.__all__]
    classes = {cls for cls in public if isinstance(cls, type) and attrs.has(cls)}
    expected = []
    for cls in classes - {tricks.Details}:  # That has a table of its own.
        name, keys = cls.__name__, [field.alias for field in attrs.fields(cls)]
        if cls.__base__ in classes:
            standard = {field.alias for field in attrs.fields(cls.__base__)}
            keys = ["…", *(key for key in keys if key not in standard)]
        if issubclass(cls, tr.Action | tr.Event):
            expected.append([re.sub(r"\B([A-Z])", r"_\1", name).lower(), ", ".join(keys)])
        elif name in parts.split():
            expected.append([name, ", ".join(keys)])
    assert sorted(row[:2] for row in rows("reference/json.md", "Value")) == sorted(expected)


def test_the_members_of_rules():
    assert required("guides/plug-in.md", "Member") == {
        name: name in tr.Rules.__abstractmethods__ for name in members(tr.Rules) - {"can_sample"}
    }


def test_the_members_that_match_rules_adds():
    assert required("guides/plug-in.md", "Method") == {
        name: name in tr.MatchRules.__abstractmethods__
        for name in members(tr.MatchRules) - members(tr.Rules)
    }


def test_the_members_of_a_trick_game():
    own = members(tricks.TrickGame) - members(tr.MatchRules) - {"by_side", "stack"}
    assert required("guides/trick-game.md", "Member") == {
        name: name in tricks.TrickGame.__abstractmethods__
        for name in own | {"players", "pack", "side"}
    }


def test_the_moves_of_each_phase():
    def moves(cls):
        return {name for name in members(cls) - {"hand"} if callable(getattr(cls, name))}

    phases = {"Bidding": tricks.Bidding, "Playing": tricks.Playing, "both": Moves}
    assert {name: phase for name, phase, _ in rows("guides/trick-game.md", "Move")} == {
        name: phase for phase, cls in phases.items() for name in moves(cls)
    }


def test_the_ready_made_duties():
    assert {name for name, _ in rows("guides/trick-game.md", "Duty")} == {
        name for name in tricks.__all__ if isinstance(getattr(tricks, name), tricks.Duty)
    }


def test_the_checks_of_the_kit():
    assert [(name, where) for name, _, where in rows("guides/kit.md", "Check")] == [
        (check.__name__, where) for check, where in runner.WHERE.items()
    ]


def test_pickles_example_tricks():
    for trump, trick, winner, _ in rows("rules/pickle.md", "Trump"):
        cards = tr.parse_cards(trick)
        place = Pickle().trick_winner(cards, None if trump == "none" else tr.Suit(trump))
        assert str(cards[place]) == winner


@pytest.mark.parametrize(
    ("game", "english", "japanese", "columns"),
    [
        ("pickle", "Trump", "切り札", [1, 2]),
        ("pickle", "Option", "オプション", [0]),
        ("highlow-cross", "Cards, by seat", "伏せ札（席順）", [0, 1, 2, 3]),
        ("napoleon", "Option", "オプション", [0, 1]),
        ("napoleon", "Text", "入力", [0]),
        ("highlow-cross", "Option", "オプション", [0]),
    ],
)
def test_the_japanese_rules_have_the_same_examples_and_options(game, english, japanese, columns):
    ours, theirs = rows(f"rules/{game}.md", english), rows(f"rules/{game}-ja.md", japanese)
    for column in columns:
        assert [row[column] for row in theirs] == [row[column] for row in ours]


def test_who_is_vulnerable_on_each_board():
    seats = {"nobody": (), "North and South": (0, 2), "East and West": (1, 3)}
    assert {
        int(board): seats.get(who, (0, 1, 2, 3))
        for who, boards in rows("rules/bridge.md", "Vulnerable")
        for board in boards.split(", ")
    } == {
        board: tr.Game.new(Bridge(first_board=board)).view(0).details.vulnerable
        for board in range(1, 17)
    }


def test_the_crosss_examples_and_rule_names():
    for cards, centre, value, scores in rows("rules/highlow-cross.md", "Cards, by seat"):
        result = score_round(cards.split("/"), centre)
        assert str(result.centre_value) == value
        assert ", ".join(str(score.points) for score in result.scores) == scores.replace("−", "-")
    names = [row[0].split(" (")[0] for row in rows("rules/highlow-cross.md", "Jokers")]
    assert names == list(JOKER_TABLE)


@pytest.mark.parametrize(
    ("page", "module", "first"), [("core", tr, "Game"), ("tricks", tricks, "TrickGame")]
)
def test_the_api_reference_lists_every_name_and_opens_with_the_main_one(page, module, first):
    text = (ROOT / f"docs/reference/api-{page}.md").read_text("utf-8")
    listed = re.findall(r"\w+", text.partition("members: [")[2])
    assert listed[0] == first
    assert sorted(listed) == sorted(module.__all__)
