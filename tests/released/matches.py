"""The matches that are recorded, and how they are played."""

from random import Random

import attrs

import trickrules as tr


@attrs.frozen
class Match:
    """It takes the first seed at which `shows` holds for a spectator's events, as JSON.

    Plain card play is looked at every `stride` steps, and anything else always.
    """

    game: str
    options: dict
    opening: tuple[str, ...] = ()
    stride: int = 1
    shows: object = lambda events: True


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


PARTNERS = {"partners": True, "first_dealer": 2, "start_scores": [5, 10, 5, 10], "target": 50}
MATCHES = {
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


def house_results(rules):
    """Seeded matches of a kind of Pickle. With a low target, seats are often tied at the end."""
    tables = [{"players": 3, "target": 100}, {"partners": True, "target": 100}]
    starts = [tr.Game.new(rules(**options), seed=1) for options in tables]
    starts += [tr.Game.new(rules(target=5), seed=seed) for seed in range(12)]
    return [result(play_out(start)) for start in starts]
