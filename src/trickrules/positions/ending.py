"""A position in the play: its contract from the calls, and its cards from what is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from trickrules.core.actions import Action
from trickrules.core.cards import Card, Cards, in_order
from trickrules.core.game import Game, origin_of
from trickrules.errors import IllegalActionError, SetupError
from trickrules.positions.counts import (
    card_points,
    counted_as_played,
    first_leader,
    first_tricks,
    tricks_won,
)
from trickrules.positions.declarations import require_no_more_draws, with_declarations
from trickrules.positions.piles import Piles, piles_of, shown_discards
from trickrules.positions.position import Position
from trickrules.positions.stand_in import cards_drawn, rehearse, stand_in
from trickrules.tricks import Deal, DeclaredDeal, Play, Playing, course
from trickrules.tricks.card_play import at_a_lead
from trickrules.tricks.deal import Secrets
from trickrules.tricks.knowledge import Known, Seen
from trickrules.tricks.tally import Tally
from trickrules.tricks.terms import round_from


def in_the_play(
    position: Position, match: Game[Any], *, is_rehearsed: bool
) -> tuple[object, Sequence[Action]]:
    """The state of a position after the auction, and its calls."""
    rules, (model, calls, discards) = match.rules, stand_in(position, match.rules)
    start: Playing[Any] = model.state
    in_play = start.play.seats
    won, size = tricks_won(position, start.play.terms, in_play), len(in_play)
    leader = first_leader(position, rules, start, won)
    if len(position.trick) >= size:
        raise SetupError(f"trick must have under {size} cards. Count a full one as won.")
    hands = [*position.hands]  # As they were when the current trick began.
    seats = round_from(leader, rules.players, start.play.terms.sitting_out)
    for seat, card in zip(seats, position.trick, strict=False):
        hands[seat] += (card,)

    drawn = all_draws = cards_drawn(position, model, sum(won))
    if position.declared:  # One of them may have stopped the drawing.
        drawn = min(drawn, size * max(0, len(hands[leader]) + sum(won) - len(start.hand(leader))))
    _require_sizes(position, hands, start, sum(won), drawn // size)
    outline = _after_drawing(start.deal, drawn)
    piles = piles_of(position, match, outline, discards, sum(won), size)
    seen = tuple(Seen(seat, card) for seat in _open_hands(start) for card in hands[seat])
    deal = _with_its_cards(position, outline, piles, seen, is_drawn_from=bool(drawn))
    if (terms := rules.terms_of(deal)) != rules.terms_of(outline):
        raise SetupError("These rules go by the stock or the discards, which a position lacks.")

    no_cards = ((),) * rules.players
    tally = Tally(
        won=won,
        points=card_points(position, terms, won, piles.unplaced, size),
        taken=position.taken or no_cards,
        played=position.played or no_cards,
        out=piles.out,
        gone=in_order(counted_as_played(position, terms, piles.unplaced, sum(won) * size)),
        tricks=first_tricks(position, start.play),
    )
    lacking = _lacking(position, outline, hands, tuple(rules.pack))
    play = at_a_lead(hands, leader, terms, tally.resumed(), lacking)
    state = with_declarations(course.on_new_terms(rules, Playing(deal, play)), position, rules)
    if drawn < all_draws:
        require_no_more_draws(state, rules)
    if rules.ends_early(state):
        raise SetupError("By these rules, the deal would already have ended.")
    game: Game[Any] = Game(origin_of(match), state)
    if not is_rehearsed:
        rehearse(game, outline, is_all_known=piles.is_all_known)
    for card in position.trick:
        game = _played(game, card)
    return game.state, calls


def _require_sizes(
    position: Position, hands: Sequence[Cards], start: Playing[Any], tricks: int, drawn_each: int
) -> None:
    in_play, total = start.play.seats, len(start.hand(start.play.turn)) + drawn_each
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
                + " A position cannot follow a trick that nobody won."
                * bool(start.play.terms.gather)
            )


def _after_drawing(deal: DeclaredDeal[Any], drawn: int) -> DeclaredDeal[Any]:
    """The turned-up cards are drawn last."""
    left = len(deal.stock + deal.turned_up) - drawn
    secrets = attrs.evolve(deal.secrets, stock=deal.stock[drawn:])
    return attrs.evolve(deal, secrets=secrets, turned_up=deal.turned_up[:left])


def _with_its_cards(
    position: Position,
    outline: DeclaredDeal[Any],
    piles: Piles,
    seen: tuple[Seen, ...],
    *,
    is_drawn_from: bool,
) -> DeclaredDeal[Any]:
    """The deal with none of the stand-in's cards."""
    if any(outline.bonus) and position.bonus is None:
        raise SetupError("These rules award points before the play, so give each seat's bonus.")
    if is_drawn_from and len(piles.stock) != len(outline.stock):
        raise SetupError("Cards are still to be drawn, so give taken, or the whole stock.")
    return attrs.evolve(
        outline,
        bonus=position.bonus or outline.bonus,
        known=Known(seen, shown_discards(outline, piles.discards, position.hands)),
        secrets=Secrets(piles.stock, piles.discards, passed=((),) * len(position.hands)),
    )


def _open_hands(start: Playing[Any]) -> list[int]:
    """The seats that lay their whole hand face up before the play."""
    seen = Counter(each.seat for each in start.deal.known.seen if not each.may_be_discarded)
    return [seat for seat, count in seen.items() if count == len(start.hand(seat))]


def _lacking(
    position: Position, outline: Deal, hands: Sequence[Cards], pack: Cards
) -> tuple[frozenset[Card], ...]:
    """By seat, any turned-up card that another seat was seen to pick up."""
    lacking = [frozenset[Card]()] * len(hands)
    for each in outline.known.seen:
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
        seat = game.state.play.turn
        raise SetupError(f"trick, {card}: {error} That card is seat {seat}'s.") from None
