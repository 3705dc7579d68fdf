"""The checks on what a seat may not do: nobody may revoke, and each refusal states the facts."""

from collections.abc import Iterable, Iterator
from typing import Any

from trickrules import Action, Card, CustomSuit, Game, Rank, Refusal, Suit
from trickrules._support.members import parts_of
from trickrules._support.text import listing
from trickrules.core.cards import spell
from trickrules.testing.steps import Step, cards_in, step_of
from trickrules.tricks import FOLLOW_SUIT, Play, Ranking
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.choosing import duties_in_laying_down
from trickrules.tricks.states import laying_down

_NOT_IN_THIS_HAND = ("card_not_held", "wrong_hand")
_BOUNDS = {"lowest": -1, "highest": 1}
_IF_IT_IS_MEANT = (
    "If the rule book allows that, give the rules a method has_to_follow_suit(self, state) that "
    "returns False there. Terms can also free some cards, with FOLLOW_SUIT.exempting(cards), or "
    "put them in the trump suit, with Ranking(trump, top_trumps=cards)."
)


def follows_suit(game: Game) -> None:
    """A player who holds the suit led must play it, and must meet the game's other duties."""
    step = step_of(game)
    if (seat := holder_of(step)) is None:
        return
    hand, play = step.hands[seat], step.card_play if step.terms else None
    allowed = play.legal_plays() if play else ()
    for action in game.legal_actions:
        if isinstance(action, Play):
            if owed := owed_by(step, hand, action.card):
                fault = f"{spell(owed)} of the suit led. That is a revoke.\n{_IF_IT_IS_MEANT}"
            elif play and action not in allowed:
                fault = f"{spell(hand)}. The duties in the Terms forbid that."
            else:
                continue
            trick = spell(step.trick)
            raise AssertionError(f"Seat {seat} may {action} to [{trick}], holding {fault}")


def holder_of(step: Step) -> int | None:
    """If a card is to be played, whose hand it comes from: the seat's own, or else a dummy's."""
    cards = {action.card for action in step.game.legal_actions if isinstance(action, Play)}
    seats = (step.card_play.turn,) if step.card_play else (step.game.turn, *step.hands)
    return next((seat for seat in seats if cards and cards <= {*step.hands.get(seat, ())}), None)


def owed_by(step: Step, hand: Iterable[Card], played: Card) -> list[Card]:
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


def refusals_are_true(game: Game) -> None:
    """A refusal's `choices`, `cards`, `card`, `suit`, `lowest` and `highest` are as it says."""
    step = step_of(game)
    for action, refusal in () if game.is_over else step.refusals.items():
        for param, value in refusal.params.items():
            for truth in _against(param, value, action, refusal, step):
                said = f"[{listing(value, 'and')}]" if isinstance(value, tuple | list) else value
                raise AssertionError(
                    f"'{action}' is refused as {refusal.code} with {param}={said}, but {truth}."
                )


def _against(param: str, value: Any, action: Action, refusal: Refusal, step: Step) -> Iterator[str]:
    """The facts that contradict a param."""
    game, code, legal = step.game, refusal.code, step.game.legal_actions
    match param, value:
        case "choices", [Action(), *_]:  # The legal actions, or those of some kinds.
            kinds = set(map(type, value))
            if set(value) != {each for each in legal if type(each) in kinds}:
                yield f"the legal actions are {listing(legal, 'and')}"
        case "cards", [] | [Card(), *_] | frozenset():  # Those that may be played instead.
            kind = type(action) if cards_in(action) else Play
            allowed = cards_in([each for each in legal if isinstance(each, kind)])
            # Under a code of the game's own, they may be other cards, such as those of the trick.
            is_way_out = code in _standard_codes(step) or (kind is Play and allowed & set(value))
            if is_way_out and set(value) != allowed:
                yield f"those allowed are {listing(sorted(allowed), 'and') or 'none'}"
        case "card", Card() if code in _NOT_IN_THIS_HAND and (tried := cards_in(action)):
            is_dummy = step.card_play and step.card_play.turn != game.turn
            hand = () if is_dummy else step.hands.get(game.turn, ())
            if value not in tried:
                yield "that is not the card that was tried"
            elif code == "card_not_held" and {value, *cards_in(legal)} <= set(hand):
                yield "the seat holds it"
        case "suit", Suit() | CustomSuit() if code == "must_follow_suit" and (trick := step.trick):
            if terms := step.terms:
                led = next((card for card in trick if card not in terms.ranking.excuses), trick[0])
                suits = {terms.ranking.suit(led)}
            else:  # The game may have bowers that no terms tell of.
                suits = {card.suit for card in (trick[0], *cards_in(legal))}
            if value not in suits:
                yield f"{trick[0]} was led"
        case "lowest" | "highest", int() | None:
            yield from _against_bound(value, _BOUNDS[param], action, step)


def _standard_codes(step: Step) -> set[str]:
    """Those of the library, and of the duties in the play or in laying cards down."""
    duties = step.terms.duties if step.terms else ()
    if waiting := laying_down(step.game.state):
        duties = duties_in_laying_down(step.game.state, waiting)
    return {*_NOT_IN_THIS_HAND, "must_follow_suit", *(duty.code for duty in duties)}


def _against_bound(bound: int | None, sign: int, action: Action, step: Step) -> Iterator[str]:
    """No legal bid lies beyond `lowest` or `highest`, and neither is itself out of bounds."""
    game, refusals = step.game, step.refusals
    kinds = set(map(type, game.legal_actions if _amount(action) is None else [action]))
    bids = [each for each in game.rules.all_actions if type(each) in kinds]
    within = set()
    for bid in bids:
        amount = _amount(bid)  # A bid of nil stands outside the scale.
        if amount and bid not in refusals and (bound is None or sign * amount > sign * bound):
            yield f"a bid of {amount} is legal"
        # Another rule may bar a bid that is within the bounds, as the dealer's is in Oh Hell.
        if bid not in refusals or refusals[bid].params.keys().isdisjoint(_BOUNDS):
            within.add(amount)
    if bound is not None and within - {None} and bound not in within:
        yield f"a bid of {bound} is out of bounds too"


def _amount(action: Action) -> int | None:
    """How much is bid: the action's tricks, or else its only number."""
    if (tricks := tricks_bid(action)) is not None:
        return tricks
    numbers = [] if cards_in(action) else [n for n in parts_of(action, int) if type(n) is int]
    return numbers[0] if len(numbers) == 1 else None
