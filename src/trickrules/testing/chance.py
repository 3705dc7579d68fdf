"""Where chance enters a match, whether it is fresh, and what if it had fallen otherwise."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Literal, TypeAlias

import attrs

from trickrules import Card, Cards, CardsLike, Decks, Game, Zone
from trickrules.core.cards import in_order
from trickrules.core.game import origin_of
from trickrules.testing.reading import backwards, layout, require, zones_of

Shuffle: TypeAlias = tuple[Literal["deck", "pile"], int]
"""`decks[n]`, or `decks.reshuffle(pile, n)`."""

Labels: TypeAlias = Mapping[Card, Card]
"""For some cards, the card that takes the place of each."""

LOOK_BACK = 4  # Shuffles. To look through a whole match at every deal would take quadratic time.


@attrs.frozen(repr=False)
class _Marked(Decks):
    """Decks that note each shuffle taken from them, and relabel the cards of some."""

    labels: Labels
    relabelled: Collection[Shuffle]
    taken: dict[Shuffle, Cards] = attrs.field(factory=dict)

    @staticmethod
    def of(game: Game, labels: Labels, relabelled: Collection[Shuffle]) -> _Marked:
        return _Marked(tuple(game.rules.pack), game.seed, game.decks, labels, relabelled)

    def __getitem__(self, number: int) -> Cards:
        return self._take(("deck", number), Decks.__getitem__(self, number))

    def reshuffle(self, pile: CardsLike, number: int) -> Cards:
        return self._take(("pile", number), Decks.reshuffle(self, pile, number))

    def _take(self, shuffle: Shuffle, cards: Cards) -> Cards:
        self.taken[shuffle] = cards
        return relabel(cards, self.labels) if shuffle in self.relabelled else cards


def relabel(cards: Iterable[Card], labels: Labels) -> Cards:
    return tuple([labels.get(card, card) for card in cards])


def _state_again(game: Game, decks: Decks) -> object:
    if game.previous is None or (action := game.last_action) is None:
        return game.rules.start(decks)
    return game.rules.advance(game.previous.state, action, decks)


def shuffles_at(game: Game) -> dict[Shuffle, Cards]:
    """The shuffles that the last action took or, before any, those of the first deal."""
    decks = _Marked.of(game, {}, ())
    if game.previous is not None or not game.is_sampled:
        _state_again(game, decks)
    return decks.taken


def twin_of(game: Game, labels: Labels, shuffles: Collection[Shuffle]) -> Game:
    """This game, had the shuffles just taken come out with some cards in the places of others."""
    decks = _Marked.of(game, labels, shuffles)
    origin = attrs.evolve(origin_of(game), decks=decks)
    if game.previous is None or (action := game.last_action) is None:
        return Game(origin, game.rules.start(decks), 0)
    # All that came before is the same, so there is no need to play it again.
    return Game(origin, game.previous.state, game.step - 1).apply(action)


def is_image(zones: Iterable[Zone], twins: Iterable[Zone], labels: Labels) -> bool:
    """Whether a twin's cards lie just as these do, but for the labels."""
    image = {(zone.name, zone.owner): in_order(relabel(zone.cards, labels)) for zone in zones}
    return image == layout(twins)


def is_new_deal(game: Game) -> bool:
    """Whether every card has just been dealt.

    Taking a deck does not settle it, since a game may take one only to put a pile in order. So the
    deck's cards are all relabelled, and after a deal every zone changes to match.
    """
    if game.previous is None:
        return True
    if not (decks := [shuffle for shuffle in shuffles_at(game) if shuffle[0] == "deck"]):
        return False
    labels = _every_card_changed(game.rules.pack)
    try:
        twins = zones_of(twin_of(game, labels, decks))
    except Exception:  # The rules hold cards from this deck already, and rely on that.
        return False
    return is_image(zones_of(game), twins, labels)


def _every_card_changed(pack: Cards) -> Labels:
    """Each card becomes the next of those that the pack holds as often."""
    by_copies = defaultdict(list)
    for card, copies in Counter(pack).items():
        by_copies[copies].append(card)
    return {
        card: cards[(place + 1) % len(cards)]
        for cards in by_copies.values()
        for place, card in enumerate(cards)
    }


def current_deal(game: Game) -> list[Game]:
    """The games from the latest deal to this one."""
    deal = []
    for earlier in backwards(game):
        deal.append(earlier)
        if is_new_deal(earlier):
            break
    return deal[::-1]


def deals_are_fresh(game: Game) -> None:
    """No deal repeats an earlier deck, and no reshuffle an earlier number."""
    if (before := game.previous) is None:
        return
    if shuffles := _used_at(game):
        earlier = filter(None, map(_used_at, backwards(before)))
        for kind, number in shuffles & set[Shuffle]().union(*islice(earlier, LOOK_BACK)):
            raise AssertionError(
                f"decks[{number}] is dealt again. Count the deals in the state, redeals too."
                if kind == "deck"
                else f"A second reshuffle is number {number}. Count them through the whole match."
            )
    elif game.scores != before.scores and (piles := _piles(game)) != _piles(before):
        require(
            len(piles) == 1 or piles != _piles(game.history()[0]),
            "The cards lie as they did in the first deal. Take the next of `decks` for each deal.",
        )


def _used_at(game: Game) -> set[Shuffle]:
    """The reshuffles of this step, and its decks if they were dealt."""
    taken = shuffles_at(game)
    return {shuffle for shuffle in taken if shuffle[0] == "pile" or is_new_deal(game)}


def _piles(game: Game) -> list[Cards]:
    """The cards that lie together, whoever has them, since the dealer may have moved on."""
    return sorted(filter(None, layout(zones_of(game)).values()))
