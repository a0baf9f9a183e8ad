"""Uno, after the rules of Mattel, whose trademark UNO is. We have no tie to Mattel."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from shedding import (
    Card,
    Message,
    Move,
    MoveKind,
    Rank,
    Rule,
    Scoring,
    Suit,
    Table,
    Variant,
    View,
    hookimpl,
)
from shedding.effects import (
    Announce,
    Ask,
    Effect,
    Remember,
    Reveal,
    Reverse,
    Skip,
    TakeStock,
    Transfer,
)
from shedding_variants import features
from shedding_variants.common.dealing import DealHands, FirstSeatStarts, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.matching import TURN_UP, DrawOrPass, Match, NameSuit
from shedding_variants.house.combinations import OrderedSets
from shedding_variants.house.drawing import DrawTwo, PlayDrawn

Memory: TypeAlias = Mapping[str, Any]

_COLOURS = "red", "yellow", "green", "blue"
_SIGNS = "skip", "reverse", "draw-two"


class Cards(Rule):
    """Each colour has one 0, and two each of 1 to 9, skip, reverse and draw two. There
    are four of each wild card. Cards are turned up until a number starts the pile."""

    name = "deck"
    provides = (features.TURNED_UP,)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        ranks = ["0", *[*"123456789", *_SIGNS] * 2]
        coloured = [Card(f"{colour}:{rank}") for colour in _COLOURS for rank in ranks]
        return coloured + [Card("wild:any", name="wild"), Card("wild:draw-four")] * 4

    @hookimpl
    def card_order(self) -> list[str]:
        return [*"0123456789", *_SIGNS, "any", "draw-four"]

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        stock = enumerate(table.cards("stock"), 1)
        turned = next((count for count, card in stock if card.rank.isdigit()), 0)
        return [Transfer("stock", "pile", turned, purpose=TURN_UP)]


class MatchColour(Match):
    """Play one card of the top card's colour, number or sign."""

    name = "match"
    word = "colour"


class Wilds(NameSuit):
    """A wild card goes on anything, and its player names the colour to follow."""

    word = "colour"
    wild = "any", "draw-four"
    suits = {colour: colour for colour in _COLOURS}  # noqa: RUF012
    help = "Name the colour."

    @hookimpl
    def fits(self, top: Rank, memory: Memory) -> bool | None:
        # Its player may have left without naming one.
        return True if top in self.wild and "colour" not in memory else None


class Drawing(DrawOrPass):
    """A player may always draw one card. An empty stock is remade from the pile below
    its top card. With nothing to draw or play, pass."""

    def cost(self, card: Card) -> int:
        if card.suit == "wild":
            return 50
        return int(card.rank) if card.rank.isdigit() else 20


class Actions(Rule):
    """A skip makes the next seat miss its turn. A reverse turns the direction of play,
    and with two players skips."""

    @hookimpl
    def after_play(self, rank: Rank, count: int, table: Table) -> Iterable[Effect]:
        if rank == "skip":
            yield Skip(count)
        elif rank == "reverse":
            yield Reverse()
            if len(table.active) == 2:
                yield Skip()

    @hookimpl
    def advise(self, move: Move) -> float | None:
        return 0.2 if move.cards and move.cards[0].rank in _SIGNS else None


@attrs.frozen
class DrawTwoCards(DrawTwo):
    name = "draw-two"

    @property
    def ranks(self) -> tuple[Any, ...]:
        return tuple(dict.fromkeys([*super().ranks, "draw-two"]))


