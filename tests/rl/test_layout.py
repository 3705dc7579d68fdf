"""Trained models depend on all that is pinned here. A change needs a new version of the layout."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import numpy as np
import pytest

import trickrules as tr
from tests.rl.support import GAMES, INSTALLED, take
from tests.sketches.eclipse import Eclipse
from tests.support import ROOT, play_randomly, texts
from trickrules import options, rl
from trickrules.games.bridge import Bridge
from trickrules.games.pickle import Pickle
from trickrules.tricks import Discard, PassCard, Play, TrickGame

GUIDE = (ROOT / "docs/guides/rl.md").read_text("utf-8")

EVERY_GAME = "turn scores hand taken trick leader seat stock top other"
TRICK_GAMES = """
    dealer declarer to_play dummy sitting_out bids tricks_won points bonus carry calls call_order
    played play_order phase deal trump pass_offset passed received
"""


def each_card(verb, ranks="23456789TJQKA"):
    return [f"{verb} {rank}{suit}" for suit in "CDHS" for rank in ranks]


def bids(highest):
    return [f"bid {n} {trump}" for n in range(1, highest + 1) for trump in [*"CDHS", "NT"]]


def tarot_cards(verb):
    return [
        *each_card(verb, "23456789TJNQKA"),
        *(f"{verb} T{n}" for n in range(1, 22)),
        f"{verb} EX",
    ]


SUIT_GAMES = {base * times for base in (9, 10, 11, 12) for times in range(2, 19)}
SKAT_VALUES = sorted({*SUIT_GAMES, *range(48, 265, 24), 23, 35, 46, 59})
ACTIONS = {
    "pickle": ["pass", *bids(10), *each_card("play"), "play RJ", "play BJ"],
    "highlow-cross": [f"pile {size}" for size in range(1, 6)],
    "spades": ["bid nil", *(f"bid {n}" for n in range(1, 14)), *each_card("play")],
    "euchre": [
        "pass",
        *(f"trump {suit}{how}" for suit in "CDHS" for how in ("", " alone")),
        *each_card("discard", "9TJQKA"),
        *each_card("play", "9TJQKA"),
    ],
    "hearts": each_card("pass") + each_card("play"),
    "bridge": ["pass", *bids(7), "double", "redouble", *each_card("play")],
    "schnapsen": [
        *(f"marry {s}" for s in "CDHS"),
        "exchange",
        "close",
        *each_card("play", "TJQKA"),
    ],
    "skat": [
        "pass",
        *(f"bid {value}" for value in SKAT_VALUES),
        *("yes", "take", "hand"),
        *(
            f"game {kind}{more}"
            for more in ("", " schneider", " schwarz", " ouvert")
            for kind in [*"CSHD", "grand"]
        ),
        *("game null", "game null ouvert"),
        *each_card("discard", "789TJQKA"),
        *each_card("play", "789TJQKA"),
    ],
    "napoleon": [
        "pass",
        *(f"bid {n} {suit}" for n in range(12, 21) for suit in "CDHS"),
        *(
            text
            for verb in ("call", "discard", "play")
            for text in [*each_card(verb), f"{verb} RJ"]
        ),
    ],
    "tarot": [
        *("pass", "petite", "garde", "garde sans", "garde contre"),
        *tarot_cards("discard"),
        *("handful 10", "handful 13", "handful 15"),
        *tarot_cards("play"),
    ],
}


def with_other_options(rules):
    yield rules
    for option, value in product(options.describe(type(rules)), (True, False, 1, 2, 3, 5)):
        with suppress(tr.SetupError):
            yield options.vary(rules, **{option.name: value})


@pytest.mark.parametrize("name", ACTIONS)
def test_the_order_of_the_actions_whatever_the_options(name):
    for rules in with_other_options(INSTALLED[name]):
        assert texts(rules.all_actions) == ACTIONS[name]
    env = rl.env(INSTALLED[name])
    assert texts(env.actions) == ACTIONS[name]

    [(count, runs, size)] = re.findall(rf"(?m)^\| `{name}` \| (\d+) \| (.*) \| (\S+) \|$", GUIDE)
    told = []
    for run in runs.split(";"):
        ends = [ACTIONS[name].index(text) for text in re.findall("`(.*?)`", run)]
        told += range(ends[0], ends[-1] + 1)
    assert told == [*range(int(count))] == [*range(len(env.actions))]
    assert size == f"{len(env.last()[0]['observation']):,}"


def test_every_built_in_game_is_pinned():
    built_in = [n for n, rules in INSTALLED.items() if rules.__module__.startswith("trickrules.")]
    assert sorted(built_in) == sorted(ACTIONS)


def test_the_parts_lie_where_the_guide_says():
    rows = re.findall(
        r"(?m)^\| (`.*`) \| (seats|table|both) \| (\w+) \|", GUIDE.partition("## Version 2")[0]
    )
    widths = {"players": 3, "calls": 51}
    parts = [
        (name, of, widths.get(width) or int(width))
        for names, of, width in rows
        for name in re.findall("`(.*?)`", names)
    ]
    assert [name for name, _, _ in parts] == (EVERY_GAME + TRICK_GAMES).split()
    places, start = {}, 0
    for block in ("seats", "seats", "seats", "table"):
        for name, of, width in [*parts, ("zone meld", "both", 55)]:
            if of in (block, "both"):
                places.setdefault(name, []).append([*range(start, start := start + width)])
    layout = rl.env(Pickle(players=3), zones=["meld"], version=1).layout
    assert {name: part.tolist() for name, part in layout.items()} == places
    assert [*rl.env(GAMES["plain rules"]).layout] == EVERY_GAME.split()


def test_one_observation_entry_by_entry():
    """A seat's block is 389 long, so seat 1 has 0 to 388, seat 0 the next, and the table 778 on."""
    rules = Pickle(players=2, start_scores=[40, 7])
    hands = ["2C 3C 4C 5C 6C 7C 8C 9C TC JC", "2S 3S 4S 5S 6S 7S 8S 9S TS AC"]
    game = tr.Game.new(rules, decks=[rules.stack(hands)])
    for action in ("bid 4 S", "pass", "play AC", "play 3C", "play 2S"):
        game = game.apply(action)
    seen = rl.env(rules).encode(game.view(1))["observation"]
    own = {1: 7}  # scores
    own |= dict.fromkeys(range(2 + 40, 2 + 48), 1) | {2 + 54: 8}  # hand: 3S to TS
    own |= {57 + 1: 1, 57 + 12: 1, 57 + 54: 2}  # taken: 3C and AC
    own |= {112 + 39: 1, 112 + 54: 1, 167: 1}  # trick: 2S, and leader
    own |= {224: 1, 228: 4, 229: 1}  # declarer, bids and tricks_won
    own |= {233 + 19: 1, 284 + 19: 1}  # calls and call_order: bid 4 S
    own |= {335 + 12: 1}  # played: AC
    other = {0: 1, 1: 40, 2 + 54: 9, 223: 1, 225: 1, 233: 1, 284: 2, 335 + 1: 1}
    table = {1: 1, 2 + 54: 34, 166 + 1: 1, 166 + 12: 1, 220 + 3: 1, 226 + 3: 1}
    blocks = {0: own, 389: other, 778: table}
    expected = {start + at: n for start, block in blocks.items() for at, n in block.items()}
    assert {at: seen[at] for at in seen.nonzero()[0].tolist()} == expected
    assert (seen.shape, seen.dtype) == ((778 + 339,), np.float32)


