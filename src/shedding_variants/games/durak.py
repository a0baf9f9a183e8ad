"""Durak, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from shedding import (
    STANDARD_DECK,
    Card,
    Message,
    Move,
    MoveKind,
    Rank,
    Result,
    Rule,
    Table,
    Variant,
    View,
    Zone,
    hookimpl,
)
from shedding.effects import (
    Announce,
    Ask,
    Effect,
    End,
    GiveTurn,
    Remember,
    TakePile,
    TakeStock,
    Transfer,
)
from shedding_variants import features
from shedding_variants.common.beating import Sets
from shedding_variants.common.dealing import Players
from shedding_variants.common.ending import LastLoses
from shedding_variants.common.tricks import PASSED

Memory: TypeAlias = Mapping[str, Any]

_HAND = 6
_RANKS = tuple(map(Rank, "6789TJQKA"))
_BOUT = "attacker", "defender", "room", "given-up"
_FACED = Message("beaten", "faced {cards}")
_COVERED = Message("cover", "covered it with {cards}")
_TOOK = Message("bout", "took {cards} from the bout")
_BEAT_OFF = Message("beaten-off", "beat off the attack")
_PASS, _PICKUP = Move("pass"), Move("pickup")


class Trumps(Rule):
    """Of 36 cards, 6 to A, each seat gets six. The stock's bottom card lies face up,
    gives the trump suit, and is drawn last. With six players it is the dealer's."""

    name = "deal"

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [card for card in STANDARD_DECK if card.rank in _RANKS]

    @hookimpl
    def card_order(self) -> tuple[Rank, ...]:
        return _RANKS

    @hookimpl
    def zones(self) -> Iterable[Zone]:
        return [Zone("stock", "nobody", shared=True, ordered=True, shows_last=True)]

    @hookimpl
    def deal_size(self, zone: str, seat: int, deck_size: int) -> int | None:
        # One card stays back to be shown, and the dealer then draws it.
        return min(_HAND, deck_size - 1 - seat * _HAND) if zone == "hand" else None

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        trump = table.cards("stock")[-1].suit
        return [Remember("trump", trump), TakeStock(_HAND, until="full")]

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "trump" in memory:
            yield Message("trumps", "{suit:suit} are trumps", suit=memory["trump"])

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        spent = move.cards and move.cards[-1].suit == view.memory.get("trump")
        return -0.15 if spent else None


class LowestTrumpStarts(Rule):
    """The holder of the lowest trump starts, or else the dealer's left. In a match the
    loser deals the next hand, and the dealer's left starts it."""

    name = "starter"

    @hookimpl
    def starter(self, memory: Memory, table: Table) -> int | None:
        trumps = [
            (table.order[card.rank], seat)
            for seat in table.active
            for card in table.cards("hand", seat)
            if card.suit == memory.get("trump")
        ]
        return min(trumps)[1] if trumps else None

    @hookimpl
    def after_deal(self, previous: Result | None, table: Table) -> Iterable[Effect]:
        if previous and previous.loser is not None:
            yield GiveTurn(table.next_seat(table.dealer))

    @hookimpl
    def next_dealer(self, previous: Result) -> int | None:
        return previous.loser


class Defence(Rule):
    """The defender covers each attack card with a higher card of its suit, or a plain
    card with any trump. Or they give up, at any point."""

    reads_suits = True

    @hookimpl
    def zones(self) -> Iterable[Zone]:
        return [Zone("beaten", seen_by="all", shared=True, ordered=True)]

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        text = "Name an attack card, and then your card that covers it."
        yield MoveKind("beat", text, cards=True, ordered=True, phase="defence")
        yield MoveKind("pickup", "Give up, and take the bout's cards.", phase="defence")

    @hookimpl
    def offer_moves(self, phase: str, memory: Memory, table: Table) -> Iterable[Move]:
        for attack in table.cards("pile") if phase == "defence" else ():
            for card in table.cards("hand"):
                if self.covers(card, attack, memory, table):
                    yield Move("beat", [attack, card], ordered=True)
        yield _PICKUP

    def covers(self, card: Card, attack: Card, memory: Memory, table: Table) -> bool:
        if card.rank in table.wild_ranks or attack.rank in table.wild_ranks:
            return True
        if card.suit == attack.suit:
            return table.order[card.rank] > table.order[attack.rank]
        return card.suit == memory.get("trump")

    @hookimpl
    def veto_move(self, move: Move, offered: bool, table: Table) -> str | None:
        if offered or move.verb != "beat":
            return None
        if len(move.cards) != 2:
            return Message("two-cards", "Name the attack card, and then your own.")
        attack, card = move.cards
        if attack not in table.cards("pile"):
            return Message("not-open", "The {card} is not an open attack.", card=attack)
        if card not in table.cards("hand"):
            return Message("not-held", "You have no {card} to use.", card=card)
        template = "The {card} does not beat the {attack}."
        return Message("does-not-beat", template, card=card, attack=attack)

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        if move.verb == "pickup":
            return [Announce(Message("gave-up", "gave up")), Remember("given-up", True)]
        if move.verb != "beat":
            return None
        attack, card = move.cards
        return [
            Transfer("pile", "beaten", [attack], purpose=_FACED),
            Transfer("hand", "beaten", [card], purpose=_COVERED),
        ]

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        if verb == "beat":
            return 0.5 - view.rules.order[move.cards[-1].rank] / 100
        return -0.1 if verb == "pickup" else None


