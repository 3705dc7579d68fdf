"""The conformance kit, fed games that are broken on purpose."""

import itertools
import textwrap
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.sketches.eclipse import Eclipse
from tests.testing.tongue_tied import TongueTied
from tests.toy import SampledToy, Table, Toy
from tests.tricks.test_values import BlackAces
from trickrules.testing import (
    ConformanceError,
    check_rules,
    follows_suit,
    hands_are_private,
    states_are_frozen,
)
from trickrules.testing.runner import WHERE
from trickrules.tricks import (
    FOLLOW_SUIT,
    HEAD_THE_TRICK,
    Bidding,
    CardPlay,
    Play,
    Ranking,
    Score,
    Terms,
    TrickGame,
    TrickWon,
)

COUNTER = itertools.count()
STASH = []


class Stuck(Toy):
    def turn(self, state):
        return state.play.turn


class LosesACard(Toy):
    def advance(self, state, action, decks):
        after = super().advance(state, action, decks)
        return Table(after.play, after.stock[1:]) if after.play.finished else after


class OpenStock(Toy):
    def zones(self, state):
        return [*state.play.zones(), tr.Zone("stock", state.stock, seen_by=tr.EVERYONE)]


class HoldsAList(Toy):
    def start(self, decks):
        state = super().start(decks)
        return Table(state.play, list(state.stock))


@attrs.define(unsafe_hash=True)
class LooseTable:
    play: CardPlay
    stock: tr.Cards


class Unfrozen(Toy):
    def start(self, decks):
        return LooseTable(*attrs.astuple(super().start(decks), recurse=False))


@attrs.frozen
class Mumble(tr.Action):
    number: int

    def __str__(self):
        return "mumble"


class Mumbles(Toy):
    all_actions = (*Toy.all_actions, Mumble(1), Mumble(2))


class ShortVocabulary(Toy):
    all_actions = Toy.all_actions[1:]


class Crashes(Toy):
    def advance(self, state, action, decks):
        return 1 / 0 if state.play.finished else super().advance(state, action, decks)


class RefusesInProse(Toy):
    def explain(self, view, action):
        return "No."


class Mutates(Toy):
    def advance(self, state, action, decks):
        object.__setattr__(state, "stock", state.stock[1:] + state.stock[:1])
        return super().advance(state, action, decks)


class Unseeded(Toy):
    def start(self, decks):
        return super().start([decks[next(COUNTER)]])


class NotJson(Toy):
    def details(self, state, seat):
        return b"bytes"


@attrs.frozen
class ConvertsTwice(Toy):
    bonus: int = attrs.field(default=0, converter=lambda bonus: bonus + 1)


class LeaksInDetails(Toy):
    def details(self, state, seat):
        return str(state.stock)


@attrs.frozen
class Blurted(tr.PublicEvent):
    cards: tr.Cards

    def __str__(self):
        return "Oops."


class LeaksInEvents(Toy):
    def events(self, before, action, after):
        return [Blurted(after.play.hand(after.play.turn))]


class LeaksInRecap(Toy):
    def recap(self, state):
        return [tr.Zone("last", state.stock)]


class LeaksInRefusals(Toy):
    def details(self, state, seat):
        STASH[:] = state.stock
        return "nothing to see"

    def explain(self, view, action):
        return tr.Refusal("no", f"The stock holds {STASH}.")


class SamplesAfresh(SampledToy):
    def sample(self, view, rng):
        return self.start([tuple(rng.sample(self.pack, len(self.pack)))])


class ForgetsVoids(SampledToy):
    def sample(self, view, rng):
        if view.turn is None:
            return super().sample(view, rng)
        play, stock = CardPlay.sample(view, view.details.tricks, rng, since=99)
        return Table(play, stock)


class IgnoresItsRng(SampledToy):
    def sample(self, view, rng):
        return super().sample(view, Random(0))


