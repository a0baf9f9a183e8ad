"""House rules by which a play makes other seats take cards."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any, ClassVar, Literal, TypeAlias

import attrs

from shedding import Card, Message, Move, Rank, Ruleset, Suit, Table, View, hookimpl
from shedding.effects import Effect, Remember, Skip, TakePile, TakeStock, Transfer
from shedding_variants import features
from shedding_variants.common.parameters import (
    Ranks,
    Suits,
    listed,
    number,
    ranks_field,
)
from shedding_variants.house import turns
from shedding_variants.house.conditions import Conditional, contradiction, named_after

Memory: TypeAlias = Mapping[str, Any]
Effects: TypeAlias = Iterable[Effect] | None

_SPENT = Message("spent", "discarded {cards} from the pile")


@attrs.frozen
class _OnNextSeat(Conditional):
    """The base of a rule whose play makes the next seat take cards and miss its turn.

    If the seat may answer in kind, the memory counts what is owed until a seat takes
    the cards.
    """

    #: The memory key for the count. ``KEY-for`` says which rule it is owed for.
    key: ClassVar[str]
    #: The moves by which a seat could otherwise escape.
    barred_verbs: ClassVar[tuple[str, ...]]

    @property
    def can_be_answered(self) -> bool:
        """Whether the next seat may pass it on."""
        raise NotImplementedError

    @property
    def costs_a_turn(self) -> bool:
        """Whether the next seat misses its turn."""
        return True

    @property
    def ignores(self) -> tuple[str, ...]:
        if self.can_be_answered:
            return super().ignores
        return *super().ignores, "memory", "has_pile", "jumped"

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if problem := super().problem_in(ruleset):
            return problem
        if not self.costs_a_turn:
            return None
        for other in ruleset.rules:
            if isinstance(other, Conditional) and self._contradicts(other, ruleset):
                return contradiction(other)
        return None

    def _contradicts(self, other: Conditional, ruleset: Ruleset) -> bool:
        """Tell whether another rule would give the turn to a different seat."""
        if isinstance(other, turns.Again):
            return other.is_within(self, ruleset)
        if isinstance(other, _OnNextSeat):
            is_rival = other.costs_a_turn and other in named_after(self, ruleset)
        elif isinstance(other, turns.Reverse):
            # What can be answered goes to whoever moves next, in either direction.
            is_rival = not self.can_be_answered
        else:
            is_rival = isinstance(other, turns.Skip)
        return is_rival and self.overlaps(other, ruleset)

    def _added(self, acting: int, played: int) -> int:
        """Say what a play adds to the count, if so many of its cards act."""
        raise NotImplementedError

    def _settle(self, owed: int, burned: bool, seat: int, table: Table) -> list[Effect]:
        """Give the effects of a seat's play that will not be answered."""
        raise NotImplementedError

    def _reminder(self, owed: int) -> Message:
        """Tell a seat what it must do instead of the move that it tried."""
        raise NotImplementedError

    def _label(self) -> str | None:
        """Return what tells this rule's count from that of another with its key."""
        conditions = self.ranks, listed(self.suit), listed(self.on)
        return "/".join(",".join(values) for values in conditions)

    def _owed(self, memory: Memory) -> int:
        if not self.can_be_answered or self.key not in memory:
            return 0
        is_ours = memory.get(f"{self.key}-for") == self._label()
        return int(memory[self.key]) if is_ours else 0

    def _forget(self) -> list[Effect]:
        return [Remember(self.key, None), Remember(f"{self.key}-for", None)]

    def _acting(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        memory: Memory,
    ) -> int:
        """Count the cards of a play that act. An answer need not meet ``on``."""
        if self._owed(memory):
            return len(self.named_cards(ranks, cards, top_suit))
        return self.meeting(ranks, cards, top, top_suit)

    @hookimpl(wrapper=True)
    def goes_again(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        burned: bool,
        memory: Memory,
    ) -> Generator[None, bool | None, bool | None]:
        # With another turn, the player would be the one to owe the cards.
        answer = yield
        if burned or not self.costs_a_turn:
            return answer
        return False if self._acting(ranks, cards, top, top_suit, memory) else answer

    @hookimpl
    def after_play(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        last: bool,
        burned: bool,
        seat: int,
        memory: Memory,
        table: Table,
    ) -> Effects:
        acting = self._acting(ranks, cards, top, top_suit, memory)
        if not acting:
            return None
        owed = self._owed(memory) + self._added(acting, len(ranks))
        if not self.can_be_answered:
            return self._settle(owed, burned, seat, table)

        # A last card may end the game, and after a burn there is nothing to answer.
        if last or burned:
            return [*self._settle(owed, burned, seat, table), *self._forget()]
        return [Remember(self.key, owed), Remember(f"{self.key}-for", self._label())]

    @hookimpl(wrapper=True)
    def fits(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top_suit: Suit | None,
        memory: Memory,
    ) -> Generator[None, bool | None, bool | None]:
        # Any of the rule's cards answers any other, though it be lower or not match.
        answer = yield
        if not self._owed(memory):
            return answer
        answering = self.named_cards(ranks, cards, top_suit)
        return True if len(answering) == len(ranks) else answer

    @hookimpl
    def veto_play(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top_suit: Suit | None,
        memory: Memory,
    ) -> str | None:
        owed = self._owed(memory)
        if owed and not self.named_cards(ranks, cards, top_suit):
            return self._reminder(owed)
        return None

    @hookimpl
    def veto_move(self, verb: str, memory: Memory) -> str | None:
        owed = self._owed(memory)
        return self._reminder(owed) if owed and verb in self.barred_verbs else None

    @hookimpl
    def after_move(
        self, verb: str, phase: str, jumped: bool, has_pile: bool, memory: Memory
    ) -> Effects:
        # Nothing is owed once the pile has gone, or the seat that owed it has resigned.
        if not self._owed(memory):
            return None
        has_left = verb == "resign" and phase == "play" and not jumped
        return self._forget() if has_left or not has_pile else None


