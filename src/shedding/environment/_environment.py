"""The environment: whose step it is, and the rewards."""

import random
import statistics
from collections import Counter
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from shedding import (
    Game,
    IllegalMoveError,
    Move,
    Refusal,
    Result,
    Ruleset,
    SheddingError,
    Variant,
)
from shedding._model.checks import checked_seed, whole_number
from shedding._words import unknown
from shedding.environment._actions import Actions
from shedding.environment._observations import Observations


class Environment(AECEnv[str, dict[str, Any], Any]):
    """A table as a PettingZoo AEC environment, with the agents ``player_0`` and up.

    :param players: The number of seats; by default the allowed number nearest to four.
    :param max_moves: After so many moves every agent is truncated, with no reward.
    :param render_mode: ``"ansi"`` to return the table as text, ``"human"`` to print it.
    :raises RulesError: if the game cannot be set up as asked.

    >>> from shedding.environment import Environment
    >>> env = Environment("president", players=4)
    >>> env.reset(seed=1)
    >>> mask = env.observe(env.agent_selection)["action_mask"]
    >>> [env.actions[action] for action in mask.nonzero()[0]][:3]
    ['play 2', 'play 3', 'play 4']
    """

    #: What PettingZoo reads about the environment.
    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "shedding_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    # The seat that acts next, what it may do, and the cards that it has picked so far.
    _seat: int
    _options: dict[int, Move | None]
    _picked: Counter[int]
    # The seats that have let this chance to cut in go by.
    _waited: set[int]

    def __init__(
        self,
        rules: Ruleset | Variant | str,
        players: int | None = None,
        *,
        max_moves: int | None = 1_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        modes = self.metadata["render_modes"]
        if render_mode not in (None, *modes):
            raise SheddingError(unknown("render mode", render_mode, modes))
        self.render_mode = render_mode
        self._max_moves, self._seeds = max_moves, random.Random()
        #: The game being played. It knows every card, so keep it from the agents.
        self.game: Game = Game(rules, players, None, max_moves)
        rules, players = self.game.rules, self.game.players
        self._actions = Actions(rules, players)
        self._observations = seen = Observations(rules, players, self._actions.labels)
        #: What each action means, such as ``"play 7 7"``.
        self.actions: tuple[str, ...] = self._actions.labels
        #: What each number of an observation counts, such as ``"hand 0 7C"``.
        self.features: tuple[str, ...] = seen.labels
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces, self.observation_spaces = {}, {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = spaces.Discrete(len(self.actions))
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(0, seen.highest, (len(seen.labels),)),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
        self._begin()

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        """Return an agent's space of :attr:`actions`."""
        self._seat_of(agent)
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        """Return an agent's space of an ``observation`` and an ``action_mask``."""
        self._seat_of(agent)
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Deal again, by the same rules. A seed also fixes the deals that follow."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(checked_seed(seed))
        self.game = Game(self.game.rules, self.game.players, seed, self._max_moves)
        self._begin()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent's view shows, and the actions that it may take now."""
        seat, mask = self._seat_of(agent), np.zeros(len(self.actions))
        picked = Counter[int]()
        if seat == self._seat:
            mask[list(self._options)], picked = 1, self._picked
        return {
            "observation": self._observations.encode(self.game.view(seat), picked),
            "action_mask": mask.astype(np.int8),
        }

    def step(self, action: Any) -> None:
        """Take an action for the selected agent; ``None`` once it is done.

        :raises IllegalMoveError: if the mask forbids the action. Nothing changes.
        """
        if self.game.over:
            if action is not None or not self.agents:
                raise IllegalMoveError(Refusal("game-over", "The game is over."))
            return self._was_dead_step(None)
        action = whole_number(action, "An action", 0, len(self.actions) - 1)
        if action not in self._options:
            message = f"The action {action}, '{self.actions[action]}', is masked."
            raise IllegalMoveError(Refusal("not-offered", message))
        if move := self._options[action]:
            self.game.play(move, self._seat)
            self._picked, self._waited = Counter(), set()
        elif action == self._actions.wait:
            self._waited.add(self._seat)
        else:
            self._picked[action] += 1
        self._select()
        if self.render_mode == "human" and move:
            self.render()
        return None

    def render(self) -> str | None:
        """Show the table as a spectator sees it."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise SheddingError(unknown("agent", agent, self.possible_agents))
        return self.possible_agents.index(agent)

    def _begin(self) -> None:
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._picked, self._waited = Counter(), set()
        self._select()

    def _select(self) -> None:
        """Find who acts next: a seat that could cut in comes before the one on turn."""
        game = self.game
        cutters = [s for s in game.movers[1:] if s not in self._waited]
        self._seat = cutters[0] if cutters and game.phase == "play" else game.turn
        self.agent_selection = self.possible_agents[self._seat]
        self._options = self._actions.options(
            game.legal_moves(self._seat), self._picked
        )
        if self._seat != game.turn and not self._picked:
            self._options[self._actions.wait] = None
        if result := game.result:
            done = self.terminations if result.finished else self.truncations
            done.update(dict.fromkeys(self.agents, True))
            if result.finished:
                rewards = _rewards(result, game.players)
                self.rewards = dict(zip(self.agents, rewards, strict=True))
                self._accumulate_rewards()


def _rewards(result: Result, players: int) -> list[float]:
    """Give 1 for first place down to -1 for last. Unplaced seats share the rest."""
    prizes = [1 - 2 * place / (players - 1) for place in range(players)]
    won = dict(zip(result.order, prizes, strict=False))
    share = statistics.mean(prizes[len(won) :] or [0.0]) if won else 0.0
    return [won.get(seat, share) for seat in range(players)]
