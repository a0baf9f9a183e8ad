"""How a house rule says which plays it means: by ``rank``, ``suit`` and ``on``."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import attrs

from shedding import Card, Message, Rank, Rule, RulesError, Ruleset, Suit
from shedding_variants import features
from shedding_variants.common.beating import Ten
from shedding_variants.common.parameters import (
    OfRank,
    Ranks,
    Suits,
    as_ranks,
    as_suits,
    is_left_out,
    listed,
)

#: A card that is played, and the top card that it is played on.
Case: TypeAlias = tuple[Card, Card | None]

SAME, EMPTY = "same", "empty"


def _ranks_or_none(given: Any) -> Ranks:
    return None if is_left_out(given) else as_ranks(given)


def _suits_or_none(given: Any) -> Suits:
    return None if is_left_out(given) else as_suits(given)


def _words_stand_alone(rule: Any, field: "attrs.Attribute[Any]", value: Any) -> None:
    for word in field.metadata["words"]:
        if isinstance(value, tuple) and word in value:
            raise RulesError(f"{field.name}={word} cannot be joined with other values.")


@attrs.frozen
class Conditional(OfRank):
    """The base of a rule that acts on the plays that meet all of its conditions.

    A subclass calls :meth:`meeting` in its hooks, and words itself with :meth:`a_play`.
    """

    repeats = True

    rank: Ranks | None = attrs.field(
        default=None,
        converter=_ranks_or_none,
        metadata={"type": "ranks", "optional": True, "help": "The card's ranks."},
    )
    suit: Suits | None = attrs.field(
        default=None,
        kw_only=True,
        converter=_suits_or_none,
        validator=_words_stand_alone,
        metadata={
            "type": "suits",
            "words": (SAME,),
            "optional": True,
            "help": "The card's suits, or the same as the top card's.",
        },
    )
    on: Ranks | None = attrs.field(
        default=None,
        kw_only=True,
        converter=_ranks_or_none,
        validator=_words_stand_alone,
        metadata={
            "type": "ranks",
            "words": (SAME, EMPTY),
            "optional": True,
            "help": "The top card's ranks, the same as the card's, or an empty pile.",
        },
    )

    @property
    def ignores(self) -> tuple[str, ...]:
        """Name the hook arguments that the conditions given have no use for."""
        unused = []
        if self.suit is None:
            unused.append("cards")
        if self.suit != SAME:
            unused.append("top_suit")
        if self.on is None:
            unused.append("top")
        return tuple(unused)

    @property
    def names_cards(self) -> bool:
        """Whether ``rank`` or ``suit`` is given."""
        return self.rank is not None or self.suit is not None

    @property
    def has_conditions(self) -> bool:
        """Whether any condition is given."""
        return self.names_cards or self.on is not None

    # Judging a play

    def meeting(
        self,
        ranks: Sequence[Rank],
        cards: Sequence[Card],
        top: Rank | None,
        top_suit: Suit | None,
    ) -> int:
        """Count the cards of a play that meet every condition."""
        named = self.named_cards(ranks, cards, top_suit)
        return sum(self._is_on(rank, top) for rank in named)

    def named_cards(
        self, ranks: Sequence[Rank], cards: Sequence[Card], top_suit: Suit | None
    ) -> list[Rank]:
        """Return the rank of each card of a play that meets ``rank`` and ``suit``."""
        # With no suit to check, the rule ignores ``cards`` and must not read them.
        suits = [card.suit for card in cards] if self.suit else [None] * len(ranks)
        return [
            rank
            for rank, suit in zip(ranks, suits, strict=True)
            if self._is_card(rank, suit, top_suit)
        ]

    def _is_card(self, rank: Rank, suit: Suit | None, top_suit: Suit | None) -> bool:
        if self.ranks and rank not in self.ranks:
            return False
        if self.suit == SAME:
            return suit is not None and suit == top_suit
        return self.suit is None or suit in listed(self.suit)

    def _is_on(self, rank: Rank, top: Rank | None) -> bool:
        if self.on == SAME:
            return top == rank
        if self.on == EMPTY:
            return top is None
        return self.on is None or top in listed(self.on)

    # Wording the conditions

    def a_card(self) -> Message:
        """Word ``rank`` and ``suit``, as in "the three of spades"."""
        rank, suit = self.rank, self.suit
        if isinstance(rank, Rank) and isinstance(suit, Suit) and rank != Rank.JOKER:
            return Message("a-card", "{card:card}", card=Card(rank, suit))
        if suit is None:
            template = "{rank:a_rank}" if self.ranks else "a card"
        elif suit == SAME and self.ranks:
            template = "{rank:a_rank} of the top card's suit"
        elif suit == SAME:
            template = "a card of the top card's suit"
        elif not self.ranks:
            template = "{suit:a_suit}"
        elif all(isinstance(each, Suit) for each in listed(suit)):
            template = "{rank:a_rank} of {suit:suit}"
        else:  # A game's own suits may be colours.
            template = "{rank:a_rank} in {suit:suit}"
        return Message("a-card", template, rank=spoken(rank), suit=listed(suit))

    def a_top_card(self) -> Message:
        """Word ``on``, as in "a seven"."""
        if self.on is None:
            return Message("anything", "anything")
        if self.on == SAME:
            return Message("same-rank", "a card of the same rank")
        if self.on == EMPTY:
            return Message("empty-pile", "an empty pile")
        return Message("a-top-card", "{rank:a_rank}", rank=spoken(self.on))

    def a_play(self) -> Message:
        """Word all the conditions, as in "the three of spades on a joker"."""
        if self.on is None:
            return self.a_card()
        return Message(
            "a-play", "{card} on {top}", card=self.a_card(), top=self.a_top_card()
        )

    # Checking the conditions before a game

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if self.suit is None and self.on is None:
            return None
        if self.suit and features.CLAIMS in features.provided(ruleset):
            template = "Cards are played face down, so suit cannot be checked."
            return Message("suit-unseen", template)
        if (self.on or self.suit == SAME) and _has_no_pile(ruleset):
            template = "There is no top card for {parameter} to look at."
            return Message("no-top", template, parameter="on" if self.on else "suit")
        reads_top = self.on not in (None, EMPTY) or self.suit == SAME
        if reads_top and (problem := top_may_not_count(ruleset)):
            return problem
        for rank in listed(self.on):
            if rank in (SAME, EMPTY) or _can_lie_on_top(rank, ruleset):
                continue
            template = "{rank:A_rank} is never played on, so on={rank} is never met."
            return Message("never-on-top", template, rank=rank)
        if self.on == EMPTY and _is_never_empty(ruleset):
            template = "The pile is never empty, so on=empty is never met."
            return Message("never-empty", template)
        if self.on == SAME and only_climbs(ruleset, "fits"):
            template = "No play may equal the last one, so on=same is never met."
            return Message("never-same", template)
        if not any(self._cases(ruleset)):
            return Message("never-met", "No play can meet all of its conditions.")
        return None

    def is_within(self, other: "Conditional", ruleset: Ruleset) -> bool:
        """Tell whether every play that this rule means is one that another means."""
        return all(other._holds_for(*case) for case in self._cases(ruleset))

    def overlaps(self, other: "Conditional", ruleset: Ruleset) -> bool:
        """Tell whether some card meets the conditions of both this rule and another."""
        return any(other._holds_for(*case) for case in self._cases(ruleset))

    def _cases(self, ruleset: Ruleset) -> Iterator[Case]:
        """Yield each card and top card of the game that meet the conditions."""
        copies = Counter(ruleset.deck(ruleset.player_counts[-1]))
        for card in copies:
            if self.ranks and card.rank not in self.ranks:
                continue
            for top in None, *copies:
                exists = top != card or copies[card] > 1
                if exists and self._holds_for(card, top):
                    yield card, top

    def _holds_for(self, card: Card, top: Card | None) -> bool:
        if top is None:
            return self.meeting([card.rank], [card], None, None) > 0
        return self.meeting([card.rank], [card], top.rank, top.suit) > 0


def spoken(ranks: Ranks | None) -> tuple[str, ...]:
    """List some ranks as players say them: a card of the rank ``any`` is a wild."""
    return tuple("wild" if rank == "any" else rank for rank in listed(ranks))


def contradiction(other: Rule) -> Message:
    """Say why a rule cannot work beside another."""
    template = "It contradicts {other}, which is about the same plays."
    return Message("contradiction", template, other=str(other))


def named_after(rule: Rule, ruleset: Ruleset) -> Sequence[Rule]:
    """List the later rules, so that two of a kind tell of their contradiction once."""
    return ruleset.rules[ruleset.rules.index(rule) + 1 :]


def top_may_not_count(ruleset: Ruleset) -> str | None:
    """Say so, if the top card need not be one that decides its play's rank."""
    if features.KICKERS not in features.provided(ruleset):
        return None
    template = (
        "It looks at the top card, which here may be one of a play's extra cards."
    )
    return Message("top-is-extra", template)


