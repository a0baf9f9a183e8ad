"""A view as text and as a picture."""

import html
import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from shedding._model.cards import AnyRank, Card, MaybeCards, Suit, cards_text
from shedding._model.flow import Result
from shedding._model.messages import Message, Translator
from shedding._model.moves import LastPlay
from shedding._model.zones import CORE_ZONES, Zone
from shedding._plugins.setup import Setup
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
    translator: Translator
    setup: Setup


def scene_of(view: Visible, title: str, setup: Setup, translator: Translator) -> Scene:
    """Lay a view out."""
    status = _status(view, title, translator)
    return Scene(status, list(_rows(view, setup.zones, translator)), translator, setup)


def in_game_order(heap: Heap, setup: Setup) -> MaybeCards:
    """Sort a heap from low to high; if its suits are colours, by those first."""
    if heap.ordered or None in heap.cards:
        return heap.cards
    order: Mapping[AnyRank, int] = setup.ranking.order

    def place(card: Card) -> tuple[str, int]:
        grouped = setup.suits_matter and has_own_suit(card)
        return str(card.suit) if grouped else "", order[card.rank]

    return tuple(sorted(filter(None, heap.cards), key=place))


def has_own_suit(card: Card) -> bool:
    """Tell whether a card is of a plugin's own deck."""
    return card.suit is not None and not isinstance(card.suit, Suit)


def _status(view: Visible, title: str, translator: Translator) -> list[str]:
    template = "{title}, move {number}: {state}"
    heading = Message(
        "title", template, title=title, number=view.move_number, state=_state(view)
    )
    notes = [translator.capital(translator.say(note)) for note in view.notes]
    if view.direction < 0:
        notes.append(translator.say(Message("backwards", "play runs backwards")))
    if view.drawn:
        drawn = Message("drawn", "drawn: {cards}", cards=cards_text(view.drawn))
        notes.append(translator.say(drawn))
    return [
        printable(line) for line in (translator.say(heading), "; ".join(notes)) if line
    ]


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


def _rows(
    view: Visible, zones: tuple[Zone, ...], translator: Translator
) -> Iterator[Row]:
    def heaps(seat: int | None, some: list[Zone], keep: str = "") -> list[Heap]:
        held = [(zone, view.cards(zone.name, seat)) for zone in some]
        return [_heap(view, z, c, translator) for z, c in held if c or z.name == keep]

    for seat in range(view.players):
        name = translator.seat(seat)
        name = translator.capital(name) if translator.is_you(seat) else name
        if len(name) > _LONGEST_NAME:
            name = f"{name[: _LONGEST_NAME - 3]}..."
        left = "out" if seat in view.out else "resigned" * (seat in view.resigned)
        owned = heaps(seat, [zone for zone in zones if not zone.shared])
        yield Row(name, seat in view.waiting, translator.word(left), owned)
    shared = [zone for zone in zones if zone.shared]
    spread = [z for z in shared if z.seen_by == "all" and z.name not in _CORE]
    # Where cards are spread out in places of their own, there may never be a pile.
    rest = heaps(None, [z for z in shared if z not in spread], "" if spread else "pile")
    rows = [rest] if rest else []
    rows += [heaps(None, [zone], zone.name) for zone in spread]
    for place, row in enumerate(rows):
        yield Row("" if place else translator.word("table"), False, "", row)


def _heap(view: Visible, zone: Zone, cards: MaybeCards, translator: Translator) -> Heap:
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
    name = translator.word(zone.name)
    label = f"{name} ({len(cards)})" if counted else name
    return Heap(label, shown, counted, zone.ordered)


_CARD_WIDTH, _CARD_HEIGHT, _STEP, _MARGIN = 34, 46, 37, 12
_CARDS_PER_ROW = 13
_WIDTH = 79
_LINE_HEIGHT = _CARD_HEIGHT + 24
#: About how wide a letter is.
_LETTER = 7
#: The paper and the ink of a card whose suit is a colour.
_COLOURS = {
    "red": ("#c8232c", "#fff"),
    "yellow": ("#f5cd2f", "#111"),
    "green": ("#2fb457", "#111"),
    "blue": ("#1668dc", "#fff"),
}


def text(scene: Scene) -> str:
    """Write the table, a line for each seat."""
    lines = list(scene.status)
    width = max(7, *(len(row.label) for row in scene.rows))
    for row in scene.rows:
        head = f"{'>' if row.waited_for else ' '} {row.label:<{width}} "
        parts = [row.left, *(_heap_text(heap, scene) for heap in row.heaps)]
        body = _wrapped([part for part in parts if part], _WIDTH - len(head))
        lines += [head + body[0], *(" " * len(head) + line for line in body[1:])]
    return "\n".join(line.rstrip() for line in lines)


