"""A game and who plays it: what every front-end keeps."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise, product, starmap, takewhile
from random import Random
from typing import Any, Generic

import attrs

from trickrules._support.checks import is_whole, one_a_seat, require_one_of, whole_number
from trickrules._support.members import parts_of
from trickrules._support.notation import loosen
from trickrules._support.text import MAX_TEXT, quote
from trickrules.bots import BOT_FAULTS, LEVELS, Bot, bot_at
from trickrules.core.actions import Action
from trickrules.core.cards import Card, Cards, parse_for_pack
from trickrules.core.events import Event
from trickrules.core.game import ANY, Game, Unchecked, backwards, read_seat
from trickrules.core.sheet import takes_a_deck
from trickrules.core.shuffle import derive_seed
from trickrules.core.view import R_co
from trickrules.errors import BotError, CardError, IllegalActionError, Refusal, SetupError
from trickrules.messages import say
from trickrules.messages.catalogues import LanguageLike
from trickrules.scenes import Scene
from trickrules.scenes.history import scene_in
from trickrules.scenes.words import Words
from trickrules.tricks.states import laying_down


@attrs.frozen(init=False)
class Table(Generic[R_co]):
    """A game and who plays it, as in `Table(game, names=["Ann", None], bots=[1])`.

    Like a game it never changes, and knows every card. To seat it anew, use `attrs.evolve`.

    Attributes:
        game: The game as it stands.
        names: Each seat's name, or `None`. A name may hold anything, so show it as plain text.
        bots: The seats that bots play.
        level: How well they play: `easy`, `medium` or `hard`, as for `bots.bot_at`.
        version: It starts at the game's step, and rises with each step, undo and rematch. So no
            two positions at a table share one, and it says nothing of what was played.
    """

    game: Game[R_co]
    names: tuple[str | None, ...]
    bots: tuple[int, ...]
    level: str
    version: int
    # The version that brought each step of the game. The steps of one move share theirs.
    _versions: Sequence[int] = attrs.field(eq=False, repr=False, alias="_versions")

    def __init__(
        self,
        game: Game[R_co],
        *,
        names: Sequence[str | None] | None = None,
        bots: Iterable[int] = (),
        level: str = "hard",
        version: int | None = None,
        _versions: Sequence[int] = (),
    ) -> None:
        if not isinstance(game, Game):
            raise SetupError(f"A table takes a game, from new_game, not {quote(game)}.")
        require_one_of(level, "level", LEVELS)
        players = game.rules.players
        names = (None,) * players if names is None else names
        names = tuple(map(_read_name, one_a_seat(names, "names", players)))
        version = game.step if version is None else whole_number(version, "version", game.step)
        versions = _versions[: game.step + 1]
        if len(versions) <= game.step or versions[-1] > version:
            versions = range(version - game.step, version + 1)  # The latest, so no news is lost.
        self.__attrs_init__(game, names, _read_bots(bots, players), level, version, versions)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that bots do not play."""
        return tuple(seat for seat in range(len(self.names)) if seat not in self.bots)

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot is to act."""
        return self.game.turn in self.bots

    def scene(
        self, seat: int | None, *, since: int | None = None, language: LanguageLike = "en"
    ) -> Scene:
        """All that a front-end shows a seat. `None` is a spectator.

        Args:
            seat: Whose scene it is.
            since: The version that the seat last saw. Its `news` and `endings` are then of all that
                has happened since, but for what was taken back. By default, of the last move.
            language: As for `say`.

        Raises:
            SetupError: There is no such seat, the table has had no such version, or the language
                is not valid.

        Examples:
            >>> import trickrules as tr
            >>> scene = tr.Table(tr.new_game("euchre", seed=7), names=["Ann"] + [None] * 3).scene(0)
            >>> scene.prompt, tr.say(scene.hand[0])
            ('Waiting for Seat 1…', 'K♠ Q♠')
        """
        words = Words(self.game.rules, self.names, language)
        if since is None:
            began = bisect_left(self._versions, self._versions[-1])
        else:
            began = bisect_right(self._versions, whole_number(since, "since", 0, self.version))
        scene = scene_in(self.game, seat, words, began, self._versions)
        return attrs.evolve(scene, version=self.version)

    def apply(
        self,
        action: Action | str,
        *,
        seat: int | Unchecked | None = ANY,
        version: int | Unchecked = ANY,
    ) -> Table[R_co]:
        """The table after an action.

        Args:
            action: An action, or its text. Several cards that are passed or discarded can be one
                move, as in `pass KS AC JH`. If any of them is refused, none is laid down.
            seat: If given, refuse unless it is this seat's turn.
            version: If given, refuse unless it is `table.version`. Unlike a step, it also catches
                a move made against a position that has been taken back.

        Raises:
            IllegalActionError: The action is refused.
            SetupError: There is no such seat.
        """
        if not self.game.is_over:  # As in a game, `game_over` comes before `stale`.
            self._require_version(version)
        return self._next(_after_a_person(self.game, action, seat), self._versions)

    def play_bot(self, bot: Bot[R_co] | None = None, *, seat: int | None = None) -> Table[R_co]:
        """The table after one move by the bot whose turn it is: by default, one of its `level`.

        Several cards that it passes or discards are one move. It changes nothing, so it can run in
        a thread. The bot's `Random` is the same whenever this step of this game is played, and does
        not give the game's seed away.

        Args:
            bot: The bot to ask.
            seat: Move for this seat even if a person has it, as when they are slow. The level
                is then `hard`.

        Raises:
            BotError: The bot raised, or chose an illegal move.
            SetupError: No bot is to act, or it is not the turn of `seat`.
        """
        game, level = self.game, self.level if self.is_bots_turn else "hard"
        choose = bot_at(level, game.rules) if bot is None else bot
        if seat is None and not self.is_bots_turn:
            raise SetupError("No bot is to act: ask is_bots_turn first.")
        if seat is not None and read_seat(game.rules, seat) != game.turn:
            raise SetupError(f"It is not the turn of seat {seat}, so no bot can move for it.")
        for _ in range(max(1, _cards_to_lay_down(game))):
            game = _after_the_bot(game, choose)
        return self._next(game, self._versions)

    def play_bots(self, bot: Bot[R_co] | None = None) -> Table[R_co]:
        """The table once a person is to act, or the match is over. `bot` is as for `play_bot`.

        Raises:
            BotError: A bot raised, or chose an illegal move.

        Examples:
            >>> import trickrules as tr
            >>> table = tr.Table(tr.new_game("spades", seed=7), bots=[1, 2, 3], level="easy")
            >>> after = table.play_bots()
            >>> after.game.turn, len(after.scene(0, since=table.version).news)
            (0, 3)
        """
        table = self
        while table.is_bots_turn:
            table = table.play_bot(bot)
        return table

    def log(self, seat: int | None, *, since: int = 0) -> tuple[Event, ...]:
        """All that a seat has been told, from step `since` on. `None` is a spectator.

        Raises:
            SetupError: There is no such seat.
        """
        seat, since = read_seat(self.game.rules, seat), whole_number(since, "since", 0)
        games = [*takewhile(lambda game: game.step >= since, backwards(self.game))]
        return tuple(event for game in reversed(games) for event in game.events(seat))

    def undo(
        self,
        *,
        seat: int | Unchecked | None = ANY,
        version: int | Unchecked = ANY,
        may_unsee: bool = False,
    ) -> Table[R_co]:
        """The table before the last move that a person made. The bots' moves since go too.

        Args:
            seat: If given, go back to before this person's last move.
            version: If given, refuse unless it is `table.version`.
            may_unsee: Allow it even if a person has since been shown a card. Bots forget.

        Raises:
            IllegalActionError: It is refused, as `stale`, `nothing_to_undo` or `would_unsee`.
            SetupError: There is no such seat.
        """
        movers = self.people if seat is ANY else {*self.people} & {read_seat(self.game.rules, seat)}
        self._require_version(version)
        for later, earlier in pairwise(backwards(self.game)):
            if earlier.turn in movers and self._versions[earlier.step] < self._versions[later.step]:
                break
        else:
            raise IllegalActionError(Refusal("nothing_to_undo", "There is no move to take back."))
        withdrawn = takewhile(lambda game: game is not earlier, backwards(self.game))
        if not may_unsee and any(starmap(_shows_a_card, product(withdrawn, self.people))):
            message = "That move cannot be taken back, since a card has been seen."
            raise IllegalActionError(Refusal("would_unsee", message))
        return self._next(earlier, self._versions)

    def rematch(self, *, seed: int | None = None) -> Table[R_co]:
        """A new match with the same rules and seating. `seed` is as for `Game.new`."""
        return self._next(Game.new(self.game.rules, seed=seed), ())

    def _next(self, game: Game[R_co], known: Sequence[int]) -> Table[R_co]:
        """The table with another game, whose first steps have `known` versions."""
        new_steps = game.step + 1 - len(known)
        version = self.version + max(1, new_steps)
        versions = (*known, *[version] * new_steps)
        return attrs.evolve(self, game=game, version=version, _versions=versions)

    def _require_version(self, version: object) -> None:
        if version is not ANY and not (is_whole(version) and int(version) == self.version):
            params = {"step": self.game.step, "version": self.version}
            raise IllegalActionError(Refusal("stale", "The table has changed: look again.", params))


def versions_of(table: Table[R_co]) -> Sequence[int]:
    return table._versions


def _cards_to_lay_down(game: Game[Any]) -> int:
    """How many cards the seat to act must pass or discard before another seat acts."""
    if not (waiting := laying_down(game.state)):
        return 0
    return len([*takewhile(lambda seat: seat == game.turn, waiting.owing)])


def _after_a_person(game: Game[R_co], action: Action | str, seat: Any) -> Game[R_co]:
    """`game.apply`, which also takes a move's English label, or cards as in `pass KS AC JH`."""
    waiting, refusal = laying_down(game.state), game.check(action, seat=seat)
    text = action if isinstance(action, str) and len(action) <= 2 * MAX_TEXT else ""
    if not (text.strip() and refusal and refusal.code == "unknown_action"):
        return game.apply(action, seat=seat)
    if not (waiting and (cards := _cards_in(text, game))):
        named = [a for a in game.legal_actions if loosen(say(a, rules=game.rules)) == loosen(text)]
        return game.apply(named[0] if len(named) == 1 else text, seat=seat)
    if len(cards) > (most := _cards_to_lay_down(game)):
        message = f"You must choose {most} in all, not {len(cards)}."
        facts = {"most": most, "given": len(cards)}
        raise IllegalActionError(Refusal("too_many_cards", message, facts))
    left = [*map(waiting.action, cards)]
    while left:  # A duty may allow a card only once the others are gone.
        left.sort(key=lambda each: each not in game.legal_actions)
        game = game.apply(left.pop(0))
    return game


