"""Drawing the terminal game with rich."""

import errno
import os
import re
from collections.abc import Mapping
from typing import NoReturn

from rich import box
from rich.color import ANSI_COLOR_NAMES
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from shedding import Card, Message, Move, Suit, View
from shedding._cli.terminal import tableau
from shedding._cli.terminal.spelling import Spelling
from shedding._words import printable

_WIDTH = 80
#: In fewer columns than this there is no room for a frame.
_NARROW = 50
_GAP = 3
#: Stands for the space in a card's name until lines are wrapped, to keep it whole.
_GLUE = "\ue000"
#: The plain blue and black of many terminals cannot be read on a dark ground.
_INKS = {"blue": "bright_blue", "black": "", "H": "red", "D": "red"}


class _Console(Console):
    def on_broken_pipe(self) -> NoReturn:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # Rich would exit at once.


class Screen:
    """The terminal. Nothing that is written to it is taken as markup, or cut short."""

    def __init__(self, spelling: Spelling, *, letters: bool) -> None:
        self.spelling, self._voice = spelling, spelling.voice
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = _Console(color_system=None if plain else "auto")
        self._letters = letters or self._console.options.ascii_only
        self._painted = {str(card): self._card(card) for card in spelling.deck}
        for suit, cards in spelling.own_suits.items():
            self._painted |= {spelling.names(c)[1]: self._card(c) for c in cards}
            name = spelling.suit_name(suit)
            self._painted[name] = Text(name, _style(suit))
        # A player's name stays as it is, even if it looks like a card.
        for name in map(printable, filter(None, self._voice.names)):
            self._painted[name] = Text(name)
        words = map(re.escape, sorted(self._painted, key=len, reverse=True))
        self._special = re.compile(rf"(?<!\w)({'|'.join(words)})(?!\w)")

    @property
    def _width(self) -> int:
        return min(self._console.width, _WIDTH)

    def say(self, text: str, style: str = "") -> None:
        """Write a message in the person's language."""
        self.write(self._voice.say(text), style=style)

    def write(self, *lines: str, style: str = "") -> None:
        """Write lines that are worded already, with their cards in colour."""
        for line in lines:
            self._print(self._text(line), style)

    def verbatim(self, text: str) -> None:
        """Write a message that may be copied, so unwrapped and unchanged."""
        self._console.print(Text(self._voice.say(text)), soft_wrap=True)

    def table(self, view: View) -> None:
        """Draw what a seat sees."""
        spelling, number = self.spelling, view.move_number
        heading = Message("title", "{game}, move {n}", game=view.rules.name, n=number)
        title = self._voice.say(heading)
        middle = [*tableau.middle(view, spelling), *tableau.notes(view, spelling)]
        if self._width < max(_NARROW, len(title) + 6):
            self.write(title, style="green")
            self.write(*(self._seat(view, seat) for seat in range(view.players)))
            self.write(*middle)
            return
        panel = Panel(
            Group(self._seats(view), "", *map(self._text, middle)),
            box=box.ASCII if self._letters else box.ROUNDED,
            title=Text(title),
            title_align="left",
            border_style="green",
        )
        self._print(panel)

    def glance(self, view: View) -> None:
        """Write only what a quick answer needs: the notes, and the seats' cards."""
        seats = {seat: self._seat(view, seat) for seat in range(view.players)}
        own = [] if view.seat is None else [seats.pop(view.seat)]
        self.write(*tableau.notes(view, self.spelling), ", ".join(seats.values()), *own)

    def menu(self, entries: Mapping[str, Move]) -> None:
        """Draw numbered moves, in as many columns as fit."""
        cells = [
            Text.assemble(
                (f"{key:>2}) ", "cyan"), self._text(self.spelling.label(move))
            )
            for key, move in entries.items()
        ]
        step = max((cell.cell_len for cell in cells), default=0) + _GAP
        columns = max((self._width + _GAP) // step, 1)
        for start in range(0, len(cells), columns):
            *first, last = cells[start : start + columns]
            for cell in first:
                cell.pad_right(step - cell.cell_len)
            self._print(Text.assemble(*first, last))

    def _print(self, drawing: RenderableType, style: str = "") -> None:
        room = self._console.options.update(width=self._width)
        pieces = (
            Segment(piece.text.replace(_GLUE, " "), piece.style)
            for piece in self._console.render(drawing, room)
        )
        self._console.print(Segments(pieces), style=style or None, end="")

    def _seats(self, view: View) -> Table:
        zones = [zone for zone in view.rules.zones if not zone.shared]
        table = Table(box=None, padding=(0, 2, 0, 0), header_style="dim")
        table.show_header = len(zones) > 1
        rows = [tableau.seat_name(view, self.spelling, s) for s in range(view.players)]
        widest = max(Text(printable(name)).cell_len for name in rows)
        table.add_column(overflow="fold", width=min(widest, self._width // 3))
        for zone in zones:
            table.add_column(Text(self._voice.word(zone.name)), overflow="fold")
        for seat, name in enumerate(rows):
            held = (
                tableau.cards(self.spelling, zone, view.cards(zone.name, seat))
                for zone in zones
            )
            own = Text(printable(name), "bold" if seat == view.seat else "")
            table.add_row(own, *map(self._text, held))
        return table

    def _seat(self, view: View, seat: int) -> str:
        zones = [zone for zone in view.rules.zones if not zone.shared]
        parts = [
            (f"{self._voice.word(zone.name)} " if zone.name != "hand" else "")
            + tableau.cards(self.spelling, zone, cards)
            for zone in zones
            if (cards := view.cards(zone.name, seat))
        ]
        name = tableau.seat_name(view, self.spelling, seat)
        return f"{name}: {'; '.join(parts) or '-'}"

    def _text(self, line: str) -> Text:
        pieces = enumerate(self._special.split(printable(line)))
        return Text.assemble(*(self._painted[p] if n % 2 else p for n, p in pieces))

    def _card(self, card: Card) -> Text:
        name = str(card)
        if isinstance(card.suit, Suit):
            name = name if self._letters else card.rank + card.suit.symbol
        elif card.suit:
            name, _ = self.spelling.names(card)
        return Text(name.replace(" ", _GLUE), _style(card.suit or ""))


def _style(suit: str) -> str:
    """Give a suit that is named after a colour that colour."""
    ink = _INKS.get(suit, suit if suit in ANSI_COLOR_NAMES else "")
    return f"bold {ink}".strip()
