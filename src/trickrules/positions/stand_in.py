"""Ask the rules about a deal whose cards are not all known.

Rules are asked about whole deals, so the auction is run on a stand-in with any cards, and only its
public facts are kept. The rules are also asked with those cards `Unknown`. If they look, their
answer would be made up, and the position is refused.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice
from operator import add
from typing import Any, TypeAlias, cast

import attrs

from trickrules import Action, Cards, Game, SetupError
from trickrules.core.cards import in_order
from trickrules.core.game import origin_of
from trickrules.positions.opening import called, dealt, require_turned_up, with_closing_passes
from trickrules.positions.position import Position
from trickrules.tricks import Bidding, Deal, Discard, Playing, Trick, course
from trickrules.tricks.card_play import between_tricks
from trickrules.tricks.states import laying_down
from trickrules.tricks.tally import Unknown

StandIn: TypeAlias = tuple[Game[Any], tuple[Action, ...], tuple[Cards, ...]]
"""A deal at its first lead, its calls as the game's own actions, and the discards they name."""

MOST_ENDINGS = 5000


def stand_in(position: Position, rules: Any) -> StandIn:
    """Make a position's calls: with the hands as dealt if it gives them, or else with any cards."""
    if hands := _whole_hands(position, rules):
        game, calls, discards = _after_the_calls(position, rules, hands)
        if game.state.play.hands == hands:  # No card has changed hands.
            return game, calls, discards
    return _after_the_calls(position, rules, hands=())


def _whole_hands(position: Position, rules: Any) -> tuple[Cards, ...]:
    """What each seat holds and has played, if those could be the cards that it was dealt."""
    if not position.played or position.leader is None:
        return ()
    hands = [*map(add, position.hands, position.played)]
    for place, card in enumerate(position.trick):
        hands[(position.leader + place) % rules.players] += (card,)
    are_whole = {*map(len, hands)} == {rules.cards_dealt(position.deal)}
    were_dealt = {*position.turned_up}.isdisjoint(sum(hands, ()))
    return tuple(map(in_order, hands)) if are_whole and were_dealt else ()


def _after_the_calls(position: Position, rules: Any, hands: tuple[Cards, ...]) -> StandIn:
    # Its seed is fixed, so that whether a position is accepted never goes by chance.
    game = dealt(attrs.evolve(position, hands=hands, stock=()), Game.new(rules, seed=0))
    calls: list[Action] = []
    discards: list[Cards] = [()] * rules.players
    if game.state.deal.turned_up:  # Calls may go by it, so it is judged first.
        require_turned_up(position, game.state.deal)
    while isinstance(state := game.state, Bidding):
        if laying_down(state):
            if discard := _discard_in(position.calls[len(calls) :], game):
                calls.append(discard)
                discards[state.turn] += (discard.card,)
            game = game.apply(game.legal_actions[0])
        elif len(calls) < len(position.calls):
            rules.legal_calls(_blanked_auction(state, are_hands_true=bool(hands)))
            position = with_closing_passes(game, position, len(calls))
            game = called(game, position, len(calls))
            calls.append(game.actions[-1])
        else:
            raise SetupError(f"calls must give the whole auction: seat {game.turn} is to call.")
    ended = Bidding(state.deal, state.deal.auction, state.play.hands)
    rules.contract_of(_blanked_auction(ended, are_hands_true=bool(hands)))
    if len(calls) < len(position.calls):
        called(game, position, len(calls))
    require_turned_up(position, state.deal)
    return game, tuple(calls), tuple(discards)


def _discard_in(calls: Sequence[Action | str], game: Game[Any]) -> Discard | None:
    """The discard that some calls begin with, if one is due and they do."""
    if not (calls and isinstance(game.legal_actions[0], Discard)):
        return None
    readings = origin_of(game).vocabulary.readings(calls[0])
    return next((each for each in readings if isinstance(each, Discard)), None)


def cards_drawn(position: Position, start: Game[Any], tricks: int) -> int:
    """How many cards are drawn in the first tricks. Nothing else may have come of those tricks."""
    first = start.state.deal
    undealt, each_trick = len(first.stock + first.turned_up), 0
    for state in _played_out(start) if tricks else ():
        deal = state.deal
        if len(state.play.finished) == 1:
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

    `model` has the piles at their true sizes. If `is_all_known`, so has the game, with their cards.
    """
    rules, deal, play = game.rules, game.state.deal, game.state.play
    known = {"stock": deal.stock, "discards": deal.discards} if is_all_known else {}
    blanked = attrs.evolve(deal, secrets=attrs.evolve(_blanked(model).secrets, **known))
    seats, ranking = play.seats, play.terms.ranking
    tricks = [*zip(*map(play.hand, seats), strict=True)]
    # One ending would not do, since a rule may need more only in some, as Pickle's tie-break does.
    for winners in islice(combinations_with_replacement(seats, len(tricks)), MOST_ENDINGS):
        end = play
        for cards, winner in zip(tricks, winners, strict=True):
            if not rules.ends_early(Playing(deal, end)):
                tally = end.tally.after(Trick(seats[0], cards, winner, played_by=seats), ranking)
                end = between_tricks([hand[1:] for hand in end.hands], winner, play.terms, tally)
        blind, seeing = (course.score_deal(rules, each, end).scores for each in (blanked, deal))
        if blind != seeing:
            raise SetupError("These rules go by the size of a pile, which a position lacks.")
    list(_played_out(game))  # Any other rule is tried on one line of play.


def _played_out(game: Game[Any]) -> Iterator[Any]:
    """The state after each card of one line of play, until the deal is over."""
    number = game.state.deal.number
    # A declaration would come before the cards among the legal actions, so none is made.
    while not (game := game.apply(game.legal_actions[-1])).is_over:
        if game.state.deal.number != number:
            break
        yield game.state


def _blanked(deal: Deal) -> Deal:
    secrets = attrs.evolve(
        deal.secrets,
        stock=_blank("the stock", deal.stock, " Give all of stock, and name any discards."),
        discards=tuple(
            _blank("the discards", cards, " Name them in calls.") for cards in deal.discards
        ),
        passed=tuple(_blank("the cards passed", cards) for cards in deal.passed),
    )
    return attrs.evolve(deal, secrets=secrets)


def _blanked_auction(state: Bidding, *, are_hands_true: bool) -> Bidding:
    way_out = " If no card changes hands, list every earlier card in played."
    hands = tuple(_blank("the hands as dealt", hand, way_out) for hand in state.hands)
    return attrs.evolve(
        state, deal=_blanked(state.deal), hands=state.hands if are_hands_true else hands
    )


def _blank(what: str, cards: Cards, way_out: str = "") -> Cards:
    return cast("Cards", (Unknown(what, way_out),) * len(cards))
