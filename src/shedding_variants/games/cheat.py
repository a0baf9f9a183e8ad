"""Cheat, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping
from typing import Any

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
from shedding.effects import Announce, Ask, Effect, Remember, Reveal, TakePile
from shedding_variants import features
from shedding_variants.common.dealing import DealAll, Deck, FirstSeatStarts, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.tricks import PASSED

_RANKS = tuple(map(Rank, "A23456789TJQK"))


class Claim(Rule):
    """Play any one to four cards face down, as the rank that is due: aces, then twos,
    and so on round, one step a turn."""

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
        self, by_rank: Mapping[Rank, tuple[Card, ...]], memory: Mapping[str, Any]
    ) -> Iterable[Play]:
        hand = [card for cards in by_rank.values() for card in cards]
        due = Rank(memory.get("due", Rank.ACE))
        return [Play("claim", hand, counts_as=due, sizes=range(1, 5))]

    @hookimpl
    def after_play(self, rank: Rank, count: int) -> Iterable[Effect]:
        claimed = Message("claimed", "claimed {rank:ranks}", count=count, rank=rank)
        following = _RANKS[(_RANKS.index(rank) + 1) % len(_RANKS)]
        return [Announce(claimed), Remember("due", following)]

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if "claim" not in memory:
            yield Message(
                "due", "{rank:ranks} are due", rank=memory.get("due", Rank.ACE)
            )

    @hookimpl
    def advise(self, move: Move, view: View) -> float:
        # Tell the truth, or else lie with the card that will be due last.
        due, step = _RANKS.index(view.memory.get("due", Rank.ACE)), view.players
        turns = (_RANKS * (step + 1))[due::step][:13] if move.cards else ()
        waits = [turns.index(c.rank) if c.rank in turns else 13 for c in move.cards]
        return sum(wait / 30 - 0.5 if wait else 0.25 for wait in waits)


class Challenge(Rule):
    """Every other seat then passes or challenges, and the first challenge has that play
    shown. If it was as claimed the challenger takes the pile, and otherwise its player
    does. Nobody is out until their last play has stood."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("challenge", "Doubt the claim.", phase="challenge", closes=True)
        yield MoveKind("pass", "Let the claim stand.", phase="challenge")

    @hookimpl
    def after_play(
        self, rank: Rank, count: int, burned: bool, seat: int, table: Table
    ) -> Iterable[Effect]:
        if not burned:
            yield Remember("claim", (seat, count, rank))
            yield Ask("challenge", table.seats_after(seat)[:-1])

    @hookimpl
    def offer_moves(self) -> Iterable[Move]:
        return [Move("challenge"), Move("pass")]

    @hookimpl
    def perform(
        self, verb: str, phase: str, seat: int, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Effect] | None:
        if phase != "challenge":
            return None
        if verb == "pass":
            return [PASSED]
        player, count, rank = memory["claim"]
        cards = table.cards("pile")[-count:]
        honest = all(c.rank == rank or c.rank in table.wild_ranks for c in cards)
        return [
            Announce(Message("challenged", "challenged")),
            Reveal("pile", cards, seat=player),
            TakePile(seat if honest else player),
        ]

    @hookimpl
    def after_move(self, asked: tuple[int, ...]) -> Iterable[Effect] | None:
        return None if asked else [Remember("claim", None)]

    @hookimpl
    def is_out(self, memory: Mapping[str, Any]) -> bool:
        return "claim" not in memory

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if "claim" in memory:
            seat, count, rank = memory["claim"]
            template = "{count:cards} as {rank:ranks}, claimed by {seat:seat}"
            yield Message("claim", template, seat=seat, count=count, rank=rank)

    @hookimpl
    def advise(self, verb: str, view: View) -> float | None:
        if verb != "challenge" or "claim" not in view.memory:
            return 0.1 if verb == "pass" else None
        player, count, rank = view.memory["claim"]
        copies = [card.rank for card in view.rules.deck(view.players)].count(rank)
        seen = [card.rank for card in view.hand + view.known("pile")].count(rank)
        # Most claims are true, which a bot that samples the hidden cards cannot tell.
        return 1 if seen + count > copies or not view.cards("hand", player) else -0.6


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
)
