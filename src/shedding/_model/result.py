"""How a game ended."""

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

    def to_dict(self) -> dict[str, Any]:
        """Return the result as data ready for JSON."""
        scores = None if self.scores is None else list(self.scores)
        return attrs.asdict(self) | {"order": list(self.order), "scores": scores}
