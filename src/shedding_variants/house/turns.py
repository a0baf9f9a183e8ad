"""House rules on who moves next."""

from collections.abc import Iterable

import attrs

from shedding import Rank, Rule, effects, hookimpl
from shedding_variants.common.specials import Ten, Two


@attrs.frozen
class Skip(Rule):
    """Each {rank} that is played skips one player, unless the pile burns."""

    rank: Rank = Rank.EIGHT

    def conflicts_with(self, other: Rule) -> str | None:
        if (self.rank, other) in ((Rank.TWO, Two(again=True)), (Rank.TEN, Ten())):
            return f"the player of a {self.rank} always goes again."
        return None

    @hookimpl
    def after_play(
        self, rank: Rank, count: int, burned: bool
    ) -> Iterable[effects.Effect] | None:
        return [effects.Skip(count)] if rank == self.rank and not burned else None


@attrs.frozen
class Reverse(Rule):
    """A play of the rank {rank} turns the direction of play."""

    rank: Rank = Rank.NINE

    @hookimpl
    def after_play(self, rank: Rank) -> Iterable[effects.Effect] | None:
        return [effects.Reverse()] if rank == self.rank else None


class JumpIn(Rule):
    """Any seat may complete four of a rank out of turn, from the cards that it is
    playing from, and then has the next turn."""

    @hookimpl
    def out_of_turn(self, count: int, run: int) -> bool | None:
        on_the_pile = run - count
        return 0 < on_the_pile < 4 <= run or None

    @hookimpl
    def goes_again(self, jumped: bool) -> bool | None:
        return jumped or None
