"""The errors that a caller can cause."""


class SheddingError(Exception):
    """The base of every error that a caller can cause."""


class NotationError(SheddingError):
    """The text is not a card or a move."""


class RulesError(SheddingError):
    """A ruleset or a game cannot be set up as asked, or a plugin is faulty."""


class PositionError(SheddingError):
    """The position is malformed or impossible."""


class SaveError(SheddingError):
    """The saved game cannot be read or written."""


class ReplayError(SaveError):
    """A save's moves cannot be made again. ``replay=False`` opens its position."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        #: What is wrong, without the advice for programmers.
        self.problem: str = problem

    def __str__(self) -> str:
        advice = "To open the game at its stored position, load it with replay=False."
        return f"{self.problem} {advice}"