def slowly(view, named, cards):
    """What the guide says of a view: the value at each part, owner and column."""
    facts = Counter({("seat", None, view.seat): 1, ("turn", view.turn, 0): view.turn is not None})
    facts.update({("scores", seat, 0): score for seat, score in enumerate(view.scores)})

    def add_zone(part, owner, known, count):
        facts.update((part, owner, cards.index(card)) for card in known)
        facts[part, owner, len(cards)] += count

    for zone in view.zones:
        if zone.name == "trick":
            facts.update(("leader", seat, 0) for seat in zone.played_by[:1])
            for seat, card in zip(zone.played_by, zone.cards, strict=True):
                add_zone("trick", seat, [card], 1)
            continue
        part = zone.name if zone.name in ("hand", "taken", "stock") else "other"
        part = f"zone {zone.name}" if zone.name in named else part
        add_zone(part, zone.owner, zone.cards, zone.count)
        if zone.layout == "pile" and zone.name != "taken" and len(zone.cards) == zone.count > 0:
            facts["top", None, cards.index(zone.cards[-1])] = 1
    if isinstance(view.rules, TrickGame):
        facts.update(details_slowly(view.details, view.rules, cards))
        facts.update(version_2_slowly(view) if cards is not tr.PACK_54 else ())
    return {key: value for key, value in facts.items() if value}


def version_2_slowly(view):
    details = view.details
    declarer = getattr(details.contract, "declarer", None)
    for side in details.sides:
        yield from (("side", seat, 0) for seat in side if view.seat in side)
        yield from (("with_declarer", seat, 0) for seat in side if declarer in side)
    yield from (("vulnerable", seat, 0) for seat in getattr(details, "vulnerable", ()))
    if details.sealed_call:
        yield "sealed_call", None, view.rules.all_calls.index(details.sealed_call)


