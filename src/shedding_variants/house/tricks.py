"""House rules for games of tricks."""

from collections.abc import Iterable, Mapping
from typing import Any

from shedding import LastPlay, Message, Rule, Table, hookimpl
from shedding.effects import Announce, Effect, GiveTurn, Remember, Skip
from shedding_variants.common.tricks import trick_winner


class Revolution(Rule):
    """Four of a rank reverse the order of the ranks, until the next four."""

    @hookimpl
    def after_play(
        self, kind: str, count: int, memory: Mapping[str, Any]
    ) -> Iterable[Effect]:
        if kind == "set" and count >= 4:
            yield Announce(Message("revolted", "reversed the order of the ranks"))
            yield Remember("revolution", None if "revolution" in memory else True)

    @hookimpl
    def fits(
        self, strength: tuple[int, ...], last_play: LastPlay, memory: Mapping[str, Any]
    ) -> bool | None:
        if "revolution" not in memory or strength == last_play.strength:
            return None
        return strength < last_play.strength

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if "revolution" in memory:
            yield Message("revolution", "Revolution: low ranks beat high ones")


class EqualSkips(Rule):
    """A play that equals the last is allowed, and skips the next seat."""

    @hookimpl
    def fits(self, strength: tuple[int, ...], last_play: LastPlay) -> bool | None:
        return True if strength == last_play.strength else None

    @hookimpl
    def after_play(
        self,
        strength: tuple[int, ...],
        last_play: LastPlay | None,
        burned: bool,
        seat: int,
        memory: Mapping[str, Any],
        table: Table,
    ) -> Iterable[Effect]:
        if burned or not last_play or strength != last_play.strength:
            return [Remember("skipped", None)]
        return [Skip(), Remember("skipped", [_next_in_trick(seat, memory, table)])]


class PassLocks(Rule):
    """A player who passes is out of the trick until it is over."""

    @hookimpl
    def after_play(self, burned: bool, memory: Mapping[str, Any]) -> Iterable[Effect]:
        locked = sorted({*memory.get("locked", ()), *memory.get("passed", ())})
        return [Remember("locked", None if burned else locked or None)]

    @hookimpl
    def veto_play(self, seat: int, memory: Mapping[str, Any]) -> str | None:
        passed = (*memory.get("locked", ()), *memory.get("passed", ()))
        return self.describe() if seat in passed else None

    @hookimpl
    def after_move(
        self,
        verb: str,
        has_pile: bool,
        seat: int,
        memory: Mapping[str, Any],
        table: Table,
    ) -> Iterable[Effect] | None:
        if not has_pile:
            return [Remember("locked", None)]
        if verb == "resign" or table.next_seat(seat) not in memory.get("locked", ()):
            return None
        if trick_winner(memory, table) is not None:
            return None
        return [GiveTurn(_next_in_trick(seat, memory, table))]

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if "locked" in memory:
            yield Message(
                "locked", "Out of this trick: {seats:seats}", seats=memory["locked"]
            )


def _next_in_trick(seat: int, memory: Mapping[str, Any], table: Table) -> int:
    free = (s for s in table.seats_after(seat) if s not in memory.get("locked", ()))
    return next(free, seat)
