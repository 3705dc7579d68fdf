"""The check that a sample could be the real game, and is left to chance."""

from __future__ import annotations

from typing import Any

import attrs

from trickrules import Card, Game, View, tricks
from trickrules.testing.basics import cards_are_conserved
from trickrules.testing.steps import Step, name, play_on, require, rng_for, step_of, viewers

TRIES = 40  # With two deals to choose from, a fair sample repeats itself so often once in 2**40.


def samples_agree(game: Game) -> None:
    """If the game can be sampled, a sample fits all that its seat knows, and is left to `rng`."""
    step = step_of(game)
    for seat in viewers(game) if game.rules.can_sample else ():
        view, rng = game.view(seat), rng_for(game)
        sample = Game.sample(view, rng)
        seen, fields = sample.view(seat), attrs.fields(type(view))
        differing = [f.alias for f in fields if getattr(view, f.name) != getattr(seen, f.name)]
        require(not differing, f"A sample shows {name(seat)} other {' and '.join(differing)}.")
        require(sample == Game.sample(view, rng_for(game)), "One rng gave two samples.")
        cards_are_conserved(sample)
        cards_are_conserved([*play_on(sample, 60)][-1])
        if game.is_over:
            continue
        # The real game fits the view too. So if a sample is not it, there is a choice to make.
        if (lying := (first := Step(sample)).layout()) != step.layout():
            require(
                any(Step(Game.sample(view, rng)).zones != first.zones for _ in range(TRIES)),
                f"Every sample for {name(seat)} has the same cards. Deal them with `rng`.",
            )
        for holder, card in _traced(step, view) if isinstance(game.rules, tricks.TrickGame) else ():
            require(
                card in lying["hand", holder] + lying.get(("discard", holder), ()),
                f"A sample takes {card} from seat {holder}, though {name(seat)} knows it is there.",
            )


def _traced(last: Step, view: View[Any]) -> list[tuple[int, Card]]:
    """The cards that a seat has seen go to a holder, and that have not left it in the open.

    Once the holder has discarded, no zone shows them, and so the view does not settle it.
    """
    traced: set[tuple[int, Card]] = set()
    for event in [event for step in last.deal for event in step.events]:
        match event:
            case tricks.DealStarted():  # The step that deals also ends the deal before.
                traced.clear()
            case tricks.CardPickedUp(seat, card):
                traced.add((seat, card))
            case tricks.CardsShown(seat, cards):
                traced.update((seat, card) for card in cards)
            case tricks.CardPlayed(seat, card) | tricks.CardTurnedUp(card, seat=int(seat)):
                traced.discard((seat, card))
            case tricks.CardPassed(seat):
                traced = {each for each in traced if each[0] != seat}
            case tricks.CardsReceived(seat, cards):
                if (seat - view.details.pass_offset) % len(view.scores) == view.seat:  # The giver.
                    traced.update((seat, card) for card in cards)
    return sorted(traced)