def details_slowly(details, rules, cards):
    declarer = getattr(details.contract, "declarer", None)
    roles = [(name, getattr(details, name)) for name in ("dealer", "to_play", "dummy")]
    roles += [("declarer", declarer), *(("sitting_out", seat) for seat in details.sitting_out)]
    facts = Counter((name, seat, 0) for name, seat in roles if seat is not None)
    for name in ("bids", "tricks_won", "points", "bonus", "carry"):
        facts.update({(name, seat, 0): n or 0 for seat, n in enumerate(getattr(details, name))})
    calls = [each for each in rules.all_actions if not isinstance(each, Play | Discard | PassCard)]
    for order, called in enumerate(details.auction, 1):
        facts["calls", called.seat, calls.index(called.call)] += 1
        facts["call_order", called.seat, calls.index(called.call)] = order
    for order, trick in enumerate(details.tricks, 1):
        for seat, card in zip(trick.played_by, trick.cards, strict=True):
            facts["played", seat, cards.index(card)] += 1
            facts["play_order", None, cards.index(card)] = order
    facts["phase", None, ["auction", "passing", "discard", "play", "over"].index(details.phase)] = 1
    facts["deal", None, 0], facts["pass_offset", None, 0] = details.deal, details.pass_offset
    if details.trump:
        facts[
            "trump",
            None,
            [*dict.fromkeys([*tr.Suit, *(c.suit for c in cards)])].index(details.trump),
        ] = 1
    for name in ("passed", "received"):
        facts.update((name, None, cards.index(card)) for card in getattr(details, name))
    return facts


LAYOUTS = {name: (rules, 2 if name == "tarot" else 1) for name, rules in GAMES.items()}
LAYOUTS |= {
    "bridge 2": (Bridge(first_board=2), 2),
    "napoleon 2": (GAMES["napoleon"], 2),
    "eclipse": (Eclipse(), 2),
}


def test_only_layout_2_holds_a_games_own_cards():
    assert rl.env(GAMES["tarot"]).metadata["name"] == "trickrules_tarot_v2"
    with pytest.raises(tr.SetupError, match="has layout version 2, not 1"):
        rl.env(GAMES["tarot"], version=1)


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_observation_is_what_the_guide_says_in_whatever_order_it_is_asked_for(name):
    (rules, version), named = LAYOUTS[name], ["discard", "pile"]
    env = rl.env(rules, zones=named, version=version)
    cards = tr.PACK_54 if version == 1 else sorted(set(rules.pack))
    layout, space = env.layout, env.observation_space("player_0")
    games = play_randomly(tr.Game.new(rules, seed=1), 90).history()
    others = [game.apply(game.legal_actions[-1]) for game in games[:-1]]
    for game in (*games, *Random(0).sample([*games, *others], len(games) // 2)):
        for seat in {game.turn or 0, game.step % rules.players}:
            view, expected = game.view(seat), np.zeros(space["observation"].shape)
            for (part, owner, column), value in slowly(view, named, cards).items():
                row = -1 if owner is None else (owner - seat) % rules.players
                expected[layout[part][row, column]] = value
            seen = env.encode(view)
            assert np.array_equal(seen["observation"], expected) and seen in space
            allowed = {env.actions[number] for number in seen["action_mask"].nonzero()[0]}
            assert allowed == set(view.legal_actions)
            seen["observation"][:] = 9  # It is the caller's own, so the next must not suffer.


@pytest.mark.parametrize("name", GAMES)
def test_the_hidden_cards_do_not_change_an_observation(name):
    env, rng, differing = rl.env(GAMES[name]), Random(0), 0
    for game in play_randomly(tr.Game.new(env.game.rules, seed=2), 60).history()[:-1:3]:
        seat = game.step % game.rules.players
        other, seen = tr.Game.sample(game.view(seat), rng), []
        differing += other.reveal().zones != game.reveal().zones
        for env._game in (game, other):
            seen.append(env.observe(f"player_{seat}"))
        assert all(np.array_equal(seen[0][key], seen[1][key]) for key in seen[0])
    assert differing


def test_a_card_passed_at_hearts_shows_to_nobody_else():
    def after(passed):
        env = rl.env(INSTALLED["hearts"])
        env.reset(seed=1)
        passer = env.agent_selection
        take(env, str(env.game.legal_actions[passed]))
        return passer, {agent: env.observe(agent)["observation"] for agent in env.agents}

    (passer, one), (_, other) = after(0), after(1)
    assert [agent for agent in one if not np.array_equal(one[agent], other[agent])] == [passer]
