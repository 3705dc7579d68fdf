"""Whether an action showed somebody a card, which taking it back would not make them forget."""

from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from trickrules.cards import Card
from trickrules.game import Game
from trickrules.shuffle import _WatchedDecks


def shows_a_card(game: Game, seats: Iterable[int]) -> bool:
    """Whether the last action showed one of these seats a card that it could not see before."""
    before, action = game.previous, game._action
    assert before is not None and action is not None
    # In a new deal, even a card that was in sight a moment ago is news.
    decks = _WatchedDecks.of(game._setup.decks)
    game.rules.advance(before.state, action, decks)
    return any(_learns(seat, before, game, is_new_deal=bool(decks.drawn)) for seat in seats)


def _learns(seat: int, before: Game, after: Game, *, is_new_deal: bool) -> bool:
    old, new = before.view(seat), after.view(seat)
    known, in_sight = Counter(_cards_in(old.zones)), Counter(_cards_in(new.zones))
    recap = () if new.recap == old.recap else new.recap
    told = {*_cards_in((recap, after.events(seat)))}
    return bool((in_sight if is_new_deal else in_sight - known) or told - known.keys())


def _cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from _cards_in(item)
    elif attrs.has(cls := type(value)):
        yield from _cards_in([getattr(value, field.name) for field in attrs.fields(cls)])