class DealsItsDeckAgain(Toy):
    def advance(self, state, action, decks):
        return self.start(decks) if state.play.trick else super().advance(state, action, decks)


class LeaderAlwaysWins(Toy):
    def events(self, before, action, after):
        return [TrickWon(0, before.play.trick[0])] if before.play.trick else []


class HidesItsTricks(Toy):
    def events(self, before, action, after):
        return before.play.events(action.card)

    def zones(self, state):
        zones = super().zones(state)
        return [attrs.evolve(zone, seen_by=()) if zone.name == "taken" else zone for zone in zones]


class OffersEveryAction(Toy):
    def explain(self, view, action):
        return tr.Refusal("no", "No.", {"choices": self.all_actions})


class Revokes(Toy):
    def legal_actions(self, state):
        return map(Play, sorted(set(state.play.hand(state.play.turn))))


class Endless(Toy):
    def advance(self, state, action, decks):
        return state


class LowestWins(Ranking):
    def winner(self, cards):
        return cards.index(min(cards))

    def wild_cards(self):
        return ()


@attrs.frozen
class HidesItsWildCards(TrickGame):
    players = 2

    def cards_dealt(self, number):
        return 3

    def terms_of(self, deal):
        return Terms(LowestWins())

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return True


class NamesThePartner(BlackAces):
    """Everyone is told the true sides."""

    def details(self, state, seat):
        side = state.deal.contract.side(state.play)
        return attrs.evolve(super().details(state, seat), sides=(side,))


class TellsTheSealedCall(Eclipse):
    def details(self, state, seat):
        return (
            super().details(state, 1)
            if isinstance(state, Bidding)
            else super().details(state, seat)
        )


BROKEN = [
    (Stuck, "turn_agrees_with_legal_actions", "is to act, but has no legal action", 6),
    (LosesACard, "cards_are_conserved", "Lost: [QKA][HS]. Too many: none", 2),
    (OpenStock, "hands_are_private", "Seat 0 can see the stock", 0),
    (HoldsAList, "states_are_frozen", "state.stock is a list", 0),
    (Unfrozen, "states_are_frozen", "state.play can be set", 0),
    (Mumbles, "action_texts_read_back", r"'mumble' is read as Mumble\(number=2\)", 0),
    (ShortVocabulary, "apply_agrees_with_legal_actions", "'play QH' is legal, but is missing", 0),
    (Crashes, "apply_agrees_with_legal_actions", "It raised ZeroDivisionError", 2),
    (RefusesInProse, "apply_agrees_with_legal_actions", "explain must return a Refusal or None", 0),
    (Mutates, "games_never_change", "changed the state", 0),
    (Unseeded, "same_seed_same_match", "A replay differs at step 0", 0),
    (NotJson, "views_are_data", "not a value of type bytes", 0),
    (ConvertsTwice, "records_load", r"The rules load as ConvertsTwice\(.*bonus=2", 0),
    (DealsItsDeckAgain, "deals_are_fresh", r"decks\[0\] is dealt again", 2),
    (LeaderAlwaysWins, "events_agree", "Seat 0 wins the trick .* But seat 1 took", 2),
    (HidesItsTricks, "last_trick_is_shown", "the recap does not show it", 2),
    (OffersEveryAction, "refusals_are_true", "with choices=.* but the legal actions are", 0),
    (LeaksInDetails, "nothing_leaks", "cannot know, changes its view", 0),
    (LeaksInEvents, "nothing_leaks", "cannot know, changes its events", 1),
    (LeaksInRecap, "nothing_leaks", "cannot know, changes its view", 0),
    (LeaksInRefusals, "nothing_leaks", "cannot know, changes its refusals", 0),
    (NamesThePartner, "partners_stay_secret", "cannot know, changes its view", 0),
    (TellsTheSealedCall, "calls_stay_sealed", "seals 'bid .' in place of 'bid .', that changes", 1),
    (SamplesAfresh, "samples_agree", "A sample shows seat 0 other .*zones", 0),
    (IgnoresItsRng, "samples_agree", "Every sample for seat 0 has the same cards", 0),
    (HidesItsWildCards, "engine_agrees", "Does the Ranking's wild_cards name every card", 0),
    (TongueTied, "catalogues_are_complete", "options is missing", 0),
    (ForgetsVoids, "samples_keep_voids", "gives .. to seat ., which has none", 2),
    (Revokes, "follows_suit", r"may play .. to \[..\], holding", 1),
    (Endless, "matches_end", "It goes on after 40 actions", 40),
]


