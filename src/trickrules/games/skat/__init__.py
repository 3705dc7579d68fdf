"""Skat: the highest bidder plays alone against the other two, for most of the card points."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile
from typing import TypeAlias

import attrs

from trickrules import PACK_52, Card, Rank, Refusal, Suit, options, parse_cards, rule_module, tricks
from trickrules.tricks import Bidding, Call, CardPlay, Discard, Pass, Score, Terms, ThrownIn

__all__ = ["Bid", "Contract", "NameGame", "PlayHand", "Skat", "Take", "Yes"]

PACK = tuple(card for card in PACK_52 if card.rank >= Rank.SEVEN)
POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
JACKS = parse_cards("JC JS JH JD")
TO_WIN, SCHNEIDER, ALL_POINTS = 61, 90, 120

BASE_VALUES = {"C": 12, "S": 11, "H": 10, "D": 9, "grand": 24}
ANNOUNCEMENTS = ("", "schneider", "schwarz", "ouvert")  # Each takes in those before it.
# By whether it is played from the hand, and whether it is ouvert.
NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}
# The multiplier runs from 2 up to all the trumps and seven more.
GAME_VALUES = sorted(
    {
        base * multiplier
        for kind, base in BASE_VALUES.items()
        for multiplier in range(2, (4 if kind == "grand" else 11) + 7 + 1)
    }
    | set(NULL_VALUES.values())
)


@attrs.frozen
class Bid(Call):
    """Offer to play a game worth at least this `value`: `bid 18`."""

    value: int

    def __str__(self) -> str:
        return f"bid {self.value}"


@attrs.frozen
class Yes(Call):
    """Match the bid that was made to you: `yes`."""

    def __str__(self) -> str:
        return "yes"


@attrs.frozen
class Take(Call):
    """Pick up the skat, and then discard two cards: `take`."""

    def __str__(self) -> str:
        return "take"


@attrs.frozen
class PlayHand(Call):
    """Leave the skat where it lies: `hand`."""

    def __str__(self) -> str:
        return "hand"


@attrs.frozen
class NameGame(Call):
    """Name the game: `game C`, `game grand schwarz`, `game null ouvert`.

    Attributes:
        kind: A suit's letter, `grand` or `null`.
        announced: `schneider`, `schwarz`, `ouvert`, or empty.
    """

    kind: str
    announced: str = ""

    def __str__(self) -> str:
        return f"game {self.kind} {self.announced}".strip()

    def aliases(self) -> Iterable[str]:
        return [f"{self.kind} {self.announced}"]


@attrs.frozen(kw_only=True)
class Contract(tricks.Undertaking):
    """The declarer's game.

    Attributes:
        kind: A suit's letter, `grand` or `null`.
        announced: `schneider`, `schwarz`, `ouvert`, or empty.
        is_hand: Whether the declarer left the skat alone.
        bid: The highest bid.
    """

    kind: str
    announced: str
    is_hand: bool
    bid: int


AnyCall: TypeAlias = Pass | Bid | Yes | Take | PlayHand | NameGame | Discard
Deal: TypeAlias = tricks.DeclaredDeal[Contract]

BIDS = tuple(map(Bid, GAME_VALUES))
GAMES = (
    *(NameGame(kind, announced) for announced in ANNOUNCEMENTS for kind in BASE_VALUES),
    NameGame("null"),
    NameGame("null", "ouvert"),
)


@cache
def terms(trump: Suit | None) -> Terms:
    """The jacks are the highest trumps and, in a grand, the only ones."""
    return Terms(tricks.Ranking(trump, order="A 10 K Q 9 8 7", top_trumps=JACKS, points=POINTS))


@rule_module
class Skat(tricks.TrickGame[AnyCall, Contract]):
    """The rules of Skat. The skat is the `stock`, until it is taken."""

    players, pack = 3, PACK
    deals: int = options.number(12, "how many deals are scored", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    counts_kept = ()
    shown_when_scored = ("stock", "discard")
    all_calls = (Pass(), *BIDS, Yes(), Take(), PlayHand(), *GAMES, *map(Discard, PACK))
    ranking_before_play = terms(None).ranking

    def after_deal(self, state: Bidding) -> Bidding:
        return state.give_turn(state.deal.dealer + 2)  # Middlehand speaks first.

    def legal_calls(self, state: Bidding) -> Sequence[AnyCall]:
        """The bids, then `take` or `hand`, and then the game."""
        now = standing(state)
        if now.is_unanswered:
            return (Pass(), Yes())
        if now.bidders:
            return (Pass(), *(bid for bid in BIDS if bid.value > now.bid))
        if now.listener is None or isinstance(last := state.auction[-1].call, NameGame):
            return ()
        if not now.bid:  # The other two passed at once.
            return (Pass(), BIDS[0])
        if isinstance(last, Take | PlayHand):
            return [game for game in GAMES if not explain_game(game, now.bid, last == PlayHand())]
        return (Take(), PlayHand())

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        now, last = standing(state), state.auction[-1].call if state.auction else None
        if isinstance(call, NameGame) and isinstance(last, Take | PlayHand):
            return explain_game(call, now.bid, last == PlayHand())
        if now.is_unanswered:
            message = f"You must answer the bid of {now.bid}: say yes, or pass."
            return Refusal("must_answer", message, {"bid": now.bid})
        if isinstance(call, Bid) and now.bidders:
            message = f"You must bid more than {now.bid}, or pass."
            return Refusal("bid_not_higher", message, {"bid": now.bid})
        return None

    def after_call(self, state: Bidding, call: AnyCall) -> Bidding:
        now = standing(state)
        seat = now.bidders[0] if now.bidders and not now.is_unanswered else now.listener
        if seat is None:
            return state
        state = state.give_turn(seat)
        if isinstance(call, Take):
            return state.draw(seat, skat := len(state.deal.stock)).discard(seat, skat)
        if isinstance(call, NameGame) and call.announced == "ouvert":
            return state.show(seat, state.hand(seat))
        return state

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        declarer, game = state.auction[-1].seat, state.auction[-1].call
        if not isinstance(game, NameGame):
            return ThrownIn()
        return Contract(
            declarer=declarer,
            trump=None if game.kind in ("grand", "null") else Suit(game.kind),
            partners=[],
            kind=game.kind,
            announced=game.announced,
            is_hand=state.auction[-2].call == PlayHand(),
            bid=standing(state).bid,
        )

    def terms_of(self, deal: Deal) -> Terms:
        return Terms() if deal.contract.kind == "null" else terms(deal.contract.trump)

    def ends_early(self, state: tricks.Playing[Contract]) -> bool:
        contract = state.deal.contract
        return contract.kind == "null" and state.play.tricks_won[contract.declarer] > 0

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        score = score_null(deal, play) if deal.contract.kind == "null" else self._score(deal, play)
        return [score if seat == deal.contract.declarer else Score(0) for seat in range(3)]

    def _score(self, deal: Deal, play: CardPlay) -> Score:
        """The skat counts for the declarer, for card points and for matadors."""
        contract, declarer = deal.contract, deal.contract.declarer
        skat = deal.stock if contract.is_hand else deal.discards[declarer]
        ranking, won = terms(contract.trump).ranking, play.tricks_won[declarer]
        points = play.points[declarer] + ranking.points_of(skat)
        trumps = (card for card in trumps_of(contract.trump) if card in self.pack)
        run = matadors(card in skat or declarer in play.holders(card) for card in trumps)
        return score_game(contract, run, points, won, sum(play.tricks_won) - won)

    def is_won(self, deal: Deal) -> bool:
        return deal.deals_scored >= self.deals


@attrs.frozen
class Standing:
    """How the auction stands.

    Attributes:
        listener: The seat that is bid to. Once the bidding is over, the declarer if there is one.
        bidders: The seats that are still to bid to it, in turn.
        bid: The highest bid, or 0.
        is_unanswered: Whether the listener has yet to say yes or pass.
    """

    listener: int | None
    bidders: tuple[int, ...]
    bid: int = 0
    is_unanswered: bool = False


def standing(state: Bidding) -> Standing:
    """Middlehand bids to forehand, and then rearhand to whoever is left."""
    forehand, middlehand, rearhand = ((state.deal.dealer + step) % 3 for step in (1, 2, 3))
    now = Standing(forehand, (middlehand, rearhand))
    for called in state.auction:
        match called.call:
            case Bid(value):
                now = attrs.evolve(now, bid=value, is_unanswered=bool(now.bidders))
            case Yes():
                now = attrs.evolve(now, is_unanswered=False)
            case Pass() if now.is_unanswered:
                now = Standing(now.bidders[0], now.bidders[1:], now.bid)
            case Pass() if now.bidders:
                now = attrs.evolve(now, bidders=now.bidders[1:])
            case Pass():
                now = Standing(None, ())
    return now


def explain_game(game: NameGame, bid: int, is_hand: bool) -> Refusal | None:
    """Why the declarer may not name a game."""
    if game.kind != "null":
        message = f"You cannot announce {game.announced}, since you took the skat."
        return Refusal("needs_hand", message) if game.announced and not is_hand else None
    if (value := NULL_VALUES[is_hand, bool(game.announced)]) < bid:
        message = f"That null game is worth {value}, which is less than the bid of {bid}."
        return Refusal("null_too_low", message, {"value": value, "bid": bid})
    return None


def score_null(deal: Deal, play: CardPlay) -> Score:
    """A null has a fixed value, and is won by taking no trick."""
    value = NULL_VALUES[deal.contract.is_hand, bool(deal.contract.announced)]
    lost = Score(-2 * value, f"-2 × {value}").because("took_a_trick")
    return lost if play.tricks_won[deal.contract.declarer] else Score(value)


@cache
def trumps_of(trump: Suit | None) -> Sequence[Card]:
    """The trumps of a suit game or a grand, from the top."""
    return terms(trump).ranking.following(JACKS[0])[::-1]


def matadors(is_held: Iterable[bool]) -> int:
    """The run of trumps from the top that the declarer has, or else lacks.

    "With 2" is 2, and "without 2" is -2.
    """
    trumps = iter(is_held)
    has_the_top = next(trumps)
    run = 1 + len([*takewhile(lambda each: each == has_the_top, trumps)])
    return run if has_the_top else -run


def score_game(contract: Contract, matadors: int, points: int, won: int, lost: int) -> Score:
    """A suit game or a grand, by the declarer's card points and the tricks won and lost."""
    announced = ANNOUNCEMENTS.index(contract.announced)
    # Ruling: schneider and schwarz count whichever side suffers them, and always if announced.
    is_schwarz = 0 in (won, lost) or announced >= 2
    is_schneider = max(points, ALL_POINTS - points) >= SCHNEIDER or announced >= 1
    multiplier = abs(matadors) + 1 + contract.is_hand + is_schneider + is_schwarz + announced
    base = BASE_VALUES[contract.kind]

    is_won = not lost if announced >= 2 else points >= (SCHNEIDER if announced else TO_WIN)
    why, worth = "with" if matadors > 0 else "without", multiplier * base
    if worth < contract.bid:
        why, is_won, multiplier = "overbid", False, -(-contract.bid // base)
    score = Score(multiplier * base, f"{multiplier} × {base}")
    score = score if is_won else Score(-2 * score.points, f"-2 × {score.working}")
    return score.because(why, points=points, matadors=abs(matadors), worth=worth, bid=contract.bid)
