"""House rules on what goes on what."""

from collections import Counter
from collections.abc import Generator, Iterable, Mapping
from typing import Any, ClassVar, Literal, TypeAlias

import attrs

from shedding import (
    Card,
    LastPlay,
    Message,
    Move,
    Rank,
    Rule,
    RulesError,
    Ruleset,
    Suit,
    hookimpl,
)
from shedding.effects import Effect, Remember
from shedding_variants import features
from shedding_variants.common.beating import COURTS, SMALL, CourtBar, Two
from shedding_variants.common.parameters import (
    OfRank,
    Ranks,
    is_left_out,
    listed,
    one_or_several,
    ranks_field,
)
from shedding_variants.house.conditions import (
    EMPTY,
    SAME,
    Conditional,
    conditional_rules,
    contradiction,
    only_climbs,
    rank_that_always_burns,
    top_may_not_count,
)

Verdict: TypeAlias = Generator[None, bool | None, bool | None]
Effects: TypeAlias = Iterable[Effect] | None

TWO_JOKERS = Card("JK"), Card("JK")

_FEWER = "fewer"
_MOST_CARDS = 32  # Of one rank, in the most decks that a game can have.


@attrs.frozen
class Allow(Conditional):
    """Some plays go on the pile, whatever the game says about rank and suit."""

    needs = (features.PILE,)
    example = "rank=5"

    count: Literal["any", "more"] | None = attrs.field(
        default=None,
        kw_only=True,
        metadata={
            "optional": True,
            "help": "Whether it may have any number of cards, or must have more.",
        },
    )

    @property
    def provides(self) -> tuple[str, ...]:
        return (features.EQUAL_PLAYS,) if self.on == SAME else ()

    @property
    def ignores(self) -> tuple[str, ...]:
        if self.count == "more":
            return super().ignores
        return *super().ignores, "last_play"

    def describe(self) -> str:
        card, top = self.a_card(), self.a_top_card()
        if self.count == "more":
            size = Message("more", "more cards than the last play had")
            if self.on:
                template = "On {top}, a player may put {cards}."
            else:
                template = "Whatever the top card, a player may put {cards}."
            return Message(self.name, template, cards=_including(size, self), top=top)
        if (self.rank, self.suit, self.on) == (None, SAME, None):
            template = "A card of the top card's suit may be played whatever its rank."
        elif not self.names_cards and self.on == SAME:
            template = "A card may be played on another of its rank."
        elif not self.names_cards:
            template = "Any card may be played on {top}."
        else:
            template = "{card:capital} may be played on {top}."
        rule = Message(self.name, template, card=card, top=top)
        if self.count is None:
            return rule
        template = "{rule} The number of cards need not match the last play."
        return Message(self.name, template, rule=rule)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if self.on == EMPTY:
            return Message(
                "allow-empty",
                "Any card goes on an empty pile already, so on=empty allows nothing.",
            )
        if self.count == "more" and not _can_play_together(2, ruleset):
            return _never_so_many(self.count)
        if problem := super().problem_in(ruleset):
            return problem
        for other in ruleset.rules:
            if isinstance(other, Forbid) and not (other.count or other.until):
                barred = other
            elif isinstance(other, CourtBar):
                barred = Forbid(COURTS, on=SMALL)
            else:
                continue
            if self.is_within(barred, ruleset):
                return contradiction(other)
        return None

    # These are wrappers so that they prevail over a later rule too.

    @hookimpl(wrapper=True)
    def follows(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        last_play: LastPlay,
    ) -> Verdict:
        answer = yield
        if not self.count or not self._has_size(len(ranks), last_play):
            return answer
        return True if self.meeting(ranks, cards, top, top_suit) else answer

    @hookimpl(wrapper=True)
    def fits(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        last_play: LastPlay,
    ) -> Verdict:
        answer = yield
        if not self._has_size(len(ranks), last_play):
            return answer
        return True if self.meeting(ranks, cards, top, top_suit) else answer

    def _has_size(self, count: int, last_play: LastPlay) -> bool:
        return self.count != "more" or count > last_play.count

    @hookimpl
    def advise(self, verb: str, move: Move) -> float | None:
        # A card that goes on anything is worth keeping for a pile that nothing fits.
        if verb != "play" or self.on or self.suit or self.count == "more":
            return None
        return -0.12 if self.among(card.rank for card in move.cards) else None


def _as_counts(given: Any) -> Any:
    if is_left_out(given):
        return None
    if str(given).strip().lower() == _FEWER:
        return _FEWER
    return one_or_several(given, _as_count, "count")


def _as_count(given: object) -> int:
    if str(given) not in map(str, range(1, _MOST_CARDS + 1)):
        raise RulesError(f"count takes numbers from 1 to {_MOST_CARDS}, or fewer.")
    return int(str(given))


