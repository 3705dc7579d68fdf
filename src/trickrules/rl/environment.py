"""A game behind PettingZoo's interface for agents that take turns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, Literal, SupportsIndex, TypeAlias

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from trickrules import Action, Game, IllegalActionError, Refusal, Rules, SetupError, View
from trickrules._support.checks import is_list, is_whole, require_one_of, whole_number
from trickrules._support.text import listing, quote
from trickrules.core.rules import require_rules
from trickrules.core.sheet import ends_deal
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.core.view import require_view
from trickrules.rl.observer import Numbering, Observer, versions_for
from trickrules.rl.starts import Start, start_of
from trickrules.tricks import TrickGame

Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    rules: Rules | Game,
    *,
    episode: Literal["match", "deal", "any deal"] = "match",
    zones: Sequence[str] = (),
    max_steps: int = 100_000,
    version: int | None = None,
    render_mode: Literal["ansi", "human"] | None = "ansi",
) -> Env:
    """A PettingZoo AEC environment, in which the agent `player_n` plays seat n.

    Args:
        rules: The game and its options, such as `Pickle(players=3)`. Or a game from `set_up`:
            each episode then starts there, with all that it leaves to chance dealt anew.
        episode: A whole `match`, or up to the end of its first scored `deal`. With `any deal`,
            it is one deal whose dealer and number go by the seed.
        zones: Names of zones to give rows of their own, where they would share those of `other`.
        max_steps: An episode that has not ended after so many actions is truncated.
        version: The observation's layout, 1 or 2. By default, the oldest that can hold the game,
            but 2 for `any deal`, since only that shows who is vulnerable.
        render_mode: With `human`, the table is printed at every step. Otherwise `render` gives it.

    Raises:
        SetupError: One of them is not valid.

    Examples:
        >>> from trickrules.games.pickle import Pickle
        >>> table = env(Pickle(), episode="deal")
        >>> table.reset(seed=1)
        >>> table.agent_selection, str(table.actions[0])
        ('player_1', 'pass')
        >>> table.step(0)
        >>> table.agent_selection
        'player_2'
    """
    position, rules = (rules, rules.rules) if isinstance(rules, Game) else (None, rules)
    require_rules(rules)
    require_one_of(episode, "episode", ("match", "deal", "any deal"))
    require_one_of(render_mode, "render_mode", ("ansi", "human", None))
    if not (is_list(zones) and all(isinstance(name, str) for name in zones)):
        raise SetupError(f"zones must list names, as in ['kitty'], not {quote(zones)}.")
    versions = versions_for(rules)
    if not (version is None or (is_whole(version) and version in versions)):
        raise SetupError(f"This game has layout version {listing(versions)}, not {quote(version)}.")
    start = start_of(rules, position, is_any_deal=episode == "any deal")
    version = int(version or (2 if episode == "any deal" else versions[0]))
    max_steps = whole_number(max_steps, "max_steps", 1)
    return Env(rules, start, episode, tuple(dict.fromkeys(zones)), max_steps, version, render_mode)


def _shape(rules: Rules) -> object:
    """What two games must share for one model to play both."""
    return rules.players, tuple(rules.all_actions), tuple(rules.pack), isinstance(rules, TrickGame)


class Env(AECEnv[str, Observation, SupportsIndex | None]):
    """An environment. Only `env` makes one. These are its members beyond PettingZoo's."""

    def __init__(
        self,
        rules: Rules,
        start: Start,
        episode: str,
        zones: Sequence[str],
        max_steps: int,
        version: int,
        render_mode: str | None,
    ):
        self._rules, self._start, self._episode, self._max_steps = rules, start, episode, max_steps
        self._actions, self._observer = tuple(rules.all_actions), Observer(rules, zones, version)
        self._numbers, self._shape = Numbering(self._actions), _shape(rules)
        self.metadata = {
            "name": f"trickrules_{type(rules).__name__.lower()}_v{version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = agents = [f"player_{seat}" for seat in range(rules.players)]
        layout, count = self._observer.layout, len(self._actions)
        self.state_space = spaces.Box(layout.low, layout.high, dtype=np.float32)
        mask = spaces.Box(0, 1, (count,), np.int8)
        both: Any = spaces.Dict({"observation": self.state_space, "action_mask": mask})
        self.observation_spaces = {agent: deepcopy(both) for agent in agents}
        self.action_spaces = {agent: spaces.Discrete(count) for agent in agents}
        self._begin(None)

    @property
    def game(self) -> Game:
        """The game as it stands. It knows every card, so keep it from the agents."""
        return self._game

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action that each number stands for: the rules' `all_actions`."""
        return self._actions

    @property
    def layout(self) -> Mapping[str, NDArray[np.intp]]:
        """The indices of each part, so `observation[layout["hand"]]` has a row for each seat."""
        return self._observer.layout.places()

    def encode(self, view: View[Any]) -> Observation:
        """The `observation` and `action_mask` of any seat's view, so that a model can be a bot.

        Raises:
            SetupError: It is a spectator's view, or of a game with other seats, cards or actions.
        """
        if (seat := require_view(view).seat) is None:
            raise SetupError("encode takes the view of a seat, not of a spectator.")
        if view.rules is not self._rules and _shape(view.rules) != self._shape:
            raise SetupError("That view is of a game with other seats, cards or actions than this.")
        mask = np.zeros(len(self._actions), np.int8)
        for action in view.legal_actions:
            mask[self._numbers[action]] = 1
        return {"observation": self._observer.observe(view, seat), "action_mask": mask}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode with this seed. Without a seed, it follows from the last one."""
        self._begin(self._next_seed if seed is None else seed)
        self._show()

    def _begin(self, seed: int | None) -> None:
        self._game: Game = self._start(read_seed(seed))
        self._next_seed: int = derive_seed("episode", self._game.seed, 0)
        self._paid = self._game.scores
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.infos = {agent: {} for agent in self.agents}
        self._go_on(self._game.is_over)

    def observe(self, agent: str) -> Observation:
        """`encode` of the agent's view. Once the episode is terminated, the mask is all zeros."""
        if not (isinstance(agent, str) and agent in self.possible_agents):
            choices = listing(self.possible_agents)
            raise SetupError(f"There is no agent {quote(agent)}. Choose {choices}.")
        view = self._game.view(self.possible_agents.index(agent))
        return self.encode(attrs.evolve(view, legal_actions=()) if self._is_over else view)

    def state(self) -> NDArray[np.float32]:
        """Every card face up, laid out as `player_0`'s observation. It is for a critic alone."""
        seen = self._game.view(0)
        return self._observer.observe(attrs.evolve(seen, zones=self._game.reveal().zones), 0)

    def step(self, action: SupportsIndex | None) -> None:
        """Take the action with this number. Once the episode has ended, each agent gives `None`.

        Raises:
            IllegalActionError: The mask does not allow it. Nothing has changed.
        """
        if self._is_done:
            if action is not None or not self.agents:
                way_out = "Step with None for each agent, or" if self.agents else "To go on,"
                message = f"The episode is over. {way_out} call reset()."
                raise IllegalActionError(Refusal("game_over", message))
            self._was_dead_step(None)
            return
        number = action[()] if isinstance(action, np.ndarray) else action
        last = len(self._actions) - 1
        if not (is_whole(number) and 0 <= int(number) <= last):
            message = f"An action is a whole number from 0 to {last}, not {quote(action)}."
            raise IllegalActionError(Refusal("unknown_action", message))
        before = self._game
        self._game = game = before.apply(self._actions[int(number)])
        self._cumulative_rewards[self.agent_selection] = 0
        self.rewards = dict.fromkeys(self.agents, 0)
        is_scored = game.is_over or ends_deal(before, game, self._paid)
        if is_scored:
            for agent, total, paid in zip(self.agents, game.scores, self._paid, strict=True):
                self.rewards[agent] = total - paid
            self._paid = game.scores
            self._accumulate_rewards()
        self._go_on(game.is_over if self._episode == "match" else is_scored)
        self._show()

    def _go_on(self, is_over: bool) -> None:
        # A truncated game keeps its turn and its mask, since a learner values it by those.
        self._is_over, self._is_done = is_over, is_over or self._game.step >= self._max_steps
        self.agent_selection = self.agents[0 if is_over else self._game.turn or 0]
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, self._is_done and not is_over)

    def render(self) -> str | None:
        """What a spectator sees, as text. With `render_mode="human"`, it is printed instead."""
        view = self._game.view(None)
        lines = [str(view.details), f"Scores: {' / '.join(map(str, view.scores))}"]
        for zone in (zone for zone in view.zones if zone.cards):
            owner = "" if zone.owner is None else f" of seat {zone.owner}"
            lines.append(f"{zone.name}{owner}: {' '.join(map(str, zone.cards))}")
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def close(self) -> None:
        """There is nothing to release. PettingZoo asks for it wherever there is `render`."""
