"""Refusals, and the errors that a caller can cause."""

from typing import Any

import attrs


@attrs.frozen
class Refusal:
    """Why a move is not allowed.

    >>> Refusal("too-early", "Wait for a seven.", "patience").to_dict()
    {'code': 'too-early', 'message': 'Wait for a seven.', 'rule': 'patience'}
    """

    #: A stable name for the reason, for programs.
    code: str
    #: The reason, for the player.
    message: str
    #: The name of the rule that refused, or ``"core"``. A veto need not fill it in.
    rule: str = "core"

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        """Return the refusal as data ready for JSON."""
        return attrs.asdict(self)


class SheddingError(Exception):
    """The base of every error that a caller can cause."""


class IllegalMoveError(SheddingError):
    """The move can be read, but the rules refuse it."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        #: The refusal, as :meth:`Game.why_not` gives it.
        self.refusal: Refusal = refusal
        #: The refusal's stable code.
        self.code: str = refusal.code
        #: The name of the rule that refused.
        self.rule: str = refusal.rule


class NotationError(SheddingError):
    """The text is not a card or a move."""


class RulesError(SheddingError):
    """A ruleset or a table cannot be set up as asked, or a plugin is faulty."""


class PositionError(SheddingError):
    """The position is malformed or impossible."""


class SaveError(SheddingError):
    """The saved game cannot be read or written."""
