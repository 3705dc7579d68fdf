"""Where chance enters a match, and what if it had fallen otherwise."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, TypeAlias

import attrs

from trickrules import Card, Cards, CardsLike, Decks, Game
from trickrules.core.game import origin_of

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
        return relabel(cards, self.labels) if shuffle in self.relabelled else cards


def relabel(cards: Iterable[Card], labels: Labels) -> Cards:
    return tuple([labels.get(card, card) for card in cards])


def every_card_changed(pack: Cards) -> Labels:
    """Each card becomes the next of those that the pack holds as often."""
    copies = Counter(pack)
    groups = [[card for card in copies if copies[card] == count] for count in {*copies.values()}]
    return {cards[place - 1]: card for cards in groups for place, card in enumerate(cards)}


def shuffles_at(game: Game) -> dict[Shuffle, Cards]:
    """The shuffles that the last action took or, before any, those of the first deal."""
    decks = _Marked(tuple(game.rules.pack), game.seed, game.decks, {}, ())
    if game.previous is not None or not game.is_sampled:
        _state_again(game, decks)
    return decks.taken


def twin_of(game: Game, labels: Labels, shuffles: Collection[Shuffle]) -> Game:
    """This game, had the shuffles just taken come out with some cards in the places of others."""
    decks = _Marked(tuple(game.rules.pack), game.seed, game.decks, labels, shuffles)
    origin = attrs.evolve(origin_of(game), decks=decks)
    return Game(origin, _state_again(game, decks), game.step, game.previous, game.last_action)


def _state_again(game: Game, decks: Decks) -> object:
    if game.previous is None or (action := game.last_action) is None:
        return game.rules.start(decks)
    return game.rules.advance(game.previous.state, action, decks)
