"""Playing in two teams."""

from collections.abc import Generator, Iterable, Sequence
from typing import ClassVar

from shedding import Rule, Ruleset, Table, hookimpl
from shedding.effects import Effect, End
from shedding_variants import features

_PLAYER_COUNTS = 4, 6


class Teams(Rule):
    """Four or six play in two teams, with partners in alternate seats. A team wins when
    all its players are out, and loses if one of them resigns. Partners score
    together."""

    replaces: ClassVar[tuple[str, ...]] = ("first-wins", "last-loses")
    needs = ((features.TURNS, features.BOUTS),)
    provides = (features.SIDES,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.SIDES in features.provided(ruleset, besides=self):
            return "The game has sides of its own."
        if not set(ruleset.player_counts) & set(_PLAYER_COUNTS):
            return "The game cannot be played by four or six."
        return None

    @hookimpl(wrapper=True)
    def player_counts(
        self,
    ) -> Generator[None, Sequence[int] | None, Sequence[int] | None]:
        allowed = yield
        counts = [n for n in _PLAYER_COUNTS if allowed is None or n in allowed]
        # With no count left, keep the game's own, so that problem_in can say why.
        return counts or allowed

    @hookimpl
    def side(self, seat: int) -> str:
        return _team(seat)

    @hookimpl
    def is_over(self, table: Table) -> bool:
        return len({_team(seat) for seat in table.active}) < 2

    @hookimpl
    def after_move(self, verb: str, table: Table) -> Iterable[Effect] | None:
        if verb != "resign":
            return None
        # The winner is the opponent who went out first, if any has.
        seats = table.out + table.seats_after(table.mover)
        opponents = [seat for seat in seats if _team(seat) != _team(table.mover)]
        return [End("resignation", opponents[0])]


def _team(seat: int) -> str:
    return "odd" if seat % 2 else "even"
