"""Checks on one position of any game. Each raises `AssertionError` to say what is wrong."""

import copy
import json
from collections import Counter
from contextlib import suppress
from enum import Enum
from itertools import islice
from operator import attrgetter
from typing import get_args

import attrs

from trickrules import Action, Card, Cards, Game, IllegalActionError, Refusal, dumps, loads, to_data
from trickrules.core.actions import Vocabulary
from trickrules.core.cards import spell
from trickrules.core.game import backwards
from trickrules.core.zones import Layout
from trickrules.positions import restarted
from trickrules.testing.steps import Shuffle, Step, require, step_of, viewers
from trickrules.tricks import Duty, Terms, TrickGame

LOOK_BACK = 4  # Shuffles. To look through a whole match at every deal would take quadratic time.
_INDEX = attrgetter("index")  # The quickest order to sort cards in.


def cards_are_conserved(game: Game) -> None:
    """Every card of the pack lies in exactly one zone."""
    zones = step_of(game).zones
    keys = [(zone.name, zone.owner) for zone in zones]
    if len(set(keys)) < len(keys):
        raise AssertionError(f"Two zones share a name and an owner: {keys}.")
    found = [card for zone in zones for card in zone.cards]
    if sorted(found, key=_INDEX) != sorted(game.rules.pack, key=_INDEX):
        lying, pack = Counter(found), Counter(game.rules.pack)
        lost, extra = spell((pack - lying).elements()), spell((lying - pack).elements())
        raise AssertionError(f"Lost: {lost or 'none'}. Too many: {extra or 'none'}.")


def turn_agrees_with_legal_actions(game: Game) -> None:
    """A seat is to act exactly while there is a legal action, and each side has a score."""
    seats = range(game.rules.players)
    if game.legal_actions:
        require(game.turn in seats, f"There are legal actions, but the turn is {game.turn!r}.")
    else:
        require(game.turn is None, f"Seat {game.turn} is to act, but has no legal action.")
    if [*map(type, game.scores)] != [int] * len(seats):
        raise AssertionError(f"The scores are {game.scores}, not an int for each of the seats.")
    for side in game.sides:
        totals = [game.scores[seat] for seat in side]
        require(len(set(totals)) == 1, f"Partners must show their side's score, not {totals}.")
    require(set(game.winners) <= set(seats), f"The winners {game.winners} are not all seats.")


def apply_agrees_with_legal_actions(game: Game) -> None:
    """Of all the game's actions, `apply` takes exactly the legal ones, and `check` agrees."""
    legal, known = game.legal_actions, game.rules.all_actions
    is_trick_game = isinstance(game.rules, TrickGame)
    listed_in = "all_calls and all_declarations" if is_trick_game else "all_actions"
    require(len(set(legal)) == len(legal), "An action is listed twice among the legal ones.")
    for action in legal:
        require(action in known, f"'{action}' is legal, but is missing from {listed_in}.")
        require(not (why := game.check(action)), f"'{action}' is legal, but is refused: {why}")
        game.apply(action)
    for action in known:
        if action not in legal:
            require_refused(game, action, step_of(game).refusals.get(action))


def require_refused(game: Game, action: Action | str, why: Refusal | None) -> None:
    """`apply` must refuse an action that is not legal, for the reason that `check` gives."""
    try:
        game.apply(action)
    except IllegalActionError as error:
        require(error.refusal == why, f"apply and check differ over '{action}'.")
    else:
        raise AssertionError(f"'{action}' is not legal, but apply takes it.")


def action_texts_read_back(game: Game) -> None:
    """Each action's text, in upper case too, is read as that action and no other."""
    vocabulary = Vocabulary(game.rules.all_actions)
    for action in game.rules.all_actions:
        for text in (str(action), str(action).upper()):
            found = vocabulary.find(text)
            require(found == action, f"{text!r} is read as {found!r}, not as {action!r}.")


def states_are_frozen(game: Game) -> None:
    """The rules, state, views and events are hashable, and immutable all the way down."""
    seen: dict[int, object] = {}  # The views share most of their parts.
    _require_frozen(game.rules, "rules", seen)
    _require_frozen(game.state, "state", seen)
    for seat in viewers(game):
        _require_frozen(game.view(seat), "view", seen)
        _require_frozen(game.events(seat), "events", seen)
    hash(game)