def check(rules):
    check_rules(rules, max_steps=40)


@pytest.mark.parametrize("sound", [Toy(), SampledToy(players=3)])
def test_a_sound_game_passes_every_check_at_every_position(sound):
    seen = []
    check_rules(sound, also=[seen.append], matches=3, progress=(done := []).append)
    assert done == [1, 2, 3]
    assert [game.step for game in seen] == list(range(3 * sound.players + 1)) * 3


@pytest.mark.parametrize(("broken", "name", "words", "shortest"), BROKEN)
def test_a_broken_game_is_caught_and_shrunk_to_the_shortest(broken, name, words, shortest):
    with pytest.raises(ConformanceError, match=words) as caught:
        check(broken())
    assert (caught.value.check, caught.value.game.step) == (name, shortest)


def test_every_check_has_a_broken_game():
    assert {check.__name__ for check in WHERE} <= {name for _, name, _, _ in BROKEN}


@pytest.mark.parametrize("broken", [LosesACard, Endless])
def test_the_failure_can_be_pasted_and_replayed(broken):
    with pytest.raises(ConformanceError) as caught:
        check_rules(broken(), max_steps=1500)
    words, code = str(caught.value).split("To replay:")
    assert words.startswith(f"{caught.value.check} failed. ") and len(code) < 400
    pasted = {}
    exec(textwrap.dedent(code), pasted)
    assert pasted["game"] == caught.value.game


def test_a_check_that_does_not_hold_can_be_skipped():
    with pytest.raises(ConformanceError):
        check_rules(OpenStock())
    check_rules(OpenStock(), skip=[hands_are_private])


def test_a_hidden_card_may_decide_how_many_cards_move_in_public():
    @attrs.frozen
    class Fishing(Toy):
        def zones(self, state):
            hearts = [card for card in state.stock if card.suit == "H" and state.play.finished]
            rest = [card for card in state.stock if card not in hearts]
            piles = tr.Zone("hearts", tuple(hearts)), tr.Zone("stock", tuple(rest))
            return [*state.play.zones(), *piles]

    check_rules(Fishing(), matches=20)


@attrs.frozen
class TableWithTerms(Table):
    kept: object


@pytest.mark.parametrize(
    "part", [Ranking("H", top_trumps="QS"), HEAD_THE_TRICK, Terms(duties=[FOLLOW_SUIT])]
)
def test_a_state_may_hold_the_parts_of_the_layer_but_no_bare_function(part):
    class Keeps(Toy):
        kept = part

        def start(self, decks):
            return TableWithTerms(*attrs.astuple(super().start(decks), recurse=False), self.kept)

    states_are_frozen(tr.Game.new(Keeps()))
    Keeps.kept = (part, lambda: None)
    with pytest.raises(AssertionError, match=r"state.kept\[1\] is a function"):
        states_are_frozen(tr.Game.new(Keeps()))


def test_a_crash_is_reported_whatever_is_skipped():
    with pytest.raises(ConformanceError, match="It raised ZeroDivisionError"):
        check_rules(Crashes(), skip=[*WHERE])


@pytest.mark.parametrize(
    "wrong", [{"rules": Toy}, {"also": follows_suit}, {"skip": ["nothing_leaks"]}, {"matches": 0}]
)
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(tr.SetupError):
        check_rules(**{"rules": Toy()} | wrong)
