"""The prompt: from typed lines to a move, with the commands on the way."""

import enum
from collections.abc import Callable

from shedding import IllegalMoveError, Message, Move, SheddingError, View, bots
from shedding._cli import sittings
from shedding._cli.terminal import loose_text, options
from shedding._cli.terminal.menu import Menu, menu
from shedding._cli.terminal.saving import Saver
from shedding._cli.terminal.screen import Screen
from shedding._cli.terminal.spelling import fold


class Answer(enum.Enum):
    """How the person left the prompt."""

    MOVED = enum.auto()
    WAITED = enum.auto()
    UNDID = enum.auto()


class Prompt:
    """Asks the person at one seat. To quit, it raises :class:`EOFError`."""

    def __init__(
        self, sitting: sittings.Sitting, seat: int, screen: Screen, saver: Saver
    ) -> None:
        self._sitting, self._seat, self._saver = sitting, seat, saver
        self._screen, self._spelling = screen, screen.spelling
        self._menu = Menu({}, {})

    @property
    def _view(self) -> View:
        return sittings.present(self._sitting).view(self._seat)

    def welcome(self) -> None:
        """Say in brief what can be typed."""
        examples = self._spelling.examples()
        template = "Type a number from the menu, a move, or just cards: {cards:or}."
        self._screen.say(Message("how", template, cards=examples), "dim")
        self._screen.say(
            "Other commands: hint, undo, table, rules, save [FILE], quit, help.", "dim"
        )

    def ask(self) -> Answer:
        """Offer the person's moves, and read lines until the game can go on."""
        view = self._view
        self._show_menu(options.listed(view))
        self._explain(view)
        while True:
            text = input("> ").strip()
            try:
                if answer := self._hear(view, text):
                    return answer
            except IllegalMoveError as error:
                reason = self._spelling.voice.say(error.refusal.message)
                self._screen.write(
                    self._spelling.with_own_verbs(reason), style="yellow"
                )
            except SheddingError as error:
                said = error.args[0] if error.args else None
                self._screen.say(
                    said if isinstance(said, Message) else str(error), "yellow"
                )

    def _show_menu(self, moves: list[Move]) -> None:
        self._menu = menu(self._view, self._spelling, moves)
        self._screen.menu(self._menu.shown)
        if more := len(self._menu.more):
            template = (
                "{count|# move is|# moves are} not shown. Type 'more' to see all."
            )
            self._screen.say(Message("more", template, count=more), "dim")

    def _explain(self, view: View) -> None:
        say, voice = self._screen.say, self._spelling.voice
        for kind in options.open_kinds(view) if self._seat in view.waiting else ():
            if kind.cards and kind.phase:
                form = loose_text.form(self._spelling, kind)
                self._screen.write(f"{form}: {voice.say(kind.help)}", style="dim")
        for offer in view.offers:
            sizes, verb = offer.sizes, voice.typed(offer.verb)[0]
            template = "To {verb}, type any {sizes:or} of {cards}."
            if sorted(offer.cards) == sorted(view.hand):
                template = "To {verb}, type any {sizes:or} of your cards."
            if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
                named = [f"{sizes[0]}-{sizes[-1]}"]
            else:
                named = [str(size) for size in sizes]
            say(Message("offer", template, verb=verb, sizes=named, cards=offer.cards))
        if view.result:
            say("Press Enter for the next hand.")
        elif self._seat not in view.waiting:
            say("You may move out of turn. Press Enter to wait.")
        elif move := self._on_enter(view):
            label = self._spelling.label(move)
            say(Message("enter", "Press Enter for '{move}'.", move=label), "dim")

    def _on_enter(self, view: View) -> Move | None:
        moves = view.distinct_moves()
        return moves[0] if len(moves) == 1 else options.quiet_answer(view)

    def _hear(self, view: View, text: str) -> Answer | None:
        word, _, rest = text.partition(" ")
        if self._seat not in view.waiting and (not text or self._is(word, "wait")):
            return Answer.WAITED
        if self._is(word, "undo"):
            return self._undo()
        commands: dict[str, Callable[[], object]] = {
            "hint": lambda: self._hint(view),
            "more": lambda: self._screen.menu(self._menu.shown | self._menu.more),
            "table": lambda: self._screen.table(view),
            "rules": lambda: self._rules(view),
            "save": lambda: self._save(rest.strip().strip("'\"")),
            "quit": _quit,
            "exit": _quit,
            "help": lambda: self._help(view),
            "?": lambda: self._help(view),
        }
        # A plugin's own move keeps its verb, even if a command has that name too.
        if all(kind.verb != word.lower() for kind in options.open_kinds(view)):
            for name, command in commands.items():
                if self._is(word, name):
                    command()
                    return None
        return self._move(view, text)

    def _is(self, word: str, command: str) -> bool:
        return fold(word) in map(fold, self._spelling.voice.typed(command))

    def _move(self, view: View, text: str) -> Answer | None:
        calls, text = loose_text.split_call(view, self._spelling, text)
        text, answers = loose_text.split_answer(view, self._spelling, text)
        meant = self._meant(view, text)
        if len(meant) > 1:
            self._screen.say("Which of these?")
            self._show_menu(meant)
        if len(meant) != 1:
            return None
        game, moves = sittings.present(self._sitting), [*calls, *meant, *answers]
        for table in game.copy(), game:  # Tried first, so that all or none are made.
            for move in moves:
                table.play(move, self._seat)
        return Answer.MOVED

    def _meant(self, view: View, text: str) -> list[Move]:
        if not text:
            return [move] if (move := self._on_enter(view)) else []
        if move := (self._menu.shown | self._menu.more).get(text.rstrip(").")):
            return [move]
        return loose_text.read(view, self._spelling, text)

    def _hint(self, view: View) -> None:
        move = bots.Greedy(view.move_number)(view) if view.distinct_moves() else None
        label = self._spelling.label(move) if move else None
        wait = self._spelling.voice.typed("wait")[0]
        self._screen.say(Message("hint", "Hint: {move}", move=label or wait))

    def _rules(self, view: View) -> None:
        sheet = view.rules.sheet(language=self._spelling.voice.language)
        self._screen.write(*sheet.splitlines())

    def _help(self, view: View) -> None:
        self.welcome()
        self._screen.say("A menu skips the numbers that could mean your cards.", "dim")
        for kind in view.rules.move_kinds(view.players):
            form = loose_text.form(self._spelling, kind)
            self._screen.write(f"  {form}: {self._spelling.voice.say(kind.help)}")

    def _save(self, name: str) -> None:
        self._screen.verbatim(self._saver.save(self._sitting, name))

    def _undo(self) -> Answer:
        """Go back to before the last move that the person chose."""
        game = sittings.present(self._sitting)
        trial = game.copy()
        for count, (seat, move) in enumerate(reversed(game.history), 1):
            trial.undo()
            if seat == self._seat and not options.has_no_say(trial.view(seat)):
                for _ in range(count):
                    game.undo()
                label = self._spelling.label(move)
                self._screen.say(
                    Message("undone", "You took back '{move}'.", move=label)
                )
                return Answer.UNDID
        raise SheddingError(Message("no-undo", "You have made no move to undo."))


def _quit() -> None:
    raise EOFError
