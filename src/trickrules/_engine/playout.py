"""Play-outs: a model of each deal, which plays it to its end as each seat's goal demands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from math import inf
from operator import getitem, or_
from typing import Any, TypeAlias, TypeVar

from trickrules._engine.goals import PARTNERS, Goal, Stakes, stakes_of
from trickrules._engine.payoff import AnyTrickGame, Basis, BasisError, Payoff, is_only_card_play
from trickrules._engine.position import Numbers, Position, Tables, numbers_in, wild_winner
from trickrules._engine.sides import Side
from trickrules.tricks import Playing, Terms
from trickrules.tricks.showing import true_sides

T = TypeVar("T")
Ending: TypeAlias = tuple[list[int], list[int], int, Numbers]
"""Each seat's tricks and card points, who took the last trick, and the cards if they were kept."""

_tables_of = lru_cache(maxsize=128)(Tables)


class Models:
    """A model of each deal. Their scores are taken to go by `basis`, until that proves too low."""

    def __init__(self, rules: AnyTrickGame, basis: Basis = Basis.COUNTS) -> None:
        self.rules, self.basis, self._pack = rules, basis, tuple(rules.pack)
        self._tables: dict[Terms, Tables] = {}
        self._models: dict[object, Model] = {}
        self._stakes: dict[object, Stakes] = {}
        self._goals: dict[object, Goal] = {}

    def tables(self, state: Playing[Any]) -> Tables:
        if not (tables := self._tables.get(terms := state.play.terms)):  # A pack is slow to hash.
            tables = self._tables[terms] = _tables_of(terms.ranking, terms.duties, self._pack)
        return tables

    def position(self, state: Playing[Any]) -> Position:
        return Position.of(state.play, self.tables(state))

    def of(self, state: Playing[Any]) -> Model:
        """What every guess at the hands of a state's deal shares."""
        deal, terms, sides = state.deal, state.play.terms, true_sides(self.rules, state)
        facts = deal.auction, deal.contract, deal.turned_up, deal.bonus, deal.pass_offset
        if model := self._models.get((facts, terms, sides)):
            return model
        position, goals = self.position(state), []
        payoff = Payoff(self.rules, state, position.tables, Basis.COUNTS)
        if (stakes := self._stakes.get((terms, deal.contract))) is None:
            stakes = self._stakes[terms, deal.contract] = stakes_of(payoff, position)
        for seat in range(self.rules.players):
            # Working out a goal takes time, and the other sides' calls seldom change it.
            side = Side.among(sides, seat).seats
            own = seat, side, deal.contract, *(each for each in deal.auction if each.seat in side)
            if (goal := self._goals.get(own)) is None:
                goal = self._goals[own] = Goal(payoff, seat, position, stakes)
            goals.append(goal)
        return self._models.setdefault((facts, terms, sides), Model(payoff, goals, stakes))

    def payoff(self, state: Playing[Any]) -> Payoff:
        """The payoff of one guess."""
        if self.basis is Basis.COUNTS:
            return self.of(state).payoff
        return Payoff(self.rules, state, self.tables(state), self.basis)

    def on_a_true_basis(self, job: Callable[[], T]) -> T:
        """Do a job that asks for scores, and begin it again whenever they go by more."""
        while True:
            try:
                return job()
            except BasisError as error:
                [self.basis] = error.args

    def play_out(self, model: Model, position: Position) -> Ending:
        """A play-out, with its line of cards if the score needs that."""
        return model.play_out(position, inf if self.basis is Basis.WHOLE_PLAY else 0)


