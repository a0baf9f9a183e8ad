"""How a game ended, and how it counts in a match."""

from typing import Any

import attrs


@attrs.frozen
class Result:
    """How a game ended."""

    #: The seat that won; ``None`` if the game was cut short or tied.
    winner: int | None
    #: The seat that came last; ``None`` if the game ended with several still in.
    loser: int | None
    #: The seats whose places are settled, best first.
    order: tuple[int, ...]
    #: ``False`` if ``max_moves`` cut the game short.
    finished: bool
    #: ``"out"``, ``"resignation"``, ``"max-moves"``, or a plugin's own reason.
    reason: str
    #: How many moves the game took.
    moves: int
    #: Each seat's score, in a game that keeps one.
    scores: tuple[int, ...] | None = None
    #: Every seat on the winning side; empty if nobody won.
    winners: tuple[int, ...] = attrs.field(kw_only=True, repr=False)

    @winners.default
    def _the_winner_alone(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner,)

    def to_dict(self) -> dict[str, Any]:
        """Return the result as data ready for JSON."""
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in attrs.asdict(self, recurse=False).items()
        }


@attrs.frozen(kw_only=True)
class Scoring:
    """What a game's scores mean, as :func:`~shedding.hooks.scoring` says."""

    #: Whether a score is a cost, so that the lowest total wins a match.
    low_wins: bool = False
    #: A match ends once a seat's total reaches this.
    target: int | None = None
    #: A match ends after this many hands. With no target either, each seat deals once.
    hands: int | None = None
    #: Whether the environment's rewards follow the scores, and not the places.
    rewarded: bool = True
