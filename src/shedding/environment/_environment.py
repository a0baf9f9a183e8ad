"""The environment for an agent in every seat."""

import random
from typing import Any, ClassVar

from gymnasium import spaces
from pettingzoo import AECEnv

from shedding import Game, IllegalMoveError, Refusal, Ruleset, SheddingError, Variant
from shedding._model.checks import checked_seed
from shedding._words import unknown
from shedding.bots import Bot
from shedding.environment._encoding import Encoding, Policy
from shedding.environment._episode import Episode, started
from shedding.environment._rewards import rewards


class Environment(AECEnv[str, dict[str, Any], Any]):
    """A table as a PettingZoo AEC environment, with the agents ``player_0`` and up.

    :param players: The number of seats; by default the allowed number nearest to four.
    :param max_moves: After so many moves every agent is truncated, with no reward.
    :param render_mode: ``"ansi"`` to return the table as text, ``"human"`` to print it.
    :param compact: Whether observations leave out the suits that do not matter.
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

    def __init__(
        self,
        rules: Ruleset | Variant | str,
        players: int | None = None,
        *,
        max_moves: int | None = 1_000,
        render_mode: str | None = None,
        compact: bool = False,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        modes = self.metadata["render_modes"]
        if render_mode not in (None, *modes):
            raise SheddingError(unknown("render mode", render_mode, modes))
        self.render_mode = render_mode
        self._max_moves, self._seeds = max_moves, random.Random()
        #: The game being played. It knows every card, so keep it from the agents.
        self.game: Game = Game(rules, players, None, max_moves)
        players = self.game.players
        self._encoding = encoding = Encoding(self.game.rules, players, compact)
        #: What each action means, such as ``"play 7 7"``.
        self.actions: tuple[str, ...] = encoding.actions.labels
        #: What each number of an observation counts, such as ``"hand 0 7C"``.
        self.features: tuple[str, ...] = encoding.observations.labels
        self.possible_agents = agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: encoding.action_space() for agent in agents}
        self.observation_spaces = {a: encoding.observation_space() for a in agents}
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
        """Deal again, by the same rules. A seed also fixes the deals that follow.

        :param options: ``{"position": ...}`` starts from a position instead.
        :raises SheddingError: if an option is unknown, or the position is unsound.
        """
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(checked_seed(seed))
        self.game = started(self._encoding, seed, self._max_moves, options)
        self._begin()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent's view shows, and the actions that it may take now."""
        return self._episode.observe(self._seat_of(agent))

    def step(self, action: Any) -> None:
        """Take an action for the selected agent; ``None`` once it is done.

        :raises IllegalMoveError: if the mask forbids the action. Nothing changes.
        """
        if self.game.over:
            if action is not None or not self.agents:
                raise IllegalMoveError(Refusal("game-over", "The game is over."))
            return self._was_dead_step(None)
        move = self._episode.step(action)
        self._select()
        if self.render_mode == "human" and move:
            self.render()
        return None

    def as_bot(self, policy: Policy) -> Bot:
        """Make a bot of a function from an observation to an action, for these rules.

        The policy is given what :meth:`observe` would give it, and is asked again until
        its actions make a move. The bot raises :class:`~shedding.IllegalMoveError` for
        an action that is masked.

        >>> from shedding.environment import Environment
        >>> bot = Environment("mukava", 2).as_bot(lambda o: o["action_mask"].argmax())
        >>> bot(position("mukava", "9C KS", "5S", pile="8H").view(0))
        <Move play 9C>
        """
        return self._encoding.bot(policy)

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
        self._episode = Episode(self._encoding, self.game)
        self._select()

    def _select(self) -> None:
        game = self.game
        self.agent_selection = self.possible_agents[self._episode.seat]
        if result := game.result:
            done = self.terminations if result.finished else self.truncations
            done.update(dict.fromkeys(self.agents, True))
            if result.finished:
                paid = rewards(result, game.rules.scoring, game.players)
                self.rewards = dict(zip(self.agents, paid, strict=True))
                self._accumulate_rewards()
