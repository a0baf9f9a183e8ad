"""House rules on who moves next."""

from collections.abc import Iterable

import attrs

from shedding import Rank, Rule, effects, hookimpl
from shedding_variants.common.beating import Ten, Two
from shedding_variants.common.parameters import OfRank, Ranks, as_ranks, ranks_help


@attrs.frozen
class Skip(OfRank):
    """Each {rank} that is played skips one player, unless the pile burns."""

    rank: Ranks = attrs.field(
        default=Rank.EIGHT,
        converter=as_ranks,
        metadata=ranks_help("The ranks that skip."),
    )

    def conflicts_with(self, other: Rule) -> str | None:
        for rank in self.ranks:
            if (rank, other) in ((Rank.TWO, Two(again=True)), (Rank.TEN, Ten())):
                return f"the player of a {rank} always goes again."
        return None

    @hookimpl
    def after_play(
        self, ranks: tuple[Rank, ...], burned: bool
    ) -> Iterable[effects.Effect] | None:
        count = self.among(ranks)
        return [effects.Skip(count)] if count and not burned else None


@attrs.frozen
class Reverse(OfRank):
    """A play of the rank {rank} turns the direction of play."""

    rank: Ranks = attrs.field(
        default=Rank.NINE,
        converter=as_ranks,
        metadata=ranks_help("The ranks that turn it."),
    )

    @hookimpl
    def after_play(self, ranks: tuple[Rank, ...]) -> Iterable[effects.Effect] | None:
        return [effects.Reverse()] if self.among(ranks) else None


@attrs.frozen
class Burn(OfRank):
    """A play of the rank {rank} burns the pile, and its player leads."""

    rank: Ranks = attrs.field(
        default=Rank.EIGHT,
        converter=as_ranks,
        metadata=ranks_help("The ranks that burn."),
    )

    @hookimpl
    def burns(self, ranks: tuple[Rank, ...]) -> bool | None:
        return True if self.among(ranks) else None


@attrs.frozen
class Again(OfRank):
    """The player of the rank {rank} moves again."""

    rank: Ranks = attrs.field(
        default=Rank.ACE,
        converter=as_ranks,
        metadata=ranks_help("The ranks that give a turn."),
    )

    @hookimpl
    def goes_again(self, ranks: tuple[Rank, ...]) -> bool | None:
        return True if self.among(ranks) else None


class JumpIn(Rule):
    """Any seat may complete four of a rank out of turn, from the cards that it is
    playing from, and then has the next turn."""

    @hookimpl
    def out_of_turn(self, count: int, run: int) -> bool | None:
        on_the_pile = run - count
        return True if 0 < on_the_pile < 4 <= run else None

    @hookimpl
    def goes_again(self, jumped: bool) -> bool | None:
        return True if jumped else None
