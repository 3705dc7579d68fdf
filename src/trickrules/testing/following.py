"""Following suit: nobody may revoke, and no sample fills a void."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from trickrules import Card, Game, Rank
from trickrules.core.cards import spell
from trickrules.testing.steps import Step, name, rng_for, step_of, viewers
from trickrules.tricks import FOLLOW_SUIT, CardPlay, Play, Ranking, TrickGame
from trickrules.tricks.duties import allowed_cards, demanded_cards

SAMPLES = 12  # For each seat, at each position checked.
_IF_IT_IS_MEANT = (
    "If the rule book allows that, give the rules a method has_to_follow_suit(self, state) that "
    "returns False there. Terms can also free some cards, with FOLLOW_SUIT.exempting(cards), or "
    "put them in the trump suit, with Ranking(trump, top_trumps=cards)."
)


def follows_suit(game: Game) -> None:
    """A player who holds the suit led must play it, and must meet the game's other duties."""
    step = step_of(game)
    if (seat := _holder(step)) is None:
        return
    hand, play = step.hands[seat], step.card_play if step.terms else None
    allowed = play.legal_plays() if play else ()
    for action in game.legal_actions:
        if isinstance(action, Play):
            if owed := _owed(step, hand, action.card):
                fault = f"{spell(owed)} of the suit led. That is a revoke. {_IF_IT_IS_MEANT}"
            elif play and action not in allowed:
                fault = f"{spell(hand)}. The duties in the Terms forbid that."
            else:
                continue
            trick = spell(step.trick)
            raise AssertionError(f"Seat {seat} may {action} to [{trick}], holding {fault}")


def _holder(step: Step) -> int | None:
    """If a card is to be played, whose hand it comes from: the seat's own, or else a dummy's."""
    cards = {action.card for action in step.game.legal_actions if isinstance(action, Play)}
    seats = (step.card_play.turn,) if step.card_play else (step.game.turn, *step.hands)
    return next((seat for seat in seats if cards and cards <= {*step.hands.get(seat, ())}), None)


def _owed(step: Step, hand: Iterable[Card], played: Card) -> list[Card]:
    """The cards of a hand that make it a revoke to play this one.

    The rule is stated afresh here: a check that asked the game what follows suit could not fail.
    Of the terms it reads only lists of cards: the top trumps, the excuses and those exempted.
    """
    rules, terms = step.game.rules, step.terms
    ranking = terms.ranking if terms else Ranking()

    def suit(card: Card) -> object:
        if card in ranking.top_trumps:
            return ranking.trump or "trumps"
        # With no terms to say which jacks are bowers, none is taken to be of its printed suit.
        return None if card.rank is Rank.JACK and not terms else card.suit

    trick = [card for card in step.trick if card not in ranking.excuses]
    is_lead = not trick or len(trick) >= rules.players  # A finished trick may still lie there.
    if is_lead or (led := suit(trick[0])) is None or suit(played) in (led, None):
        return []
    for duty in terms.duties if terms else ():
        is_exempt = duty.code == FOLLOW_SUIT.code and played in duty.exempt
        # To exempt every card of every suit is to drop the duty.
        if is_exempt and any(card.suit and card not in duty.exempt for card in rules.pack):
            return []
    owed = [card for card in hand if suit(card) == led]
    return owed if owed and rules.has_to_follow_suit(step.game.state) else []


def samples_keep_voids(game: Game) -> None:
    """If the game can be sampled, no sample gives a player a card that it has shown it lacks."""
    if not game.rules.can_sample:
        return
    voids, rng = _voids(step_of(game)), rng_for(game)
    for seat in viewers(game) if any(voids.values()) else ():
        view = game.view(seat)
        for _ in range(SAMPLES):
            for holder, hand in Step(Game.sample(view, rng)).hands.items():
                for card in sorted(voids[holder].intersection(hand)):
                    raise AssertionError(
                        f"A sample for {name(seat)} gives {card} to seat {holder}, which has none."
                    )


def _voids(last: Step) -> defaultdict[int | None, set[Card]]:
    """By seat, the cards that everyone knows it does not hold."""
    voids: defaultdict[int | None, set[Card]] = defaultdict(set)
    rules = last.game.rules
    for before, step in pairwise(last.deal):
        kept = {seat: Counter(hand) for seat, hand in before.hands.items()}
        if step.played and (holder := _holder(before)) is not None:
            kept[holder][step.played] -= 1
            if before.terms and before.card_play:
                voids[holder].update(_forbidding(before.card_play, step.played))
            else:
                voids[holder].update(_owed(before, rules.pack, step.played))
        for seat, hand in step.hands.items():
            if gained := set(Counter(hand) - kept.get(seat, Counter())):
                # An unseen card may fill any void. On plain rules so may any card, since that is
                # all that `CardPlay.sample` can be told of a draw.
                is_seen = isinstance(rules, TrickGame) and gained <= before.known_to(None)
                voids[seat] = voids[seat] - gained if is_seen else set()
    return voids


def _forbidding(play: CardPlay, played: Card) -> Iterable[Card]:
    """The cards with any of which a hand would have been forbidden to play this one."""
    duties, trick, ranking = play.duties, play.trick, play.terms.ranking
    demands = [(duty, demanded_cards(duty, trick, ranking)) for duty in duties]
    # A duty that exempts the card played may bind the hand, and so spare it a later one.
    thirds = [card for duty, cards in demands if played in duty.exempt for card in cards]
    for held in {card for _, cards in demands if played not in cards for card in cards}:
        hands = ((held, played, third) for third in (held, *thirds))
        if all(played not in allowed_cards(hand, duties, trick, ranking) for hand in hands):
            yield held
