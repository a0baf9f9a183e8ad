"""House rules on what goes on what."""

from collections.abc import Iterable, Mapping

import attrs

from shedding import Card, Rank, Rule, hookimpl
from shedding_variants.common.playing import COURTS
from shedding_variants.common.specials import Two


@attrs.frozen
class LowerThan(Rule):
    """On the rank {rank}, the next card must be equal or lower. Twos, tens and cards
    that go on anything still go."""

    rank: Rank = Rank.SEVEN

    def conflicts_with(self, other: Rule) -> str | None:
        if isinstance(other, Two) and self.rank == Rank.TWO:
            return "anything goes on a two."
        return None

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool | None:
        if top != self.rank or rank in (Rank.TWO, Rank.TEN):
            return None
        return order[rank] <= order[top]


@attrs.frozen
class Transparent(Rule):
    """The rank {rank} goes on anything, and the next player plays on the card beneath
    it. It breaks a run of four, and four of it burn the pile."""

    rank: Rank = Rank.THREE

    def conflicts_with(self, other: Rule) -> str | None:
        if (isinstance(other, LowerThan) and other.rank == self.rank) or (
            isinstance(other, Two) and self.rank == Rank.TWO
        ):
            return f"a transparent {self.rank} is never the card that is played on."
        return None

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return rank == self.rank or None

    @hookimpl
    def is_transparent(self, rank: Rank) -> bool | None:
        return rank == self.rank or None

    @hookimpl
    def burns(self, rank: Rank, run: int) -> bool | None:
        return (rank == self.rank and run >= 4) or None


@attrs.frozen
class Jokers(Transparent):
    """Each deck has two jokers. A joker goes on anything, and the next player plays on
    the card beneath it. Four jokers burn the pile."""

    rank: Rank = attrs.field(default=Rank.JOKER, init=False, repr=False)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [Card("JK"), Card("JK")]


class CourtOnAnything(Rule):
    """J, Q, K and A go on any card, a higher one too."""

    replaces = ("court-bar",)

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return rank in COURTS or None
