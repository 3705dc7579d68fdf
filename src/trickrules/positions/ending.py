"""A position in the play: its contract from the calls, and its cards from what is written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from trickrules._masks import mask_of
from trickrules._quick import changed
from trickrules.actions import Action
from trickrules.cards import Card, Cards, require_from_pack
from trickrules.errors import IllegalActionError, SetupError
from trickrules.game import Game
from trickrules.positions.counts import card_points, first_leader, played_mask, tricks_won
from trickrules.positions.opening import shuffled
from trickrules.positions.position import Position
from trickrules.positions.stand_in import cards_drawn, rehearse, stand_in
from trickrules.tricks import Deal, DeclaredDeal, Play, Playing, course
from trickrules.tricks._setting import Learnt
from trickrules.tricks.card_play import _resume
from trickrules.tricks.earlier import Earlier


def in_the_play(
    position: Position, match: Game[Any], *, is_rehearsed: bool
) -> tuple[object, Sequence[Action]]:
    """The state of a position after the auction, and its calls."""
    rules, (model, calls) = match.rules, stand_in(position, match.rules)
    start: Playing[Any] = model.state
    rounds, size = start.play._setting.rounds, start.play._setting.size
    won = tricks_won(position, rounds[0])
    leader = first_leader(position, rules, start, won)
    if len(position.trick) >= size:
        raise SetupError(f"trick must have under {size} cards. Count a full one as won.")
    hands = [*position.hands]  # As they were when the current trick began.
    for seat, card in zip(rounds[leader], position.trick, strict=False):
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
    ended = played_mask(position, terms, unplaced, played)
    lacking = _lacking(position, outline, hands, tuple(rules.pack))
    learnt = Learnt(0, lacking, Earlier(won, points, position.taken, out, ended))
    state = Playing(deal, _resume(tuple(map(mask_of, hands)), leader, (), (), terms, learnt, deal))
    if rules.ends_early(state):
        raise SetupError("By these rules, the deal would already have ended.")
    game: Game[Any] = Game(match._setup, state, 0)
    if not is_rehearsed:
        rehearse(game, outline)
    for card in position.trick:
        game = _played(game, card)
    return game.state, calls


def _require_sizes(
    position: Position, hands: Sequence[Cards], start: Playing[Any], tricks: int, drawn_each: int
) -> None:
    in_play, total = start.play._setting.rounds[0], len(start.hand(start.play.turn)) + drawn_each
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
    return changed(deal, stock=deal.stock[drawn:], turned_up=deal.turned_up[:left])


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
    return changed(
        outline, stock=stock, discards=nothing, passed=nothing, bonus=bonus, seen=(), log=()
    )


def _lacking(
    position: Position, outline: Deal, hands: Sequence[Cards], pack: Cards
) -> tuple[int, ...]:
    """By seat, the mask of any turned-up card that another seat was seen to pick up."""
    lacking = [0] * len(hands)
    for each in outline._seen:
        if each.card in position.turned_up and pack.count(each.card) == 1:
            for seat in {*range(len(hands))} - {each.seat}:
                if each.card in hands[seat]:
                    raise SetupError(f"Seat {each.seat} picked up {each.card}, not seat {seat}.")
                lacking[seat] |= mask_of([each.card])
    return tuple(lacking)


def _played(game: Game[Any], card: Card) -> Game[Any]:
    try:
        return game.apply(Play(card))
    except IllegalActionError as error:
        seat = course.play_of(game.rules, game.state).turn
        raise SetupError(f"trick, {card}: {error} That card is seat {seat}'s.") from None