@attrs.frozen
class Forbid(Conditional):
    """Some plays are refused, unless their player would have no other move."""

    needs = (features.PILE,)
    example = "rank=9,on=7"

    count: Any = attrs.field(
        default=None,
        kw_only=True,
        converter=_as_counts,
        metadata={
            "type": "list",
            "optional": True,
            "help": "The play's numbers of cards, or fewer than the last play had.",
        },
    )
    until: Literal["burn", "stock-gone"] | None = attrs.field(
        default=None,
        kw_only=True,
        metadata={"optional": True, "help": "What ends the rule for good."},
    )

    @property
    def ignores(self) -> tuple[str, ...]:
        unused = list(super().ignores)
        if self.count != _FEWER:
            unused.append("last_play")
        if self.until != "stock-gone":
            unused.append("has_stock")
        if self.until is None:
            unused.append("memory")
        return tuple(unused)

    def describe(self) -> str:
        sentences = {
            None: "{ban:capital}.",
            "burn": "Until the pile has burned once, {ban}.",
            "stock-gone": "Until the stock has run out, {ban}.",
        }
        return Message(self.name, sentences[self.until], ban=self._ban())

    def _ban(self) -> Message:
        """Word what is forbidden, as in "a ten may not be played on a seven"."""
        what = _including(self._a_size(), self) if self.count else self.a_card()
        if self.count and self.on:
            template = "on {top}, nobody may play {what}"
        elif self.count:
            template = "nobody may play {what}"
        elif not self.on:
            template = "{what} may not be played"
        elif self.names_cards:
            template = "{what} may not be played on {top}"
        else:
            template = "no card may be played on {top}"
        return Message("ban", template, what=what, top=self.a_top_card())

    def _a_size(self) -> Message:
        if self.count == _FEWER:
            return Message("fewer", "fewer cards than the last play had")
        if self.count == 1:
            return Message("single", "a single card")
        return Message("together", "{count:number} cards at once", count=self.count)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if not self.has_conditions and self.count is None:
            return Message(
                "forbid-all", "Say what is forbidden, with rank, suit, on or count."
            )
        provided = features.provided(ruleset)
        no_burns = conditional_rules("no-burn", ruleset)
        burns = features.BURNS in provided and all(r.has_conditions for r in no_burns)
        if self.until == "burn" and not burns:
            return Message("no-burns", "No play burns, so until=burn is never met.")
        if self.until == "stock-gone" and features.STOCK not in provided:
            return Message(
                "no-stock", "There is no stock, so until=stock-gone has no meaning."
            )
        for count in listed(self.count):
            if not self._can_meet(count, ruleset):
                return _never_so_many(count)
        if self == Forbid(on=SAME):
            for other in ruleset.rules:
                if other.name in ("equal-skips", "jump-in"):
                    return contradiction(other)
        return super().problem_in(ruleset)

    def _can_meet(self, count: int | str, ruleset: Ruleset) -> bool:
        """Tell whether any play of the game can meet one value of ``count``."""
        if isinstance(count, int):
            return _can_play_together(count, ruleset)
        if self.on == EMPTY or only_climbs(ruleset, "follows"):
            return False
        return _can_play_together(2, ruleset)

    @hookimpl
    def veto_play(
        self,
        ranks: tuple[Rank, ...],
        cards: tuple[Card, ...],
        top: Rank | None,
        top_suit: Suit | None,
        last_play: LastPlay | None,
        has_stock: bool,
        memory: Mapping[str, Any],
        stuck: bool,
    ) -> str | None:
        if stuck or self._has_ended(has_stock, memory):
            return None
        if not self._has_size(len(ranks), last_play):
            return None
        return self.describe() if self.meeting(ranks, cards, top, top_suit) else None

    def _has_ended(self, has_stock: bool, memory: Mapping[str, Any]) -> bool:
        if self.until == "stock-gone":
            return not has_stock or "stock-gone" in memory
        return self.until == "burn" and "burned" in memory

    def _has_size(self, count: int, last_play: LastPlay | None) -> bool:
        if self.count == _FEWER:
            return last_play is not None and count < last_play.count
        return self.count is None or count in listed(self.count)

    @hookimpl
    def after_play(self, burned: bool) -> Effects:
        return [Remember("burned", True)] if burned and self.until == "burn" else None

    @hookimpl(wrapper=True)
    def restock(self) -> Generator[None, Effects, Effects]:
        # A stock that is remade must not bring the rule back.
        effects = yield
        if effects and self.until == "stock-gone":
            return [*effects, Remember("stock-gone", True)]
        return effects


def _including(size: Message, rule: Conditional) -> Message:
    """Word some cards of which one meets a rule's ``rank`` and ``suit``."""
    if not rule.names_cards:
        return size
    if size.id == "single":
        return Message("alone", "{card} alone", card=rule.a_card())
    template = "{size}, if {card} is among them"
    return Message("including", template, size=size, card=rule.a_card())


