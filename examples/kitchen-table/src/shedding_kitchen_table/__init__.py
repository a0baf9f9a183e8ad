"""A gentler Mukava, with a rule that remembers and a move of its own."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from shedding import Rank, Rule, hookimpl, new_move
from shedding.effects import Announce, Effect, Remember, Transfer
from shedding_variants import MUKAVA, LowerThan, features


@attrs.frozen
class Mercy(Rule):
    """After {pickups} pickups, a player may once sweep the pile away in place of a
    turn. Their count then starts again."""

    needs = (features.PICKUP,)

    pickups: int = attrs.field(default=3, validator=attrs.validators.ge(1))

    def is_earned(self, has_pile: bool, seat: int, memory: Mapping[str, Any]) -> bool:
        return has_pile and memory.get(f"pickups-{seat}", 0) >= self.pickups

    @new_move("sweep", "Sweep the pile away, after enough pickups.", when=is_earned)
    def sweep(self) -> Iterable[Effect]:
        return [Announce("asked for mercy"), Transfer("pile", "discard")]

    @hookimpl
    def after_move(
        self, verb: str, seat: int, memory: Mapping[str, Any]
    ) -> Iterable[Effect] | None:
        key = f"pickups-{seat}"
        if verb == "pickup":
            return [Remember(key, min(memory.get(key, 0) + 1, self.pickups))]
        return [Remember(key, None)] if verb == "sweep" else None


KITCHEN_TABLE = MUKAVA.derive(
    "kitchen-table",
    LowerThan(Rank.SEVEN),
    Mercy(),
    without="court-bar",
    summary="Mukava with low sevens, and mercy for the unlucky.",
)
