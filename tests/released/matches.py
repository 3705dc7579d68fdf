"""The matches that are recorded, and how they are played."""

from pkgutil import resolve_name
from random import Random

import attrs

import trickrules as tr

# By name, since a release cannot import those that were written against a later one.
PLUGINS = {
    "Showdown": "own_members",
    "Widow": "trick_layer.widow",
    "Talon": "trick_layer.talon",
    "Tribute": "trick_layer.tribute",
    "Stockpile": "trick_layer.stockpile",
}


@attrs.frozen
class Match:
    """It takes the first seed at which `shows` holds for a spectator's events, as JSON.

    Plain card play is looked at every `stride` steps, and anything else always. With a
    `position`, which holds the arguments of `set_up`, it starts there.
    """

    game: str
    options: dict
    opening: tuple[str, ...] = ()
    stride: int = 1
    shows: object = lambda events: True
    position: dict | None = None


def _of(kind, events):
    return [event for event in events if event["type"] == kind]


def _made_and_failed(events):
    results = [event["result"] for event in _of("deal_scored", events)]
    return len({each["taken"] >= each["contract"]["tricks"] for each in results}) == 2


def _unbroken_tie(events):
    return _of("tie_break", events) and len(_of("deal_scored", events)) == 2


def _moon(events):
    return sum(_of("deal_scored", events)[0]["penalties"]) == 3 * 26


def _five_deals_and_an_early_discard(events):
    """A seat with no club at the first trick is the only one that `no_points_yet` can refuse."""
    first_trick = _of("card_played", events)[:4]
    return len(_of("deal_scored", events)) == 5 and any(e["card"][1] != "C" for e in first_trick)


def _calls(*texts):
    """Whether, for each of these texts, some call begins with it."""

    def shows(events):
        calls = [event["call"]["text"] for event in _of("called", events)]
        return all(any(call.startswith(text) for call in calls) for text in texts)

    return shows


def _one_deal(events):
    return len(_of("deal_scored", events)) == 1


def _hunt(events):
    return any(event["reason"] == "hunt" for event in _of("trick_won", events))


def _talon_used_up(events):
    return len(_of("trick_won", events)) == 8 and _calls("couple", "rob")(events)


