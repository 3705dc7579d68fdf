"""The auction, and then the declarer's choices: the skat, and the game."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs

from trickrules import Refusal
from trickrules.games.skat.scoring import ANNOUNCEMENTS, BASE_VALUES, GAME_VALUES, NULL_VALUES
from trickrules.tricks import Call, Called, Discard, Pass


@attrs.frozen
class Bid(Call):
    """Offer to play a game worth at least this `value`: `bid 18`."""

    value: int

    def __str__(self) -> str:
        return f"bid {self.value}"

    def deed(self) -> str:
        return f"bids {self.value}"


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

    def deed(self) -> str:
        return "takes the skat"


@attrs.frozen
class PlayHand(Call):
    """Leave the skat where it lies: `hand`."""

    def __str__(self) -> str:
        return "hand"

    def deed(self) -> str:
        return "plays from the hand"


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

    def deed(self) -> str:
        return f"names the {self}"

    def aliases(self) -> Iterable[str]:
        return [f"{self.kind} {self.announced}"]


AnyCall: TypeAlias = Pass | Bid | Yes | Take | PlayHand | NameGame | Discard

BIDS = tuple(map(Bid, GAME_VALUES))
GAMES = (
    *(NameGame(kind, announced) for announced in ANNOUNCEMENTS for kind in BASE_VALUES),
    NameGame("null"),
    NameGame("null", "ouvert"),
)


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

    @property
    def speaker(self) -> int | None:
        """The seat that is to call."""
        return self.bidders[0] if self.bidders and not self.is_unanswered else self.listener


def standing(auction: Sequence[Called], dealer: int) -> Standing:
    """Middlehand bids to forehand, and then rearhand to whoever is left."""
    forehand, middlehand, rearhand = ((dealer + step) % 3 for step in (1, 2, 3))
    now = Standing(forehand, (middlehand, rearhand))
    for called in auction:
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


def legal_calls(auction: Sequence[Called], dealer: int) -> Sequence[AnyCall]:
    """The bids, then `take` or `hand`, and then the game."""
    now = standing(auction, dealer)
    if now.is_unanswered:
        return (Pass(), Yes())
    if now.bidders:
        return (Pass(), *(bid for bid in BIDS if bid.value > now.bid))
    if now.listener is None or isinstance(last := auction[-1].call, NameGame):
        return ()
    if not now.bid:  # The other two passed at once.
        return (Pass(), BIDS[0])
    if isinstance(last, Take | PlayHand):
        return [
            game for game in GAMES if not explain_game(game, now.bid, isinstance(last, PlayHand))
        ]
    return (Take(), PlayHand())


def explain_game(game: NameGame, bid: int, is_hand: bool) -> Refusal | None:
    """Why the declarer may not name a game."""
    if game.kind != "null":
        message = f"You cannot announce {game.announced}, since you took the skat."
        return Refusal("needs_hand", message) if game.announced and not is_hand else None
    if (value := NULL_VALUES[is_hand, bool(game.announced)]) < bid:
        message = f"That null game is worth {value}, which is less than the bid of {bid}."
        return Refusal("null_too_low", message, {"value": value, "bid": bid})
    return None


def explain_call(auction: Sequence[Called], dealer: int, call: AnyCall) -> Refusal | None:
    """Why a call that is not among the legal ones is not."""
    now, last = standing(auction, dealer), auction[-1].call if auction else None
    if isinstance(call, NameGame) and isinstance(last, Take | PlayHand):
        return explain_game(call, now.bid, isinstance(last, PlayHand))
    if now.is_unanswered:
        message = f"You must answer the bid of {now.bid}: say yes, or pass."
        return Refusal("must_answer", message, {"bid": now.bid})
    if isinstance(call, Bid) and now.bidders:
        return Refusal(
            "bid_not_higher", f"You must bid more than {now.bid}, or pass.", {"bid": now.bid}
        )
    return None
