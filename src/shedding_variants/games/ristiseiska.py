"""Ristiseiska, the Finnish Sevens, after korttipelit.net and Wikipedia."""

import functools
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
    Ruleset,
    Suit,
    Table,
    Variant,
    View,
    Zone,
    hookimpl,
    new_move,
)
from shedding.effects import Ask, Effect, End, Remember, Transfer
from shedding_variants import features
from shedding_variants.common.dealing import DealAll, Deck, Players
from shedding_variants.common.ending import FirstWins, lacks_other_moves
from shedding_variants.common.tricks import PASSED

Memory: TypeAlias = Mapping[str, Any]

_OPENER = Card("7C")
_ROWS: dict[str | None, str] = {suit: suit.name.lower() for suit in Suit}
#: For each rank but the 7, the rank that must lie in its row first.
_RANK_BEFORE = dict(zip("6859432ATJQK", "768854329TJQ", strict=True))
_CARD_BEFORE = {
    Card(rank, suit): Card(before, suit)
    for rank, before in _RANK_BEFORE.items()
    for suit in Suit
}
_MUST_OPEN = Message("opener", "You must open with the {card}.", card=_OPENER)


class Rows(Rule):
    """Play a card to the row of its suit: the 7, then the 6, then the 8, and then
    outwards at either end. The ace is low. The holder of the 7C opens with it."""

    reads_suits = True
    stable_combinations = True
    main = True
    provides = (features.ROWS, features.TURNS, features.FIXED_OPENING)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        deck = ruleset.deck(ruleset.default_players)
        if all(_CARD_BEFORE.get(card, card) in deck for card in deck):
            return lacks_other_moves(ruleset)
        return "The deck must have every rank that a row builds on."

    @hookimpl
    def card_order(self) -> str:
        return "A 2 3 4 5 6 7 8 9 10 J Q K"

    @hookimpl
    def zones(self) -> Iterable[Zone]:
        return [Zone(row, seen_by="all", shared=True) for row in _ROWS.values()]

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [MoveKind("play", "Add a card to the row of its suit.", cards=True)]

    @hookimpl
    def starter(self, table: Table) -> int | None:
        for seat in table.active:
            if _OPENER in table.cards("hand", seat):
                return seat
        return None

    @hookimpl
    def combinations(self, by_rank: Mapping[Rank, tuple[Card, ...]]) -> Iterable[Play]:
        hand = [card for alike in by_rank.values() for card in alike]
        return [_to_its_row(card) for card in hand if card.suit]

    @hookimpl
    def veto_play(
        self, cards: tuple[Card, ...], phase: str, table: Table
    ) -> str | None:
        if phase == "opening" and cards != (_OPENER,):
            return _MUST_OPEN
        missing = _missing_before(cards[0], table)
        return _play_first(missing) if missing else None

    @hookimpl
    def after_move(self, verb: str, table: Table) -> Iterable[Effect] | None:
        # A seat that has resigned may keep the cards that every row is waiting for.
        if verb != "pass" or not table.resigned:
            return None
        held = [card for seat in table.active for card in table.cards("hand", seat)]
        if all(_missing_before(card, table) for card in held):
            return [End("blocked")]
        return None

    @hookimpl
    def advise(self, move: Move, view: View) -> float:
        if not move.cards:
            return -0.5
        card, order = move.cards[0], view.rules.order
        if not card.suit:
            return 0.9  # A joker has no row.
        # A card's place in its row counts from the 7, and is negative below it.
        seven = order[Rank.SEVEN]
        place = order[card.rank] - seven

        # Give away the card that lies farthest out in a short row.
        if move.verb != "play":
            row = view.cards(_ROWS[card.suit])
            return (7 + abs(place) - len(row) / 2) / 20

        # Play the card that opens the longest way for the seat's own cards.
        own = [order[c.rank] - seven for c in view.hand if c.suit == card.suit]
        beyond = [abs(other - place) for other in own if (other - place) * place >= 0]
        return (max(beyond) + abs(place) / 2) / 10 + place / 100


def _missing_before(card: Card, table: Table) -> Card | None:
    """Return the card that must be played before this one, if its row lacks it."""
    before = _CARD_BEFORE.get(card)
    if before is None or table.has(_ROWS[card.suit], before):
        return None
    return before


@functools.cache
def _to_its_row(card: Card) -> Play:
    return Play("set", [card], target=_ROWS[card.suit])


@functools.cache
def _play_first(card: Card) -> str:
    return Message("row-gap", "The {card} must be played first.", card=card)


class Begging(Rule):
    """A player who can play must. One who cannot passes, and the previous player gives
    them a card, unless it is their last. After an ace or a king, its player may play
    again or pass, and then gets no card."""

    @new_move(
        "pass",
        "Pass if you cannot play, or after an ace or a king.",
        when=lambda can_play, seat, memory: not can_play or _may_stop(seat, memory),
    )
    def pass_turn(self, seat: int, memory: Memory, table: Table) -> Iterable[Effect]:
        giver = table.previous_seat(seat)
        if _may_stop(seat, memory) or table.size("hand", giver, most=2) < 2:
            return [PASSED, Remember("may-stop", None)]
        return [PASSED, Ask("begging", [giver])]

    @new_move("give", "Give the beggar a card.", cards=1, phase="begging")
    def give(self, move: Move, table: Table) -> Iterable[Effect]:
        beggar = table.next_seat(table.mover)
        return [Transfer("hand", "hand", move.cards, to=beggar, purpose="gift")]

    @hookimpl
    def goes_again(self, rank: Rank) -> bool | None:
        return True if rank in (Rank.ACE, Rank.KING) else None

    @hookimpl
    def after_play(self, rank: Rank, seat: int) -> Iterable[Effect]:
        return [Remember("may-stop", seat if self.goes_again(rank) else None)]


def _may_stop(seat: int, memory: Memory) -> bool:
    return memory.get("may-stop") == seat


RISTISEISKA = Variant(
    "ristiseiska",
    [Players(3, 8), Deck(), DealAll(), Rows(), Begging(), FirstWins()],
    summary="The Finnish Sevens: build each suit outwards, or beg. First out wins.",
)
