"""Bots play one deal of Pickle and one round of High & Low Cross."""

import sys
from random import Random
from typing import Any

import trickrules as tr
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.tricks import CardPlayed, DealStarted, Play, TrickWon

NAMES = ["Ann", "Bo", "Cy", "Di"]


def say(value: object, game: tr.Game[Any]) -> str:
    return tr.say(value, names=NAMES[: game.rules.players], rules=game.rules)


def a_deal_of_pickle() -> None:
    game, rng = tr.Game.new(Pickle(players=3), seed=7), Random(7)
    for seat in range(3):
        print(
            f"{NAMES[seat]:>3}:", *(card.label for card in game.view(seat).zone("hand", seat).cards)
        )
    has_shown_a_refusal = False
    while not game.score_sheet():
        view = game.view(game.turn)
        if view.zone("trick").cards and not has_shown_a_refusal:
            has_shown_a_refusal = try_a_wrong_card(game, view)
        game = game.apply(rule_of_thumb_bot(view, rng))
        for event in game.events(None):  # None is a spectator, who is told no hand.
            if isinstance(event, TrickWon):
                cards = " ".join(f"{card.label:>3}" for card in game.view(None).recap[0].cards)
                print(f"  {cards}   {NAMES[event.seat]} wins with {event.card.label}")
            elif not isinstance(event, CardPlayed | DealStarted):
                print(say(event, game))


def try_a_wrong_card(game: tr.Game[Pickle], view: tr.View[Pickle]) -> bool:
    """Show why a card in hand may not be played, if there is such a card."""
    for card in view.zone("hand", view.seat).cards:
        if refusal := game.check(Play(card)):
            print(f"{NAMES[view.seat or 0]} tries {card.label}. {say(refusal, game)}")
            return True
    return False


def a_round_of_high_and_low_cross() -> None:
    game = tr.Game.new(HighLowCross(rounds=1), seed=7).apply("pile 2")
    for event in game.events(None):
        print(say(event, game))


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # For ♠ in any pipe.
    print("== Pickle: bid for a number of tricks, and then take them ==")
    a_deal_of_pickle()
    print("\n== High & Low Cross: each card scores if it beats the centre ==")
    a_round_of_high_and_low_cross()
    print("\nTo play in a browser:  make web")
    print('In a terminal:  pip install ".[cli]", and then  trickrules play pickle')
