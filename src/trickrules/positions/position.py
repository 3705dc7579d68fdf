"""A position as it was written down, and the checks that need no cards to be dealt.

An auction may be `bid 6 H, pass`, `1NT-P-3NT-AP` or `[3, 4, 2, 3]`. A deal is as in PBN:
`N:AKQ2.J54.T98.762 - - -`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, NamedTuple, cast

import attrs

from trickrules import Action, Cards, SetupError, TrickRulesError
from trickrules._support.checks import is_list, is_whole, one_a_seat, whole_number
from trickrules._support.notation import loosen
from trickrules._support.text import MAX_TEXT, quote
from trickrules.core.actions import Vocabulary
from trickrules.core.cards import MAX_CARDS, in_order, parse_for_pack, require_from_pack
from trickrules.tricks import Deal
from trickrules.tricks.rule_book import AnyRuleBook

LAST_DEAL, LARGEST = 10_000, 10**15


class Declared(NamedTuple):
    """A declaration, with each seat's card points when it was made. Empty, they are as now."""

    seat: int
    call: Any
    points: tuple[int, ...] = ()


@attrs.frozen
class Position:
    """The arguments of `set_up`, read. A record holds them under the same names."""

    deal: int
    dealer: int
    scores: tuple[int, ...]
    carry: tuple[int, ...]
    hands: tuple[Cards, ...]
    turned_up: Cards
    stock: Cards
    calls: tuple[Action | str, ...]
    tricks_won: tuple[int, ...] | None
    taken: tuple[Cards, ...] | None
    points: tuple[int, ...] | None
    bonus: tuple[int, ...] | None
    played: tuple[Cards, ...] | None
    declared: tuple[Declared, ...]
    leader: int | None
    trick: Cards

    @property
    def is_in_play(self) -> bool:
        """Whether `hands` are the cards left, rather than some of those dealt."""
        counts = self.tricks_won, self.taken, self.points, self.bonus, self.played
        return any((*counts, self.declared, self.trick)) or self.leader is not None

    @property
    def is_under_way(self) -> bool:
        """Whether anything has happened since the cards were dealt."""
        return self.is_in_play or bool(self.calls)

    @property
    def cards(self) -> Cards:
        """Every card that it gives a place to. The turned-up card may have moved since."""
        return sum((*self.hands, *(self.taken or ())), self.trick + self.stock)


_LEFT_OUT: dict[str, Any] = {
    **dict.fromkeys(attrs.fields_dict(Position)),
    **dict.fromkeys(("calls", "turned_up", "stock", "declared", "trick"), ()),
    "deal": 0,
}


def read_position(rules: AnyRuleBook, **given: Any) -> Position:
    """The arguments of `set_up`, or a `SetupError` that names the one at fault."""
    given = _LEFT_OUT | given
    if isinstance(given["hands"], str):
        given["hands"] = hands_of(given["hands"], rules.players)
    players, deal = rules.players, whole_number(given["deal"], "deal", 0, LAST_DEAL)
    pack = tuple(rules.pack)

    def numbers(name: str, low: int = -LARGEST) -> tuple[int, ...] | None:
        if given[name] is None:
            return None
        listed = one_a_seat(given[name], name, players)
        return tuple(whole_number(each, f"Each of {name}", low, LARGEST) for each in listed)

    def piles(name: str) -> tuple[Cards, ...]:
        listed = enumerate(one_a_seat(given[name], name, players))
        return tuple(_cards(each, f"{name}[{seat}]", pack) for seat, each in listed)

    def seat(name: str) -> int | None:
        return None if given[name] is None else whole_number(given[name], name, 0, players - 1)

    usual_dealer, dealer = _dealer_of(rules, deal), seat("dealer")
    position = Position(
        deal=deal,
        dealer=usual_dealer if dealer is None else dealer,
        scores=numbers("scores") or tuple(rules.start_scores),
        carry=numbers("carry") or (0,) * players,
        hands=tuple(map(in_order, piles("hands"))),
        turned_up=_cards(given["turned_up"], "turned_up", pack),
        stock=_cards(given["stock"], "stock", pack),
        calls=read_calls(rules, given["calls"]),
        tricks_won=numbers("tricks_won", 0),
        taken=None if given["taken"] is None else tuple(map(in_order, piles("taken"))),
        points=numbers("points"),
        bonus=numbers("bonus"),
        played=None if given["played"] is None else piles("played"),
        declared=_read_declared(given["declared"], players),
        leader=seat("leader"),
        trick=_cards(given["trick"], "trick", pack),
    )
    _require_equal_for_partners(rules, position.scores, "scores")
    _require_equal_for_partners(rules, position.carry, "carry")
    before = Deal(deal - 1, position.dealer, position.scores, deals_scored=deal)
    if position.scores != tuple(rules.start_scores) and _is_won(rules, before):
        raise SetupError(f"With scores of {[*position.scores]}, the match would already be over.")
    for cards in (position.cards, position.turned_up):
        require_from_pack(cards, pack)
    return position


def _read_declared(given: Any, players: int) -> tuple[Declared, ...]:
    def read(seat: object, call: Any, points: Any = ()) -> Declared:
        listed = one_a_seat(points, "The points of a declaration", players) if points else ()
        return Declared(
            whole_number(seat, "The seat of a declaration", 0, players - 1),
            call,
            tuple(whole_number(each, "Each of points", -LARGEST, LARGEST) for each in listed),
        )

    if not (is_list(given) and all(is_list(each) and 2 <= len(each) <= 3 for each in given)):
        raise SetupError("declared must list a seat and a call for each, as in [(1, 'close')].")
    if len(given) > MAX_CARDS:
        raise SetupError(f"declared may list up to {MAX_CARDS:,} declarations.")
    return tuple(starmap(read, cast("Any", given)))


