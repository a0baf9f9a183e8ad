"""Tien Len, the Vietnamese climbing game. Run this file to watch bots play it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, product
from typing import Any

import shedding_variants as builtin
from shedding import (
    Card,
    Game,
    LastPlay,
    Play,
    Rank,
    Result,
    Rule,
    Table,
    Variant,
    bots,
    effects,
    hookimpl,
)
from shedding.events import tell

SUITS = "SCDH"


def height(card: Card, order: Mapping[Rank, int]) -> tuple[int, int]:
    """Return what a card compares by: its rank, and then its suit."""
    return order[card.rank], SUITS.index(str(card.suit))


def lowest(table: Table, seat: int) -> tuple[int, int]:
    """Return the height of the lowest card that a seat holds."""
    return min(height(card, table.order) for card in table.cards("hand", seat))


class Plays(Rule):
    """From low to high: 3 to K, A, 2, and within a rank spades, clubs, diamonds,
    hearts. Play cards of one rank, or a run of three or more singles or pairs with
    no two in it. A play counts by its highest card."""

    reads_suits = True

    @hookimpl
    def card_order(self) -> str:
        return "3 4 5 6 7 8 9 10 J Q K A 2"

    @hookimpl
    def combinations(
        self, by_rank: Mapping[Rank, tuple[Card, ...]], order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        def play(kind: str, cards: Iterable[Card]) -> Play:
            rising = sorted(cards, key=lambda card: height(card, order))
            return Play(kind, rising, height(rising[-1], order))

        for cards in by_rank.values():
            for size in range(1, len(cards) + 1):
                for chosen in combinations(cards, size):
                    yield play("set", chosen)
        for kind, width in ("run", 1), ("double-run", 2):
            ranks = [r for r in by_rank if r != "2" and len(by_rank[r]) >= width]
            for row in builtin.chains(ranks, order, 3):
                for parts in product(*(combinations(by_rank[r], width) for r in row)):
                    yield play(kind, chain(*parts))


class Bombs(Rule):
    """Four of a rank or a run of three pairs beats a single two. A run of four pairs
    beats two twos, and a run of five pairs beats three."""

    # Each yes overrules Climb, because this rule is listed after it.
    @hookimpl
    def follows(
        self, kind: str, count: int, top: Rank | None, last_play: LastPlay
    ) -> bool | None:
        return True if is_bomb(kind, count, top, last_play) else None

    @hookimpl
    def fits(
        self, kind: str, count: int, top: Rank, last_play: LastPlay
    ) -> bool | None:
        return True if is_bomb(kind, count, top, last_play) else None


def is_bomb(kind: str, count: int, top: Rank | None, last_play: LastPlay) -> bool:
    """Tell whether a play of this kind and size is a bomb against the last play."""
    if top != "2" or last_play.kind != "set":
        return False
    twos = last_play.count
    if kind == "set":
        return count == 4 and twos == 1
    return kind == "double-run" and count == 2 * (twos + 2)


class Starter(Rule):
    """The holder of the lowest card leads, with a play that contains it. In later
    hands the last winner leads anything."""

    reads_suits = True

    @hookimpl
    def after_deal(self, previous: Result | None) -> Iterator[effects.Effect]:
        if previous and previous.winner is not None:
            yield effects.GiveTurn(previous.winner)
            yield effects.Remember("free-lead", True)

    @hookimpl
    def starter(self, table: Table) -> int:
        return min(table.active, key=lambda seat: lowest(table, seat))

    @hookimpl
    def veto_play(
        self,
        phase: str,
        cards: tuple[Card, ...],
        seat: int,
        table: Table,
        memory: Mapping[str, Any],
    ) -> str | None:
        bound = phase == "opening" and "free-lead" not in memory
        if bound and height(cards[0], table.order) != lowest(table, seat):
            return "The first play must contain your lowest card."
        return None


TIEN_LEN = Variant(
    "tien-len",
    [
        builtin.Players(2, 4),
        builtin.Deck(),
        builtin.DealHands(hand=13),
        Starter(),
        Plays(),
        builtin.Climb(),
        Bombs(),
        builtin.Tricks(),
        builtin.PassLocks(),
        builtin.LastLoses(),
    ],
    "Beat the last play, or sit out the trick.",
)


def main() -> None:
    """Have four bots play a game, and tell it."""
    game = Game(TIEN_LEN, players=4, seed=1)
    for events in bots.play(game, [bots.Greedy(seed=seat) for seat in range(4)]):
        print(*tell(events), sep="\n")


if __name__ == "__main__":
    main()