def _wrapped(parts: list[str], width: int) -> list[str]:
    """Join the parts of a row, breaking lines between them where that will do."""
    lines: list[str] = []
    for part in parts:
        if lines and len(joined := f"{lines[-1]} | {part}") <= width:
            lines[-1] = joined
        else:
            lines += textwrap.wrap(part, width, break_on_hyphens=False)
    return lines or [""]


def _heap_text(heap: Heap, scene: Scene) -> str:
    cards, setup = heap.cards, scene.setup
    # Where only ordinary ranks matter, cards are listed 2 to A, as in a position.
    if setup.suits_matter or any(map(has_own_suit, setup.deck)):
        cards = in_game_order(heap, setup)
    if heap.counted:
        return f"{heap.label} {cards_text(filter(None, cards))}".rstrip()
    return f"{heap.label} {cards_text(cards) or scene.translator.word('empty')}"


def svg(scene: Scene) -> str:
    """Draw the table, a row for each seat."""
    status = [part for line in scene.status for part in textwrap.wrap(line, 56)]
    shapes = [_words(_MARGIN, 22 + 18 * i, line) for i, line in enumerate(status)]
    width = max(map(len, status)) * _LETTER + 2 * _MARGIN
    longest = max(len(label) for row in scene.rows for label in (row.label, row.left))
    left, y = _MARGIN + max(72, 8 * longest + _MARGIN), 16 + 18 * len(status)
    right = left + _CARDS_PER_ROW * _STEP
    for row in scene.rows:
        colour = "#ffd866" if row.waited_for else "#fff"
        shapes.append(_words(_MARGIN, y + 42, row.label, colour))
        shapes.append(_words(_MARGIN, y + 58, row.left, size=11))
        x = left
        for heap in row.heaps:
            if x > left and x + len(heap.cards) * _STEP > right:
                x, y = left, y + _LINE_HEIGHT
            shapes.append(_words(x, y + 10, heap.label, "#cfe8d8", size=11))
            end = x + _LETTER * len(heap.label)
            for card in in_game_order(heap, scene.setup):
                if x >= right:
                    x, y, end = left, y + _CARD_HEIGHT + 4, left
                shapes.append(_card(x, y + 15, card, scene.translator))
                x += _STEP
                width = max(width, x + _MARGIN)
            x = max(x, end) + _MARGIN
            width = max(width, x)
        y += _LINE_HEIGHT
    size = f'width="{width}" height="{y + 4}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
        f'viewBox="0 0 {width} {y + 4}" font-family="sans-serif">'
        f"<title>{html.escape(text(scene))}</title>"
        f'<rect {size} rx="8" fill="#1d5c3c"/>{"".join(shapes)}</svg>'
    )


def _words(x: int, y: int, words: str, colour: str = "#fff", size: int = 13) -> str:
    place = f'x="{x}" y="{y}" fill="{colour}" font-size="{size}"'
    return f"<text {place}>{html.escape(words)}</text>" if words else ""


def _card(x: int, y: int, card: Card | None, translator: Translator) -> str:
    box = f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4"'
    if card is None:
        return f'{box} fill="#35589a" stroke="#fff"/>'
    if has_own_suit(card):
        paper, ink = _COLOURS.get(str(card.suit), ("#222", "#fff"))
        return f'{box} fill="{paper}" stroke="#fff"/>{_own_face(x, y, card, ink, translator)}'
    ink = "#c0202a" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#111"
    sign = card.suit.symbol if card.suit else "★"
    face = _words(x + 4, y + 17, card.rank, ink, 15)
    return f'{box} fill="#fff"/>{face}{_words(x + 12, y + 39, sign, ink, 19)}'


def _own_face(x: int, y: int, card: Card, ink: str, translator: Translator) -> str:
    """Write a card's rank, and its suit too, as not everybody tells colours apart."""
    rank = translator.word(card.rank.replace("-", " ")).split(maxsplit=1)
    if len(rank) == 1 and len(rank[0]) <= 2:
        lines = [(rank[0], 26, 20)]
    else:
        lines = [(word, 16 + 11 * place, 10) for place, word in enumerate(rank)]
    lines.append((translator.word(str(card.suit).replace("-", " ")), 41, 8))
    shapes = []
    for word, down, size in lines:
        room = _CARD_WIDTH - 4
        squeezed = f' textLength="{room}" lengthAdjust="spacingAndGlyphs"'
        shapes.append(
            f'<text x="{x + _CARD_WIDTH // 2}" y="{y + down}" fill="{ink}" '
            f'font-size="{size}" text-anchor="middle"'
            f"{squeezed if 0.6 * size * len(word) > room else ''}>"
            f"{html.escape(word)}</text>"
        )
    return "".join(shapes)
