"""French Tarot for four: the taker plays alone for card points, with a pack of 78."""

from collections.abc import Sequence
from functools import cache, partial
from typing import TypeAlias

import attrs

import trickrules as tr
from trickrules import PACK_52, Cards, CustomCard, Rank, Refusal, Suit, options, tricks
from trickrules.tricks import Bidding, CardPlay, Discard, Duty, Pass, Playing, Score, Terms, Trick

__all__ = ["TRUMPS", "Bid", "Contract", "Details", "Handful", "Tarot"]

TRUMPS = tr.CustomSuit("T", "trumps", symbol="★", colour="#5b2a86")
"""The suit of the 21 trumps."""

KNIGHTS = tuple(
    CustomCard(f"N{suit}", 12, suit, corner="N", name=f"knight of {suit.name.lower()}")
    for suit in Suit
)
TRUMP_CARDS = tuple(CustomCard(f"T{n}", n, TRUMPS, name=f"trump {n}") for n in range(1, 22))
EXCUSE = CustomCard("EX", name="Excuse", symbol="☆", colour=TRUMPS.colour)
PACK = tuple(sorted((*PACK_52, *KNIGHTS, *TRUMP_CARDS, EXCUSE)))

PETIT = TRUMP_CARDS[0]
BOUTS = (PETIT, TRUMP_CARDS[-1], EXCUSE)
KINGS = tuple(card for card in PACK_52 if card.rank is Rank.KING)

# Points are whole numbers, so these are in halves: a king counts 4½.
HALVES = (
    dict.fromkeys(PACK, 1)
    | {card: 3 for card in PACK_52 if card.rank is Rank.JACK}
    | dict.fromkeys(KNIGHTS, 5)
    | {card: 7 for card in PACK_52 if card.rank is Rank.QUEEN}
    | dict.fromkeys(KINGS + BOUTS, 9)
)

RANKING = tricks.Ranking(
    TRUMPS,
    order=["K", "Q", *KNIGHTS, "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A"],
    excuses=[EXCUSE],
    points=HALVES,
    custom_cards=PACK,
)

CHIEN = 6
DISCARDING = (
    Duty(
        "no_kings_or_bouts",
        "You cannot discard a king or a bout",
        lead=[card for card in PACK if card not in KINGS + BOUTS],
    ),
    Duty(
        "no_trumps_yet",
        "You cannot discard a trump while you have another card to discard",
        lead=[card for card in PACK if card not in TRUMP_CARDS],
    ),
)

MULTIPLIERS = {"petite": 1, "garde": 2, "garde sans": 4, "garde contre": 6}
HANDFUL_BONUSES = {10: 20, 13: 30, 15: 40}
NEEDED = (56, 51, 41, 36)  # With no bout, and with one, two or three.
BASE, PETIT_AU_BOUT, SLAM = 25, 10, 200
PARTS = ("contract", "petit au bout", "handful", "slam")


@attrs.frozen
class Bid(tricks.Call):
    """Offer to be the taker, at a `level`: `petite`, `garde`, `garde sans` or `garde contre`."""

    level: str

    def __str__(self) -> str:
        return self.level


@attrs.frozen
class Handful(tricks.Call):
    """Show so many `trumps` just before your first card: `handful 10`, `13` or `15`."""

    trumps: int

    def __str__(self) -> str:
        return f"handful {self.trumps}"


@attrs.frozen(kw_only=True)
class Contract(tricks.Undertaking):
    """The taker is the `declarer`, and plays alone at the `level` that it bid."""

    level: str


@attrs.frozen(kw_only=True)
class Details(tricks.Details[Contract]):
    """The standard details, whose `points` are halves, and what each side has won in tricks.

    Attributes:
        takers_points: As players count them, such as `12½`, without the chien or the discards.
        defenders_points: The same, for the three defenders together.
    """

    takers_points: str
    defenders_points: str


AnyCall: TypeAlias = Pass | Bid | Discard | Handful
Deal: TypeAlias = tricks.DeclaredDeal[Contract]
State: TypeAlias = Bidding | Playing[Contract] | tricks.Finished[Contract]

