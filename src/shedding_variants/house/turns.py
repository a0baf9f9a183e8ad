"""House rules on who moves next, and on what burns the pile."""

from collections.abc import Generator, Iterable

import attrs

from shedding import Card, Message, Rank, Rule, Ruleset, Suit, View, effects, hookimpl
from shedding_variants import features
from shedding_variants.common.beating import Ten, Two
from shedding_variants.common.parameters import Ranks, ranks_field
from shedding_variants.house.conditions import (
    Conditional,
    contradiction,
    named_after,
    rank_that_always_burns,
)


def other_seats(view: View) -> list[int]:
    """List the other seats that are still playing, from the next one on."""
    assert view.seat is not None
    steps = range(1, view.players)
    seats = [(view.seat + step * view.direction) % view.players for step in steps]
    return [seat for seat in seats if seat not in (*view.out, *view.resigned)]


@attrs.frozen
class Skip(Conditional):
    """Some cards make the next seat miss its turn."""

    needs = (features.TURNS,)

    rank: Ranks = ranks_field(Rank.EIGHT, "The ranks that skip.")

    def describe(self) -> str:
        template = (
            "Whoever plays {play} skips one player for each such card, unless the pile "
            "burns."
        )
        return Message(self.name, template, play=self.a_play())

    def conflicts_with(self, other: Rule) -> str | None:
        if isinstance(other, Two) and other.again and Rank.TWO in self.ranks:
            return "the player of a 2 always goes again."
        if isinstance(other, Ten) and Rank.TEN in self.ranks:
            return "the player of a 10 always goes again."
        return None

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if problem := super().problem_in(ruleset):
            return problem
        for other in ruleset.rules:
            if isinstance(other, Again) and self.is_within(other, ruleset):
                return contradiction(other)
        return burn_that_overrules(self, ruleset)

    @hookimpl
    def after_play(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        burned: bool,
    ) -> Iterable[effects.Effect] | None:
        count = self.meeting(ranks, cards, top, top_suit)
        return [effects.Skip(count)] if count and not burned else None


@attrs.frozen
class Reverse(Conditional):
    """Some cards turn the direction of play."""

    needs = ((features.TURNS, features.BOUTS),)

    rank: Ranks = ranks_field(Rank.NINE, "The ranks that turn it.")
    each: bool = attrs.field(
        default=False,
        kw_only=True,
        metadata={"optional": True, "help": "Whether each card of a play turns it."},
    )

    def describe(self) -> str:
        if self.each:
            template = (
                "Whoever plays {play} turns the direction of play, once for each such "
                "card, so that a pair cancels out."
            )
        else:
            template = "Whoever plays {play} turns the direction of play."
        return Message(self.name, template, play=self.a_play())

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if problem := super().problem_in(ruleset):
            return problem
        for other in named_after(self, ruleset):
            # The second would turn the direction back.
            if isinstance(other, Reverse) and self.overlaps(other, ruleset):
                return contradiction(other)
        return None

    @hookimpl
    def after_play(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
    ) -> Iterable[effects.Effect] | None:
        count = self.meeting(ranks, cards, top, top_suit)
        turns = count % 2 == 1 if self.each else count > 0
        return [effects.Reverse()] if turns else None


@attrs.frozen
class Again(Conditional):
    """Some cards give their player another turn."""

    needs = (features.TURNS,)

    rank: Ranks = ranks_field(Rank.ACE, "The ranks that give a turn.")

    def describe(self) -> str:
        template = "Whoever plays {play} takes another turn."
        return Message(self.name, template, play=self.a_play())

    @hookimpl
    def goes_again(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
    ) -> bool | None:
        return True if self.meeting(ranks, cards, top, top_suit) else None


@attrs.frozen
class Burn(Conditional):
    """Some cards burn the pile."""

    needs = (features.PILE,)
    provides = (features.BURNS,)

    rank: Ranks = ranks_field(Rank.EIGHT, "The ranks that burn.")

    def describe(self) -> str:
        template = "Whoever plays {play} burns the pile, and begins a new one."
        return Message(self.name, template, play=self.a_play())

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if problem := super().problem_in(ruleset):
            return problem
        for other in ruleset.rules:
            if isinstance(other, NoBurn) and self.is_within(other, ruleset):
                return contradiction(other)
        return None

    @hookimpl
    def burns(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
    ) -> bool | None:
        return True if self.meeting(ranks, cards, top, top_suit) else None


@attrs.frozen
class NoBurn(Conditional):
    """Some plays do not burn the pile, whatever any other rule says."""

    needs = (features.BURNS,)

    def describe(self) -> str:
        if not self.has_conditions:
            return Message(self.name, "No play burns the pile.")
        template = "Playing {play} never burns the pile."
        return Message(self.name, template, play=self.a_play())

    @hookimpl(wrapper=True)
    def burns(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
    ) -> Generator[None, bool | None, bool | None]:
        answer = yield
        return False if self.meeting(ranks, cards, top, top_suit) else answer


def burn_that_overrules(rule: Conditional, ruleset: Ruleset) -> str | None:
    """Say what keeps a rule from ever acting, if it acts only when nothing burns."""
    if any(isinstance(other, NoBurn) for other in ruleset.rules):
        return None
    for other in ruleset.rules:
        if isinstance(other, Burn) and rule.is_within(other, ruleset):
            return contradiction(other)
    return rank_that_always_burns(rule, ruleset)


class JumpIn(Rule):
    """Any player may complete four of a rank out of turn, with cards that they could
    play on their turn, and then has the next turn."""

    needs = ((features.BEATING, features.MATCHING, features.EQUAL_PLAYS),)

    @hookimpl
    def out_of_turn(self, count: int, run: int) -> bool | None:
        on_the_pile = run - count
        return True if 0 < on_the_pile < 4 <= run else None

    @hookimpl
    def goes_again(self, jumped: bool) -> bool | None:
        return True if jumped else None


class JumpInIdentical(Rule):
    """Any player may play a card out of turn if it is identical to the top card. Play
    goes on from that player."""

    name = "jump-in"
    needs = (features.PILE,)

    @hookimpl
    def out_of_turn(
        self,
        rank: Rank,
        suit: Suit | None,
        count: int,
        top: Rank | None,
        top_suit: Suit | None,
    ) -> bool | None:
        return True if count == 1 and (rank, suit) == (top, top_suit) else None