def rank_that_always_burns(rule: OfRank, ruleset: Ruleset) -> Message | None:
    """Say so, if a rule's card must stay on the pile, but never does."""
    for rank in rule.ranks:
        if _always_burns(rank, ruleset):
            template = (
                "{rank:A_rank} always burns the pile, so rank={rank} is never met."
            )
            return Message("always-burns", template, rank=rank)
    return None


def _always_burns(rank: Rank, ruleset: Ruleset) -> bool:
    """Tell whether every card of a rank burns the pile."""
    if conditional_rules("no-burn", ruleset):
        return False
    if rank == Rank.TEN and any(isinstance(rule, Ten) for rule in ruleset.rules):
        return True
    burns = conditional_rules("burn", ruleset)
    return any(rank in r.ranks and r.suit is None and r.on is None for r in burns)


def conditional_rules(name: str, ruleset: Ruleset) -> list[Conditional]:
    """List a ruleset's conditional rules of one name."""
    return [r for r in ruleset.rules if isinstance(r, Conditional) and r.name == name]


def only_climbs(ruleset: Ruleset, hook: str) -> bool:
    """Tell whether plain sets climb, with no rule that makes an exception in a hook."""
    if features.CLIMBING not in features.provided(ruleset):
        return False
    answering = getattr(ruleset.plugin_manager.hook, hook).get_hookimpls()
    return len(answering) == 1 and not (ruleset.has_combinations or ruleset.wild_ranks)


def _is_never_empty(ruleset: Ruleset) -> bool:
    provided = features.provided(ruleset)
    if provided & {features.BURNS, features.PICKUP, features.TRICKS}:
        return False
    if features.TURNED_UP not in provided:
        return False
    # A pile also counts as empty under a card on which anything goes.
    return all(_can_lie_on_top(rank, ruleset) for rank in ruleset.order)


def _has_no_pile(ruleset: Ruleset) -> bool:
    # A game with no main rule has not said what it has.
    has_said = any(rule.main for rule in ruleset.rules)
    return has_said and features.PILE not in features.provided(ruleset)


def _can_lie_on_top(rank: Rank, ruleset: Ruleset) -> bool:
    hooks = ruleset.plugin_manager.hook
    if hooks.is_transparent(rank=rank) or hooks.opens_pile(rank=rank):
        return False
    can_be_turned_up = features.TURNED_UP in features.provided(ruleset)
    return can_be_turned_up or not _always_burns(rank, ruleset)