PARTNERS = {"partners": True, "first_dealer": 2, "start_scores": [5, 10, 5, 10], "target": 50}
MATCHES_0_1 = {
    "pickle-redeal": Match(
        "pickle", {"players": 2, "target": 45}, ("pass", "pass", "bid 4 H"), 3, _made_and_failed
    ),
    "pickle-tie-break": Match(
        "pickle", {"players": 3, "target": 10}, (), 1, lambda events: _of("tie_break", events)
    ),
    "pickle-unbroken-tie": Match("pickle", {"target": 5}, (), 97, _unbroken_tie),
    "pickle-partners": Match(
        "pickle",
        PARTNERS | {"jump_bids": True, "high_bid_overtricks": True},
        ("bid 2 C", "bid 8 S", "pass", "pass"),
        29,
        lambda events: _of("deal_scored", events)[0]["result"]["taken"] > 8,
    ),
    "pickle-dealer-must-bid": Match(
        "pickle",
        {"players": 5, "target": 5, "dealer_must_bid": True, "no_trump": False},
        ("pass",) * 4,
        29,
    ),
    "pickle-highest-bid": Match("pickle", {"players": 2, "target": 5}, ("bid 10 NT",), 29),
    "highlow-cross-table": Match("highlow-cross", {"rounds": 4, "first_dealer": 1}),
    "highlow-cross-solo": Match("highlow-cross", {"players": 1, "rounds": 3}),
    "highlow-cross-multi": Match("highlow-cross", {"players": 2, "cards_each": 6, "rounds": 3}),
    "oh-hell-three": Match("oh-hell", {"players": 3, "hand_sizes": [5, 1, 2]}),
    "oh-hell-six": Match("oh-hell", {"players": 6, "first_dealer": 4, "hand_sizes": [8]}, (), 29),
    "hearts-moon": Match("hearts", {"target": 1}, (), 3, _moon),
    "hearts-every-direction": Match(
        "hearts", {"target": 50}, (), 97, _five_deals_and_an_early_discard
    ),
    "own-members": Match("Showdown", {"dealer": 1}),
}
MATCHES_0_2 = {
    "spades-nil": Match(
        "spades", {"target": 1}, ("bid nil", "bid 3", "bid 11", "bid 2"), 97, _one_deal
    ),
    "euchre-alone": Match(
        "euchre", {"target": 1}, ("pass", "trump H alone"), 5, lambda e: _of("card_picked_up", e)
    ),
    "euchre-thrown-in": Match(
        "euchre", {"target": 1, "stick_the_dealer": False}, ("pass",) * 12 + ("trump S",), 97
    ),
    "hearts": Match("trickrules:hearts", {"target": 1}, (), 97),
    "bridge-doubled": Match(
        "bridge",
        {"boards": 2, "first_board": 2},
        ("pass",) * 4 + ("bid 1 H", "double", "redouble", "bid 2 NT", "double") + ("pass",) * 3,
        97,
    ),
    "schnapsen": Match("schnapsen", {"target": 1}, (), 3, _calls("marry", "exchange", "close")),
    "pickle": Match("pickle", {"players": 2, "target": 5}, ("pass", "pass", "bid 4 NT"), 97),
    "oh-hell": Match("oh-hell", {"players": 3, "hand_sizes": [2, 1]}, (), 97),
    "set-up-bridge": Match(
        "bridge",
        {"boards": 1},
        stride=5,
        position={
            "hands": ["AJ.K..", "..432.", "2.2..A", "KQ.A.."],
            "calls": "7NT P P X XX P P P",
            "dealer": 2,
            "tricks_won": [5, 0, 5, 0],
            "leader": 2,
        },
    ),
    "set-up-spades": Match(
        "spades",
        {},
        stride=97,
        position={
            "hands": ["2H", "3C KH", "4C 3H", "5C 4H"],
            "calls": "bid 1, bid 4, bid 3, bid 3",
            "tricks_won": [4, 1, 3, 3],
            "leader": 0,
            "trick": "AS",
            "scores": [100, 480, 100, 480],
            "carry": [9, 0, 9, 0],
        },
        shows=_one_deal,
    ),
    "set-up-schnapsen": Match(
        "schnapsen",
        {},
        stride=97,
        position={
            "hands": ["TD JD AH QS KS", "JC QC KC TH AS"],
            "turned_up": "JH",
            "stock": "AD",
            "taken": ["TC AC", "QD KD"],
            "bonus": [20, 0],
            "leader": 0,
            "scores": [6, 6],
            "deal": 6,
        },
    ),
    "set-up-pickle": Match(
        "pickle",
        {"players": 2},
        ("KH", "AH", "2C", "AC", "QH", "3C"),
        position={
            "hands": ["AH 2C 3C", "KH QH AC"],
            "calls": "bid 6 H, pass",
            "tricks_won": [3, 4],
            "leader": 1,
            "scores": [120, 270],
        },
    ),
    "set-up-new-deal": Match(
        "euchre",
        {},
        stride=97,
        position={
            "hands": ["", "JH JD", "", ""],
            "turned_up": "9H",
            "calls": "pass",
            "scores": [9, 9, 9, 9],
        },
    ),
    "widow-take": Match(
        "Widow", {"rounds": 2}, ("pass",) * 3 + ("solo!",), 97, _calls("take", "open")
    ),
    "widow-swap-and-order": Match("Widow", {"deals": 3}, (), 97, _calls("swap", "order", "name n")),
    "talon-used-up": Match("Talon", {"called": 200}, (), 97, _talon_used_up),
    "talon-closed": Match("Talon", {"called": 30}, (), 97, _calls("couple", "close")),
    "tribute": Match("Tribute", {"first_dealer": 1, "rounds": 2}, (), 97, _hunt),
    "stockpile": Match("Stockpile", {}, (), 4),
}
MATCHES = {"0.1.0": MATCHES_0_1, "0.2.0": MATCHES_0_2}


def rules_of(game):
    """The class of a plug-in here, or of a registered game."""
    if game in PLUGINS:
        return resolve_name(f"tests.released.plugins.{PLUGINS[game]}:{game}")
    return tr.find_rules(game)


def begin(rules, seed, position=None):
    return tr.set_up(rules, seed=seed, **position) if position else tr.Game.new(rules, seed=seed)


def play_out(game, opening=()):
    """The end of a match: these actions, and then random ones that its seed fixes."""
    rng = Random(game.seed)
    for action in opening:
        game = game.apply(action)
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions))
    return game


def result(game):
    """How far a match has gone, and each of the totals that it had on the way."""
    totals = []
    for each in game.history():
        if list(each.scores) not in totals[-1:]:
            totals.append(list(each.scores))
    return {"step": game.step, "totals": totals, "winners": list(game.winners)}


def sheet(game):
    """The sides, and the score sheet as JSON."""
    return tr.to_data({"sides": game.sides, "rows": game.score_sheet()})


def opened(table):
    """All that a table's record stands for: its seating, its results and where every card lies."""
    seating = {"names": table.names, "bots": table.bots, "version": table.version}
    return tr.to_data(seating | {"result": result(table.game), "cards": table.game.reveal()})


def house_results(rules):
    """Seeded matches of a kind of Pickle. With a low target, seats are often tied at the end."""
    tables = [{"players": 3, "target": 100}, {"partners": True, "target": 100}]
    starts = [tr.Game.new(rules(**options), seed=1) for options in tables]
    starts += [tr.Game.new(rules(target=5), seed=seed) for seed in range(12)]
    return [result(play_out(start)) for start in starts]