def _require_frozen(value: object, path: str, seen: dict[int, object]) -> None:
    if id(value) in seen:
        return
    seen[id(value)], cls = value, type(value)
    if isinstance(value, tuple | frozenset):
        for place, item in enumerate(value):
            _require_frozen(item, f"{path}[{place}]", seen)
    elif isinstance(value, Card | Duty | Terms):
        hash(value)  # They are the library's own, and some hold functions.
    elif attrs.has(cls):
        require(cls.__eq__ is not object.__eq__, f"{path}, a {cls.__name__}, has no __eq__.")
        for field in attrs.fields(cls):
            part = getattr(value, field.name)
            with suppress(AttributeError):
                setattr(value, field.name, part)
                raise AssertionError(f"{path}.{field.name} can be set: use attrs.frozen.")
            _require_frozen(part, f"{path}.{field.name}", seen)
    elif not isinstance(value, int | float | str | bytes | range | Enum | None):
        how = "use a tuple, a frozenset or a frozen attrs class"
        raise AssertionError(f"{path} is a {cls.__name__}: {how}.")


def games_never_change(game: Game) -> None:
    """Looking at a game, or going on from it, leaves it as it was."""
    state, views = copy.deepcopy(game.state), [game.view(seat) for seat in viewers(game)]
    for action in game.legal_actions:
        after = game.apply(action)
        after.events(None)
        after.view(None)
        require(game.state == state, f"'{action}' changed the state that it was applied to.")
    require(views == [game.view(seat) for seat in viewers(game)], "A view changed afterwards.")


def same_seed_same_match(game: Game) -> None:
    """The same seed and actions lead to the same position."""
    again = restarted(game, game.seed)
    for earlier, action in zip(game.history(), (*game.actions, None), strict=True):
        is_same = (again.state, again.legal_actions) == (earlier.state, earlier.legal_actions)
        require(is_same, f"A replay differs at step {again.step}. Take all chance from `decks`.")
        again = again if action is None else again.apply(action)


def records_load(game: Game) -> None:
    """A saved game loads equal to the original."""
    loaded = loads(dumps(game), rules=type(game.rules), max_size=2**30)
    require(loaded.rules == game.rules, f"The rules load as {loaded.rules!r}.")
    require(loaded == game and loaded.state == game.state, "The loaded game is another.")


def views_are_data(game: Game) -> None:
    """Views and events turn into JSON."""
    for seat in viewers(game):
        view = game.view(seat)
        json.dumps(to_data((view, game.events(seat))), allow_nan=False)
        for zone in (*view.zones, *view.recap):
            require(zone.layout in get_args(Layout), f"A layout is one of {get_args(Layout)}.")


def deals_are_fresh(game: Game) -> None:
    """No deal repeats an earlier deck, and no reshuffle an earlier number."""
    if (before := (step := step_of(game)).before) is None:
        return
    if shuffles := _used_at(step):
        earlier = filter(None, (_used_at(step_of(each)) for each in backwards(before.game)))
        for kind, number in shuffles & set[Shuffle]().union(*islice(earlier, LOOK_BACK)):
            raise AssertionError(
                f"decks[{number}] is dealt again. Count the deals in the state, redeals too."
                if kind == "deck"
                else f"A second reshuffle is number {number}. Count them through the whole match."
            )
    elif game.scores != before.game.scores and (piles := _piles(step)) != _piles(before):
        require(
            len(piles) == 1 or piles != _piles(step_of(game.history()[0])),
            "The cards lie as they did in the first deal. Take the next of `decks` for each deal.",
        )


def _used_at(step: Step) -> set[Shuffle]:
    """The reshuffles of this step, and its decks if they were dealt."""
    return {shuffle for shuffle in step.shuffles if shuffle[0] == "pile" or step.is_new_deal}


def _piles(step: Step) -> list[Cards]:
    """The cards that lie together, whoever has them, since the dealer may have moved on."""
    return sorted(filter(None, step.layout().values()))