@attrs.frozen
class Penalty(_OnNextSeat):
    """Some cards make the next seat, or all the others, draw from the stock."""

    key = "owed"
    barred_verbs = ("flip",)
    needs = (features.PILE, features.STOCK)

    rank: Ranks = ranks_field(Rank.TWO, "The ranks that do it.")
    stack: bool = attrs.field(
        default=True, metadata={"help": "Whether the sum can be passed on."}
    )
    cards: int = number(2, 1, 20, "How many cards are drawn for each.")
    who: Literal["next", "others"] = attrs.field(
        default="next", metadata={"help": "Who draws: the next seat, or all others."}
    )

    @property
    def can_be_answered(self) -> bool:
        return self.stack and self.who == "next"

    @property
    def costs_a_turn(self) -> bool:
        return self.who == "next"

    def describe(self) -> str:
        if self.who == "others":
            template = (
                "Whoever plays {play} makes every other player draw {count:cards}."
            )
        elif self.stack:
            template = (
                "Whoever plays {play} makes the next player draw {count:cards} and "
                "miss a turn. That player may instead add another, and pass the sum on."
            )
        else:
            template = (
                "Whoever plays {play} makes the next player draw {count:cards} and "
                "miss a turn."
            )
        return Message(self.name, template, play=self.a_play(), count=self.cards)

    def _added(self, acting: int, played: int) -> int:
        return self.cards * acting

    def _settle(self, owed: int, burned: bool, seat: int, table: Table) -> list[Effect]:
        if self.who == "others":
            others = table.seats_after(seat)[:-1]
            return [TakeStock(owed, seat=other) for other in others]
        return [TakeStock(owed, seat=table.next_seat(seat)), Skip()]

    def _reminder(self, owed: int) -> Message:
        template = "You must draw {count:cards}, or pass them on with {card}."
        return Message("cards-owed", template, count=owed, card=self.a_card())

    @hookimpl(wrapper=True)
    def perform(
        self, verb: str, phase: str, memory: Memory
    ) -> Generator[None, Effects, Effects]:
        # Whichever move a game has for a seat that does not play, it takes the cards.
        effects = yield
        owed = self._owed(memory)
        if owed and phase == "play" and verb in ("draw", "pass", "pickup"):
            return [TakeStock(owed), *self._forget()]
        return effects

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if owed := self._owed(memory):
            yield Message("owed", "{count:cards} to draw", count=owed)

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        # It is best spent on a seat that is nearly out.
        if verb != "play" or not self.among(card.rank for card in move.cards):
            return None
        next_seat = turns.other_seats(view)[0]
        return 0.3 if len(view.cards("hand", next_seat)) <= 2 else None