BIDS = tuple(map(Bid, MULTIPLIERS))  # From the lowest up.
HANDFULS = tuple(map(Handful, HANDFUL_BONUSES))


@tr.rule_module
class Tarot(tricks.TrickGame[AnyCall, Contract, Details]):
    """The rules of French Tarot for four. The chien is the `stock`, until it is taken."""

    players, pack = 4, PACK
    deals: int = options.number(4, "how many deals are scored", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    counts_kept = ()
    shown_when_scored = ("stock", "discard")
    all_calls = (Pass(), *BIDS, *map(Discard, PACK))
    all_declarations = HANDFULS
    ranking_before_play = RANKING

    def cards_dealt(self, number: int) -> int:
        return (len(self.pack) - CHIEN) // self.players

    def legal_calls(self, state: Bidding) -> Sequence[Pass | Bid]:
        if len(state.auction) == self.players:
            return ()
        standing = standing_bid(state)
        return (Pass(), *BIDS[BIDS.index(standing[1]) + 1 if standing else 0 :])

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        if not (standing := standing_bid(state)):
            return None
        message = f"That bid is not higher than {standing[1]}."
        return Refusal("bid_not_higher", message, {"standing": standing[1]})

    def after_call(self, state: Bidding, call: AnyCall) -> Bidding:
        if len(state.auction) < self.players or not (standing := standing_bid(state)):
            return state
        (taker, bid), chien = standing, len(state.deal.stock)
        if bid.level not in ("petite", "garde"):
            return state
        state = state.draw(taker, chien, face_up=True)
        return state.discard(taker, chien, duties=DISCARDING, face_up=TRUMP_CARDS)

    def contract_of(self, state: Bidding) -> Contract | tricks.ThrownIn:
        if not (standing := standing_bid(state)):
            return tricks.ThrownIn()
        taker, bid = standing
        return Contract(declarer=taker, trump=TRUMPS, partners=[], level=bid.level)

    def terms_of(self, deal: Deal) -> Terms:
        return terms(deal.contract.declarer, self.cards_dealt(deal.number))

    def legal_declarations(self, state: Playing[Contract]) -> Sequence[Handful]:
        return [call for call in HANDFULS if not self.explain_declaration(state, call)]

    def explain_declaration(self, state: Playing[Contract], call: AnyCall) -> Refusal | None:
        seat, last = state.play.turn, state.deal.auction[-1]
        has_declared = last.seat == seat and isinstance(last.call, Handful)
        if has_declared or len(state.hand(seat)) < self.cards_dealt(state.deal.number):
            message = "You can declare one handful only, just before your first card."
            return Refusal("handful_too_late", message)
        held = len(trumps_to_show(state.hand(seat)))
        if isinstance(call, Handful) and held < call.trumps:
            message = f"You need {call.trumps} trumps for that, and have {held}."
            return Refusal("too_few_trumps", message, {"needed": call.trumps, "held": held})
        return None

    def after_declaration(self, state: Playing[Contract], call: AnyCall) -> Playing[Contract]:
        assert isinstance(call, Handful)
        seat = state.play.turn
        return state.show(seat, trumps_to_show(state.hand(seat))[: call.trumps])

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        points, bouts = count(deal, play)
        needed = NEEDED[bouts]
        parts = stake(deal, play, points - needed)
        takers = Score.sum_of(*((self.players - 1) * part for part in parts), names=PARTS)
        takers = takers.because("card_points", points=points, bouts=bouts, needed=needed)
        defenders = Score.sum_of(*(-part for part in parts), names=PARTS)
        taker = deal.contract.declarer
        return [takers if seat == taker else defenders for seat in range(self.players)]

    def is_won(self, deal: Deal) -> bool:
        return deal.deals_scored >= self.deals

    def details(self, state: State, seat: int | None) -> Details:
        facts, takers = super().details(state, seat), 0
        if not isinstance(state, Bidding):
            takers = halves_in_tricks(state.deal.contract.declarer, state.play)
        defenders = sum(facts.points) - takers
        return Details.extend(
            facts, takers_points=in_points(takers), defenders_points=in_points(defenders)
        )


def in_points(halves: int) -> str:
    """Half points as players say them: `0`, `4½` or `12`."""
    return f"{halves // 2}{'½' * (halves % 2)}"


def standing_bid(state: Bidding) -> tuple[int, Bid] | None:
    """The last bid so far, which is the highest, and who made it."""
    bids = [(each.seat, each.call) for each in state.auction if isinstance(each.call, Bid)]
    return bids[-1] if bids else None


def trumps_to_show(hand: Cards) -> Cards:
    """A sorted hand's trumps, highest first. The Excuse is last, to be shown only if need be."""
    trumps = [card for card in reversed(hand) if card in TRUMP_CARDS]
    return (*trumps, *[EXCUSE] * (EXCUSE in hand))


@cache
def terms(taker: int, size: int) -> Terms:
    """A handful may be declared only in the first trick."""
    gather = partial(with_the_excuse, taker, size)
    duties = (tricks.FOLLOW_SUIT, tricks.PLAY_A_TRUMP, tricks.OVERTRUMP)
    playing = [duty.exempting([EXCUSE]) for duty in duties]
    later = Terms(RANKING, duties=playing, gather=gather, declarations="never")
    return attrs.evolve(later, declarations="any turn", then=later)


def with_the_excuse(taker: int, size: int, trick: Trick, tricks_won: tuple[int, ...]) -> Trick:
    """Its player keeps it. In the last trick it is lost, unless it is led to complete a slam."""
    if EXCUSE not in trick.cards:
        return trick
    seat = trick.played_by[trick.cards.index(EXCUSE)]
    if sum(tricks_won) < size - 1:
        return attrs.evolve(trick, kept_by=[seat])
    has_won_them_all = tricks_won[taker] == (size - 1 if seat == taker else 0)
    return attrs.evolve(trick, winner=seat) if has_won_them_all and seat == trick.leader else trick


def halves_in_tricks(taker: int, play: CardPlay) -> int:
    """The taker's cards in half points, after the payment for an Excuse that a side has kept.

    A trick has a card from each seat, so the side that has one too many owes a low card.
    """
    owed = len(play.taken(taker)) - len(play.tricks_won) * play.tricks_won[taker]
    return play.points[taker] - owed


def slam(taker: int, play: CardPlay) -> int:
    """1 if the taker wins every trick, -1 if the defence does, and otherwise 0."""
    return {sum(play.tricks_won): 1, 0: -1}.get(play.tricks_won[taker], 0)


def petit_au_bout(taker: int, play: CardPlay) -> int:
    """1 if the taker wins `T1` at the end, -1 if the defence does, and otherwise 0.

    The end is the last trick or, if the Excuse wins that to complete a slam, the one before.
    """
    last = play.finished[-1]
    is_at_the_end = PETIT in last.cards
    if slam(taker, play) and not is_at_the_end and last.card_of(last.winner) == EXCUSE:
        is_at_the_end = any(play.played(seat)[-2] == PETIT for seat in play.holders(PETIT))
    if not is_at_the_end:
        return 0
    return 1 if last.winner == taker else -1


def count(deal: Deal, play: CardPlay) -> tuple[int, int]:
    """The taker's card points and bouts. Its discards count, or the chien in garde sans."""
    taker = deal.contract.declarer
    chien = deal.stock if deal.contract.level == "garde sans" else deal.discards[taker]
    points = (halves_in_tricks(taker, play) + sum([HALVES[card] for card in chien])) // 2
    cards = (*play.taken(taker), *chien)
    return points, sum([bout in cards for bout in BOUTS])


def stake(deal: Deal, play: CardPlay, margin: int) -> list[int]:
    """What each defender pays a taker with so many points more than it needs, in `PARTS`."""
    taker, multiplier = deal.contract.declarer, MULTIPLIERS[deal.contract.level]
    sign = 1 if margin >= 0 else -1
    handfuls = [each.call for each in deal.auction if isinstance(each.call, Handful)]
    return [
        sign * (BASE + abs(margin)) * multiplier,
        petit_au_bout(taker, play) * PETIT_AU_BOUT * multiplier,
        sign * sum([HANDFUL_BONUSES[handful.trumps] for handful in handfuls]),
        slam(taker, play) * SLAM,
    ]
