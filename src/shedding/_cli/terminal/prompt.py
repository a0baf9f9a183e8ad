"""One sitting at the terminal: the bots' turns, the prompt and its commands."""

import contextlib
import io
import signal
import sys
from collections.abc import Callable, Iterator, Mapping

from shedding import Game, Move, NotationError, SheddingError, View, bots
from shedding._cli.telling import standings
from shedding._cli.terminal import loose_text
from shedding._cli.terminal.menu import label, menu
from shedding._cli.terminal.saving import Saver
from shedding._cli.terminal.screen import Screen
from shedding.events import Dealt, tell

_HELP = (
    "Type a number from the menu, or a move such as '7 7', 'play 7' or 'play 7h'.",
    "Other commands: hint, undo, rules, save [FILE], quit, help.",
)


class _YourMove(Exception):
    """The bots have reached a point where the person may move."""


class Prompt:
    """A person at one seat, and bots at the others.

    Moves are made on a copy, which then takes the game's place, so that an interrupt at
    any moment leaves a whole game to save.
    """

    def __init__(
        self,
        game: Game,
        seat: int,
        opponents: Mapping[int, bots.Bot],
        screen: Screen,
        saver: Saver,
    ) -> None:
        self._game, self._seat = game, seat
        self._screen, self._saver = screen, saver
        self._seats = [opponents.get(s, self._interrupt) for s in range(game.players)]
        since = self._moves_since_mine()
        self._told = None if since is None else game.move_number - since
        # The move number at which the person let a chance to cut in go by.
        self._declined: int | None = None

    def run(self) -> None:
        """Play until the game ends. However else the sitting ends, save the game."""
        try:
            with _listening(), contextlib.suppress(EOFError):
                self._screen.say(*_HELP, style="dim")
                while not self._game.over:
                    self._step()
                self._finish()
        finally:
            if not self._game.over:
                self._screen.verbatim(self._saver.rescue(self._game))

    def _step(self) -> None:
        game = self._game.copy()
        try:
            next(bots.play(game, self._seats))
            self._game = game
        except _YourMove:
            self._ask(self._show())

    def _interrupt(self, view: View) -> None:
        if view.move_number != self._declined:
            raise _YourMove

    def _show(self) -> View:
        view = self._game.view(self._seat)
        news = view.events if self._told is None else view.events_since(self._told)
        self._told = view.move_number
        story = tell((e for e in news if not isinstance(e, Dealt)), {self._seat: "You"})
        self._screen.say("", *story)
        self._screen.table(view)
        return view

    def _finish(self) -> None:
        if result := self._show().result:
            self._screen.say(*standings(result, {self._seat: "you"}))

    def _ask(self, view: View) -> None:
        """Prompt until the game has changed, or the person lets it go on."""
        entries, cutting_in = menu(view), self._seat not in view.waiting
        self._screen.menu(entries)
        for kind in view.rules.move_kinds(view.players):
            if kind.phase == view.phase and kind.cards:
                self._screen.say(f"Or type {kind}. {kind.help}", style="dim")
        if cutting_in:
            self._screen.say("You may play out of turn. Press Enter to wait.")
        game = self._game
        while self._game is game:
            text = input("> ").strip()
            if cutting_in and text.lower() in ("", "wait"):
                self._declined = view.move_number
                return
            try:
                if text and not self._command(view, text):
                    self._make(_meant(view, list(entries.values()), text))
            except SheddingError as error:
                self._screen.say(str(error), style="yellow")

    def _command(self, view: View, text: str) -> bool:
        word, _, rest = text.partition(" ")
        commands: dict[str, Callable[[], object]] = {
            "hint": lambda: self._hint(view),
            "undo": self._undo,
            "rules": lambda: self._screen.say(*view.rules.sheet().splitlines()),
            "save": lambda: self._save(rest.strip().strip("'\"")),
            "quit": _quit,
            "exit": _quit,
            "help": lambda: self._screen.say(*_HELP),
            "?": lambda: self._screen.say(*_HELP),
        }
        if command := commands.get(word.lower()):
            command()
        return command is not None

    def _make(self, move: Move | str) -> None:
        game = self._game.copy()
        game.play(move, self._seat)
        self._game = game

    def _hint(self, view: View) -> None:
        self._screen.say(f"Hint: {label(view, bots.Greedy(view.move_number)(view))}")

    def _save(self, name: str) -> None:
        self._screen.verbatim(self._saver.save(self._game, name))

    def _undo(self) -> None:
        game, since = self._game.copy(), self._moves_since_mine()
        if since is None:
            raise SheddingError("You have made no move to undo.")
        *_, mine = [game.undo() for _ in range(since + 1)]
        self._game, self._told, self._declined = game, game.move_number, None
        self._screen.say(f"You took back '{mine}'.")

    def _moves_since_mine(self) -> int | None:
        movers = [seat for seat, _ in reversed(self._game.history)]
        return movers.index(self._seat) if self._seat in movers else None


def _meant(view: View, entries: list[Move], text: str) -> Move | str:
    """Read a menu's number, or else loose text."""
    numbered = {str(number): move for number, move in enumerate(entries, 1)}
    if move := numbered.get(text.rstrip(").")):
        return move
    if not text.isdigit():
        return loose_text.read(view, text)
    # A number that is not on the menu may still be a rank.
    no_entry = f"The menu runs from 1 to {len(entries)}."
    try:
        meant = loose_text.read(view, text)
    except NotationError as error:
        raise NotationError(f"{no_entry} {error}") from None
    if isinstance(meant, str):
        raise NotationError(no_entry)
    return meant


def _quit() -> None:
    raise EOFError


@contextlib.contextmanager
def _listening() -> Iterator[None]:
    """Take any bytes as input, and a closed terminal or a kill as Ctrl-C."""
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (it gives input() a history and cursor keys)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    signals = [s for s in signal.Signals if s.name in ("SIGHUP", "SIGTERM")]
    before = {s: signal.signal(s, signal.default_int_handler) for s in signals}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
