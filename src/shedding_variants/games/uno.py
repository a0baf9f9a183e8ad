"""Uno, after the rules of Mattel, whose trademark UNO is. We have no tie to Mattel."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import attrs

from shedding import (
    Card,
    Message,
    Move,
    MoveKind,
    Rank,
    Rule,
    Ruleset,
    Scoring,
    Suit,
    Table,
    Variant,
    View,
    hookimpl,
    new_move,
)
from shedding.effects import (
    Announce,
    Ask,
    Effect,
    GiveTurn,
    Remember,
    Reveal,
    Reverse,
    Skip,
    TakeStock,
    Transfer,
)
from shedding_variants import features
from shedding_variants.common.challenges import CHALLENGED
from shedding_variants.common.dealing import DealHands, FirstSeatStarts, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.matching import (
    TURN_UP,
    CardCosts,
    DrawOrPass,
    Match,
    NameSuit,
    RemakeLimit,
)
from shedding_variants.house import turns
from shedding_variants.house.combinations import OrderedSets
from shedding_variants.house.conditions import Conditional, contradiction
from shedding_variants.house.drawing import MustPlayNotDraw, PlayDrawn
from shedding_variants.house.fitting import LowerThanMatching
from shedding_variants.house.penalties import DrawTwo, GivePile, Penalty

Memory: TypeAlias = Mapping[str, Any]

_COLOURS = "red", "yellow", "green", "blue"
_SIGNS = "skip", "reverse", "draw-two"


class Cards(Rule):
    """Each colour has one 0, and two each of 1 to 9, skip, reverse and draw two. There
    are four wilds and four wild draw fours. Cards are turned up until a number starts
    the pile."""

    name = "deck"
    provides = (features.TURNED_UP,)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        ranks = ["0"] + [*"123456789", *_SIGNS] * 2
        coloured = [Card(f"{colour}:{rank}") for colour in _COLOURS for rank in ranks]
        return coloured + [Card("wild:any", name="wild"), Card("wild:draw-four")] * 4

    @hookimpl
    def card_order(self) -> list[str]:
        return [*"0123456789", *_SIGNS, "any", "draw-four"]

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        for count, card in enumerate(table.cards("stock"), start=1):
            if card.rank.isdigit():
                return [Transfer("stock", "pile", count, purpose=TURN_UP)]
        return []


class MatchColour(Match):
    """Match the top card's colour, number or sign."""

    name = "match"
    word = "colour"


class Wilds(NameSuit):
    """A wild card goes on anything, and its player names the colour to follow."""

    word = "colour"
    ranks = "any", "draw-four"
    suits = {colour: colour for colour in _COLOURS}  # noqa: RUF012

    @new_move("colour", "Name the colour.", choices=_COLOURS, phase="colour")
    def colour(self, move: Move) -> Iterable[Effect]:
        return self.name_suit(move)

    @hookimpl
    def fits(self, top: Rank, memory: Memory) -> bool | None:
        # The wild card's player may have resigned without naming a colour.
        return True if top in self.ranks and "colour" not in memory else None


class Drawing(DrawOrPass):
    # Uno draws as Crazy Eights does. Only the rule's name differs.
    name = "drawing"


def _rival(rank: str, ruleset: Ruleset) -> str | None:
    """Say so, if a house rule would give the turn after an action card elsewhere."""
    for other in ruleset.rules:
        if not isinstance(other, Conditional) or rank not in other.ranks:
            continue
        if isinstance(other, Penalty | GivePile):
            is_rival = other.costs_a_turn
        elif rank == "reverse":  # A second turn of the direction would undo the first.
            is_rival = isinstance(other, turns.Reverse)
        else:
            is_rival = isinstance(other, turns.Again)
        if is_rival:
            return contradiction(other)
    return None


