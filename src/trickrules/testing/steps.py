"""What the checks share: a position of any game, read once, and playing on from it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import Any

import attrs

from trickrules import Acted, Action, Card, Cards, Event, Game, Refusal, Zone
from trickrules._support.members import parts_of
from trickrules.bots import Bot
from trickrules.core.cards import in_order
from trickrules.core.sampling import ZoneKey
from trickrules.core.view import R_co
from trickrules.core.zones import seen_from
from trickrules.testing.shuffles import (
    Labels,
    Shuffle,
    every_card_changed,
    relabel,
    shuffles_at,
    twin_of,
)
from trickrules.tricks import CardPlay, Play, Terms, TrickGame
from trickrules.tricks.states import play_of


@attrs.frozen(slots=False)
class Step:
    """A position and the action that led to it, with every card face up."""

    game: Game[Any] = attrs.field(eq=id)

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

    def layout(self, labels: Labels | None = None) -> dict[ZoneKey, Cards]:
        """Which cards each zone holds, whatever their order, and perhaps under other labels."""
        return {
            (zone.name, zone.owner): in_order(relabel(zone.cards, labels or {}))
            for zone in self.zones
        }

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
            return play_of(self.game.state)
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
        return shuffles_at(self.game)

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
        labels = every_card_changed(self.game.rules.pack)
        try:
            return Step(twin_of(self.game, labels, decks)).layout() == self.layout(labels)
        except Exception:  # The rules hold cards from this deck already, and rely on that.
            return False

    def back_to_the_deal(self) -> Iterator[Step]:
        """This step, and then each one before it as far as the one that dealt."""
        step: Step | None = self
        while step:
            yield step
            step = None if step.is_new_deal else step.before

    @property
    def deal(self) -> list[Step]:
        """The steps from the latest deal to this one."""
        return [*self.back_to_the_deal()][::-1]


def step_of(game: Game[Any]) -> Step:
    """The same `Step` for every check of a game, so that each of its facts is worked out once."""
    return _kept(Step(game))


@lru_cache(maxsize=4096)
def _kept(step: Step) -> Step:
    return step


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
