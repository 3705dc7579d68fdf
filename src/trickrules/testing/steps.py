"""What the checks share: a position of any game, with the shuffles that led to it, read once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Any, Literal, TypeAlias

import attrs

from trickrules import Acted, Action, Card, Cards, CardsLike, Decks, Event, Game, Refusal, Zone
from trickrules._support.caching import cached_by_identity
from trickrules._support.members import parts_of
from trickrules.bots import Bot
from trickrules.core.cards import in_order
from trickrules.core.game import origin_of
from trickrules.core.view import R_co
from trickrules.core.zones import seen_from
from trickrules.tricks import CardPlay, Play, Terms, TrickGame
from trickrules.tricks.states import card_play_of

Shuffle: TypeAlias = tuple[Literal["deck", "pile"], int]
"""`decks[n]`, or `decks.reshuffle(pile, n)`."""

Labels: TypeAlias = Mapping[Card, Card]
"""For some cards, the card that takes the place of each."""


@attrs.frozen(repr=False)
class _Marked(Decks):
    """Decks that note each shuffle taken from them, and relabel the cards of some."""

    labels: Labels
    relabelled: Collection[Shuffle]
    taken: dict[Shuffle, Cards] = attrs.field(factory=dict)

    def __getitem__(self, number: int) -> Cards:
        return self._take(("deck", number), Decks.__getitem__(self, number))

    def reshuffle(self, pile: CardsLike, number: int) -> Cards:
        return self._take(("pile", number), Decks.reshuffle(self, pile, number))

    def _take(self, shuffle: Shuffle, cards: Cards) -> Cards:
        self.taken[shuffle] = cards
        return _relabelled(cards, self.labels) if shuffle in self.relabelled else cards


def _relabelled(cards: Cards, labels: Labels | None) -> Cards:
    return tuple(map(labels.get, cards, cards)) if labels else cards


@attrs.frozen(slots=False, eq=False)
class Step:
    """A position and the action that led to it, with every card face up."""

    game: Game[Any]

    @property
    def before(self) -> Step | None:
        return None if self.game.previous is None else step_of(self.game.previous)

    @cached_property
    def zones(self) -> list[Zone]:
        return [*self.game.rules.zones(self.game.state)]

    @cached_property
    def hands(self) -> dict[Any, Cards]:
        """The zones called `hand`, by seat."""
        return {zone.owner: tuple(zone.cards) for zone in self.zones if zone.name == "hand"}

    @cached_property
    def trick(self) -> Cards:
        """The cards in the zone called `trick`, if there is one."""
        return next((tuple(zone.cards) for zone in self.zones if zone.name == "trick"), ())

    def layout(self, labels: Labels | None = None) -> dict[tuple[str, int | None], Cards]:
        """Which cards each zone holds, whatever their order, and perhaps under other labels."""
        return {(z.name, z.owner): in_order(_relabelled(z.cards, labels)) for z in self.zones}

    def owned_by(self, seat: int | None) -> set[Card]:
        """The cards in a seat's zones. For `None`, those in the zones of no seat."""
        return {card for zone in self.zones if zone.owner == seat for card in zone.cards}

    def known_to(self, seat: int | None) -> set[Card]:
        """Every card that a seat knows the place of."""
        return set[Card]().union(*[seen_from(seat, zone).cards for zone in self.zones])

    @cached_property
    def card_play(self) -> CardPlay | None:
        """The state's own `CardPlay`, if it has one for the cards now in hand."""
        if isinstance(self.game.rules, TrickGame):
            return card_play_of(self.game.state)
        for play in parts_of(self.game.state, CardPlay):
            if all(in_order(self.hands.get(s, hand)) == hand for s, hand in enumerate(play.hands)):
                return play
        return None

    @property
    def terms(self) -> Terms | None:
        """The terms of the play. Plain `Rules` that leave them as they come may go by none."""
        play, is_trick_game = self.card_play, isinstance(self.game.rules, TrickGame)
        return play.terms if play and (is_trick_game or play.terms != Terms()) else None

    @property
    def played(self) -> Card | None:
        """The card that the last action played, if it was a `Play`."""
        return action.card if isinstance(action := self.game.last_action, Play) else None

    @cached_property
    def events(self) -> list[Event]:
        """What the last action caused, whoever may know of it."""
        game = self.game
        if game.previous is not None:
            return [*game.rules.events(game.previous.state, game.last_action, game.state)]
        return [] if game.is_sampled else [*game.rules.opening_events(game.state)]

    @property
    def says_only_who_acted(self) -> bool:
        """Whether its events are those that `Rules` gives a game that has none of its own."""
        return [*map(type, self.events)] == [Acted]

    def told(self, seat: int | None) -> list[Event]:
        return [event for event in self.events if seat in event.seen_by]

    @cached_property
    def refusals(self) -> dict[Action, Refusal]:
        """Why each action that `check` refuses is refused."""
        game = self.game
        return {action: why for action in game.rules.all_actions if (why := game.check(action))}

    @cached_property
    def shuffles(self) -> dict[Shuffle, Cards]:
        """The shuffles that the last action took or, before any, those of the first deal."""
        is_sample = self.game.previous is None and self.game.is_sampled
        return {} if is_sample else self._again({}, ())[0].taken

    def twin(self, labels: Labels, shuffles: Collection[Shuffle]) -> Step:
        """This step, had its shuffles come out with some cards in the places of others."""
        game, (decks, state) = self.game, self._again(labels, shuffles)
        origin = attrs.evolve(origin_of(game), decks=decks)
        return Step(Game(origin, state, game.step, game.previous, game.last_action))

    def _again(self, labels: Labels, shuffles: Collection[Shuffle]) -> tuple[_Marked, object]:
        game = self.game
        decks = _Marked(tuple(game.rules.pack), game.seed, game.decks, labels, shuffles)
        if game.previous is None:
            return decks, game.rules.start(decks)
        return decks, game.rules.advance(game.previous.state, game.last_action, decks)

    @cached_property
    def is_new_deal(self) -> bool:
        """Whether every card has just been dealt.

        Taking a deck does not settle it, since a game may take one only to put a pile in order. So
        the deck's cards are all relabelled, and after a deal every zone changes to match.
        """
        if self.game.previous is None:
            return True
        if not (decks := [shuffle for shuffle in self.shuffles if shuffle[0] == "deck"]):
            return False
        copies = Counter(self.game.rules.pack)  # Each card becomes the next that has as many.
        groups = [[card for card in copies if copies[card] == n] for n in {*copies.values()}]
        labels = {cards[place - 1]: card for cards in groups for place, card in enumerate(cards)}
        try:
            return self.twin(labels, decks).layout() == self.layout(labels)
        except Exception:  # The rules hold cards from this deck already, and rely on that.
            return False

    @property
    def deal(self) -> list[Step]:
        """The steps from the latest deal to this one."""
        steps = [self]
        while not steps[-1].is_new_deal and (before := steps[-1].before):
            steps.append(before)
        return steps[::-1]


@cached_by_identity(4096)
def step_of(game: Game[Any]) -> Step:
    """The same `Step` for every check of a game, so that each of its facts is worked out once."""
    return Step(game)


def cards_in(value: object) -> set[Card]:
    """The cards that an event or an action names."""
    return set(parts_of(value, Card))


def require(holds: object, otherwise: str) -> None:
    """An `assert` that `python -O` does not remove."""
    if not holds:
        raise AssertionError(otherwise)


def viewers(game: Game) -> tuple[int | None, ...]:
    """Every seat, and the spectator."""
    return (*range(game.rules.players), None)


def name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def rng_for(game: Game) -> Random:
    """Chance for a check, fixed by the position, so that a failure can be repeated."""
    return Random(f"{game.seed}:{game.step}")


def play_on(game: Game[R_co], steps: int, bot: Bot | None = None) -> Iterator[Game[R_co]]:
    """This game, and those that up to `steps` actions lead to: a bot's, or else random ones."""
    rng, last = rng_for(game), game.step + steps
    yield game
    while not game.is_over and game.step < last:
        game = game.apply(bot(game.view(game.turn), rng) if bot else rng.choice(game.legal_actions))
        yield game
