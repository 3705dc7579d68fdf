"""Deal the cards that a position fixes, and make its calls."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from trickrules import Action, Card, Cards, Decks, Game, IllegalActionError, SetupError
from trickrules._support.text import quote
from trickrules.core.cards import in_order, require_from_pack, spell
from trickrules.core.game import origin_of
from trickrules.positions.position import Position, is_all_pass
from trickrules.tricks import Bidding, CardTurnedUp, Deal, course

MOST_PASSES = 100


def from_the_deal(position: Position, match: Game[Any]) -> tuple[Any, Position]:
    """The state of a position before the first lead, and the position with the game's own calls."""
    game = dealt(position, match)
    is_placed = bool(position.turned_up or position.stock)
    if is_placed and game.state.deal.turned_up:  # Calls may go by it, so it is judged first.
        require_turned_up(position, game.state.deal)
    while game.step < len(position.calls):
        position = with_closing_passes(game, position, game.step)
        game = called(game, position, game.step)
    if is_placed:
        require_turned_up(position, game.state.deal)
    if game.state.deal.stock[: len(position.stock)] != position.stock:
        raise SetupError("stock cannot be fixed, since this game has already drawn from it.")
    return game.state, attrs.evolve(position, calls=game.actions)


def dealt(position: Position, match: Game[Any]) -> Game[Any]:
    """The position's deal with its cards in their places, and the others as the seed has them."""
    rules, number, dealer = match.rules, position.deal, position.dealer
    players, size, pack = rules.players, rules.cards_dealt(number), tuple(rules.pack)
    undealt, spare = position.turned_up + position.stock, max(0, len(pack) - players * size)
    if len(undealt) > spare:
        raise SetupError(
            f"This deal leaves {spare} cards for turned_up and stock, not {len(undealt)}."
        )
    fixed: dict[int, Card] = dict(enumerate(undealt, start=players * size))
    for seat, hand in enumerate(position.hands):
        if len(hand) > size:
            raise SetupError(f"Seat {seat} is dealt {size} cards, so it cannot hold {len(hand)}.")
        places = range((seat - dealer - 1) % players, players * size, players)
        fixed.update(zip(places, hand, strict=False))
    require_from_pack(fixed.values(), pack)
    rest = iter(shuffled(position, match, without=[*fixed.values()]))
    deck = tuple(fixed[place] if place in fixed else next(rest) for place in range(len(pack)))
    decks = Decks(pack, match.seed, (*[()] * number, deck))
    deal = Deal(number, dealer, position.scores, deals_scored=number, carry=position.carry)
    state = course.deal_cards(rules, deal, decks)
    return _still_in_the_deal(Game(origin_of(match), state), position)


def shuffled(position: Position, match: Game[Any], *, without: Sequence[Card]) -> Cards:
    """The pack less some cards, in the order that the seed gives them for the position's deal."""
    # They come out before the shuffle, or a card's second copy would lie lower than chance has it.
    rest = in_order((Counter(match.rules.pack) - Counter(without)).elements())
    return Decks(rest, match.seed, ())[position.deal]


def with_closing_passes(game: Game[Any], position: Position, number: int) -> Position:
    """The position, with a pass for each seat that is still to call if this call is `AP`."""
    before, (call, *after) = position.calls[:number], position.calls[number:]
    if not is_all_pass(call) or origin_of(game).vocabulary.readings(call):
        return position
    passes: list[Action | str] = []
    while game.state.deal.number == position.deal and not game.check("pass"):
        if len(passes) == MOST_PASSES:
            raise SetupError(f"call {number + 1}, {quote(call)}: passing does not end the auction.")
        game = game.apply("pass")
        passes.append("pass")
    return attrs.evolve(position, calls=(*before, *(passes or [call]), *after))


def called(game: Game[Any], position: Position, number: int) -> Game[Any]:
    """The game after one of the position's calls."""
    call = position.calls[number]
    where = f"call {number + 1}, {quote(call)}"
    readings = origin_of(game).vocabulary.readings(call)
    if not isinstance(game.state, Bidding) and {*readings} & {*game.rules.all_declarations}:
        raise SetupError(
            f"{where}: that is a declaration, so give it with its seat, in declared. "
            "Give a meld as bonus."
        )
    if not isinstance(game.state, Bidding):
        raise SetupError(f"{where}: there is no call to make, since the play has begun.")
    try:
        return _still_in_the_deal(game.apply(call), position)
    except IllegalActionError as error:
        raise SetupError(f"{where}: {error} That call is seat {game.turn}'s.") from None


def _still_in_the_deal(game: Game[Any], position: Position) -> Game[Any]:
    if game.is_over or game.state.deal.number != position.deal:
        raise SetupError("This deal ends before any card is played, so there is no position.")
    return game


def require_turned_up(position: Position, deal: Deal) -> None:
    """Raise `SetupError` unless the deal turned up just the cards that the position says."""
    events = (event for event in deal.secrets.moves if isinstance(event, CardTurnedUp))
    turned = tuple(event.card for event in events if event.seat is None)
    if len(turned) != len(position.turned_up):
        count = f"{len(turned)} card{'s' * (len(turned) != 1)}"
        raise SetupError(
            f"This deal turns up {count}, but turned_up gives {len(position.turned_up)}."
        )
    if turned != position.turned_up:
        raise SetupError(
            f"{spell(position.turned_up)} cannot be fixed as turned_up, "
            "since this game draws from the stock first."
        )
