"""Moves as a person at a table types them: by their names, or several cards as one."""

from __future__ import annotations

from contextlib import suppress
from itertools import takewhile
from typing import Any

from trickrules._support.notation import loosen
from trickrules._support.text import MAX_TEXT
from trickrules.core.actions import Action
from trickrules.core.cards import Cards, parse_for_pack
from trickrules.core.game import Game
from trickrules.core.view import R_co
from trickrules.errors import CardError, IllegalActionError, Refusal
from trickrules.messages import say
from trickrules.tricks.states import laying_down


def cards_to_lay_down(game: Game[Any]) -> int:
    """How many cards the seat to act must pass or discard before another seat acts."""
    if not (waiting := laying_down(game.state)):
        return 0
    return len([*takewhile(lambda seat: seat == game.turn, waiting.owing)])


def after_move(game: Game[R_co], action: Action | str, seat: Any) -> Game[R_co]:
    """`game.apply`, which also takes a text such as `close the stock` or `pass KS AC JH`."""
    waiting, refusal = laying_down(game.state), game.check(action, seat=seat)
    if not (refusal and refusal.code == "unknown_action" and isinstance(action, str)):
        return game.apply(action, seat=seat)
    if not (waiting and (cards := _cards_in(action, game))):
        return game.apply(_named(action, game) or action, seat=seat)
    if len(cards) > (most := cards_to_lay_down(game)):
        message = f"You must choose {most} in all, not {len(cards)}."
        facts = {"most": most, "given": len(cards)}
        raise IllegalActionError(Refusal("too_many_cards", message, facts))
    left = [*map(waiting.action, cards)]
    while left:  # A duty may allow a card only once the others are gone.
        left.sort(key=lambda each: each not in game.legal_actions)
        game = game.apply(left.pop(0))
    return game


def _named(text: str, game: Game[Any]) -> Action | None:
    """The one legal action that the English catalogue calls by this name."""
    name = len(text) <= MAX_TEXT and loosen(text)
    named = [each for each in game.legal_actions if loosen(say(each, rules=game.rules)) == name]
    return named[0] if len(named) == 1 else None


def _cards_in(text: str, game: Game[Any]) -> Cards:
    """The cards of a text that has nothing else, but perhaps the move's first word."""
    verb = str(game.legal_actions[0]).partition(" ")[0]
    if len(text) > 2 * MAX_TEXT:
        return ()
    first, *rest = text.split(maxsplit=1) or [""]
    with suppress(CardError):
        cards = "".join(rest) if loosen(first) == verb else text
        return parse_for_pack(cards, tuple(game.rules.pack))
    return ()