@attrs.frozen
class DrawTwo(Penalty):
    """The common case of :class:`Penalty`: the next seat draws two cards."""

    repeats = False

    suit: Suits | None = attrs.field(default=None, init=False, repr=False)
    on: Ranks | None = attrs.field(default=None, init=False, repr=False)
    cards: int = attrs.field(default=2, init=False, repr=False)
    who: Literal["next"] = attrs.field(default="next", init=False, repr=False)

    def _label(self) -> None:
        return None  # There is only one such rule, and stored positions have no label.


@attrs.frozen
class GivePile(_OnNextSeat):
    """Some cards make the next seat take the pile."""

    key = "pile-given"  # It counts the cards that have been played to give the pile.
    barred_verbs = ("flip", "draw")
    needs = (features.PICKUP,)

    rank: Ranks = ranks_field(Rank.JACK, "The ranks that do it.")
    answer: bool = attrs.field(
        default=False, metadata={"help": "Whether it can be passed on."}
    )
    spent: bool = attrs.field(
        default=False, metadata={"help": "Whether the cards that do it are discarded."}
    )

    @property
    def can_be_answered(self) -> bool:
        return self.answer

    def describe(self) -> str:
        template = (
            "Whoever plays {play} makes the next player take the pile and miss a turn, "
            "unless the pile burns."
        )
        rule = Message(self.name, template, play=self.a_play())
        if self.answer:
            template = (
                "{rule} That player may instead add another, and pass the pile on."
            )
            rule = Message(self.name, template, rule=rule)
        if self.spent:
            template = "{rule} The cards that gave the pile are discarded."
            rule = Message(self.name, template, rule=rule)
        return rule

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return super().problem_in(ruleset) or turns.burn_that_overrules(self, ruleset)

    def _added(self, acting: int, played: int) -> int:
        return played

    def _settle(self, owed: int, burned: bool, seat: int, table: Table) -> list[Effect]:
        if burned:
            return []
        return [*self._discard(owed, table), TakePile(table.next_seat(seat)), Skip()]

    def _discard(self, played: int, table: Table) -> list[Effect]:
        if not self.spent:
            return []
        cards = table.cards("pile")[-played:]
        return [Transfer("pile", "discard", cards, purpose=_SPENT)]

    def _reminder(self, owed: int) -> Message:
        template = "You must take the pile, or pass it on with {card}."
        return Message("pile-owed", template, card=self.a_card())

    @hookimpl(wrapper=True)
    def perform(
        self, verb: str, memory: Memory, table: Table
    ) -> Generator[None, Effects, Effects]:
        effects = yield
        if verb == "pickup" and (played := self._owed(memory)):
            return [*self._discard(played, table), *(effects or ())]
        return effects

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if self._owed(memory):
            yield Message("pile-given", "The pile is to be taken, or passed on")

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        # It is worth keeping until the pile is large.
        if verb != "play" or not self.among(card.rank for card in move.cards):
            return None
        return 0.3 if len(view.cards("pile")) >= 4 else -0.1