def _can_play_together(count: int, ruleset: Ruleset) -> bool:
    if count == 1 or ruleset.has_combinations:
        return True
    deck = ruleset.deck(ruleset.player_counts[-1])
    most_alike = max(Counter(card.rank for card in deck).values())
    return features.SETS in features.provided(ruleset) and count <= most_alike


def _never_so_many(count: int | str) -> Message:
    template = "No play has such a number of cards, so count={count} is never met."
    return Message("count-never-met", template, count=count)


@attrs.frozen
class LowerThan(OfRank):
    """On {rank:a_rank}, the next card must be equal or lower. This does not hold for
    twos, tens and cards that go on anything."""

    needs: ClassVar[Any] = ((features.BEATING, features.CLIMBING),)

    rank: Ranks = ranks_field(Rank.SEVEN, "The ranks that ask for it.")
    strict: bool = attrs.field(
        default=False,
        metadata={"optional": True, "help": "Whether an equal card is barred."},
    )

    def describe(self) -> str:
        if not self.strict:
            return super().describe()
        template = (
            "On {rank:a_rank}, the next card must be lower. This does not hold for "
            "twos, tens and cards that go on anything."
        )
        return Message(self.name, template, rank=self.rank)

    def conflicts_with(self, other: Rule) -> str | None:
        if isinstance(other, Two) and Rank.TWO in self.ranks:
            return "anything goes on a two."
        if isinstance(other, Wild) and self.among(other.ranks):
            return "anything goes on a wild card."
        return None

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return top_may_not_count(ruleset) or rank_that_always_burns(self, ruleset)

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool | None:
        if top not in self.ranks or rank in (Rank.TWO, Rank.TEN):
            return None
        if rank == top:
            return not self.strict
        return order[rank] < order[top]


@attrs.frozen
class LowerThanMatching(LowerThan):
    # The form for games of matching, where a lower card must still match.

    name = "lower-than"
    needs = (features.MATCHING,)

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool | None:
        too_high = super().fits(rank, top, order) is False
        return False if too_high else None


@attrs.frozen
class Wild(OfRank):
    """{rank:A_rank} is wild: it goes on anything, and anything goes on it."""

    needs: ClassVar[Any] = ((features.PILE, features.BOUTS),)

    rank: Ranks = ranks_field(Rank.TWO, "The wild ranks.")

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return top_may_not_count(ruleset)

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank in self.ranks else None

    @hookimpl
    def opens_pile(self, rank: Rank) -> bool | None:
        return True if rank in self.ranks else None


@attrs.frozen
class WildForClaims(Wild):
    """{rank:A_rank} is wild: it counts as whatever rank is claimed."""

    name = "wild"
    needs = (features.CLAIMS,)


@attrs.frozen
class Transparent(OfRank):
    """{rank:A_rank} goes on anything, and the next player plays on the card beneath
    it. It breaks a streak of four, and four of it burn the pile."""

    needs = (features.PILE,)
    provides: ClassVar[tuple[str, ...]] = (features.BURNS,)

    rank: Ranks = ranks_field(Rank.THREE, "The transparent ranks.")
    breaks: bool = attrs.field(
        default=True,
        metadata={"optional": True, "help": "Whether it breaks a streak of four."},
    )

    def describe(self) -> str:
        if self.breaks:
            return super().describe()
        template = (
            "{rank:A_rank} goes on anything, and the next player plays on the card "
            "beneath it. Four of a rank are counted through it, and four of it burn "
            "the pile."
        )
        return Message(self.name, template, rank=self.rank)

    def conflicts_with(self, other: Rule) -> str | None:
        if isinstance(other, Two):
            played_on: tuple[Rank, ...] = (Rank.TWO,)
        elif isinstance(other, LowerThan | Wild):
            played_on = other.ranks
        else:
            return None
        for rank in played_on:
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

    provides = ()  # Four jokers need two decks.

    rank: Ranks = attrs.field(default=Rank.JOKER, init=False, repr=False)
    breaks: bool = attrs.field(default=True, init=False, repr=False)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return has_own_jokers(ruleset)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return TWO_JOKERS


def has_own_jokers(ruleset: Ruleset) -> str | None:
    """Say so, if a game has its jokers already."""
    if features.JOKERS in features.provided(ruleset):
        return Message("own-jokers", "The deck has jokers of its own.")
    return None


class JokersForClaims(Rule):
    """Each deck has two jokers. A joker counts as whatever rank is claimed."""

    name = "jokers"
    needs = (features.CLAIMS,)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return TWO_JOKERS

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank == Rank.JOKER else None


class CourtOnAnything(Rule):
    """A jack, a queen, a king or an ace goes on any card, even a higher one."""

    replaces = ("court-bar",)
    needs = (features.PILE,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if any(card.rank in COURTS for card in ruleset.deck(ruleset.default_players)):
            return None
        return Message("no-courts", "The deck has no jacks, queens, kings or aces.")

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank in COURTS else None
