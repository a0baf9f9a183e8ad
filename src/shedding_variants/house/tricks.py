"""House rules for climbing and for tricks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from shedding import (
    Card,
    LastPlay,
    Message,
    Move,
    Rank,
    Rule,
    Ruleset,
    Suit,
    Table,
    View,
    hookimpl,
)
from shedding.effects import Announce, Effect, GiveTurn, Remember, Skip
from shedding_variants import features
from shedding_variants.common.tricks import trick_winner

Memory: TypeAlias = Mapping[str, Any]


class Revolution(Rule):
    """A play of four of a rank reverses the order of the ranks, until the next such
    play. Jokers are not affected."""

    needs = ((features.BEATING, features.CLIMBING), features.SETS)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.BOMBS in features.provided(ruleset):
            return Message("four-is-bomb", "Four of a rank are a bomb.")
        if features.LADDER in features.provided(ruleset):
            return "Only some higher cards go on each rank, which cannot be reversed."
        return None

    @hookimpl
    def after_play(self, kind: str, count: int, memory: Memory) -> Iterable[Effect]:
        if kind == "set" and count >= 4:
            yield Announce(Message("revolted", "reversed the order of the ranks"))
            yield Remember("revolution", None if "revolution" in memory else True)

    @hookimpl
    def fits(
        self,
        rank: Rank,
        top: Rank,
        strength: tuple[int, ...],
        last_play: LastPlay,
        memory: Memory,
    ) -> bool | None:
        if "revolution" not in memory or Rank.JOKER in (rank, top):
            return None
        if strength == last_play.strength:
            return None
        return strength < last_play.strength

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "revolution" in memory:
            yield Message("revolution", "Revolution: low ranks beat high ones")

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        # Bots shed low ranks first, so twice the height turns their taste round.
        if move.verb != "play" or "revolution" not in view.memory:
            return None
        order, rank = view.rules.order, move.cards[-1].rank
        if rank == Rank.JOKER or rank in view.rules.wild_ranks:
            return None
        return (2 * order[rank] - order[Rank.TWO]) / 100


class EqualSkips(Rule):
    """A play that equals the last is allowed, and skips the next player."""

    needs = (features.PILE,)
    provides = (features.EQUAL_PLAYS,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.ACTION_CARDS in features.provided(ruleset):
            return "Some cards skip already, and would then skip twice."
        if features.SUIT_ORDER not in features.provided(ruleset):
            return None
        deck = ruleset.deck(ruleset.default_players)
        if len(set(deck)) < len(deck):
            return None
        return Message("never-equal", "Suits have an order, so no two cards are equal.")

    @hookimpl
    def fits(self, strength: tuple[int, ...], last_play: LastPlay) -> bool | None:
        return True if strength == last_play.strength else None

    @hookimpl
    def after_play(
        self,
        rank: Rank,
        top: Rank | None,
        strength: tuple[int, ...],
        last_play: LastPlay | None,
        burned: bool,
        seat: int,
        memory: Memory,
        table: Table,
    ) -> Iterable[Effect]:
        # A claim that has waited for challenges knows only the rank beneath it.
        is_equal = strength == last_play.strength if last_play else rank == top
        if burned or not is_equal:
            return [Remember("skipped", None)]
        return [Skip(), Remember("skipped", [_next_in_trick(seat, memory, table)])]


class PassLocks(Rule):
    """A player who passes is out of the trick until it is over."""

    needs = (features.TRICKS,)

    @hookimpl
    def after_play(self, burned: bool, memory: Memory) -> Iterable[Effect]:
        if burned or not _have_passed(memory):
            return [Remember("locked", None)]
        return [Remember("locked", sorted(_have_passed(memory)))]

    @hookimpl
    def veto_play(self, seat: int, memory: Memory) -> str | None:
        return self.describe() if seat in _have_passed(memory) else None

    @hookimpl
    def after_move(
        self, verb: str, has_pile: bool, seat: int, memory: Memory, table: Table
    ) -> Iterable[Effect] | None:
        if not has_pile:
            return [Remember("locked", None)]

        # The turn goes past the seats that are out of the trick.
        next_is_locked = table.next_seat(seat) in memory.get("locked", ())
        if verb == "resign" or not next_is_locked:
            return None
        if trick_winner(memory, table) is not None:
            return None
        return [GiveTurn(_next_in_trick(seat, memory, table))]

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "locked" in memory:
            template = "Out of this trick: {seats:seats}"
            yield Message("locked", template, seats=memory["locked"])


def _have_passed(memory: Memory) -> set[int]:
    """Return the seats that have passed at any time in this trick."""
    return {*memory.get("locked", ()), *memory.get("passed", ())}


def _next_in_trick(seat: int, memory: Memory, table: Table) -> int:
    for other in table.seats_after(seat):
        if other not in memory.get("locked", ()):
            return other
    return seat


class SuitLock(Rule):
    """Once two plays running have the same suits, every later play of the trick must
    have them too. A joker can be any suit, but begins no lock."""

    needs = (features.CLIMBING,)

    @hookimpl
    def after_play(
        self,
        cards: tuple[Card, ...],
        last_play: LastPlay | None,
        burned: bool,
        memory: Memory,
        table: Table,
    ) -> Iterable[Effect] | None:
        if burned or "suit-lock" in memory:
            return None
        if last_play is None or last_play.count != len(cards):
            return None
        beneath = table.cards("pile")[-2 * len(cards) : -len(cards)]
        suits = _suits(cards)
        has_joker = len(suits) < len(cards)
        if has_joker or suits != _suits(beneath):
            return None
        return [Remember("suit-lock", suits, until="pile-cleared")]

    @hookimpl
    def veto_play(self, cards: tuple[Card, ...], memory: Memory) -> str | None:
        if "suit-lock" not in memory:
            return None
        suits = _suits(cards)
        missing = Counter[Suit](memory["suit-lock"]) - Counter(suits)
        jokers = len(cards) - len(suits)
        if missing.total() <= jokers:
            return None
        template = "This trick is locked to {suits:and}."
        return Message("suit-locked", template, suits=_locked_suits(memory))

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "suit-lock" in memory:
            template = "Locked to {suits:and}"
            yield Message("suit-lock", template, suits=_locked_suits(memory))


def _suits(cards: Iterable[Card]) -> list[Suit]:
    """List the suit of each card that is no joker, in a fixed order."""
    return sorted(card.suit for card in cards if isinstance(card.suit, Suit))


def _locked_suits(memory: Memory) -> list[Message]:
    suits = dict.fromkeys(memory["suit-lock"])
    return [Message("suit", "{suit:suit}", suit=suit) for suit in suits]
