"""A position in the play: its contract from the calls, and its cards from what is written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from trickrules.actions import Action
from trickrules.cards import Card, Cards, require_from_pack
from trickrules.errors import IllegalActionError, SetupError
from trickrules.game import Game, origin_of
from trickrules.positions.counts import card_points, counted_as_played, first_leader, tricks_won
from trickrules.positions.opening import shuffled
from trickrules.positions.position import Position
from trickrules.positions.stand_in import cards_drawn, rehearse, stand_in
from trickrules.tricks import Deal, DeclaredDeal, Play, Playing, course
from trickrules.tricks.card_play import any_play, seats_of_the_trick
from trickrules.tricks.deal import cards_seen
from trickrules.tricks.earlier import Earlier
from trickrules.tricks.knowledge import Voids
from trickrules.tricks.terms import round_from


def in_the_play(
    position: Position, match: Game[Any], *, is_rehearsed: bool
) -> tuple[object, Sequence[Action]]:
    """The state of a position after the auction, and its calls."""
    rules, (model, calls) = match.rules, stand_in(position, match.rules)
    start: Playing[Any] = model.state
    in_play = seats_of_the_trick(start.play)
    won, size = tricks_won(position, in_play), len(in_play)
    leader = first_leader(position, rules, start, won)
    if len(position.trick) >= size:
        raise SetupError(f"trick must have under {size} cards. Count a full one as won.")
    hands = [*position.hands]  # As they were when the current trick began.
    seats = round_from(leader, rules.players, start.play.terms.sitting_out)
    for seat, card in zip(seats, position.trick, strict=False):
        hands[seat] += (card,)

    drawn = cards_drawn(position, model, sum(won))
    _require_sizes(position, hands, start, sum(won), drawn // size)
    outline = _after_drawing(start.deal, drawn)
    require_from_pack(placed := position.cards + outline.turned_up, tuple(rules.pack))
    unplaced, played = shuffled(position, match, without=placed), sum(won) * size
    # Everyone saw the cards played. Unless it is sure which they are, they stay with the unseen.
    is_sure = position.taken is None and len(unplaced) == played
    out, unseen = (tuple(sorted(unplaced)), ()) if is_sure else ((), unplaced)
    deal = _with_its_cards(position, outline, unseen, is_drawn_from=bool(drawn))
    if (terms := rules.terms_of(deal)) != rules.terms_of(outline):
        raise SetupError("These rules go by the stock or the discards, which a position lacks.")

    points = card_points(position, terms, won, unplaced, size)
    gone = frozenset(counted_as_played(position, terms, unplaced, played))
    earlier = Earlier(won, points, position.taken, out, gone)
    voids = Voids(0, _lacking(position, outline, hands, tuple(rules.pack)))
    state = Playing(deal, any_play(hands, leader, terms, earlier=earlier, voids=voids))
    if rules.ends_early(state):
        raise SetupError("By these rules, the deal would already have ended.")
    game: Game[Any] = Game(origin_of(match), state)
    if not is_rehearsed:
        rehearse(game, outline)
    for card in position.trick:
        game = _played(game, card)
    return game.state, calls


def _require_sizes(
    position: Position, hands: Sequence[Cards], start: Playing[Any], tricks: int, drawn_each: int
) -> None:
    in_play, total = seats_of_the_trick(start.play), len(start.hand(start.play.turn)) + drawn_each
    if tricks >= total:
        raise SetupError(f"The tricks won must add up to under {total}, not {tricks}.")
    for seat, hand in enumerate(hands):
        held = len(position.hands[seat])
        if seat not in in_play and held not in (0, kept := len(start.hand(seat))):
            raise SetupError(f"Seat {seat} sits out, so give all its {kept} cards, or none.")
        if seat in in_play and len(hand) != total - tricks:
            due = total - tricks - len(hand) + held
            raise SetupError(
                f"With {tricks} trick{'s' * (tricks != 1)} taken, "
                f"seat {seat} must hold {due} card{'s' * (due != 1)}, not {held}."
            )


def _after_drawing(deal: DeclaredDeal[Any], drawn: int) -> DeclaredDeal[Any]:
    """The turned-up cards are drawn last."""
    left = len(deal.stock + deal.turned_up) - drawn
    return attrs.evolve(deal, stock=deal.stock[drawn:], turned_up=deal.turned_up[:left])


def _with_its_cards(
    position: Position, outline: DeclaredDeal[Any], unseen: Cards, *, is_drawn_from: bool
) -> DeclaredDeal[Any]:
    """The deal with none of the stand-in's cards. Those that have no place lie under the stock."""
    if any(outline.bonus) and position.bonus is None:
        raise SetupError("These rules award points before the play, so give each seat's bonus.")
    if len(position.stock) > (size := len(outline.stock)):
        raise SetupError(f"The stock holds {size} cards here, not {len(position.stock)}.")
    stock, nothing = position.stock + unseen, ((),) * len(position.hands)
    if is_drawn_from and len(stock) != size:
        raise SetupError("Cards are still to be drawn, so give taken, or the whole stock.")
    bonus = position.bonus or outline.bonus
    return attrs.evolve(
        outline, stock=stock, discards=nothing, passed=nothing, bonus=bonus, seen=(), log=()
    )


def _lacking(
    position: Position, outline: Deal, hands: Sequence[Cards], pack: Cards
) -> tuple[frozenset[Card], ...]:
    """By seat, any turned-up card that another seat was seen to pick up."""
    lacking = [frozenset[Card]()] * len(hands)
    for each in cards_seen(outline):
        if each.card in position.turned_up and pack.count(each.card) == 1:
            for seat in {*range(len(hands))} - {each.seat}:
                if each.card in hands[seat]:
                    raise SetupError(f"Seat {each.seat} picked up {each.card}, not seat {seat}.")
                lacking[seat] |= {each.card}
    return tuple(lacking)


def _played(game: Game[Any], card: Card) -> Game[Any]:
    try:
        return game.apply(Play(card))
    except IllegalActionError as error:
        seat = course.play_of(game.rules, game.state).turn
        raise SetupError(f"trick, {card}: {error} That card is seat {seat}'s.") from None
