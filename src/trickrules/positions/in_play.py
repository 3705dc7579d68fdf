"""A position in the play: its contract from the calls, and its cards from what is written."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from trickrules import Card, Cards, Game, IllegalActionError, SetupError
from trickrules._support.text import listing, quote
from trickrules.core.actions import Vocabulary
from trickrules.core.cards import require_from_pack
from trickrules.core.game import origin_of
from trickrules.positions.counts import Counts, tricks_won
from trickrules.positions.opening import shuffled
from trickrules.positions.position import Declared, Position
from trickrules.positions.stand_in import cards_drawn, rehearse, stand_in
from trickrules.tricks import Called, Deal, DeclaredDeal, Play, Playing, course
from trickrules.tricks.card_play import between_tricks
from trickrules.tricks.duties import allowed_cards
from trickrules.tricks.knowledge import Known, Seen
from trickrules.tricks.terms import PLAIN, round_from


def in_the_play(position: Position, match: Game[Any], *, is_new: bool) -> tuple[Any, Position]:
    """The state of a position after the auction, and the position with the game's own actions.

    A position that `is_new` is held to more checks than one from a record, which must open.
    """
    rules, (model, calls, discards) = match.rules, stand_in(position, match.rules)
    position = attrs.evolve(position, calls=calls, declared=_read(position.declared, rules))
    start: Playing[Any] = model.state  # It has the contract and the terms, but any cards.
    won, size = tricks_won(position, start.play), len(start.play.seats)
    leader = _leader(position, rules, start, won)
    hands = _hands_at_the_lead(position, start, leader)

    drawn = all_draws = cards_drawn(position, model, sum(won))
    if position.declared:  # One of them may have stopped the drawing.
        drawn = min(drawn, size * max(0, len(hands[leader]) + sum(won) - len(start.hand(leader))))
    _require_sizes(position, hands, start, sum(won), drawn // size)

    outline = _after_drawing(start.deal, drawn)  # Its piles have their true sizes.
    if len(position.stock) > len(outline.stock):
        given = len(position.stock)
        raise SetupError(f"The stock holds {len(outline.stock)} cards here, not {given}.")
    placed = sum(discards, position.cards + outline.turned_up)
    require_from_pack(placed, tuple(rules.pack))
    counts = Counts(position, start.play, won, shuffled(position, match, without=placed))
    secrets, is_all_known = counts.secrets(outline, discards)
    if drawn and len(secrets.stock) != len(outline.stock):
        raise SetupError("Cards are still to be drawn, so give taken, or the whole stock.")
    if any(outline.bonus) and position.bonus is None:
        raise SetupError("These rules award points before the play, so give each seat's bonus.")

    # Now the true cards take the place of the stand-in's.
    known, bonus = _known(position, start, hands, secrets.discards), position.bonus or outline.bonus
    deal = attrs.evolve(outline, bonus=bonus, known=known, secrets=secrets)
    if (terms := rules.terms_of(deal)) != rules.terms_of(outline):
        raise SetupError("These rules go by the stock or the discards, which a position lacks.")
    lacking = _lacking(position, outline, hands, tuple(rules.pack))
    play = between_tricks(hands, leader, terms, counts.tally(terms).resumed(), lacking)
    state = _after_declarations(course.on_new_terms(rules, Playing(deal, play)), position, rules)
    if drawn < all_draws and rules.after_trick(state).play.hands != state.play.hands:
        raise SetupError("The hands are too short, since none of declared stops the drawing.")
    if rules.ends_early(state):
        raise SetupError("By these rules, the deal would already have ended.")

    game: Game[Any] = Game(origin_of(match), state)
    if is_new:
        _require_possible_points(position, state)
        rehearse(game, outline, is_all_known=is_all_known)
    for card in position.trick:
        try:
            game = game.apply(Play(card))
        except IllegalActionError as error:
            seat = game.state.play.turn
            raise SetupError(f"trick, {card}: {error} That card is seat {seat}'s.") from None
    return game.state, position


# The hands.


def _leader(position: Position, rules: Any, start: Playing[Any], won: Sequence[int]) -> int:
    """The seat that leads to the current trick."""
    given = position.leader
    if any(won):
        if given is None:
            raise SetupError("leader must be given: the seat that took the last trick.")
        if not (won[given] or start.play.terms.gather):
            raise SetupError(f"Seat {given} cannot be the leader, since it has taken no trick.")
        return given
    leader = start.play.turn
    if isinstance(card := rules.first_leader(start.deal), Card):
        holders = [seat for seat, hand in enumerate(position.hands) if card in hand]
        if not (holders or card in position.trick[:1]):
            raise SetupError(f"The holder of {card} is to lead, but nobody holds it.")
        # Once it has been led, its holder is the seat whose right-hand neighbour has more cards.
        sizes = [*map(len, position.hands)]
        shorter = [seat for seat, size in enumerate(sizes) if size < sizes[seat - 1]]
        leader = (holders or shorter or [leader])[0]
    if given not in (None, leader):
        raise SetupError(f"Seat {leader} leads to the first trick, not seat {given}.")
    return leader


def _hands_at_the_lead(position: Position, start: Playing[Any], leader: int) -> list[Cards]:
    """The hands as they were when the current trick began."""
    hands = [*position.hands]
    seats = round_from(leader, len(hands), start.play.terms.sitting_out)
    if len(position.trick) >= len(seats):
        raise SetupError(f"trick must have under {len(seats)} cards. Count a full one as won.")
    for seat, card in zip(seats, position.trick, strict=False):
        hands[seat] += (card,)
    return hands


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


# What everyone knows of them.


def _known(
    position: Position, start: Playing[Any], hands: Sequence[Cards], discards: Sequence[Cards]
) -> Known:
    """Any hand that was laid face up before the play, and the discards that had to be shown."""
    shown = Counter(each.seat for each in start.deal.known.seen if not each.may_be_discarded)
    face_up = [seat for seat, count in shown.items() if count == len(start.hand(seat))]
    known = Known(seen=tuple(Seen(seat, card) for seat in face_up for card in hands[seat]))
    asked = {terms.seat: terms for terms in start.deal.known.discard_terms if discards[terms.seat]}
    for seat, terms in asked.items():
        hand = position.hands[seat]
        for card in discards[seat]:
            if card not in allowed_cards((card, *hand), terms.duties, (), PLAIN.ranking):
                raise SetupError(f"Seat {seat} cannot have discarded {card}, with those cards.")
        laid_face_up = tuple(card for card in discards[seat] if card in terms.face_up)
        asked[seat] = attrs.evolve(terms, shown=laid_face_up)
    return attrs.evolve(known, discard_terms=tuple(asked.values()))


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


# The declarations.


def _read(declared: Sequence[Declared], rules: Any) -> tuple[Declared, ...]:
    """The declarations, each with the game's own action."""
    vocabulary = Vocabulary(rules.all_declarations)
    for each in declared:
        if not vocabulary.find(each.call):
            known = listing(rules.all_declarations, "and") or "none"
            raise SetupError(
                f"declared: {quote(each.call)} is no declaration. This game has {known}."
            )
    return tuple(Declared(seat, vocabulary.find(call), points) for seat, call, points in declared)


