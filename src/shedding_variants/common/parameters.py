"""Kinds of parameter that several rules have."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import attrs

from shedding import Card, NotationError, Rank, Rule, RulesError

#: One rank, or several. A rank of a game's own deck is text.
Ranks: TypeAlias = Rank | Any


def between(lowest: int, highest: int, *, or_none: bool = False) -> Any:
    """Make a validator for a whole number in a range."""

    def validate(rule: Rule, field: "attrs.Attribute[int]", value: object) -> None:
        if value not in range(lowest, highest + 1) and not (or_none and value is None):
            raise RulesError(f"{field.name} must be from {lowest} to {highest}.")

    return validate


def number(
    default: int | None, lowest: int, highest: int, help: str, **more: Any
) -> Any:
    """Make the field for a whole number in a range."""
    validator = between(lowest, highest, or_none=default is None or "or_none" in more)
    metadata = {"range": (lowest, highest), "help": help, **more}
    return attrs.field(default=default, validator=validator, metadata=metadata)


def as_ranks(given: str | int | Iterable[str | int]) -> Ranks:
    """Read one rank as itself, and several, as in ``"8,J"``, as a tuple."""
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    listed = given if isinstance(given, Iterable) else [given]
    ranks = tuple(dict.fromkeys(map(_rank, listed)))
    if not ranks:
        raise RulesError("Give at least one rank.")
    return ranks[0] if len(ranks) == 1 else ranks


def _rank(given: str | int) -> Ranks:
    try:
        return Rank(given)
    except NotationError:
        if not str(given).replace("-", "").isalnum() or isinstance(given, bool):
            raise
        return Card(f"own:{given}").rank


def ranks_help(help: str) -> dict[str, str]:
    """Make the metadata of a parameter that takes one rank or several."""
    return {"type": "ranks", "help": help}


class OfRank(Rule):
    rank: Ranks

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks that the rule is about."""
        return self.rank if isinstance(self.rank, tuple) else (self.rank,)

    def among(self, played: Iterable[Rank]) -> int:
        """Count the cards of a play that the rule is about."""
        return sum(rank in self.ranks for rank in played)
