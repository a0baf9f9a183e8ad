"""The environment for one agent, with bots in the other seats."""

import itertools
import random
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from shedding import Game, IllegalMoveError, Refusal, Ruleset, SheddingError, Variant
from shedding._model.checks import checked_seed, whole_number
from shedding.bots import Bot
from shedding.bots._naming import seated
from shedding.environment._encoding import Encoding, Policy
from shedding.environment._episode import Episode, started
from shedding.environment._rewards import rewards

_MOST_DEALS = 100


class SoloEnvironment(gymnasium.Env[dict[str, Any], Any]):
    """A table as a Gymnasium environment: one agent, and bots in the other seats.

    Its actions, observations, rewards and options are those of :class:`Environment`.

    :param opponents: A bot or its name, or several, repeated round the table.
    :param seat: The agent's seat; by default one drawn for each game.
    :raises SheddingError: if an argument is wrong.

    >>> from shedding.environment import SoloEnvironment
    >>> env = SoloEnvironment("uno", players=2, opponents="greedy")
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = env.step(
    ...     env.action_masks().argmax()
    ... )
    """

    def __init__(
        self,
        rules: Ruleset | Variant | str,
        players: int | None = None,
        *,
        opponents: Bot | str | Sequence[Bot | str] = "greedy",
        seat: int | None = None,
        max_moves: int | None = 1_000,
        compact: bool = False,
    ) -> None:
        #: The game being played. It knows every card, so keep it from the agent.
        self.game: Game = Game(rules, players, None, max_moves)
        others = self.game.players - 1
        several = isinstance(opponents, list | tuple)
        self._opponents = list(map(seated, opponents if several else [opponents]))  # type: ignore[arg-type]
        if not 1 <= len(self._opponents) <= others:
            raise SheddingError(f"Give 1 to {others} opponents.")
        self._seat = None if seat is None else whole_number(seat, "A seat", 0, others)
        self._max_moves, self._seeds = max_moves, random.Random()
        self._encoding = encoding = Encoding(self.game.rules, others + 1, compact)
        #: What each action means.
        self.actions: tuple[str, ...] = encoding.actions.labels
        #: What each number of an observation counts.
        self.features: tuple[str, ...] = encoding.observations.labels
        self.action_space = encoding.action_space()
        self.observation_space = encoding.observation_space()
        self._begin(None)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal, and let the bots play until the agent is asked.

        A seed also fixes the bots and the deals that follow. ``info["seat"]`` is the
        agent's seat.
        """
        if seed is not None:
            seed = checked_seed(seed)
            self._seeds.seed(seed)
        super().reset(seed=seed)
        self._begin(options)
        return self._episode.observe(self._own), {"seat": self._own}

    def step(
        self, action: Any
    ) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Take an action, and let the bots play until the agent is asked again.

        :raises IllegalMoveError: if the mask forbids the action. Nothing changes.
        """
        game, own = self.game, self._own
        if game.over:
            raise IllegalMoveError(Refusal("game-over", "The game is over."))
        self._episode.step(action)
        self._let_bots_play()
        result, reward = game.result, 0.0
        if result and result.finished:
            reward = rewards(result, game.rules.scoring, game.players)[own]
        ended = bool(result and result.finished)
        cut_short = game.over and not ended
        return self._episode.observe(own), reward, ended, cut_short, {"seat": own}

    def action_masks(self) -> Any:
        """Return the mask as a NumPy array of booleans, for sb3-contrib."""
        mask = np.zeros(len(self.actions), np.bool_)
        mask[list(self._episode.choice.options)] = True
        return mask

    def as_bot(self, policy: Policy) -> Bot:
        """Make a bot of a policy, as :meth:`Environment.as_bot` does."""
        return self._encoding.bot(policy)

    def _begin(self, options: object) -> None:
        seeds, players = self._seeds, self._encoding.players
        for _ in range(_MOST_DEALS):  # A game can end before the agent has had a say.
            seed = seeds.getrandbits(64)
            self.game = started(self._encoding, seed, self._max_moves, options)
            self._own = seeds.randrange(players) if self._seat is None else self._seat
            self._bots = {}
            for offset, bot in zip(range(1, players), itertools.cycle(self._opponents)):
                if hasattr(bot, "seeded"):
                    bot = bot.seeded(seeds.getrandbits(64))
                self._bots[(self._own + offset) % players] = bot
            self._episode = Episode(self._encoding, self.game)
            self._let_bots_play()
            if not self.game.over:
                return
        raise SheddingError("The game ends before the agent is asked for a move.")

    def _let_bots_play(self) -> None:
        episode, game = self._episode, self.game
        while not game.over and episode.seat != self._own:
            episode.answer(self._bots[episode.seat](game.view(episode.seat)))