class Model:
    """How the seats of one deal play. Of the others' hands, they know only which cards are out.

    Attributes:
        payoff: The deal's score, if that goes by counts alone.
        is_only_card_play: Whether a `Position` can play the deal to its end.
    """

    def __init__(self, payoff: Payoff, goals: Sequence[Goal], stakes: Stakes) -> None:
        self.payoff, self.goals, self.stakes = payoff, goals, stakes
        self.is_only_card_play = is_only_card_play(payoff.rules, payoff.state, Basis.COUNTS)
        self.has_sides = any(goal.partners for goal in goals)
        self.friends = [[seat in goal.partners for seat in range(len(goals))] for goal in goals]
        # Whose tallies change when a seat takes a trick.
        self.credits = [
            [(seat, 1, goal), *((other, PARTNERS, goals[other]) for other in goal.partners)]
            for seat, goal in enumerate(goals)
        ]
        # The seats for which all hangs on taking no trick, as after a bid of nil.
        self.nils = [goal.seat for goal in goals if self.has_sides and goal.is_nil()]

    def choice(self, position: Position) -> int:
        """The number of the card that the seat to play would choose."""
        return self.play_out(position, cards_kept=1)[3][-1]

    # This is the inner loop of every search. `cards & -cards` is the lowest of some cards.
    def play_out(self, position: Position, cards_kept: float = 0) -> Ending:
        """Play to the end or, if any cards are to be kept, until so many have been played."""
        tables, duties, rounds = position.tables, position.demands, position.rounds
        bits, beaten_by, above = tables.bits, tables.beaten_by, tables.above
        trumps, wild, has_sides = tables.trumps, tables.wild, self.has_sides
        friends, credits, goals = self.friends, self.credits, self.goals
        prizes, penalties, moon = self.stakes.prizes, self.stakes.penalties, self.stakes.moon
        any_prize, any_penalty = sum(prizes), sum(penalties)
        on_lead, by_lead, until = duties.on_lead, duties.by_lead, duties.until
        gather, has_points = position.terms.gather, tables.has_points
        # A plain game needs nothing of a trick but its mask and its best card.
        keeps_tricks = bool(wild or has_points or gather or cards_kept or not by_lead)
        has_twins = len(tables.numbers) + 1 < len(bits)

        hands, won, points = position.hands.copy(), position.won.copy(), position.points.copy()
        tallies = [goal.tally(won) for goal in goals] if has_sides else won.copy()
        wanted = [*map(getitem, goals, tallies)]
        nils = [seat for seat in self.nils if not won[seat]]
        seat, trick, table = position.turn, position.trick, position.table
        winning, best, line = position.winning, position.best, position.line
        cards_kept += cards_kept and len(line)
        unplayed = reduce(or_, hands, table)
        shooter = self.stakes.shooter(points, tables.counters & ~unplayed) if moon else None
        order = rounds[rounds[seat][-len(trick)]] if trick else ()
        suit_led = tables.suit[trick[0]] if trick else 0
        followers, demands = order[len(trick) :], duties.of(trick)

        while True:
            if not table:
                if not (hand := hands[seat]):
                    return won, points, seat, line
                legal, theirs = hand, unplayed & ~hand
                for demanded, kept in on_lead:
                    if legal & demanded:
                        legal &= kept
                if nils and seat not in nils:
                    # Shelter a partner's nil with a high card, and attack any other with a low one.
                    card = (legal if friends[seat][nils[0]] else legal & -legal).bit_length()
                elif wanted[seat] or shooter is not None:
                    card = _lead_to_win(tables, legal, theirs, goals[seat].draws_trumps, any_prize)
                elif penalties:
                    card = _lead_to_lose(tables, legal, theirs, penalties[0])
                elif not above[card := (legal & -legal).bit_length()] & theirs:
                    card = _lead_to_lose(tables, legal, theirs, 0)  # Its lowest card would win.
                table, best, winning, order = bits[card], card, seat, rounds[seat]
                hands[seat], followers, suit_led = hand ^ table, order[1:], tables.suit[card]
                if keeps_tricks:
                    trick = (card,)
                    if cards_kept and len(line := line + trick) == cards_kept:
                        return won, points, seat, line
                demands = by_lead[card] if by_lead else duties.of(trick)

            last = order[-1]
            for seat in followers:
                hand = legal = hands[seat]
                for demanded, kept in demands:
                    if legal & demanded:
                        legal &= kept
                is_partners = has_sides and friends[seat][winning]
                if wild and (table | legal) & wild:
                    heading = order.index(winning)
                    winners, legal = _with_wild_cards(tables, trick, heading, legal, is_partners)
                else:
                    winners = legal & beaten_by[best]
                losers, wants = legal ^ winners, wanted[seat]
                if any_prize and any_penalty and table & (any_prize | any_penalty):
                    wants = not table & penalties[0] and table & any_prize
                if shooter is not None:  # It wants every trick, and the others want to stop it.
                    wants = seat == shooter or (table | legal & suit_led) & any_penalty
                if nils and seat not in nils:
                    is_to_play = nils[0] in order[order.index(seat) :]
                    if winning in nils or is_to_play:
                        wants = friends[seat][winning if winning in nils else nils[0]]
                        if wants and is_to_play and winners and hand & suit_led:
                            winners = bits[winners.bit_length()]
                        is_partners = is_partners and not wants

                if not legal & (legal - 1):  # There is no choice.
                    bit = legal
                elif (
                    is_partners
                    and wanted[winning]
                    and (
                        (is_safe := seat == last or not above[best] & unplayed & ~hand & ~table)
                        or not hand & suit_led
                        or (
                            is_safe := has_points
                            and all(friends[seat][n] for n in order[order.index(seat) + 1 :])
                        )
                    )
                ):
                    # Leave a partner's trick alone, and feed it if it is safe.
                    cards = losers or legal
                    if prizes:
                        cards = cards & ~trumps or cards
                        cards = _richest(cards, prizes) if is_safe else _poorest(cards, prizes)
                    bit = cards & -cards
                elif shooter is not None and seat != shooter and not (wants and winners):
                    # Keep the high cards to stop it with, and give penalties only to the others.
                    cards = legal & ~any_penalty if winning == shooter else losers & any_penalty
                    cards = cards or legal
                    bit = cards & -cards
                elif not wants:
                    cards = losers or legal
                    if penalties:
                        is_clean = seat == last and not table & any_penalty
                        cards = legal if is_clean else cards
                        cards = _dangerous(tables, cards, losers, unplayed, penalties)
                    # Duck as high as can be. If it must win, it hopes that a later seat will.
                    bit = bits[cards.bit_length()] if losers or seat == last else cards & -cards
                elif not winners:
                    cards = _poorest(legal & ~trumps or legal, prizes) if prizes else legal
                    bit = cards & -cards
                elif seat == last or not hand & suit_led:  # Win cheaply, or else bank a prize.
                    cards = winners & ~tables.bosses or winners
                    cards = _richest(cards, prizes) if prizes and seat == last else cards
                    bit = cards & -cards
                elif not above[card := winners.bit_length()] & unplayed & ~table:
                    bit = bits[card]  # With seats still to follow, only the suit's head is safe.
                else:
                    cards = _poorest(legal, prizes) if prizes else legal
                    cards = cards & winners or cards
                    bit = cards & -cards

                hands[seat] = hand ^ bit
                table |= bit
                if bit & ~losers:
                    best, winning = bit.bit_length(), seat
                if keeps_tricks:
                    trick += (bit.bit_length(),)
                    if cards_kept and len(line := line + trick[-1:]) == cards_kept:
                        return won, points, seat, line
                    if table & wild:
                        place = wild_winner(tables, trick)
                        best, winning = trick[place], order[place]
                    if not by_lead and seat != last:
                        demands = duties.of(trick)

            if gather:
                winning = position.gather(trick, order, winning, won, points)
                tallies = [goal.tally(won) for goal in goals]
                wanted = [*map(getitem, goals, tallies)]
            else:
                won[winning] += 1
                for each, step, goal in credits[winning]:
                    tallies[each] = tally = tallies[each] + step
                    wanted[each] = goal[tally]
                if has_points and table & tables.counters:
                    points[winning] += sum([tables.points[card] for card in trick])
                    if moon:
                        shooter = self.stakes.shooter(points, tables.counters & (~unplayed | table))
            if nils and winning in nils:
                nils.remove(winning)
            # With two copies of a card, another hand may hold the bit of one that was played.
            unplayed = reduce(or_, hands) if has_twins else unplayed ^ table
            if table & until:
                duties = duties.after(table)
                on_lead, by_lead, until = duties.on_lead, duties.by_lead, duties.until
            seat, table = winning, 0


