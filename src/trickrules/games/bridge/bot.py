"""Bridge's bot, which plays as `TrickBot` does, and bids by the natural system on the rules page.

At each turn the system lists some calls, each with its purpose and the picture of a hand. A seat
makes the first that fits its cards. The others look the call up in the same list, to learn what it
shows. The catalogues have a sentence for each purpose.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import exp
from random import Random
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from trickrules import Action, Cards, Rank, Suit, View
from trickrules.bots import TrickBot, choices, default_bot
from trickrules.games.bridge import rules
from trickrules.games.bridge.auction import TRUMPS, AnyCall, Double, legal_calls, standing_contract
from trickrules.tricks import Bid, Called, Pass

MAJORS, MINORS = (Suit.SPADES, Suit.HEARTS), (Suit.DIAMONDS, Suit.CLUBS)
SUITS = MAJORS + MINORS
# The strength that two partners need together.
TO_INVITE, FOR_GAME, FOR_A_MINOR_GAME, FOR_SLAM, FOR_GRAND_SLAM = 23, 25, 28, 33, 37
FIT = 8  # The cards that they need in a trump suit.
MOST_POINTS = 37


class Hand:
    """Thirteen cards, with their high-card `points`: 4 for an ace, down to 1 for a jack."""

    def __init__(self, cards: Cards) -> None:
        self.cards, self.lengths = cards, dict.fromkeys(Suit, 0)
        for card in cards:
            if card.suit:
                self.lengths[card.suit] += 1
        self.points = sum([card.rank - 10 for card in cards if card.rank > Rank.TEN])
        # No void or singleton, and one doubleton at most.
        self.is_balanced = sorted(self.lengths.values())[:2] in ([3, 3], [2, 3], [2, 4])

    def strength(self, trump: Suit | None) -> int:
        """Its points, with more for short suits if there is a trump, and else for long ones."""
        if trump is None:
            return self.points + sum([length - 4 for length in self.lengths.values() if length > 4])
        others = [length for suit, length in self.lengths.items() if suit is not trump]
        return self.points + sum([3 - length for length in others if length < 3])

    def stops(self, suit: Suit) -> bool:
        """Whether it has an honour in a suit, with enough small cards to guard it."""
        ranks = [card.rank for card in self.cards if card.suit is suit]
        return any(rank + len(ranks) > Rank.ACE for rank in ranks)


@frozen
class Picture:
    """What a call shows, or all of a seat's calls together.

    Attributes:
        low: The least strength.
        high: The most.
        trump: The suit that the strength is counted for, if the partners have found one.
        at_least: Suits of so many cards or more.
        at_most: Suits of so many or fewer.
        stopped: Suits that it stops.
        is_balanced: Whether the hand must be balanced. Its points alone are then its strength.
        is_forcing: Whether the partner must bid again.
    """

    low: int = 0
    high: int = MOST_POINTS
    trump: Suit | None = None
    at_least: Mapping[Suit, int] = field(factory=dict)
    at_most: Mapping[Suit, int] = field(factory=dict)
    stopped: Sequence[Suit] = ()
    is_balanced: bool = False
    is_forcing: bool = False

    def fits(self, hand: Hand) -> bool:
        strength = hand.points if self.is_balanced else hand.strength(self.trump)
        return (
            self.low <= strength <= self.high
            and not self.cards_short(hand)
            and all(hand.lengths[suit] <= most for suit, most in self.at_most.items())
            and all(map(hand.stops, self.stopped))
            and (hand.is_balanced or not self.is_balanced)
        )

    def cards_short(self, hand: Hand) -> int:
        return sum([max(0, least - hand.lengths[suit]) for suit, least in self.at_least.items()])

    def misfit(self, hand: Hand) -> float:
        """How far a hand is from the picture, where 1 is two points or one card of a long suit."""
        points = max(0, self.low - hand.strength(self.trump), hand.points - self.high)
        return points / 2 + self.cards_short(hand)

    def length(self, suit: Suit) -> int:
        """The fewest cards that it has in a suit."""
        return max(self.at_least.get(suit, 0), 2 * self.is_balanced)

    def after(self, later: "Picture") -> "Picture":
        """This picture, with what a later call adds."""
        low = max(self.low, later.low)
        return Picture(
            low,
            max(low, min(self.high, later.high)),
            later.trump or self.trump,
            {suit: max(self.length(suit), later.length(suit)) for suit in Suit},
            stopped=(*self.stopped, *later.stopped),
            is_forcing=later.is_forcing,
        )


Meanings: TypeAlias = Iterator[tuple[str, AnyCall, Picture]]


class Turn:
    """A seat's turn to call, with what the calls so far have shown."""

    def __init__(self, auction: Sequence[Called], seat: int, pictures: Sequence[Picture]) -> None:
        self.own, self.partner = pictures[seat], pictures[seat - 2]
        self.legal, self.contract = legal_calls(auction, seat), standing_contract(auction)
        said = [each for each in auction if each.call != Pass()]
        self.we_spoke = [each.seat == seat for each in said if each.seat % 2 == seat % 2]
        self.is_ours = bool(self.contract and self.contract.declarer % 2 == seat % 2)
        theirs = [each.call for each in said if each.seat % 2 != seat % 2]
        self.their_suits = [call.trump for call in theirs if isinstance(call, Bid) and call.trump]
        self.unbid = [suit for suit in SUITS if suit not in self.their_suits]
        self.must_bid = self.partner.is_forcing and auction[-1].call == Pass()

    def cheapest(self, trump: Suit | None) -> Bid:
        """The lowest bid with this trump. It may be of 8, and so not legal."""
        if not (contract := self.contract):
            return Bid(1, trump)
        return Bid(contract.level + (TRUMPS.index(trump) <= TRUMPS.index(contract.trump)), trump)

    def meanings(self) -> list[tuple[str, AnyCall, Picture]]:
        """The calls of the system, in the order in which they are tried."""
        if not self.contract:
            found = self._openings()
        elif all(self.we_spoke):  # The partner has only passed.
            found = self._alone()
        else:
            found = self._together()
        return [(purpose, call, picture) for purpose, call, picture in found if call in self.legal]

    def _openings(self) -> Meanings:
        yield "balanced", Bid(1, None), Picture(15, 17, is_balanced=True)
        yield "balanced", Bid(2, None), Picture(20, 22, is_balanced=True)
        yield "balanced", Bid(3, None), Picture(23, is_balanced=True)
        for length in (6, 5):
            for suit in MAJORS:
                yield "opening", Bid(1, suit), Picture(13, at_least={suit: length})
        for length in (5, 4, 3):
            for suit in MINORS if length > 3 else reversed(MINORS):
                yield "opening", Bid(1, suit), Picture(12 + (length > 4), at_least={suit: length})
        for suit in SUITS:
            yield "preempt", Bid(3, suit), Picture(9, 12, at_least={suit: 7})
        yield "too_weak", Pass(), Picture(0, 12)

    def _alone(self) -> Meanings:
        """Overcalls and takeout doubles, and going on without the partner's help."""
        if self.is_ours or not self.contract:
            return
        if not self.we_spoke:
            balanced = Picture(15, 18, is_balanced=True, stopped=self.their_suits)
            yield "balanced", Bid(1, None), balanced
        for length in (6, 5):
            for suit in self.unbid:
                level = (bid := self.cheapest(suit)).tricks
                low = 6 + 3 * level + 2 * (length == 5 and level > 1) + 2 * len(self.we_spoke)
                if level <= length - 2 and length > self.own.length(suit):
                    yield "overcall", bid, Picture(low, at_least={suit: length})
        if self.contract.trump and self.contract.level <= 3 and not self.we_spoke:
            support, short = dict.fromkeys(self.unbid, 3), dict.fromkeys(self.their_suits, 2)
            low = 11 + self.contract.level + len(short) - 1
            shapely = Picture(low, at_least=support, at_most=short, is_forcing=True)
            yield "takeout", Double(), shapely
            yield "strong_takeout", Double(), Picture(18, is_forcing=True)

    def _together(self) -> Meanings:
        """Responses, raises and rebids, which go by the strength of the two hands together."""
        yield from self._slams()
        if self.has_reached_game():
            return
        for suit in MAJORS:
            yield "game", Bid(4, suit), self._with_fit(suit, FOR_GAME - self._is_invited())
        if not (self.partner.trump in MAJORS or self.own.trump in MAJORS):
            yield from self._new_suits(MAJORS)
        yield from self._raises(MAJORS)
        yield "game", Bid(3, None), self._no_trump(FOR_GAME)
        for suit in MINORS:
            yield "game", Bid(5, suit), self._with_fit(suit, FOR_A_MINOR_GAME)
        if self.contract and not self.is_ours and self.contract.level >= 3:
            yield "penalty", Double(), Picture(max(10, TO_INVITE + 1 - self.partner.low))
        if not (self.partner.trump or self.own.trump):
            yield from self._new_suits(MINORS)
        if self._may_have(FOR_GAME) and self.partner.trump not in MAJORS:
            yield "invitation", Bid(2, None), self._no_trump(TO_INVITE)
        yield from self._raises(MINORS)
        yield from self._part_scores()

    def _slams(self) -> Meanings:
        for level, needed in ((7, FOR_GRAND_SLAM + 1), (6, FOR_SLAM)):
            if not (self.is_ours and self.contract and self.contract.level >= 6):
                for trump in (*MAJORS, None, *MINORS):
                    picture = self._with_fit(trump, needed) if trump else self._no_trump(needed + 1)
                    yield "slam", Bid(level, trump), picture

    def has_reached_game(self) -> bool:
        if not (self.is_ours and (contract := self.contract)):
            return False
        return contract.level >= (5 if contract.trump in MINORS else 4 if contract.trump else 3)

    def _is_invited(self) -> bool:
        """Whether the partner has just bid 3 of a major, so that a point less will do."""
        if not (self.is_ours and self.contract and any(self.we_spoke) and not self.we_spoke[-1]):
            return False
        return self.contract.level == 3 and self.contract.trump in MAJORS

    def _may_have(self, needed: int) -> bool:
        """Whether the partner's strength is still open enough to ask about."""
        return self.partner.high - self.partner.low >= needed - TO_INVITE

    def _with_fit(self, suit: Suit, needed: int, fit: int = FIT) -> Picture:
        # A partner who has shown nothing in a suit is still likely to hold a card of it.
        length = fit - max(1, self.partner.length(suit))
        length = 13 if suit in self.their_suits and not self.partner.length(suit) > 3 else length
        return Picture(needed - self.partner.low, trump=suit, at_least={suit: length})

    def _no_trump(self, needed: int) -> Picture:
        unguarded = [suit for suit in self.their_suits if suit not in self.partner.stopped]
        return Picture(needed - self.partner.low, stopped=unguarded)

    def _raises(self, suits: Sequence[Suit]) -> Meanings:
        """Invite a game, or else show the fit cheaply. Nine trumps may go to the three level."""
        is_agreed = self.is_ours and bool(self.own.trump or self.partner.trump)
        for suit in suits:
            level = self.cheapest(suit).tricks
            if self.partner.length(suit) < 3 and self.own.length(suit) < 5:
                continue
            if self._may_have(FOR_GAME) and not (is_agreed and level > 3):
                fit, high = self._with_fit(suit, TO_INVITE), FOR_GAME - 1 - self.partner.low
                yield "invitation", Bid(3, suit), evolve(fit, high=high)
            if level <= 3 and self.partner.length(suit) >= 3 and not is_agreed:
                fit = self._with_fit(suit, 0, max(FIT, level + 6))
                fit = evolve(fit, low=6, high=TO_INVITE - self.partner.low)
                yield "raise", self.cheapest(suit), fit

    def _new_suits(self, suits: Sequence[Suit]) -> Meanings:
        """The higher the bid, the more it shows. The partner must bid again."""
        # Opposite a no trump, a suit at the two level is to play, so a strong hand jumps.
        is_opposite_no_trump = min(map(self.partner.length, Suit)) >= 2 and not self.own.low
        for length in (5, 4):
            for suit in suits:
                level = max(self.cheapest(suit).tricks, 3 * is_opposite_no_trump)
                is_new = suit not in self.their_suits and self.own.length(suit) < length
                if is_new and self.partner.length(suit) < 4 and level <= length - 2:
                    low = max(6, (18, TO_INVITE - 1, FOR_GAME)[level - 1] - self.partner.low)
                    picture = Picture(low, at_least={suit: length}, is_forcing=True)
                    yield "new_suit", Bid(level, suit), picture

    def _part_scores(self) -> Meanings:
        """With no game in sight: a long suit, the partner's, or no trump."""
        weak = max(self.own.low, TO_INVITE - 1 - self.partner.low)
        for suit in SUITS:
            length, bid = max(5, min(6, FIT - 1 - self.partner.length(suit))), self.cheapest(suit)
            is_new = self.own.length(suit) < length and suit not in self.their_suits
            if is_new and bid.tricks <= 2 and not self.partner.trump:
                low = 0 if self.partner.length(suit) >= 2 else 6
                yield "long_suit", bid, Picture(low, weak, at_least={suit: length})
        if self.must_bid or not self.own.low:
            yield "response", Bid(1, None), Picture(6, weak, stopped=self.their_suits)
        if self.must_bid:
            if self.is_ours and not self.their_suits:
                yield "forced", self.cheapest(None), Picture(0, weak + 2)
            for together in range(FIT, 2, -1):  # The suit in which the side is sure to be longest.
                for suit in sorted(self.unbid, key=lambda suit: self.cheapest(suit).tricks):
                    length = together - self.partner.length(suit)
                    yield "forced", self.cheapest(suit), Picture(0, at_least={suit: length})


