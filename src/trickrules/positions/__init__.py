"""Any position of a trick game, as a teacher would write it down.

`position` reads the arguments. `opening` makes a position before the first lead, and
`in_play` one after it, with a `stand_in` for the auction and the `counts` of the earlier tricks.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import attrs

from trickrules import Action, CardsLike, Game, Rules, SetupError
from trickrules.core.game import origin_of
from trickrules.core.rules import require_rules
from trickrules.positions.in_play import in_the_play
from trickrules.positions.opening import from_the_deal
from trickrules.positions.position import Position, read_position
from trickrules.tricks import Deal, TrickGame

__all__ = ["set_up"]

R = TypeVar("R", bound=Rules)


def set_up(
    rules: R,
    hands: str | Sequence[CardsLike],
    *,
    calls: str | Sequence[Action | str] = (),
    turned_up: CardsLike = (),
    stock: CardsLike = (),
    tricks_won: Sequence[int] | None = None,
    taken: Sequence[CardsLike] | None = None,
    points: Sequence[int] | None = None,
    bonus: Sequence[int] | None = None,
    played: Sequence[CardsLike] | None = None,
    declared: Sequence[Sequence[object]] = (),
    leader: int | None = None,
    trick: CardsLike = (),
    deal: int = 0,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    carry: Sequence[int] | None = None,
    seed: int | None = None,
) -> Game[R]:
    """A game that starts at a position, with no past. Lists go by seat.

    With any of the arguments from `tricks_won` to `trick`, the position is in the play. Without,
    it is a new deal, and the cards that `hands` leaves out are dealt at random.

    Args:
        rules: A `TrickGame`, with its options.
        hands: In the play, all the cards left in each hand. In a new deal, any that it is dealt.
            For four players it may be one text, as in PBN: `N:AK.Q.J.2 - - -`.
        calls: The auction so far, as a list or as one text. It may include the discards.
            `AP` stands for the closing passes.
        turned_up: The card that was turned up, in a game that has one.
        stock: The top cards of the stock, in order. The rest are shuffled.
        tricks_won: How many tricks each seat has taken.
        taken: The cards of those tricks. They settle `tricks_won` and `points`.
        points: What those cards are worth, in a game with card points.
        bonus: The points that each seat has been awarded in this deal, as for marriages.
        played: Cards that each seat played to those tricks, where the rules go by who had them.
        declared: The declarations made so far, each as `(seat, call)`. If tricks have been taken
            since, and what it does goes by them, add the `points` of that time as a third item.
        leader: The seat that leads to the current trick. The rules say who leads to the first.
        trick: The cards already played to it.
        deal: The deal's number, from 0.
        dealer: Who dealt. By default, whoever's turn it is after `deal` deals.
        scores: The totals before this deal. By default, those that a match starts with.
        carry: What each seat brings from the last deal, such as bags.
        seed: Fixes what is left to chance, and the later deals.

    Raises:
        SetupError: The position is wrong, or this game cannot be set up so. It says why.
        CardError: Something is not a card.

    Examples:
        >>> from trickrules.games.pickle import Pickle
        >>> rules, hands = Pickle(players=2), ["AH 2C 3C", "KH QH AC"]
        >>> game = set_up(rules, hands, calls="bid 6 H, pass", tricks_won=[3, 4], leader=1)
        >>> print(*game.legal_actions, sep=", ")
        play AC, play QH, play KH
    """
    book = _rule_book(rules)
    position = read_position(
        book, hands=hands, calls=calls, turned_up=turned_up, stock=stock, tricks_won=tricks_won,
        taken=taken, points=points, bonus=bonus, leader=leader, trick=trick, deal=deal,
        dealer=dealer, scores=scores, carry=carry, played=played, declared=declared,
    )  # fmt: skip
    match = Game.new(rules, seed=seed)
    if match.state != TrickGame.start(book, origin_of(match).decks):
        name = type(rules).__name__
        raise SetupError(f"{name} starts a match in its own way, so it cannot be set up.")
    bonus = position.bonus or (0,) * book.players
    book.check_position(
        Deal(position.deal, position.dealer, position.scores, carry=position.carry, bonus=bonus)
    )
    return _starting_at(position, match, is_new=True)


def reopened(rules: R, *, seed: int, **facts: object) -> Game[R]:
    """The position of a record, which opens even if `set_up` has since come to refuse it."""
    position = read_position(_rule_book(rules), **facts)
    return _starting_at(position, Game.new(rules, seed=seed), is_new=False)


def _rule_book(rules: Rules) -> TrickGame[Any, Any, Any]:
    require_rules(rules)
    if not isinstance(rules, TrickGame):
        name = type(rules).__name__
        raise SetupError(f"set_up needs a TrickGame, which {name} is not. Stack its decks instead.")
    return rules


def restarted(game: Game[R], seed: int) -> Game[R]:
    """The start of this game, with what was left to chance decided by another seed."""
    start = Game.new(game.rules, seed=seed, decks=game.decks)
    position = origin_of(game).position
    return _starting_at(position, start, is_new=False) if position else start


def _starting_at(position: Position, match: Game[Any], *, is_new: bool) -> Game[Any]:
    """The position keeps the game's own actions, so that two ways to write it give equal games."""
    if position.is_in_play:
        state, position = in_the_play(position, match, is_new=is_new)
    else:
        state, position = from_the_deal(position, match)
    return Game(attrs.evolve(origin_of(match), position=position), state)
