"""The rules of Hearts. Each deal goes as it does in OpenSpiel's `hearts`, by default."""

from collections.abc import Iterator

import attrs

import trickrules as tr
from tests.released.plugins.hearts.facts import CardPassed, CardsReceived, DealScored, Details
from tests.released.plugins.hearts.state import Deal, PassCard, Passing, Playing, State
from trickrules import options
from trickrules.tricks import CardPlay, HandDealt, Play, deal_hands, explain_play

SEATS = range(4)
FIRST_LEAD, QUEEN_OF_SPADES = tr.parse_cards("2C QS")
MOON = 26
NONE_PASSED: tuple[tr.Cards, ...] = ((),) * 4


def points(cards: tr.Cards) -> int:
    return sum(13 if card == QUEEN_OF_SPADES else card.suit is tr.Suit.HEARTS for card in cards)


def penalties(play: CardPlay) -> list[int]:
    """Each seat's points, unless one took them all and so gives 26 to each of the others."""
    taken = [points(play.taken(seat)) for seat in SEATS]
    return [MOON - each for each in taken] if MOON in taken else taken


def is_discouraged(card: tr.Card, play: CardPlay) -> bool:
    """Unless forced: no points on the first trick, and no heart led before points are played."""
    if not play.finished:
        return points((card,)) > 0 if play.trick else card != FIRST_LEAD
    is_broken = any(points(trick.cards) for trick in play.finished)
    return card.suit is tr.Suit.HEARTS and not play.trick and not is_broken


def begin_play(deal: Deal, passed: tuple[tr.Cards, ...], kept: tuple[tr.Cards, ...]) -> Playing:
    hands = [kept[seat] + passed[deal.giver(seat)] for seat in SEATS]
    leader = next(seat for seat in SEATS if FIRST_LEAD in hands[seat])
    return Playing(deal, passed, CardPlay.start(hands, leader))


def begin_deal(deal: Deal, decks: tr.Decks) -> State:
    hands, _ = deal_hands(decks[deal.number], players=4, size=13, dealer=3)
    if deal.direction == "nowhere":
        return begin_play(deal, NONE_PASSED, hands)
    return Passing(deal, NONE_PASSED, hands)


def after_pass(state: Passing, card: tr.Card) -> State:
    hands = tuple(tuple(each for each in hand if each != card) for hand in state.hands)
    passed = tuple(
        tuple(sorted((*cards, card))) if seat == state.turn else cards
        for seat, cards in enumerate(state.passed)
    )
    if len(passed[-1]) < 3:
        return Passing(state.deal, passed, hands)
    return begin_play(state.deal, passed, hands)


@attrs.frozen(kw_only=True)
class Hearts(tr.Rules[State, PassCard | Play, Details]):
    target: int = options.number(100, "the penalty that ends the match", low=1, high=10**6)

    players = 4
    all_actions = (*map(PassCard, tr.PACK_52), *map(Play, tr.PACK_52))

    def start(self, decks: tr.Decks) -> State:
        return begin_deal(Deal(0, (0, 0, 0, 0), None), decks)

    def advance(self, state: State, action: PassCard | Play, decks: tr.Decks) -> State:
        if isinstance(state, Passing):
            return after_pass(state, action.card)
        deal, play = state.deal, state.play.after(action.card)
        if not play.is_over:
            return Playing(deal, state.passed, play)
        scores = tuple(was - lost for was, lost in zip(deal.scores, penalties(play), strict=True))
        if min(scores) <= -self.target:
            return Playing(attrs.evolve(deal, scores=scores), state.passed, play)
        return begin_deal(Deal(deal.number + 1, scores, play.finished[-1]), decks)

    def turn(self, state: State) -> int | None:
        return None if state.play.is_over else state.play.turn

    def legal_actions(self, state: State) -> tuple[PassCard | Play, ...]:
        if isinstance(state, Passing):
            return tuple(map(PassCard, sorted(state.hands[state.turn])))
        plays = state.play.legal_plays()
        return tuple(each for each in plays if not is_discouraged(each.card, state.play)) or plays

    def explain(self, view: "tr.View[Hearts]", action: PassCard | Play) -> tr.Refusal | None:
        if isinstance(action, PassCard) != view.details.is_passing:
            return tr.Refusal("wrong_phase", "You must pass three cards first, and then play.")
        if isinstance(action, PassCard):
            return tr.Refusal("card_not_held", "You must pass a card that you hold.")
        if refusal := explain_play(view, action.card):
            return refusal
        if view.details.tricks:
            return tr.Refusal(
                "hearts_not_broken", "You cannot lead hearts until points are played."
            )
        if view.zone("trick").cards:
            return tr.Refusal("no_points_yet", "You cannot play points to the first trick.")
        return tr.Refusal("must_lead_two_of_clubs", "You must lead 2C.")

    def scores(self, state: State) -> tuple[int, ...]:
        return state.deal.scores

    def zones(self, state: State) -> Iterator[tr.Zone]:
        for zone in state.play.zones():
            if isinstance(state, Playing) and zone.name == "hand" and zone.owner is not None:
                giver = state.deal.giver(zone.owner)  # Who remembers what it passed.
                yield attrs.evolve(zone, known_to={giver: state.passed[giver]})
            else:
                yield zone
        if isinstance(state, Passing):
            for seat, cards in enumerate(state.passed):
                yield tr.Zone("passed", cards, owner=seat, seen_by=(seat,))

    def details(self, state: State, seat: int | None) -> Details:
        deal, play, is_passing = state.deal, state.play, isinstance(state, Passing)
        return Details(
            deal.number,
            deal.direction,
            is_passing,
            play.finished,
            points=tuple(points(play.taken(each)) for each in SEATS),
            passed=() if seat is None else state.passed[seat],
            received=() if seat is None or is_passing else state.passed[deal.giver(seat)],
        )

    def recap(self, state: State) -> list[tr.Zone]:
        last = state.play.finished[-1] if state.play.finished else state.deal.last_trick
        return [last.zone()] if last else []

    def opening_events(self, state: State) -> list[tr.Event]:
        return [HandDealt(seat, hand) for seat, hand in enumerate(state.play.hands)]

    def events(self, before: State, action: PassCard | Play, after: State) -> Iterator[tr.Event]:
        if isinstance(before, Passing):
            yield CardPassed(before.turn)
            for seat in SEATS if isinstance(after, Playing) else ():
                yield CardsReceived(seat, after.passed[after.deal.giver(seat)])
            return
        yield from before.play.events(action.card)
        if after.deal != before.deal:
            yield DealScored(tuple(penalties(before.play.after(action.card))))
        if after.deal.number > before.deal.number:
            yield from self.opening_events(after)