def pictures_of(auction: Sequence[Called]) -> list[Picture]:
    """What each seat's calls have shown. A bid that the system lacks shows little but its suit."""
    pictures = [Picture()] * 4
    for place, called in enumerate(auction):
        meanings = Turn(auction[:place], called.seat, pictures).meanings()
        shown = [picture for _, call, picture in meanings if call == called.call]
        if not shown and isinstance(call := called.call, Bid) and call.trump:
            shown = [Picture(8, at_least={call.trump: 4})]
        pictures[called.seat] = pictures[called.seat].after(_least_of(shown))
    return pictures


def _least_of(pictures: Sequence[Picture]) -> Picture:
    """What a call shows for sure, if it may have been made for any of several reasons."""
    if not pictures:
        return Picture()
    first, low = pictures[0], min(each.low for each in pictures)
    alike = [each for each in pictures if each.at_least] or pictures
    lengths = {suit: min(each.length(suit) for each in alike) for suit in Suit}
    high = max(each.high for each in pictures)
    return Picture(
        low, high, first.trump, lengths, stopped=first.stopped, is_forcing=first.is_forcing
    )


@frozen
class Meaning:
    """Why the system makes a `call` with one hand.

    Attributes:
        call: The call.
        purpose: What it is for, such as `opening` or `takeout`.
        points: The hand's strength, as that call counts it.
        shows: What the call says of the hand.
        partner: The least strength that the partner has shown.
        held: How many cards the hand has in the suit that is bid, if one is.
    """

    call: AnyCall
    purpose: str
    points: int
    shows: Picture = field(hash=False)
    partner: int
    held: int | None