class DrawFour(Rule):
    """A draw four is honest only with no card of the present colour in hand. The next
    seat accepts it, draws four and misses its turn, or challenges it and sees the hand.
    Then a guilty player draws four, or else the challenger draws six and misses the
    turn."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("accept", "Draw four, and miss your turn.", phase="draw-four")
        yield MoveKind(
            "challenge", "Ask to see the hand.", phase="draw-four", closes=True
        )

    @hookimpl
    def after_play(
        self,
        rank: Rank,
        count: int,
        last: bool,
        seat: int,
        top_suit: Suit | None,
        memory: Memory,
        table: Table,
    ) -> Iterable[Effect] | None:
        if rank != "draw-four":
            return None
        victim = table.next_seat(seat)
        if last:
            return [TakeStock(4 * count, seat=victim), Skip()]
        played = seat, memory.get("colour", top_suit), 4 * count
        return [Remember("draw-four", played), Ask("draw-four", [victim])]

    @hookimpl
    def offer_moves(self) -> Iterable[Move]:
        return [Move("accept"), Move("challenge")]

    @hookimpl
    def perform(
        self, verb: str, seat: int, memory: Memory, table: Table
    ) -> Iterable[Effect] | None:
        if verb not in ("accept", "challenge"):
            return None
        player, colour, count = memory["draw-four"]
        if verb == "accept":
            return [TakeStock(count), Skip()]
        asked = [
            Announce(Message("challenged", "challenged")),
            Reveal(seat=player, to=seat),
        ]
        if colour in _COLOURS and any(
            c.suit == colour for c in table.cards("hand", player)
        ):
            return [*asked, TakeStock(count, seat=player)]
        return [*asked, TakeStock(count + 2), Skip()]

    @hookimpl
    def after_move(self, asked: tuple[int, ...]) -> Iterable[Effect] | None:
        return None if asked else [Remember("draw-four", None)]

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        if move.cards and move.cards[0].rank == "draw-four" and view.top:
            colour = view.memory.get("colour", view.top.suit)
            return -0.3 if any(card.suit == colour for card in view.hand) else None
        return {"accept": 0.1, "challenge": -0.6}.get(verb)


class Call(Rule):
    """Call uno on your turn with two cards, or at any time with one. Until the next
    seat has moved, anybody may catch a player who is down to one card and has not
    called. That player draws two."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("uno", "Call that you are down to one card.", any_time=True)
        yield MoveKind("catch", "Catch a player who has not called.", any_time=True)

    @hookimpl
    def offer_moves(
        self, jumped: bool, phase: str, seat: int, memory: Memory, table: Table
    ) -> Iterable[Move]:
        most = 2 if phase in ("opening", "play") and not jumped else 1
        if seat not in memory.get("called", ()) and table.size("hand", most=3) <= most:
            yield Move("uno")
        if memory.get("uncalled", seat) != seat:
            yield Move("catch")

    @hookimpl
    def veto_move(self, verb: str, offered: bool) -> str | None:
        if verb == "catch" and not offered:
            return Message("nobody-to-catch", "There is nobody to catch.")
        return None

    @hookimpl
    def perform(self, verb: str, seat: int, memory: Memory) -> Iterable[Effect] | None:
        uncalled = memory.get("uncalled")
        if verb == "uno":
            called = Remember("called", sorted([*memory.get("called", ()), seat]))
            safe = Remember("uncalled", None if uncalled == seat else uncalled)
            return [Announce(Message("called-uno", "called uno")), called, safe]
        if verb == "catch":
            caught = Announce(Message("caught", "caught {seat:seat}", seat=uncalled))
            return [caught, Remember("uncalled", None), Remember("caught", uncalled)]
        return None

    @hookimpl
    def after_move(
        self, verb: str, asked: tuple[int, ...], seat: int, memory: Memory, table: Table
    ) -> Iterable[Effect]:
        # A draw four is judged by the hand that played it, so a penalty waits for that.
        if "caught" in memory and not (asked and "draw-four" in memory):
            yield from (TakeStock(2, seat=memory["caught"]), Remember("caught", None))
        if verb in ("uno", "catch", "resign"):
            return
        called = [
            s for s in memory.get("called", ()) if table.size("hand", s, most=2) == 1
        ]
        yield Remember("called", called or None)
        on_one = seat not in called and table.size("hand", most=2) == 1
        stays = verb == "colour" and memory.get("uncalled") == seat
        yield Remember(
            "uncalled", seat if on_one and (verb == "play" or stays) else None
        )

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "called" in memory:
            yield Message(
                "uno-called", "Uno called by {seats:seats}", seats=memory["called"]
            )

    @hookimpl
    def advise(self, verb: str) -> float | None:
        return 2 if verb in ("uno", "catch") else None


class Points(Rule):
    """The winner scores the others' cards: numbers their value, signs 20, and wild
    cards 50. A match goes to 500."""

    @hookimpl
    def score(self, seat: int, winners: tuple[int, ...], table: Table) -> int:
        others = [other for other in range(table.players) if other not in winners]
        left = sum(Drawing().cost_of_hand(table, other) for other in others)
        return left if seat in winners else 0

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring(target=500)


UNO = Variant(
    "uno",
    [
        Players(2, 10),
        Cards(),
        DealHands(hand=7),
        FirstSeatStarts(),
        MatchColour(),
        Wilds(),
        Drawing(),
        PlayDrawn(),
        Actions(),
        DrawTwoCards("draw-two", stack=False),
        DrawFour(),
        Call(),
        FirstWins(),
        Points(),
    ],
    summary="Match the colour or the number, and call uno. First out wins.",
    house_rules=[DrawTwoCards("draw-two"), OrderedSets()],
)