class Actions(Rule):
    """A skip makes the next player miss a turn. A reverse turns the direction of play,
    and with two players skips."""

    provides = (features.ACTION_CARDS,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return _rival("skip", ruleset) or _rival("reverse", ruleset)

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
    # Uno's own draw-two cards always count, beside any rank that a table names.
    name = "draw-two"

    @property
    def ranks(self) -> tuple[Any, ...]:
        return tuple(dict.fromkeys([*super().ranks, "draw-two"]))


@attrs.frozen
class DrawFour(Rule):
    """A draw four is honest only with no card of the present colour in hand. The next
    player accepts it, draws four and misses the turn, or challenges it and sees the
    hand. Then a guilty player draws four, or else the challenger draws six and misses
    the turn."""

    needs = (features.ACTION_CARDS,)

    stack: bool = attrs.field(
        default=False,
        metadata={"optional": True, "help": "Whether another draw four answers it."},
    )

    def describe(self) -> str:
        if not self.stack:
            return super().describe()
        template = (
            "{rule} The next player may instead play another draw four, and pass the "
            "sum on. Only the last one can be challenged."
        )
        return Message(self.name, template, rule=super().describe())

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return _rival("draw-four", ruleset)

    @new_move("accept", "Draw the cards, and miss your turn.", phase="draw-four")
    def accept(self, memory: Memory) -> Iterable[Effect]:
        _, _, owed = memory["draw-four"]
        return [TakeStock(owed), Skip()]

    @new_move("challenge", "Ask to see the hand.", phase="draw-four", closes=True)
    def challenge(self, memory: Memory, table: Table) -> Iterable[Effect]:
        player, colour, owed = memory["draw-four"]
        shown = [CHALLENGED, Reveal(seat=player, to=table.mover)]
        held = [card.suit for card in table.cards("hand", player)]
        if colour in _COLOURS and colour in held:
            return [*shown, TakeStock(owed, seat=player)]
        return [*shown, TakeStock(owed + 2), Skip()]

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        if self.stack:
            text = "Answer with another draw four."
            yield MoveKind("play", text, cards=True, phase="draw-four")

    @hookimpl
    def veto_play(self, phase: str, rank: Rank) -> str | None:
        if phase == "draw-four" and rank != "draw-four":
            return Message("draw-four-only", "Only a draw four answers a draw four.")
        return None

    @hookimpl(wrapper=True)
    def goes_again(self, rank: Rank) -> Generator[None, bool | None, bool | None]:
        # With another turn, the player would be the one to miss it.
        answer = yield
        return False if rank == "draw-four" else answer

    @hookimpl
    def after_play(
        self,
        rank: Rank,
        count: int,
        last: bool,
        top_suit: Suit | None,
        memory: Memory,
        table: Table,
    ) -> Iterator[Effect]:
        if rank != "draw-four":
            return
        victim, owed = table.next_seat(table.mover), 4 * count
        if "draw-four" in memory:  # This one answers another.
            _, _, passed_on = memory["draw-four"]
            owed += passed_on
            yield GiveTurn(victim)
        if last:  # An empty hand cannot be guilty.
            yield TakeStock(owed, seat=victim)
            yield Skip()
        else:
            colour = memory.get("colour", top_suit)
            yield Remember("draw-four", (table.mover, colour, owed))
            yield Ask("draw-four", [victim])

    @hookimpl
    def after_move(
        self, asked: tuple[int, ...], memory: Memory
    ) -> Iterable[Effect] | None:
        if "draw-four" in memory and not asked:
            return [Remember("draw-four", None)]
        return None

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        if verb != "play":
            return {"accept": 0.1, "challenge": -0.6}.get(verb)
        if move.cards[0].rank != "draw-four" or not view.top:
            return None
        if view.phase == "draw-four":  # Passing the cards on is worth any risk.
            return 0.3
        colour = view.memory.get("colour", view.top.suit)
        guilty = any(card.suit == colour for card in view.hand)
        return -0.3 if guilty else None


def _may_call(
    phase: str, jumped: bool, seat: int, memory: Memory, table: Table
) -> bool:
    on_turn = phase in ("opening", "play") and not jumped
    most = 2 if on_turn else 1
    return table.size("hand", most=3) <= most and seat not in memory.get("called", ())


def _may_catch(seat: int, memory: Memory) -> bool:
    return "uncalled" in memory and memory["uncalled"] != seat


class Call(Rule):
    """Call uno on your turn with two cards, or at any time with one. Until the next
    player has moved, anybody may catch a player who is down to one card and has not
    called. That player draws two."""

    @new_move(
        "uno", "Call that you are down to one card.", any_time=True, when=_may_call
    )
    def call(self, seat: int, memory: Memory) -> Iterator[Effect]:
        yield Announce(Message("called-uno", "called uno"))
        yield Remember("called", sorted([*memory.get("called", ()), seat]))
        if memory.get("uncalled") == seat:
            yield Remember("uncalled", None)

    @new_move(
        "catch", "Catch a player who has not called.", any_time=True, when=_may_catch
    )
    def catch(self, memory: Memory) -> Iterator[Effect]:
        caught = memory["uncalled"]
        yield Announce(Message("caught", "caught {seat:seat}", seat=caught))
        yield Remember("uncalled", None)
        yield Remember("caught", caught)

    @hookimpl
    def veto_move(self, verb: str, offered: bool) -> str | None:
        if verb == "catch" and not offered:
            return Message("nobody-to-catch", "There is nobody to catch.")
        return None

    @hookimpl
    def after_move(
        self, verb: str, asked: tuple[int, ...], seat: int, memory: Memory, table: Table
    ) -> Iterator[Effect]:
        # A draw four is judged by the hand that played it, so a penalty waits for that.
        if "caught" in memory and not (asked and "draw-four" in memory):
            yield TakeStock(2, seat=memory["caught"])
            yield Remember("caught", None)
        if verb in ("uno", "catch", "resign"):
            return

        # A call lasts only while its seat is down to one card.
        called = [s for s in memory.get("called", ()) if _has_one_card(s, table)]
        if "called" in memory:
            yield Remember("called", called or None)

        # A seat can be caught from its play, and while it names a colour.
        names_colour = verb == "colour" and memory.get("uncalled") == seat
        exposed = verb == "play" or names_colour
        if exposed and seat not in called and _has_one_card(seat, table):
            yield Remember("uncalled", seat)
        elif "uncalled" in memory:
            yield Remember("uncalled", None)

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "called" in memory:
            template = "Uno called by {seats:seats}"
            yield Message("uno-called", template, seats=memory["called"])

    @hookimpl
    def advise(self, verb: str) -> float | None:
        return 2 if verb in ("uno", "catch") else None


def _has_one_card(seat: int, table: Table) -> bool:
    return table.size("hand", seat, most=2) == 1


class Points(CardCosts):
    """The winner scores the others' cards: numbers their value, signs 20, and wild
    cards 50. If the game ends in passes, the cheapest hand wins. A match is played to
    500."""

    def cost_of(self, card: Card) -> int:
        if card.suit == "wild":
            return 50
        return int(card.rank) if card.rank.isdigit() else 20

    @hookimpl
    def score(self, seat: int, winners: tuple[int, ...], table: Table) -> int:
        if seat not in winners:
            return 0
        others = [other for other in range(table.players) if other not in winners]
        return sum(self.cost_of_hand(other, table) for other in others)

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
        RemakeLimit(),
        PlayDrawn(),
        Actions(),
        DrawTwoCards("draw-two", stack=False),
        DrawFour(),
        Call(),
        FirstWins(),
        Points(),
    ],
    summary="Match the colour or the number, and call uno. First out wins.",
    house_rules=[
        DrawTwoCards("draw-two"),
        OrderedSets(),
        MustPlayNotDraw(),
        LowerThanMatching(),
        turns.JumpInIdentical(),
    ],
)
