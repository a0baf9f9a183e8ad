"""Drawing the terminal game with rich."""

import errno
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NoReturn

from rich import box
from rich.columns import Columns
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from shedding import Card, Suit, View
from shedding._words import counted, printable

_CARD = re.compile(r"\b(10|[2-9JQKA])([CDHS])\b")
_PILE_SHOWN = 6
_WIDTH = 80


class _Console(Console):
    def on_broken_pipe(self) -> NoReturn:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # Rich would exit at once.


class Screen:
    """The terminal. Nothing that is written to it is taken as markup."""

    def __init__(self, *, letters: bool) -> None:
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = _Console(color_system=None if plain else "auto")
        self._console.width = min(self._console.width, _WIDTH)
        self._letters = letters or self._console.options.ascii_only

    def say(self, *lines: str, style: str = "") -> None:
        """Write lines, with their cards in colour."""
        for line in lines:
            self._console.print(self._text(line), style=style)

    def verbatim(self, line: str) -> None:
        """Write a line that may be copied, so unwrapped and unchanged."""
        self._console.print(Text(printable(line)), soft_wrap=True)

    def table(self, view: View) -> None:
        """Draw what a seat sees."""
        zones = [zone.name for zone in view.rules.zones if not zone.shared]
        seats = Table("", *zones, box=None, padding=(0, 2, 0, 0), header_style="dim")
        for seat in range(view.players):
            name = "You" if seat == view.seat else f"Seat {seat}"
            name += " (out)" * (seat in view.out) + " (left)" * (seat in view.resigned)
            held = (self._text(_cards(view, view.cards(z, seat))) for z in zones)
            seats.add_row(Text(name, "bold" if seat == view.seat else ""), *held)
        seats.columns[0].no_wrap = True
        self._console.print(
            Panel(
                Group(seats, "", *map(self._text, _middle(view))),
                box=box.ASCII if self._letters else box.ROUNDED,
                title=Text(f"{view.rules.name}, move {view.move_number}"),
                title_align="left",
                border_style="green",
            )
        )

    def menu(self, labels: Iterable[str]) -> None:
        """Draw numbered choices."""
        entries = [
            Text.assemble((f"{number:>2}) ", "cyan"), self._text(label))
            for number, label in enumerate(labels, 1)
        ]
        self._console.print(Columns(entries, padding=(0, 3), equal=True))

    def _text(self, line: str) -> Text:
        text, (first, *rest) = Text(), _CARD.split(printable(line))
        text.append(first)
        for rank, letter, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            red = letter in (Suit.HEARTS, Suit.DIAMONDS)
            sign = letter if self._letters else Suit(letter).symbol
            text.append(rank + sign, "bold red" if red else "bold")
            text.append(after)
        return text


def _cards(view: View, cards: Sequence[Card | None]) -> str:
    if None in cards:
        return counted(len(cards), "card")
    ordered = sorted(filter(None, cards), key=lambda card: view.rules.order[card.rank])
    return " ".join(map(str, ordered)) or "-"


def _middle(view: View) -> Iterator[str]:
    """Describe the shared zones, and whatever else bears on the next move."""
    pile = " ".join(map(str, view.pile[-_PILE_SHOWN:])) or "empty"
    if len(view.pile) > _PILE_SHOWN:
        pile = f"... {pile} ({len(view.pile)} cards)"
    if view.pile and view.top != view.pile[-1]:
        pile += f"; play on {view.top}" if view.top else "; anything goes"
    yield f"Pile: {pile}"
    notes = [
        f"{zone.name}: {len(cards) if zone.name == 'discard' else _cards(view, cards)}"
        for zone in view.rules.zones
        if zone.shared and zone.name != "pile" and (cards := view.cards(zone.name))
    ]
    notes += [f"{key}: {value}" for key, value in view.memory.items()]
    notes += ["play runs backwards"] * (view.direction < 0)
    notes += [f"you drew {card}" for card in view.drawn if card]
    if notes:
        yield "   ".join(note[0].upper() + note[1:] for note in notes)