def _lead_to_win(tables: Tables, legal: int, theirs: int, draws_trumps: bool, prizes: int) -> int:
    """Draw the others' trumps, or cash a card that heads its suit, or else lead a cheap one."""
    trumps, above, suit = tables.trumps, tables.above, tables.suit
    own_trumps, their_trumps = legal & trumps, theirs & trumps
    if own_trumps and their_trumps and draws_trumps:
        if not above[card := own_trumps.bit_length()] & theirs:
            return card
        if 3 * own_trumps.bit_count() >= 2 * their_trumps.bit_count():
            cards = own_trumps & ~prizes or own_trumps
            return (cards & -cards).bit_length()
    cards = legal & ~trumps or legal
    while cards and above[card := cards.bit_length()] & theirs:
        cards &= ~suit[card]
    if cards:
        return card
    cards = legal & ~trumps or legal
    cards = cards & ~prizes or cards
    return (cards & -cards).bit_length()


def _lead_to_lose(tables: Tables, legal: int, theirs: int, worst: int) -> int:
    """Lead the lowest card of the suit in which the others are likeliest to have to beat it."""
    best, least_risk = 0, inf
    for suit in tables.suits:
        if cards := legal & suit:
            card = (cards & -cards).bit_length()
            higher, out = (tables.above[card] & theirs).bit_count(), (suit & theirs).bit_count()
            risk = (out - higher + 0.5) / (higher + 0.01) + 0.1 * cards.bit_count()
            risk += bool(suit & tables.trumps) + bool(cards & worst) / 2
            if risk < least_risk:
                best, least_risk = card, risk
    return best