def _after_declarations(state: Playing[Any], position: Position, rules: Any) -> Playing[Any]:
    """The state with the position's declarations in its auction, and what they did to the contract.

    Each is made again with the cards that are left. Any cards that it shows or moves stay as the
    position has them, and so does the bonus.
    """
    deal, play = state.deal, state.play
    for seat, call, points in position.declared:
        then = attrs.evolve(play.tally, points=points or play.points)
        deal = attrs.evolve(deal, auction=(*deal.auction, Called(seat, call)))
        before = Playing(deal, between_tricks(play.hands, seat, play.terms, then))
        try:
            after = rules.after_declaration(before, call)
        except SetupError as error:
            raise SetupError(f"declared, '{call}': {error} Give a meld as bonus.") from None
        if after.deal.bonus != deal.bonus and position.bonus is None:
            raise SetupError(f"declared, '{call}': it earns points, so give each seat's bonus.")
        deal = attrs.evolve(deal, contract=after.deal.contract)
    return course.on_new_terms(rules, Playing(deal, play))


def _require_possible_points(position: Position, state: Playing[Any]) -> None:
    """Raise `SetupError` if a seat would have lost card points since a declaration."""
    can_lose = any(points < 0 for _, points in state.play.terms.ranking.points)
    for declared in () if can_lose else position.declared:
        for seat, (then, now) in enumerate(zip(declared.points, state.play.points, strict=False)):
            if not 0 <= then <= now:
                raise SetupError(
                    f"declared: seat {seat} has {now} points now, so it cannot have had {then}."
                )