def by_the_system(view: View[Any]) -> Meaning | None:
    """The first call of the system that fits the hand, or else a pass. `None` after the auction."""
    if view.details.phase != "auction" or (seat := view.turn) is None:
        return None
    hand, auction = Hand(view.zone("hand", seat).cards), view.details.auction
    turn = Turn(auction, seat, pictures_of(auction))
    otherwise = "high_enough" if turn.has_reached_game() else "no_bid", Pass(), Picture()
    purpose, call, shows = next((each for each in turn.meanings() if each[2].fits(hand)), otherwise)
    held = hand.lengths[call.trump] if isinstance(call, Bid) and call.trump else None
    points = hand.points if shows.is_balanced else hand.strength(shows.trump)
    return Meaning(call, purpose, points, shows, turn.partner.low, held)


def read_the_auction(view: View[Any]) -> Callable[[Sequence[Cards]], float]:
    """How well some hands, as they were dealt, fit what their seats' calls have shown."""
    pictures = pictures_of(view.details.auction)
    zones = [view.zone("hand", seat) for seat in range(4)]
    unseen = [seat for seat, zone in enumerate(zones) if zone.count > len(zone.cards)]
    return lambda hands: exp(-sum([pictures[seat].misfit(Hand(hands[seat])) for seat in unseen]))


@frozen(kw_only=True)
class BridgeBot(TrickBot):
    reads: Callable[[View[Any]], Callable[[Sequence[Cards]], float]] | None = read_the_auction

    def __call__(self, view: View[Any], rng: Random) -> Any:
        legal: Sequence[Action] = choices(view)
        if (meaning := by_the_system(view)) and meaning.call in legal:  # A house rule may bar it.
            return meaning.call
        return super().__call__(view, rng)

    def meaning_of(self, view: View[Any], call: Action) -> Meaning | None:
        meaning = by_the_system(view)
        return meaning if meaning and meaning.call == call else None


default_bot.register(rules.Bridge, lambda _: BridgeBot())