def _dangerous(tables: Tables, cards: int, losers: int, unplayed: int, penalties: list[int]) -> int:
    """What to be rid of first: the worst penalty, cards that could capture it, other penalties."""
    worst = penalties[0]
    if losers & worst:
        return losers & worst
    captors = tables.above[worst.bit_length()] if worst & unplayed else 0
    if losers and cards & captors:
        return cards & captors
    return _richest(losers, penalties) & sum(penalties) or cards & ~worst or cards


def _with_wild_cards(
    tables: Tables, trick: Numbers, heading: int, legal: int, is_partners: bool
) -> tuple[int, int]:
    """With a wild card about: the cards that would head the trick, and those worth playing.

    A wild card may hand a partner's trick to an opponent, and is then not worth playing.
    """
    is_wild = sum([tables.bits[card] & tables.wild for card in trick])
    to_ask = legal if is_wild else legal & tables.wild
    winners, spoilers = legal & ~to_ask & tables.beaten_by[trick[heading]], 0
    for card in numbers_in(to_ask):
        bit, place = tables.bits[card], wild_winner(tables, (*trick, card))
        if place == len(trick):
            winners |= bit
        elif is_partners and place != heading:
            spoilers |= bit
    return winners, legal ^ spoilers or legal


def _richest(cards: int, by_value: Sequence[int]) -> int:
    for mask in by_value:
        if cards & mask:
            return cards & mask
    return cards


def _poorest(cards: int, by_value: Sequence[int]) -> int:
    for mask in by_value:
        cards = cards & ~mask or cards
    return cards
