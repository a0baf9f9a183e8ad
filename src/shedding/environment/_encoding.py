"""What an agent is given and what it answers, and a bot that speaks that language."""

from collections.abc import Callable
from typing import Any, TypeAlias

import attrs
import numpy as np
from gymnasium import spaces

from shedding import Move, Ruleset, SheddingError, View
from shedding._model.checks import check_function
from shedding._words import quote
from shedding.environment._actions import Actions
from shedding.environment._choosing import Choice
from shedding.environment._observations import Observations

Policy: TypeAlias = Callable[[dict[str, Any]], Any]


class Encoding:
    """The actions and the observations of one table."""

    def __init__(self, rules: Ruleset, players: int, compact: bool) -> None:
        self.rules, self.players = rules, players
        self.actions = Actions(rules, players)
        self.observations = Observations(rules, players, self.actions.labels, compact)

    def action_space(self) -> "spaces.Space[Any]":
        return spaces.Discrete(len(self.actions.labels))

    def observation_space(self) -> "spaces.Space[Any]":
        seen = self.observations
        return spaces.Dict(
            observation=spaces.Box(0, seen.highest, (len(seen.labels),)),
            action_mask=spaces.Box(0, 1, (len(self.actions.labels),), np.int8),
        )

    def observe(self, view: View, choice: Choice | None) -> dict[str, Any]:
        """Return what a seat sees, and the actions open to it if it has a choice."""
        mask = bytearray(len(self.actions.labels))
        for action in choice.options if choice else ():
            mask[action] = 1
        picked = choice.picked if choice else ()
        return {
            "observation": self.observations.encode(view, picked),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def bot(self, policy: Policy) -> "PolicyBot":
        if policy is None:
            raise SheddingError("A policy is a function of an observation, not None.")
        check_function(policy, "A policy")
        return PolicyBot(self, policy)


@attrs.frozen
class PolicyBot:
    """Asks a policy for actions until they make a move."""

    _encoding: Encoding
    _policy: Policy

    def __call__(self, view: View) -> Move | None:
        encoding = self._encoding
        if not isinstance(view, View):
            raise SheddingError(f"A bot takes game.view(seat), not {quote(view)}.")
        if (view.rules, view.players) != (encoding.rules, encoding.players):
            raise SheddingError(
                f"This policy plays {encoding.rules} with {encoding.players} players, "
                f"not {view.rules} with {view.players}."
            )
        choice, made, move = Choice(encoding.actions, view), False, None
        if not choice.options:
            raise SheddingError(f"There is no move to choose in {view!r}.")
        while not made:
            made, move = choice.take(self._policy(encoding.observe(view, choice)))
        return move
