"""Plugins as their authors wrote them for release 0.2.0. Some stored saves use them."""

import attrs

from shedding import Rank, Rule, hookimpl
from shedding_variants import DrawTwo


class AnyNumberOfTwos(Rule):
    """In 0.2.0 this overruled the size of a play, since its fits takes ``count``."""

    @hookimpl
    def fits(self, rank, count):
        return True if rank == Rank.TWO else None


class DownFromKings(Rule):
    """In 0.2.0 this left the suit to match, since its fits takes ``order``."""

    @hookimpl
    def fits(self, rank, top, order):
        return order[rank] <= order[top] if top == Rank.KING else None


class FivesBurn(Rule):
    """A five burns the pile. Before a correction, a six did too."""

    @hookimpl
    def burns(self, rank):
        return True if rank == Rank.FIVE else None

    def formerly(self):
        return FivesAndSixesBurn()


class FivesAndSixesBurn(Rule):
    name = "fives-burn"

    @hookimpl
    def burns(self, rank):
        return True if rank in (Rank.FIVE, Rank.SIX) else None


@attrs.frozen
class SevensDraw(DrawTwo):
    """A built-in rule under another name. That rule was corrected in 0.3.0."""

    rank: Rank = Rank.SEVEN


PLUGINS = AnyNumberOfTwos(), DownFromKings(), FivesBurn(), SevensDraw()