class Bout(Rule):
    """Attack the next seat with cards of one rank. Once all is covered or given up, the
    others may throw in cards of a rank in the bout: up to six in all, and no more than
    the defender held. Beaten cards are then discarded and the defender attacks, or else
    the defender takes them and the next seat attacks. Hands are first filled to six,
    from the attacker's to the defender's, and only then is an empty hand out."""

    main = True
    provides = (features.BOUTS, features.STOCK)

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("play", "Attack with cards of one rank.", cards=True)
        text = "Throw in cards of a rank that is in the bout."
        yield MoveKind("play", text, cards=True, phase="throw-in", closes=True)
        yield MoveKind("pass", "Throw nothing in.", phase="throw-in")

    def _room(self, seat: int, memory: Memory, table: Table) -> int:
        """Count the attack cards that may still be played."""
        if "room" in memory:
            return int(memory["room"])
        return table.size("hand", table.next_seat(seat), most=_HAND)

    @hookimpl
    def veto_play(
        self,
        rank: Rank,
        count: int,
        phase: str,
        seat: int,
        memory: Memory,
        table: Table,
    ) -> str | None:
        if count > (room := self._room(seat, memory, table)):
            return Message(
                "too-many", "There is room for only {room:cards}.", room=room
            )
        if phase == "throw-in":
            in_bout = table.cards("pile") + table.cards("beaten")
            if rank not in [card.rank for card in in_bout]:
                return Message(
                    "not-in-bout", "The bout has no {rank:ranks}.", rank=rank
                )
        return None

    @hookimpl
    def after_play(
        self, count: int, seat: int, memory: Memory, table: Table
    ) -> Iterable[Effect]:
        if "defender" not in memory:
            yield Remember("attacker", seat)
            yield Remember("defender", table.next_seat(seat))
        yield Remember("room", self._room(seat, memory, table) - count)

    @hookimpl
    def offer_moves(self) -> Iterable[Move]:
        return [_PASS]

    @hookimpl
    def perform(self, verb: str) -> Iterable[Effect] | None:
        return [PASSED] if verb == "pass" else None

    @hookimpl
    def after_move(
        self,
        verb: str,
        asked: tuple[int, ...],
        has_pile: bool,
        memory: Memory,
        table: Table,
    ) -> Iterable[Effect] | None:
        if asked or "defender" not in memory:
            return None
        attacker, defender = memory["attacker"], memory["defender"]
        onwards = table.seats_after(table.previous_seat(attacker))
        others = [seat for seat in onwards if seat != defender]
        if defender in table.active:
            if has_pile and "given-up" not in memory:
                return [Ask("defence", [defender])]
            throwers = [seat for seat in others if table.size("hand", seat, most=1)]
            if throwers and memory["room"] and verb != "pass":
                return [Ask("throw-in", throwers)]
        return self._end(others, defender, "given-up" in memory, table)

    def _end(
        self, others: list[int], defender: int, lost: bool, table: Table
    ) -> Iterable[Effect]:
        if lost:
            yield Transfer("beaten", "hand", seat=defender, purpose=_TOOK)
            yield from (TakePile(defender), GiveTurn(table.next_seat(defender)))
        else:
            yield Transfer("beaten", "discard", seat=defender, purpose=_BEAT_OFF)
            yield from (Transfer("pile", "discard"), GiveTurn(defender))
        for seat in *others, defender:
            if seat in table.active:
                yield TakeStock(_HAND, seat=seat, until="full")
        yield from (Remember(key, None) for key in _BOUT)
        holders = [seat for seat in table.active if table.size("hand", seat, most=1)]
        if not (lost or holders or table.size("stock", most=1)):
            yield End("draw", tie=True)

    @hookimpl
    def is_out(self, memory: Memory) -> bool:
        return "defender" not in memory

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "given-up" in memory:
            yield Message(
                "given-up", "Given up by {seat:seat}", seat=memory["defender"]
            )
        elif "defender" in memory:
            yield Message("defender", "Defending: {seat:seat}", seat=memory["defender"])

    @hookimpl
    def advise(self, verb: str, view: View) -> float | None:
        # While there is a stock, only low cards are worth throwing in.
        return (0.63 if view.cards("stock") else 0.3) if verb == "pass" else None


DURAK = Variant(
    "durak",
    [
        Players(2, 6),
        Trumps(),
        LowestTrumpStarts(),
        Sets(),
        Defence(),
        Bout(),
        LastLoses(),
    ],
    summary="Attack, defend with trumps, and throw in. The last holder loses.",
)
