"""Paskahousu, after the facts given at pagat.com."""

from collections.abc import Mapping

from shedding import Rank, Rule, Ruleset, Table, Variant, hookimpl
from shedding_variants import features
from shedding_variants.common.beating import (
    SMALL,
    FourBurns,
    Order,
    Pickup,
    Sets,
    Stock,
)
from shedding_variants.common.dealing import DealHands, Deck, Players, Refill
from shedding_variants.common.ending import LastLoses, lacks_other_moves

_PIPS = (*SMALL, Rank.SEVEN, Rank.EIGHT, Rank.NINE)
_PICTURES = (Rank.JACK, Rank.QUEEN, Rank.KING)


def _lowest_set(table: Table, seat: int, order: Mapping[Rank, int]) -> tuple[int, int]:
    """Rate a seat's lowest cards: lower ranks, then larger sets, sort first."""
    heights = [order[card.rank] for card in table.cards("hand", seat)]
    lowest = min(heights, default=len(order))
    return lowest, -heights.count(lowest)


class MostLowestLeads(Rule):
    """The player with the most 3s starts by playing them all. If nobody has a 3, the 4s
    decide, and so on. A tie goes to the first player after the dealer."""

    name = "starter"
    provides = (features.FIXED_OPENING,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        pair = ruleset.deck(ruleset.default_players)[:2]
        is_play = any(len(play.cards) == 2 for play in ruleset.combinations(pair))
        if is_play or pair[0].rank != pair[1].rank:
            return None
        return "It asks for several cards of one rank, which cannot be played together."

    @hookimpl
    def starter(self, order: Mapping[Rank, int], table: Table) -> int:
        seats = table.seats_after(table.dealer)
        return min(seats, key=lambda seat: _lowest_set(table, seat, order))

    @hookimpl
    def veto_play(
        self,
        phase: str,
        ranks: tuple[Rank, ...],
        order: Mapping[Rank, int],
        table: Table,
    ) -> str | None:
        if phase != "opening":
            return None
        height, count = order[ranks[0]], ranks.count(ranks[0])
        if (height, -count) == _lowest_set(table, table.mover, order):
            return None
        return "You must open with all the cards of your lowest rank."


class Ladder(Rule):
    """On 3 to 9, play an equal or higher card up to 9, a ten or a two. On 7 to 9, you
    may also play J, Q or K. On J, Q or K, play an equal or higher picture, an ace or a
    two. On a ten, an ace or a two, play only that rank. These limits do not hold on an
    empty pile."""

    name = "beat"
    main = True
    provides = (features.PILE, features.BEATING, features.LADDER, features.TURNS)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return lacks_other_moves(ruleset)

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool:
        if rank == Rank.JOKER:  # The ladder has no step for it.
            return order[rank] >= order[top]
        allowed: tuple[Rank, ...]
        if top in SMALL:
            allowed = (*_PIPS, Rank.TEN, Rank.TWO)
        elif top in _PIPS:
            allowed = (*_PIPS, *_PICTURES, Rank.TEN, Rank.TWO)
        elif top in _PICTURES:
            allowed = (*_PICTURES, Rank.ACE, Rank.TWO)
        else:
            allowed = (top,)
        return rank in allowed and order[rank] >= order[top]


class TenAndAce(Rule):
    """A ten over a lower card, or an ace over a picture, burns the pile, and its player
    starts the new one. A ten or an ace led to an empty pile stays."""

    provides = (features.BURNS,)

    @hookimpl
    def burns(self, rank: Rank, top: Rank | None) -> bool | None:
        if rank == Rank.TEN and top in _PIPS:
            return True
        if rank == Rank.ACE and top in _PICTURES:
            return True
        return None


PASKAHOUSU = Variant(
    "paskahousu",
    [
        Players(2, 5),
        Deck(),
        Order(),
        DealHands(hand=5),
        MostLowestLeads(),
        Refill(),
        Ladder(),
        Sets(),
        Pickup(),
        Stock(when_stuck=False, draw=False),
        TenAndAce(),
        FourBurns(),
        LastLoses(),
    ],
    summary="Mukava's Finnish relative, with hands of five. Last out loses.",
)
