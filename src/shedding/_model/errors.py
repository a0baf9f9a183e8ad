"""Refusals, and the errors that a caller can cause."""

from typing import Any

import attrs

from shedding._model.base_error import SheddingError as SheddingError
from shedding._model.messages import Message, Names, id_of, params_of, say


@attrs.frozen
class Refusal:
    """Why a move is not allowed.

    >>> Refusal("too-early", "Wait for a seven.", "patience").code
    'too-early'
    """

    #: A stable name for the reason, for programs.
    code: str
    #: The reason, for the player. :func:`say` puts names in it, and translates it.
    message: str
    #: The name of the rule that refused, or ``"core"``. A veto need not fill it in.
    rule: str = "core"

    def __str__(self) -> str:
        return self.message

    @property
    def params(self) -> dict[str, Any]:
        """What the message speaks of, such as the cards, as data ready for JSON."""
        return params_of(self.message)

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the refusal as data ready for JSON."""
        return attrs.asdict(self) | {
            "message": say(self.message, names=names, language=language),
            "id": id_of(self.message, self.code),
            "params": self.params,
        }


def refusal(code: str, template: str, rule: str = "core", /, **params: Any) -> Refusal:
    """Make a refusal whose message has its code as its id."""
    return Refusal(code, Message(code, template, **params), rule)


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
    """A ruleset or a game cannot be set up as asked, or a plugin is faulty."""


class PositionError(SheddingError):
    """The position is malformed or impossible."""


class SaveError(SheddingError):
    """The saved game cannot be read or written."""


class ReplayError(SaveError):
    """A save's moves are refused, or lead elsewhere. Its position still opens."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        #: What is wrong, without the advice for programmers.
        self.problem: str = problem

    def __str__(self) -> str:
        advice = "To open the game at its stored position, load it with replay=False."
        return f"{self.problem} {advice}"
