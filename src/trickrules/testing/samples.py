"""The checks that a sample could be the real game, and is left to chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import attrs

from trickrules import Card, Game, View, tricks
from trickrules.testing.basics import cards_are_conserved
from trickrules.testing.moves import holder_of, owed_by
from trickrules.testing.steps import Step, name, play_on, require, rng_for, step_of, viewers
from trickrules.tricks import CardPlay, TrickGame
from trickrules.tricks.duties import allowed_cards, demanded_cards

TRIES = 40  # With two deals to choose from, a fair sample repeats itself so often once in 2**40.
SAMPLES = 12  # For each seat, at each position at which voids are checked.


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
            varies = any(Step(Game.sample(view, rng)).zones != first.zones for _ in range(TRIES))
            require(varies, f"Every sample for {name(seat)} has the same cards. Deal with `rng`.")
        for holder, card in _traced(step, view) if isinstance(game.rules, TrickGame) else ():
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


def samples_keep_voids(game: Game) -> None:
    """If the game can be sampled, no sample gives a player a card that it has shown it lacks."""
    if not game.rules.can_sample:
        return
    voids, rng = _voids(step_of(game)), rng_for(game)
    for seat in viewers(game) if any(voids.values()) else ():
        view = game.view(seat)
        for _ in range(SAMPLES):
            for holder, hand in Step(Game.sample(view, rng)).hands.items():
                for card in sorted(voids[holder].intersection(hand)):
                    raise AssertionError(
                        f"A sample for {name(seat)} gives {card} to seat {holder}, which has none."
                    )


def _voids(last: Step) -> defaultdict[int | None, set[Card]]:
    """By seat, the cards that everyone knows it does not hold."""
    voids: defaultdict[int | None, set[Card]] = defaultdict(set)
    rules = last.game.rules
    for before, step in pairwise(last.deal):
        kept = {seat: Counter(hand) for seat, hand in before.hands.items()}
        if step.played and (holder := holder_of(before)) is not None:
            kept[holder][step.played] -= 1
            if before.terms and before.card_play:
                voids[holder].update(_forbidding(before.card_play, step.played))
            else:
                voids[holder].update(owed_by(before, rules.pack, step.played))
        for seat, hand in step.hands.items():
            if gained := set(Counter(hand) - kept.get(seat, Counter())):
                # An unseen card may fill any void. On plain rules so may any card, since that is
                # all that `CardPlay.sample` can be told of a draw.
                is_seen = isinstance(rules, TrickGame) and gained <= before.known_to(None)
                voids[seat] = voids[seat] - gained if is_seen else set()
    return voids


def _forbidding(play: CardPlay, played: Card) -> Iterable[Card]:
    """The cards with any of which a hand would have been forbidden to play this one."""
    duties, trick, ranking = play.duties, play.trick, play.terms.ranking
    demands = [(duty, demanded_cards(duty, trick, ranking)) for duty in duties]
    # A duty that exempts the card played may bind the hand, and so spare it a later one.
    thirds = [card for duty, cards in demands if played in duty.exempt for card in cards]
    for held in {card for _, cards in demands if played not in cards for card in cards}:
        hands = ((held, played, third) for third in (held, *thirds))
        if all(played not in allowed_cards(hand, duties, trick, ranking) for hand in hands):
            yield held
