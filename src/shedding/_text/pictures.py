"""Showing a view, as text and as SVG."""

import html
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from shedding._model.cards import Card, Suit, cards_text
from shedding._words import printable, series

# Any view will do. Its class lies in a higher layer.
View: TypeAlias = Any

_PILE_SHOWN = 6
_BACKS_SHOWN = 5
_CARD_WIDTH, _CARD_HEIGHT, _STEP, _MARGIN, _LABEL_WIDTH = 34, 46, 37, 12, 72
_CARDS_PER_ROW = 13


class _Heap(NamedTuple):
    """A zone as it is shown: the cards on show, out of how many."""

    name: str
    cards: tuple[Card | None, ...]
    size: int

    @property
    def label(self) -> str:
        whole = len(self.cards) == self.size and self.name != "stock"
        return self.name if whole else f"{self.name} ({self.size})"


def _heap(name: str, cards: tuple[Card | None, ...]) -> _Heap:
    if name == "discard":
        return _Heap(name, (), len(cards))
    if None in cards and (name == "stock" or len(cards) > _BACKS_SHOWN):
        return _Heap(name, (None,), len(cards))
    return _Heap(name, cards[-_PILE_SHOWN:] if name == "pile" else cards, len(cards))


def _rows(view: "View") -> Iterator[tuple[int | None, list[_Heap]]]:
    for seat in *range(view.players), None:
        names = [z.name for z in view.rules.zones if z.shared == (seat is None)]
        heaps = [_heap(name, view.cards(name, seat)) for name in names]
        yield seat, [heap for heap in heaps if heap.size or heap.name == "pile"]


def _status(view: "View") -> list[str]:
    if not view.result:
        phase = "" if view.phase == "play" else f" ({view.phase})"
        state = f"{series(f'seat {seat}' for seat in view.waiting)} to move{phase}"
    elif view.result.winner is None:
        state = "a tie" if view.result.finished else "unfinished"
    else:
        state = f"seat {view.result.winner} won"
    notes = list(view.notes)
    notes += ["play runs backwards"] * (view.direction < 0)
    notes += [f"drawn: {cards_text(view.drawn)}"] * bool(view.drawn)
    title = f"{view.rules.name}, move {view.move_number}: {state}"
    return [printable(line) for line in (title, "; ".join(notes)) if line]


def _left(view: "View", seat: int | None) -> str:
    return "out" if seat in view.out else "resigned" if seat in view.resigned else ""


def text(view: "View") -> str:
    """Write the table, a line for each seat."""
    lines = _status(view)
    for seat, heaps in _rows(view):
        label = "table" if seat is None else f"seat {seat}"
        head = f"{'>' if seat in view.waiting else ' '} {label:<8}"
        parts = [_left(view, seat), *map(_heap_text, heaps)]
        body = " | ".join(filter(None, parts))
        lines += textwrap.wrap(
            body, 79, initial_indent=head, subsequent_indent=" " * 10
        )
    return "\n".join(lines)


def _heap_text(heap: _Heap) -> str:
    if not any(heap.cards) and heap.label != heap.name:
        return heap.label
    return f"{heap.label} {cards_text(heap.cards) or 'empty'}"


def svg(view: "View") -> str:
    """Draw the table, a row for each seat."""
    status = [part for line in _status(view) for part in textwrap.wrap(line, 56)]
    shapes = [_words(_MARGIN, 22 + 18 * i, line) for i, line in enumerate(status)]
    width = max(map(len, status)) * 7 + 2 * _MARGIN
    left, y = _MARGIN + _LABEL_WIDTH, 16 + 18 * len(status)
    for seat, heaps in _rows(view):
        colour = "#ffd866" if seat in view.waiting else "#fff"
        label = "table" if seat is None else f"seat {seat}"
        shapes.append(_words(_MARGIN, y + 42, label, colour))
        shapes.append(_words(_MARGIN, y + 58, _left(view, seat), size=11))
        x = left
        for heap in heaps:
            shapes.append(_words(x, y + 10, heap.label, "#cfe8d8", size=11))
            end = x + 7 * len(heap.label)
            for place, card in enumerate(heap.cards):
                if place and not place % _CARDS_PER_ROW:
                    x, y, end = left, y + _CARD_HEIGHT + 18, left
                shapes.append(_card(x, y + 15, card))
                x += _STEP
                width = max(width, x + _MARGIN)
            x = max(x, end) + _MARGIN
            width = max(width, x)
        y += _CARD_HEIGHT + 24
    size = f'width="{width}" height="{y + 4}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
        f'viewBox="0 0 {width} {y + 4}" font-family="sans-serif">'
        f"<title>{html.escape(text(view))}</title>"
        f'<rect {size} rx="8" fill="#1d5c3c"/>{"".join(shapes)}</svg>'
    )


def _words(x: int, y: int, words: str, colour: str = "#fff", size: int = 13) -> str:
    place = f'x="{x}" y="{y}" fill="{colour}" font-size="{size}"'
    return f"<text {place}>{html.escape(words)}</text>" if words else ""


def _card(x: int, y: int, card: Card | None) -> str:
    box = f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4"'
    if card is None:
        return f'{box} fill="#35589a" stroke="#fff"/>'
    ink = "#c0202a" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#111"
    sign = card.suit.symbol if isinstance(card.suit, Suit) else "★"
    face = _words(x + 4, y + 17, card.rank, ink, 15) + _words(
        x + 12, y + 39, sign, ink, 19
    )
    return f'{box} fill="#fff"/>{face}'
