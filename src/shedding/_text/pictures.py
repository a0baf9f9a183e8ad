"""Showing a scene, as text and as SVG."""

import html
import textwrap

from shedding._model.cards import Card, Suit, cards_text
from shedding._model.messages import Voice
from shedding._text.scenes import Heap, Scene, has_own_suit, in_game_order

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
    cards, basics = heap.cards, scene.basics
    # Where only ordinary ranks matter, cards are listed 2 to A, as in a position.
    if basics.suits_matter or any(map(has_own_suit, basics.deck)):
        cards = in_game_order(heap, basics)
    if heap.counted:
        return f"{heap.label} {cards_text(filter(None, cards))}".rstrip()
    return f"{heap.label} {cards_text(cards) or scene.voice.word('empty')}"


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
            for card in in_game_order(heap, scene.basics):
                if x >= right:
                    x, y, end = left, y + _CARD_HEIGHT + 4, left
                shapes.append(_card(x, y + 15, card, scene.voice))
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


def _card(x: int, y: int, card: Card | None, voice: Voice) -> str:
    box = f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4"'
    if card is None:
        return f'{box} fill="#35589a" stroke="#fff"/>'
    if has_own_suit(card):
        paper, ink = _COLOURS.get(str(card.suit), ("#222", "#fff"))
        return (
            f'{box} fill="{paper}" stroke="#fff"/>{_own_face(x, y, card, ink, voice)}'
        )
    ink = "#c0202a" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#111"
    sign = card.suit.symbol if card.suit else "★"
    face = _words(x + 4, y + 17, card.rank, ink, 15)
    return f'{box} fill="#fff"/>{face}{_words(x + 12, y + 39, sign, ink, 19)}'


def _own_face(x: int, y: int, card: Card, ink: str, voice: Voice) -> str:
    """Write a card's rank, and its suit too, as not everybody tells colours apart."""
    rank = voice.word(card.rank.replace("-", " ")).split(maxsplit=1)
    if len(rank) == 1 and len(rank[0]) <= 2:
        lines = [(rank[0], 26, 20)]
    else:
        lines = [(word, 16 + 11 * place, 10) for place, word in enumerate(rank)]
    lines.append((voice.word(str(card.suit).replace("-", " ")), 41, 8))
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
