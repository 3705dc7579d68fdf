"""What the seat may do: its moves in groups, a prompt, and why some cards will not do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from trickrules.core.actions import Action
from trickrules.core.cards import Card
from trickrules.core.view import View
from trickrules.messages.plain import facts_of
from trickrules.scenes.parts import Area, Move, MoveGroup
from trickrules.scenes.words import Words
from trickrules.tricks import Bid
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.details import Details, cards_owed

MOST_IN_A_GROUP = 14
RUN = 10  # The size of each group, for moves that differ in just one number.


def card_of(action: Action) -> Card | None:
    card = getattr(action, "card", None)
    return card if isinstance(card, Card) else None


def grouped_moves(view: View[Any], areas: Sequence[Area], words: Words) -> Iterator[MoveGroup]:
    """A card stands for a move if the seat holds it, and no other move names it."""
    held = {card for area in areas if area.is_played_from for card in area.cards}
    uses = Counter(map(card_of, view.legal_actions))
    # A call of a card, as for a partner, is no move with that card, even if the seat holds it.
    strangers = {type(each) for each in view.legal_actions if card_of(each) not in {None, *held}}
    kinds: dict[tuple[type, bool], dict[Action, Move]] = {}
    for action in view.legal_actions:
        card, label = card_of(action), words.say(action)
        is_on_a_card = card in held and uses[card] == 1 and type(action) not in strangers
        short = words.of_class("short", action) or label
        move = Move(text=str(action), label=label, short=short, card=card if is_on_a_card else None)
        kinds.setdefault((type(action), is_on_a_card), {})[action] = move
    for (_, are_on_cards), moves in kinds.items():
        if are_on_cards or len(moves) <= MOST_IN_A_GROUP:
            yield MoveGroup("", tuple(moves.values()))
        else:
            yield from _cut_up(moves, words)


def _cut_up(moves: dict[Action, Move], words: Words) -> Iterator[MoveGroup]:
    """By the first field of each action, such as a bid's size or a card's suit, or else in runs."""
    groups: dict[object, list[Action]] = {}
    for action in moves:
        first = next(iter(facts_of(action).values()), None)
        key = (first.suit or first) if isinstance(first, Card) else first
        groups.setdefault(key, []).append(action)
    if 1 < len(groups) <= MOST_IN_A_GROUP:
        for key, actions in groups.items():
            title = words.of_class("groups", actions[0]) or words.say(key)
            yield MoveGroup(title, tuple([moves[action] for action in actions]))
        return
    every = tuple(moves.values())
    for start in range(0, len(every), RUN):
        run = every[start : start + RUN]
        yield MoveGroup(words.entry("run", first=run[0].short, last=run[-1].short), run)


def to_choose(view: View[Any]) -> int:
    return cards_owed(view.details, view.seat) if isinstance(view.details, Details) else 0


def prompt(view: View[Any], words: Words) -> str:
    if view.turn is None:
        return words.entry("match_over")
    if view.seat is None or (view.turn != view.seat and not to_choose(view)):
        return words.entry("waiting", seat=view.turn)
    receiver = (view.seat + getattr(view.details, "pass_offset", 0)) % len(view.scores)
    task = words.choice("tasks", _task(view), {"count": to_choose(view), "to": receiver})
    if view.legal_actions:
        task = words.of_class("tasks", view.legal_actions[-1]) or task
    return words.entry("your_turn", task=task)


def _task(view: View[Any]) -> str:
    details = view.details
    if not isinstance(details, Details):
        return "other"
    if details.phase == "play":
        return "play" if details.to_play == view.seat else "dummy"
    if details.phase != "auction":
        return details.phase
    if any(isinstance(call, Bid) for call in view.legal_actions):
        return "bid"
    return "call" if None in map(tricks_bid, view.legal_actions) else "forecast"


def why_dimmed(view: View[Any], areas: Sequence[Area], words: Words) -> dict[Card, str]:
    """While the seat is to choose a card: each one in an open hand that it may not, and why."""
    allowed = {card_of(action): action for action in view.legal_actions}
    example = next((action for card, action in allowed.items() if card), None)
    held = [card for area in areas if area.place == "hand" for card in area.cards]
    if example is None or not {*allowed} <= {None, *held}:
        return {}
    kind, reasons = type(example), {}
    listed = {card_of(each): each for each in view.rules.all_actions if type(each) is kind}
    for card in held:
        if card not in allowed:
            refusal = view.rules.explain(view, listed[card]) if card in listed else None
            reasons[card] = words.say(refusal) if refusal else words.entry("not_that_card")
    return reasons
