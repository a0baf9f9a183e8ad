"""Choosing and wording what a picture of a view shows."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from shedding._model.cards import AnyRank, Card, MaybeCards, Suit, cards_text
from shedding._model.messages import Message, Voice
from shedding._model.plays import LastPlay
from shedding._model.result import Result
from shedding._model.zones import CORE_ZONES, Zone
from shedding._plugins.basics import Basics
from shedding._words import printable

_PILE_SHOWN = 6
_BACKS_SHOWN = 5
_LONGEST_NAME = 16
_CORE = {zone.name for zone in CORE_ZONES}


class Visible(Protocol):
    """As much of a view as a picture needs."""

    @property
    def players(self) -> int: ...
    @property
    def move_number(self) -> int: ...
    @property
    def phase(self) -> str: ...
    @property
    def direction(self) -> int: ...
    @property
    def waiting(self) -> tuple[int, ...]: ...
    @property
    def out(self) -> tuple[int, ...]: ...
    @property
    def resigned(self) -> tuple[int, ...]: ...
    @property
    def result(self) -> Result | None: ...
    @property
    def notes(self) -> tuple[str, ...]: ...
    @property
    def drawn(self) -> MaybeCards: ...
    @property
    def last_play(self) -> LastPlay | None: ...
    def cards(self, zone: str, seat: int | None = None) -> MaybeCards: ...


class Heap(NamedTuple):
    """A zone as it is shown."""

    label: str
    #: The cards on show.
    cards: MaybeCards
    #: Whether the label counts the cards, as not all of them are on show.
    counted: bool
    #: Whether the zone keeps its cards in order, so that a picture must not sort them.
    ordered: bool


class Row(NamedTuple):
    """A seat, or some of the middle of the table."""

    label: str
    waited_for: bool
    #: How the seat has left the game, if it has.
    left: str
    heaps: list[Heap]


class Scene(NamedTuple):
    """What a picture shows, in the players' language."""

    status: list[str]
    rows: list[Row]
    voice: Voice
    basics: Basics


def scene_of(view: Visible, title: str, basics: Basics, voice: Voice) -> Scene:
    """Lay a view out."""
    status = _status(view, title, voice)
    return Scene(status, list(_rows(view, basics.zones, voice)), voice, basics)


def in_game_order(heap: Heap, basics: Basics) -> MaybeCards:
    """Sort a heap from low to high; if its suits are colours, by those first."""
    if heap.ordered or None in heap.cards:
        return heap.cards
    order: Mapping[AnyRank, int] = basics.ranking.order

    def place(card: Card) -> tuple[str, int]:
        grouped = basics.suits_matter and has_own_suit(card)
        return str(card.suit) if grouped else "", order[card.rank]

    return tuple(sorted(filter(None, heap.cards), key=place))


def has_own_suit(card: Card) -> bool:
    """Tell whether a card is of a plugin's own deck."""
    return card.suit is not None and not isinstance(card.suit, Suit)


def _status(view: Visible, title: str, voice: Voice) -> list[str]:
    template = "{title}, move {number}: {state}"
    heading = Message(
        "title", template, title=title, number=view.move_number, state=_state(view)
    )
    notes = [voice.capital(voice.say(note)) for note in view.notes]
    if view.direction < 0:
        notes.append(voice.say(Message("backwards", "play runs backwards")))
    if view.drawn:
        drawn = Message("drawn", "drawn: {cards}", cards=cards_text(view.drawn))
        notes.append(voice.say(drawn))
    return [printable(line) for line in (voice.say(heading), "; ".join(notes)) if line]


def _state(view: Visible) -> Message:
    result = view.result
    if not result:
        template = "{seats:seats} to move"
        if view.phase != "play":
            template = "{seats:seats} to move ({phase:word})"
        return Message("to-move", template, seats=view.waiting, phase=view.phase)
    if not result.winners:
        return Message("no-winner", "a tie" if result.finished else "unfinished")
    template = "{seats:seats} won"
    if result.loser not in (None, *result.winners):
        template = "{seats:seats} won, {loser:seat} lost"
    return Message("won", template, seats=result.winners, loser=result.loser)


def _rows(view: Visible, zones: tuple[Zone, ...], voice: Voice) -> Iterator[Row]:
    def heaps(seat: int | None, some: list[Zone], keep: str = "") -> list[Heap]:
        held = [(zone, view.cards(zone.name, seat)) for zone in some]
        return [_heap(view, z, c, voice) for z, c in held if c or z.name == keep]

    for seat in range(view.players):
        name = voice.seat(seat)
        name = voice.capital(name) if voice.is_you(seat) else name
        if len(name) > _LONGEST_NAME:
            name = f"{name[: _LONGEST_NAME - 3]}..."
        left = "out" if seat in view.out else "resigned" * (seat in view.resigned)
        owned = heaps(seat, [zone for zone in zones if not zone.shared])
        yield Row(name, seat in view.waiting, voice.word(left), owned)
    shared = [zone for zone in zones if zone.shared]
    spread = [z for z in shared if z.seen_by == "all" and z.name not in _CORE]
    # Where cards are spread out in places of their own, there may never be a pile.
    rest = heaps(None, [z for z in shared if z not in spread], "" if spread else "pile")
    rows = [rest] if rest else []
    rows += [heaps(None, [zone], zone.name) for zone in spread]
    for place, row in enumerate(rows):
        yield Row("" if place else voice.word("table"), False, "", row)


def _heap(view: Visible, zone: Zone, cards: MaybeCards, voice: Voice) -> Heap:
    shown, stacked = cards, zone.name in ("stock", "pile")
    if zone.name == "discard":
        shown = ()
    elif None in cards and (stacked or len(cards) > _BACKS_SHOWN):
        shown = None, *filter(None, cards)
    elif zone.name == "pile":
        shown = cards[
            -max(_PILE_SHOWN, view.last_play.count if view.last_play else 0) :
        ]
    counted = (
        len(shown) < len(cards) or zone.name == "stock" or (stacked and None in cards)
    )
    name = voice.word(zone.name)
    label = f"{name} ({len(cards)})" if counted else name
    return Heap(label, shown, counted, zone.ordered)
