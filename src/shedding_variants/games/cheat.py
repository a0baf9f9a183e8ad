"""Cheat, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from shedding import (
    Card,
    Message,
    Move,
    MoveKind,
    Play,
    Rank,
    Rule,
    Table,
    Variant,
    View,
    Zone,
    hookimpl,
)
from shedding.effects import Effect, Remember
from shedding_variants import features
from shedding_variants.common.challenges import (
    FORGET_CLAIM,
    Challenges,
    ask_for_challenges,
    claimed,
    drags_on,
)
from shedding_variants.common.dealing import DealAll, Deck, FirstSeatStarts, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.house.fitting import JokersForClaims, WildForClaims

Memory: TypeAlias = Mapping[str, Any]

_RANKS = tuple(map(Rank, "A23456789TJQK"))


class Claim(Rule):
    """Play any one to four cards face down, and claim that they are the rank that is
    due. Aces are due on the first turn, twos on the second, and so on."""

    main = True
    provides = (features.CLAIMS, features.TURNS)

    @hookimpl
    def zones(self) -> Iterable[Zone]:
        return [Zone("pile", seen_by="nobody", shared=True, ordered=True)]

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [MoveKind("play", "Put one to four cards face down.", cards=True)]

    @hookimpl
    def combinations(
        self, by_rank: Mapping[Rank, tuple[Card, ...]], memory: Memory
    ) -> Iterable[Play]:
        hand = [card for cards in by_rank.values() for card in cards]
        return [Play("claim", hand, counts_as=_due(memory), sizes=range(1, 5))]

    @hookimpl
    def after_play(self, rank: Rank, count: int) -> Iterable[Effect]:
        following = _RANKS[(_RANKS.index(rank) + 1) % len(_RANKS)]
        return [claimed(rank, count), Remember("due", following)]

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "claim" not in memory:
            yield Message("due", "{rank:ranks} are due", rank=_due(memory))

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        if not move.cards:
            return None
        # These ranks will be due on the seat's own turns, from this one on.
        now = _RANKS.index(_due(view.memory))
        playing = view.players - len(view.out) - len(view.resigned)
        coming = [_RANKS[(now + turn * playing) % 13] for turn in range(13)]

        waits = [coming.index(c.rank) if c.rank in coming else 13 for c in move.cards]

        # In a long game, shed all but the cards for the next turn, to go out honestly.
        if drags_on(view):
            return sum(-0.5 if wait == 1 else 0.1 for wait in waits)

        # Otherwise tell the truth, or else lie with the card that will be due last.
        return sum(0.25 if wait == 0 else wait / 30 - 0.5 for wait in waits)


def _due(memory: Memory) -> Rank:
    return _RANKS[_RANKS.index(memory.get("due", Rank.ACE))]


class Challenge(Challenges):
    """Every other player then passes or challenges, and the first challenge has that
    play shown. If it was as claimed the challenger takes the pile, and otherwise its
    player does. Nobody is out until their last play has stood."""

    def is_honest(self, card: Card, rank: Rank, table: Table) -> bool:
        return card.rank == rank or card.rank in table.wild_ranks

    @hookimpl
    def after_play(
        self, rank: Rank, count: int, burned: bool, table: Table
    ) -> Iterable[Effect] | None:
        return None if burned else ask_for_challenges(rank, count, table)

    @hookimpl
    def after_move(self, asked: tuple[int, ...]) -> Iterable[Effect] | None:
        return None if asked else [FORGET_CLAIM]


CHEAT = Variant(
    "cheat",
    [
        Players(2, 10),
        Deck(),
        DealAll(),
        FirstSeatStarts(),
        Claim(),
        Challenge(),
        FirstWins(),
    ],
    summary="Claim the rank that is due, truly or not. First out wins.",
    house_rules=[JokersForClaims(), WildForClaims()],
)