def _cards(given: Any, name: str, pack: Cards) -> Cards:
    try:
        return parse_for_pack(given, pack)
    except TrickRulesError as error:
        raise type(error)(f"{name}: {error}") from None


def _require_equal_for_partners(rules: AnyRuleBook, values: Sequence[int], name: str) -> None:
    for seat, value in enumerate(values):
        for partner in rules.side(seat):
            if values[partner] != value:
                raise SetupError(
                    f"{name} must be equal for partners, who both show their side's: "
                    f"seat {seat} has {value}, and seat {partner} has {values[partner]}."
                )


def _dealer_of(rules: AnyRuleBook, number: int) -> int:
    """Who deals a deal if none before it is thrown in, provided that the match lasts so long."""
    dealer = rules.first_dealer
    for earlier in range(number):
        deal = Deal(earlier, dealer, tuple(rules.start_scores), deals_scored=earlier + 1)
        if _is_won(rules, deal):
            raise SetupError(f"deal must be {earlier} at most, since the match ends with that one.")
        dealer = rules.next_dealer(deal) % rules.players
    return dealer


def _is_won(rules: AnyRuleBook, deal: Deal) -> bool:
    try:
        return rules.is_won(deal.declared((), None))
    except (AttributeError, TypeError):  # It goes by that deal's contract or result, so may not be.
        return False


LONGEST_TEXT, MOST_WORDS = 10_000, 5
_BETWEEN_CALLS = re.compile("[,;\n\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH COMMA}]")
_BETWEEN_WORDS = re.compile(r" ?[-\N{EN DASH}\N{EM DASH}] ?| ")
_LEVEL_OR_SUIT = re.compile(r"(?i)\d|\b[cdhs](?![a-z])|[♣♦♥♠]")
COMPASS = "NESW"
_DEAL = re.compile(rf"\s*([{COMPASS}{COMPASS.lower()}])\s*:(.*)", re.DOTALL)
_UNKNOWN = ("-", "\N{EN DASH}", "\N{EM DASH}", "...")


def read_calls(rules: AnyRuleBook, given: object) -> tuple[Any, ...]:
    """The calls one by one, for the game to judge."""
    if is_list(given):
        return tuple(
            str(call) if is_whole(call) and abs(int(call)) < 1e9 else call for call in given
        )
    if not isinstance(given, str):
        raise SetupError(f"calls must be a list or text, not {quote(given)}.")
    if len(given) > LONGEST_TEXT:
        raise SetupError(f"calls must be a list, or text of up to {LONGEST_TEXT:,} characters.")
    first = _LEVEL_OR_SUIT.search(given)
    is_level_first = bool(first and first[0].isdigit())
    vocabulary = Vocabulary((*rules.all_calls, *rules.all_declarations))
    parts = (part.strip() for part in _BETWEEN_CALLS.split(given))
    return tuple(
        call for part in parts if part for call in _split(part, vocabulary, is_level_first)
    )


def is_all_pass(call: object) -> bool:
    """Whether this stands for the passes that end an auction."""
    return isinstance(call, str) and len(call) <= MAX_TEXT and loosen(call) in ("ap", "all pass")


def _split(text: str, vocabulary: Vocabulary, is_level_first: bool) -> Iterator[str]:
    """Each call is the longest run of words that names one. From a failure on, all is one call."""

    def is_call(words: list[str]) -> bool:
        call = " ".join(words)  # "1 2" is two bids, though alone it would be read as 12.
        is_known = bool(vocabulary.readings(call)) or is_all_pass(call)
        return is_known and all(words) and not re.search(r"\d \d", call)

    words = _BETWEEN_WORDS.split(" ".join(text.split()))
    while words:
        sizes = range(min(MOST_WORDS, len(words)), 0, -1)
        size = next((size for size in sizes if is_call(words[:size])), len(words))
        # Where levels come first, "d 1 H" is a double and a bid, though "d 1" would be one diamond.
        if is_level_first and words[0] in ("d", "D") and is_call(words[:1]) and is_call(words[1:3]):
            size = 1
        yield " ".join(word or "-" for word in words[:size])
        words = words[size:]


def hands_of(text: str, players: int) -> list[str]:
    """The text of each hand, by seat. The letter says whose is written first."""
    if players != len(COMPASS):
        raise SetupError(f"hands must list one entry a seat, {players} in all, not {quote(text)}.")
    if len(text) > LONGEST_TEXT or not (deal := _DEAL.fullmatch(text)):
        raise SetupError(
            "hands must list one entry a seat, or start with N:, E:, S: or W: as in "
            f"'N:AK.Q.J.2 - - -', not {quote(text)}."
        )
    hands = ["" if hand in _UNKNOWN else hand for hand in deal[2].split()]
    if len(hands) != players:
        raise SetupError(
            f"A deal has 4 hands with spaces between them, not {len(hands)}. "
            "Write - for a hand that is unknown."
        )
    first = COMPASS.index(deal[1].upper())
    return [hands[(seat - first) % players] for seat in range(players)]
