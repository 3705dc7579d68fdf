"""Ask the rules about a deal whose cards are not all known.

Rules are asked about whole deals, so the auction is run on a stand-in with any cards, and only its
public facts are kept. The rules are also asked with the unknown cards blanked out. If they look,
their answer would be made up, and the position is refused.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement, islice
from operator import add
from typing import Any, NamedTuple, TypeVar, cast

import attrs

from trickrules._support.members import overrides
from trickrules.core.actions import Action
from trickrules.core.cards import Cards
from trickrules.core.game import Game, origin_of
from trickrules.errors import SetupError
from trickrules.positions.opening import called, dealt, require_turned_up, with_closing_passes
from trickrules.positions.position import Position
from trickrules.tricks import Bidding, Deal, Discard, Trick, TrickGame, course
from trickrules.tricks.card_play import seats_of_the_trick
from trickrules.tricks.earlier import PartlyKnown
from trickrules.tricks.states import Discarding, LayingDown

D = TypeVar("D", bound=Deal)

MOST_ENDINGS = 5000


class StandIn(NamedTuple):
    """A deal with a position's calls, at its first lead.

    Attributes:
        game: That deal, with any cards.
        calls: The position's calls, as the game's own actions.
        discards: The cards that those name as each seat's discards.
    """

    game: Game[Any]
    calls: list[Action]
    discards: tuple[Cards, ...]


def stand_in(position: Position, rules: Any) -> StandIn:
    """Make a position's calls, with any cards."""
    # Its seed is fixed, so that whether a position is accepted never goes by chance.
    hands = _hands_as_dealt(position, rules)
    game = dealt(attrs.evolve(position, hands=hands, stock=()), Game.new(rules, seed=0))
    blanked = partial(_blanked_auction, are_hands_true=bool(hands))
    calls: list[Action] = []
    discards: list[Cards] = [()] * rules.players
    if game.state.deal.turned_up:  # Calls may go by it, so it is judged first.
        require_turned_up(position, game.state.deal)
    while isinstance(state := game.state, Bidding):
        if isinstance(state, LayingDown):
            if discard := _discard_in(position.calls[len(calls) :], game):
                calls.append(discard)
                discards[state.turn] += (discard.card,)
            action, game = game.legal_actions[0], game.apply(game.legal_actions[0])
        elif len(calls) < len(position.calls):
            rules.legal_calls(blanked(state))
            position = with_closing_passes(game, position, len(calls))
            game = called(game, position, len(calls))
            calls.append(action := game.actions[-1])
        else:
            raise SetupError(f"calls must give the whole auction: seat {game.turn} is to call.")
        if not isinstance(game.state, Bidding):
            rules.contract_of(blanked(course.act_before_the_play(rules, state, action)))
    if not game.step:
        rules.contract_of(blanked(Bidding(state.deal, (), state.play.hands)))
    if len(calls) < len(position.calls):
        called(game, position, len(calls))
    require_turned_up(position, state.deal)
    return StandIn(game, calls, tuple(discards))


def _hands_as_dealt(position: Position, rules: Any) -> tuple[Cards, ...]:
    """The true hands, if `played` completes them and no card changes hands. Otherwise, none."""
    moves = (
        TrickGame.after_deal,
        TrickGame.after_call,
        TrickGame.after_trick,
        TrickGame.after_declaration,
    )
    if (
        not position.played
        or position.leader is None
        or any(overrides(rules, each) for each in moves)
    ):
        return ()
    hands = [*map(add, position.hands, position.played)]
    for place, card in enumerate(position.trick):
        hands[(position.leader + place) % rules.players] += (card,)
    return tuple(hands) if {*map(len, hands)} == {rules.cards_dealt(position.deal)} else ()


def _discard_in(calls: Sequence[Action | str], game: Game[Any]) -> Discard | None:
    """The discard that some calls begin with, if one is due and they do."""
    if not (calls and isinstance(game.state, Discarding)):
        return None
    readings = origin_of(game).vocabulary.readings(calls[0])
    return next((each for each in readings if isinstance(each, Discard)), None)


def cards_drawn(position: Position, start: Game[Any], tricks: int) -> int:
    """How many cards are drawn in the first tricks. Nothing else may have come of those tricks."""
    if not (tricks and overrides(start.rules, TrickGame.after_trick)):
        return 0
    game, first = start, start.state.deal
    undealt, each_trick = len(first.stock + first.turned_up), 0
    # A declaration would come before the cards among the legal actions, so none is made.
    while _is_in(game := game.apply(game.legal_actions[-1]), first):
        deal = game.state.deal
        if len(game.state.play.finished) == 1:
            each_trick = undealt - len(deal.stock + deal.turned_up)
        if deal.turned_up not in ((), first.turned_up) and each_trick * tricks < undealt:
            raise SetupError("These rules turn up more cards, so set up a position after the last.")
        if deal.contract != first.contract:
            raise SetupError(
                "These rules change the contract as tricks fall, so set up a new deal."
            )
        if deal.bonus != first.bonus and position.bonus is None:
            raise SetupError("These rules award points as tricks fall, so give each seat's bonus.")
    return min(undealt, each_trick * tricks)


def rehearse(game: Game[Any], model: Deal, *, is_all_known: bool) -> None:
    """Raise now, and not at the last card, if the rest of the deal needs what a position lacks.

    The score is tried for each way that the tricks could fall, and all else on one line of play.
    `model` has the piles at their true sizes. If `is_all_known`, so has the game, with their cards.
    """
    rules, deal, play = game.rules, game.state.deal, game.state.play
    true = attrs.evolve(deal, stock=model.stock, discards=model.discards, passed=model.passed)
    blanked = _blanked(true)
    if is_all_known:
        blanked = attrs.evolve(blanked, stock=deal.stock, discards=deal.discards)
    seats, empty = tuple(sorted(seats_of_the_trick(play))), ((),) * rules.players
    left = [*zip(*map(play.hand, seats), strict=True)]
    for winners in islice(combinations_with_replacement(seats, len(left)), MOST_ENDINGS):
        pairs = zip(left, winners, strict=True)
        tricks = tuple(Trick(seats[0], cards, winner, played_by=seats) for cards, winner in pairs)
        end = attrs.evolve(play, hands=empty, turn=winners[-1], finished=tricks)
        if (
            course.score_deal(rules, blanked, end).scores
            != course.score_deal(rules, deal, end).scores
        ):
            raise SetupError(
                "These rules go by the size of a pile, which a position does not hold."
            )
    while _is_in(game, deal):
        game = game.apply(game.legal_actions[-1])


def _is_in(game: Game[Any], deal: Deal) -> bool:
    return not game.is_over and game.state.deal.number == deal.number


def _blanked(deal: D) -> D:
    return attrs.evolve(
        deal,
        stock=_blank("the stock", deal.stock, " Give all of stock, and name any discards."),
        discards=tuple(
            _blank("the discards", cards, " Name them in calls.") for cards in deal.discards
        ),
        passed=tuple(_blank("the cards passed", cards) for cards in deal.passed),
    )


def _blanked_auction(state: Bidding, *, are_hands_true: bool) -> Bidding:
    way_out = " If no card changes hands, list every earlier card in played."
    hands = tuple(_blank("the hands as dealt", hand, way_out) for hand in state.hands)
    return attrs.evolve(
        state, deal=_blanked(state.deal), hands=state.hands if are_hands_true else hands
    )


def _blank(what: str, cards: Cards, way_out: str = "") -> Cards:
    return cast("Cards", PartlyKnown(what, len(cards), way_out=way_out))
