"""What holds for all the trick games alike, under random play."""

from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest

import trickrules as tr
from examples.hearts_tables import HeartsForFive
from tests.games.support import dealt, suits
from tests.support import play, play_randomly
from trickrules import tricks
from trickrules.games.hearts import Hearts
from trickrules.games.napoleon import Napoleon
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.skat import Skat
from trickrules.games.spades import Spades
from trickrules.games.tarot import Tarot
from trickrules.testing import check_rules, follows_suit, samples_keep_voids

COMMON = "card_not_held must_follow_suit"
CODES = {
    "spades": f"{COMMON} wrong_phase bid_too_high spades_not_broken",
    "euchre": f"{COMMON} wrong_phase must_name_turned_suit suit_turned_down dealer_must_bid",
    "hearts": f"{COMMON} wrong_phase must_lead_two_of_clubs no_points_yet hearts_not_broken",
    "bridge": f"{COMMON} wrong_phase wrong_hand bid_too_low cannot_double cannot_redouble",
    "schnapsen": f"""
        {COMMON} must_trump must_head_trick must_lead_marriage not_on_lead stock_not_open
        card_needed
    """,
}
CLASSICS = list(CODES)
TRICK_GAMES = [*CLASSICS, "pickle", "oh-hell", "skat", "napoleon", "tarot"]


@cache
def positions(name, steps=150, seed=0):
    return play_randomly(tr.new_game(name, seed=seed), steps, seed).history()


@pytest.mark.parametrize("name", CLASSICS)
def test_a_match_ends_and_the_side_with_the_highest_score_wins(name):
    for seed in range(3):
        game = play_randomly(tr.new_game(name, seed=seed), 5000, seed)
        assert game.is_over
        assert game.winners == tuple(n for n, x in enumerate(game.scores) if x == max(game.scores))
        assert all(len({game.scores[seat] for seat in side}) == 1 for side in game.sides)
    assert tr.loads(tr.dumps(game)) == game


def rare_positions(name):
    """What a short run of random play may miss."""
    if name == "euchre":
        return play(tr.new_game(name, seed=0), ",".join(["pass"] * 7)).history()
    if name == "hearts":
        passes = ",".join(f"pass {rank}{letter}" for letter in "CDHS" for rank in "234")
        return (play(dealt(Hearts(), suits("CDHS")), f"{passes}, play 2C"),)
    if name == "schnapsen":
        game = dealt(Schnapsen(first_dealer=1), ["KS QS AD KH TD", "AS JS JC QH AH"], "JH")
        return play(game, "close, marry S, play KS").history() + (play(game, "close, play AD"),)
    return ()


@pytest.mark.parametrize("name", CLASSICS)
def test_every_illegal_action_is_refused_with_a_rule_of_the_game(name):
    games = positions(name, 60) + rare_positions(name)
    codes = {
        game.check(action).code
        for game in games
        for action in game.rules.all_actions
        if not game.is_over and action not in game.legal_actions
    }
    assert codes == set(CODES[name].split())


def hand_after(event, seat, hand):
    """A seat's cards after an event, as a front-end with no views would keep them."""
    if getattr(event, "seat", None) != seat:
        return hand
    match event:
        case tricks.HandDealt(cards=cards):
            return Counter(cards)
        case tricks.CardsReceived(cards=cards):
            hand.update(cards)
        case tricks.CardDrawn() | tricks.CardPickedUp():
            hand[event.card] += 1
        case tricks.CardPlayed() | tricks.CardDiscarded() | tricks.CardPassed():
            hand[event.card] -= 1
        case tricks.CardTurnedUp():
            hand[event.card] -= 1
    return hand


@pytest.mark.parametrize("name", TRICK_GAMES)
def test_a_seats_events_are_enough_to_follow_its_hand(name):
    games = positions(name)
    for seat in range(games[0].rules.players):
        hand = Counter()
        for game in games:
            for event in game.events(seat):
                hand = hand_after(event, seat, hand)
            assert hand == Counter(game.view(seat).zone("hand", seat).cards)


@pytest.mark.parametrize("name", TRICK_GAMES)
def test_deal_scored_has_one_shape(name):
    told = [(game, each) for game in positions(name) for each in tr.to_data(game.events(None))]
    game, event = next(pair for pair in told if pair[1]["type"] == "deal_scored")
    assert set(event) == {"type", "text", "result", "scores"}
    assert set(event["result"]) >= {"contract", "taken", "tricks_won", "scores", "last_trick"}
    points = [score["points"] for score in event["result"]["scores"]]
    assert points == event["scores"] == list(game.scores)


@pytest.mark.parametrize("name", CLASSICS)
def test_the_picture_of_any_position_shows_the_hands_that_the_seat_knows(name):
    for game in positions(name, 70)[::7]:
        view = game.view(0)
        labels = {node.get("data-card") for node in ElementTree.fromstring(tr.to_svg(view)).iter()}
        truth = [zone for zone in game.reveal().zones if zone.name == "hand"]
        held = {str(card) for zone in truth for card in zone.cards}
        known = {str(card) for zone in truth for card in view.zone("hand", zone.owner).cards}
        recap = {str(card) for zone in view.recap for card in zone.cards}
        assert (labels & held) - recap == known - recap


@pytest.mark.parametrize(
    "rules",
    [Skat(deals=1, first_dealer=2), Napoleon(deals=1, yoromeki=True), Tarot(deals=1)],
    ids=lambda rules: type(rules).__name__,
)
def test_a_game_with_sides_by_deal_passes_the_kit(rules):
    check_rules(rules, also=[follows_suit, samples_keep_voids], matches=1)


@pytest.mark.parametrize("name", ["skat", "napoleon", "tarot"])
def test_a_match_is_so_many_scored_deals(name):
    game = tr.new_game(name, deals=3, seed=1)
    game = play_randomly(play(game, ",".join(["pass"] * 2 * game.rules.players)))
    assert (len(game.score_sheet()), game.state.deal.number >= 4) == (3, True)


HOUSE = {"diamond_jack_bonus": True, "queen_breaks_hearts": False, "points_on_first_trick": True}


@pytest.mark.parametrize(
    "rules",
    [
        Spades(target=1, nil_helps_partner=False, losing_score=-1),
        HeartsForFive(target=1, **HOUSE),
    ],
    ids=lambda rules: type(rules).__name__,
)
def test_the_common_house_rules_pass_the_kit(rules):
    check_rules(rules, also=[follows_suit, samples_keep_voids], matches=1)


@pytest.mark.parametrize("name", TRICK_GAMES)
def test_the_rulings_say_that_finished_tricks_stay_on_view(name):
    rules = tr.find_rules(name)
    assert "Every finished trick stays on view" in tr.rules_text(rules).partition("## Rulings")[2]
    if name in ("pickle", "napoleon"):
        assert "終わったトリックはいつでも見られます" in tr.rules_text(rules, language="ja")


def test_partners_need_an_even_table():
    class ForThree(Spades):
        players = 3

    with pytest.raises(tr.SetupError, match="partners needs an even number of players"):
        tr.Game.new(ForThree())
