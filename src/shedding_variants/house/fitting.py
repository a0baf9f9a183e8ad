"""House rules on what goes on what."""

from collections.abc import Iterable, Mapping

import attrs

from shedding import Card, Message, Rank, Rule, hookimpl
from shedding_variants.common.beating import COURTS, Two
from shedding_variants.common.parameters import OfRank, Ranks, as_ranks, ranks_help


@attrs.frozen
class LowerThan(OfRank):
    """On the rank {rank}, the next card must be equal or lower. Twos, tens and cards
    that go on anything still go."""

    rank: Ranks = attrs.field(
        default=Rank.SEVEN,
        converter=as_ranks,
        metadata=ranks_help("The ranks that ask for it."),
    )
    strict: bool = attrs.field(
        default=False,
        metadata={"optional": True, "help": "Whether an equal card is barred."},
    )

    def describe(self) -> str:
        if not self.strict:
            return super().describe()
        template = (
            "On the rank {ranks:or}, the next card must be lower. Twos, tens and cards "
            "that go on anything still go."
        )
        return Message(self.name, template, ranks=self.ranks)

    def conflicts_with(self, other: Rule) -> str | None:
        if isinstance(other, Two) and Rank.TWO in self.ranks:
            return "anything goes on a two."
        if isinstance(other, Wild) and self.among(other.ranks):
            return "anything goes on a wild card."
        return None

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool | None:
        if top not in self.ranks or rank in (Rank.TWO, Rank.TEN):
            return None
        return order[rank] < order[top] or (rank == top and not self.strict)


@attrs.frozen
class Wild(OfRank):
    """The rank {rank} goes on anything, and anything goes on it."""

    rank: Ranks = attrs.field(
        default=Rank.TWO, converter=as_ranks, metadata=ranks_help("The wild ranks.")
    )

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank in self.ranks else None

    @hookimpl
    def opens_pile(self, rank: Rank) -> bool | None:
        return True if rank in self.ranks else None


@attrs.frozen
class Transparent(OfRank):
    """The rank {rank} goes on anything, and the next player plays on the card beneath
    it. It breaks a streak of four, and four of it burn the pile."""

    rank: Ranks = attrs.field(
        default=Rank.THREE,
        converter=as_ranks,
        metadata=ranks_help("The transparent ranks."),
    )
    breaks: bool = attrs.field(
        default=True,
        metadata={"optional": True, "help": "Whether it breaks a streak of four."},
    )

    def describe(self) -> str:
        if self.breaks:
            return super().describe()
        template = (
            "The rank {ranks:or} goes on anything, and the next player plays on the "
            "card beneath it. Four of a rank are counted through it, and four of it "
            "burn the pile."
        )
        return Message(self.name, template, ranks=self.ranks)

    def conflicts_with(self, other: Rule) -> str | None:
        theirs = other.ranks if isinstance(other, LowerThan | Wild) else ()
        for rank in (Rank.TWO,) if isinstance(other, Two) else theirs:
            if rank in self.ranks:
                return f"a transparent {rank} is never the card that is played on."
        return None

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank in self.ranks else None

    @hookimpl
    def is_transparent(self, rank: Rank) -> bool | None:
        return True if rank in self.ranks else None

    @hookimpl
    def breaks_streak(self, rank: Rank) -> bool | None:
        return self.breaks if rank in self.ranks else None

    @hookimpl
    def burns(self, rank: Rank, run: int) -> bool | None:
        return True if rank in self.ranks and run >= 4 else None


@attrs.frozen
class Jokers(Transparent):
    """Each deck has two jokers. A joker goes on anything, and the next player plays on
    the card beneath it. Four jokers burn the pile."""

    rank: Ranks = attrs.field(default=Rank.JOKER, init=False, repr=False)
    breaks: bool = attrs.field(default=True, init=False, repr=False)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [Card("JK"), Card("JK")]


class CourtOnAnything(Rule):
    """J, Q, K and A go on any card, a higher one too."""

    replaces = ("court-bar",)

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank in COURTS else None