def _cards_in(text: str, game: Game[Any]) -> Cards:
    """The cards of a text that has nothing else, but perhaps the move's first word."""
    first, *rest = text.split(maxsplit=1)
    has_verb = loosen(first) == str(game.legal_actions[0]).partition(" ")[0]
    with suppress(CardError):
        return parse_for_pack("".join(rest) if has_verb else text, tuple(game.rules.pack))
    return ()


def _after_the_bot(game: Game[R_co], bot: Bot[R_co]) -> Game[R_co]:
    seat = game.turn
    assert seat is not None
    view, rng = game.view(seat), Random(derive_seed("table", game.seed, game.step))
    # What a bot raises, and why its move is refused, may name its cards.
    try:
        action = bot(view, rng)
    except BOT_FAULTS as error:
        raise BotError(f"The bot in seat {seat} raised {type(error).__name__}.", seat) from None
    try:
        return game.apply(action)
    except IllegalActionError:
        raise BotError(f"The bot in seat {seat} chose an illegal move.", seat) from None


def _shows_a_card(game: Game, seat: int) -> bool:
    """Whether the last action showed a seat a card that it could not see before."""
    before = game.previous
    assert before is not None
    old, new = before.view(seat), game.view(seat)
    known, in_sight = Counter(parts_of(old.zones, Card)), Counter(parts_of(new.zones, Card))
    recap = () if new.recap == old.recap else new.recap
    told = {*parts_of((recap, game.events(seat)), Card)}
    # In a new deal, even a card that was in sight a moment ago is news.
    news = in_sight if takes_a_deck(before, game) else in_sight - known
    return bool(news or told - known.keys())


def _read_name(name: object) -> str | None:
    if name is None or (isinstance(name, str) and 0 < len(name) <= MAX_TEXT):
        return name
    raise SetupError(f"A name is text of 1 to {MAX_TEXT} characters, not {quote(name)}.")


def _read_bots(bots: object, players: int) -> tuple[int, ...]:
    if not isinstance(bots, Iterable) or isinstance(bots, str | bytes):
        raise SetupError(f"bots must list the seats that bots play, not {quote(bots)}.")
    return tuple(sorted({whole_number(seat, "Each of bots", 0, players - 1) for seat in bots}))
