"""A session at the terminal: whom to ask next, and what to do with each typed line."""

import contextlib
import enum
import io
import itertools
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn

import attrs

from shedding import (
    Game,
    IllegalMoveError,
    Match,
    Message,
    Move,
    MoveKind,
    SheddingError,
    View,
    bots,
)
from shedding._cli import loading
from shedding._cli.output import Narrator, hand_heading, result_lines, standings
from shedding._cli.terminal.menu import Menu, make_menu, true_claims
from shedding._cli.terminal.notation import (
    Line,
    Reader,
    Vocabulary,
    listed_moves,
    open_kinds,
    open_verbs,
)
from shedding._cli.terminal.saving import Saver
from shedding._cli.terminal.screen import Screen
from shedding.events import Dealt


class Outcome(enum.Enum):
    """How a person left the prompt."""

    MOVED = enum.auto()
    WAITED = enum.auto()
    UNDID = enum.auto()


class Session:
    """A game or a match, with a person at each seat that has no bot."""

    def __init__(
        self,
        table: Game | Match,
        seats: Sequence[bots.Bot | None],
        narrator: Narrator,
        saver: Saver,
        *,
        letters: bool,
    ) -> None:
        self._table = table
        self._seats = seats
        self._people = [seat for seat, bot in enumerate(seats) if bot is None]
        self._saver = saver
        vocabulary = Vocabulary(table.rules, table.players, narrator.language)
        title = table.rules.to_dict(table.players)["title"]
        self._screen = Screen(title, vocabulary, narrator, letters=letters)
        self._prompt = Prompt(table, vocabulary, self._screen, saver)
        #: The seat of the person who is at the keyboard, or was last.
        self._seat = self._people[0]
        if len(self._people) == 1:
            self._speak_to(self._seat)

        #: For each person who has heard any of the story, the move that it has reached.
        self._told: dict[int, int] = {}
        first = self._game.move_number - len(self._game.history)
        for number, (seat, _) in enumerate(self._game.history, first + 1):
            self._told[seat] = number
        #: Each person's moves out of turn that they let go by, and could still make.
        self._declined: dict[int, set[Move]] = {}

    @property
    def _game(self) -> Game:
        return loading.current_game(self._table)

    def run(self) -> None:
        """Play to the end. However else the session ends, save the game."""
        try:
            with _reading_input(), contextlib.suppress(EOFError):
                if len(self._people) == 1:
                    self._prompt.welcome()
                self._announce_hand()
                self._play_hand()
                while isinstance(self._table, Match) and not self._table.over:
                    # The person may undo their last move instead of going on.
                    if self._ask(self._seat) is Outcome.WAITED:
                        self._table.deal()
                        self._told.clear()
                        self._announce_hand()
                    self._play_hand()
        finally:
            if not self._table.over:
                self._screen.say_verbatim(self._saver.rescue(self._table))

    def _announce_hand(self) -> None:
        if isinstance(self._table, Match):
            self._screen.write("")
            self._screen.say(hand_heading(self._table), "bold")
            if not self._game.over:
                for line in standings(self._table):
                    self._screen.say(line)

    def _play_hand(self) -> None:
        while (seat := self._play_until_a_person_is_needed()) is not None:
            self._hand_over_to(seat)
            view = self._tell_news(seat)
            if _is_quick_question(view):
                self._screen.draw_summary(view)
            else:
                self._screen.draw_table(view)
            if self._ask(seat) is Outcome.WAITED:
                self._declined[seat] = set(listed_moves(view))

        self._speak_to(self._seat)
        view = self._tell_news(self._seat)
        self._screen.draw_table(view)
        for line in result_lines(view.result):
            self._screen.say(line)
        if isinstance(self._table, Match):
            for line in standings(self._table):
                self._screen.say(line)

    def _play_until_a_person_is_needed(self) -> int | None:
        """Let the bots move. Return the seat to ask, or None if the game has ended."""
        game = self._game
        bot_moves = bots.play(game, self._seats)
        for _ in range(loading.MAX_BOT_MOVES):
            if game.over:
                return None
            seat = self._person_before_the_bots()
            if seat is None:
                if next(bot_moves, None) is not None:
                    continue
                seat = game.view(None).waiting[0]
            forced = _forced_pass(game.view(seat))
            if forced is None:
                return seat
            game.play(forced, seat)
            bot_moves = bots.play(game, self._seats)
        template = "The bots have made {count} moves, and the game does not end."
        endless = Message("endless", template, count=loading.MAX_BOT_MOVES)
        raise SheddingError(self._screen.narrator.say(endless))

    def _person_before_the_bots(self) -> int | None:
        """Find a person with a chance that a bot's move could take away."""
        for seat in self._people:
            view = self._game.view(seat)
            # A chance that has gone, and comes again later, is a new one.
            chances = set(listed_moves(view))
            self._declined[seat] = self._declined.get(seat, set()) & chances
            if seat in view.waiting:
                if len(view.waiting) > 1:
                    return seat
            elif chances - self._declined[seat]:
                return seat
        return None

    def _speak_to(self, seat: int | None) -> None:
        self._screen.narrator = attrs.evolve(self._screen.narrator, you=seat)

    def _hand_over_to(self, seat: int) -> None:
        """Hide the last person's cards, and wait for another to take the keyboard."""
        if seat == self._screen.narrator.you:
            return
        if self._screen.narrator.you is not None:
            self._screen.clear()
        self._speak_to(None)
        template = "Pass the keyboard to {seat:seat}, and press Enter."
        self._screen.say(Message("hand-over", template, seat=seat), "bold")
        self._prompt.pause()
        self._seat = seat
        self._speak_to(seat)
        if seat not in self._told:
            self._prompt.welcome()

    def _tell_news(self, seat: int) -> View:
        """Tell a person what has happened since they last heard. Return their view."""
        view = self._game.view(seat)
        news = (
            view.events_since(self._told[seat]) if seat in self._told else view.events
        )
        self._told[seat] = view.move_number
        # The table shows the deal, so the story leaves it out.
        events = [event for event in news if not isinstance(event, Dealt)]
        self._screen.write("", *self._screen.narrator.story(events))
        return view

    def _ask(self, seat: int) -> Outcome:
        outcome = self._prompt.ask(seat)
        if outcome is Outcome.UNDID:
            now = self._game.move_number
            self._told = {seat: min(told, now) for seat, told in self._told.items()}
            self._declined.clear()
        return outcome


class Prompt:
    """Reads a person's moves and commands. To quit, it raises :class:`EOFError`."""

    def __init__(
        self, table: Game | Match, vocabulary: Vocabulary, screen: Screen, saver: Saver
    ) -> None:
        self._table = table
        self._vocabulary = vocabulary
        self._screen = screen
        self._saver = saver
        self._menu = Menu({}, {})

    @property
    def _game(self) -> Game:
        return loading.current_game(self._table)

    def welcome(self) -> None:
        """Say in brief what can be typed."""
        template = "Type a number from the menu, a move, or just cards: {cards:or}."
        examples = self._vocabulary.examples()
        self._screen.say(Message("how", template, cards=examples), "dim")
        commands = "Other commands: hint, undo, table, rules, save [FILE], quit, help."
        self._screen.say(commands, "dim")

    def pause(self) -> None:
        """Wait for Enter."""
        if self._vocabulary.is_spelling(input("> "), "quit"):
            _quit()

    def ask(self, seat: int) -> Outcome:
        """Offer a person's moves, and read lines until the game can go on."""
        view = self._game.view(seat)
        self._show_menu(view, [*listed_moves(view), *true_claims(view)])
        self._explain(view)
        while True:
            text = input("> ").strip()
            try:
                if outcome := self._obey(view, text):
                    return outcome
            except IllegalMoveError as error:
                self._screen.say(error.refusal.message, "yellow")
            except SheddingError as error:
                is_message = error.args and isinstance(error.args[0], Message)
                self._screen.say(error.args[0] if is_message else str(error), "yellow")

    # What is offered

    def _show_menu(self, view: View, moves: list[Move]) -> None:
        self._menu = make_menu(view, self._vocabulary, moves)
        self._screen.draw_menu(self._menu.shown)
        if count := len(self._menu.more):
            template = (
                "{count|# move is|# moves are} not shown. Type 'more' to see all."
            )
            self._screen.say(Message("more", template, count=count), "dim")

    def _explain(self, view: View) -> None:
        """Say what the menu does not: how to type cards, and what Enter does."""
        verbs = open_verbs(view)
        for kind in open_kinds(view):
            if kind.verb in verbs and kind.cards and kind.phase:
                self._screen.say(_describe_kind(kind), "dim")
        for message in _describe_offers(view):
            self._screen.say(message)
        if view.result:
            self._screen.say("Press Enter for the next hand.")
        elif view.seat not in view.waiting:
            self._screen.say("You may move out of turn. Press Enter to wait.")
        elif move := _move_on_enter(view):
            typed = self._vocabulary.write(move)
            message = Message("enter", "Press Enter for '{move}'.", move=typed)
            self._screen.say(message, "dim")

    # What is typed

    def _obey(self, view: View, text: str) -> Outcome | None:
        """Carry out one line. Return None if the person is to be asked again."""
        word, _, rest = text.partition(" ")
        is_spelling = self._vocabulary.is_spelling
        if view.seat not in view.waiting and (not text or is_spelling(word, "wait")):
            return Outcome.WAITED
        commands: dict[str, Callable[[], Outcome | None]] = {
            "hint": lambda: self._hint(view),
            "undo": lambda: self._undo(view),
            "more": lambda: self._screen.draw_menu(self._menu.shown | self._menu.more),
            "table": lambda: self._screen.draw_table(view),
            "rules": lambda: self._rules(view),
            "save": lambda: self._save(rest.strip().strip("'\"")),
            "quit": _quit,
            "exit": _quit,
            "help": lambda: self._help(view),
            "?": lambda: self._help(view),
        }
        # A plugin's own move keeps its verb, even if a command has that name too.
        if word.lower() not in (kind.verb for kind in open_kinds(view)):
            for name, command in commands.items():
                if is_spelling(word, name):
                    return command()
        return self._move(view, text)

    def _move(self, view: View, text: str) -> Outcome | None:
        reader = Reader(view, self._vocabulary)
        errors = []
        for line in reader.split(text):
            try:
                return self._make(
                    view, line, self._moves_meant(view, reader, line.text)
                )
            except SheddingError as error:
                errors.append(error)
        raise errors[0]

    def _moves_meant(self, view: View, reader: Reader, text: str) -> list[Move]:
        if not text:
            move = _move_on_enter(view)
        else:
            move = (self._menu.shown | self._menu.more).get(text.rstrip(")."))
            if move is None:
                return reader.read(text)
        return [move] if move else []

    def _make(self, view: View, line: Line, meant: list[Move]) -> Outcome | None:
        if len(meant) > 1:
            self._screen.say("Which of these?")
            self._show_menu(view, meant)
        if len(meant) != 1:
            return None
        # A copy is tried first, so that all the moves of a line are made, or none.
        for game in self._game.copy(), self._game:
            for move in *line.calls, *meant, *line.answers:
                game.play(move, view.seat)
        return Outcome.MOVED

    def _hint(self, view: View) -> None:
        move = bots.Greedy(view.move_number)(view) if view.distinct_moves() else None
        typed = self._vocabulary.write(move or Move("wait"))
        self._screen.say(Message("hint", "Hint: {move}", move=typed))

    def _undo(self, view: View) -> Outcome:
        """Go back to before the last move that the person chose."""
        earlier = self._game.copy()
        for count, (seat, move) in enumerate(reversed(self._game.history), 1):
            earlier.undo()
            if seat == view.seat and not _forced_pass(earlier.view(seat)):
                for _ in range(count):
                    self._game.undo()
                typed = self._vocabulary.write(move)
                self._screen.say(
                    Message("undone", "You took back '{move}'.", move=typed)
                )
                return Outcome.UNDID
        raise SheddingError(Message("no-undo", "You have made no move to undo."))

    def _rules(self, view: View) -> None:
        sheet = view.rules.sheet(language=self._screen.narrator.language)
        self._screen.write(*sheet.splitlines())

    def _save(self, name: str) -> None:
        self._screen.say_verbatim(self._saver.save(self._table, name))

    def _help(self, view: View) -> None:
        self.welcome()
        self._screen.say("A menu skips the numbers that could mean your cards.", "dim")
        for kind in view.rules.move_kinds(view.players):
            self._screen.say_indented(_describe_kind(kind))


def _quit() -> NoReturn:
    raise EOFError


def _describe_kind(kind: MoveKind) -> Message:
    return Message("kind", "{form:move}: {help:text}", form=str(kind), help=kind.help)


def _describe_offers(view: View) -> Iterator[Message]:
    """Say how to type offers: once for those that differ only in their choice."""
    by_cards = itertools.groupby(view.offers, lambda o: (o.verb, o.cards, o.sizes))
    for (verb, cards, sizes), offers in by_cards:
        if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
            counts = [f"{sizes[0]}-{sizes[-1]}"]
        else:
            counts = [str(size) for size in sizes]
        if sorted(cards) == sorted(view.hand):
            template = "To {verb:move}, type any {sizes:or} of your cards."
        else:
            template = "To {verb:move}, type any {sizes:or} of {cards}."
        how = Message("offer", template, verb=verb, sizes=counts, cards=cards)
        if choices := [offer.choice for offer in offers if offer.choice is not None]:
            template = "{how} End the line with {choices:moves}."
            how = Message("offer-choice", template, how=how, choices=choices)
        yield how


def _is_race(view: View) -> bool:
    """Tell whether a question is open to several seats, and one answer can close it."""
    return any(kind.closes for kind in open_kinds(view))


def _is_quick_question(view: View) -> bool:
    """Tell whether a person can answer without seeing the whole table."""
    needs_cards = view.offers or any(move.cards for move in listed_moves(view))
    return not needs_cards and (view.seat not in view.waiting or _is_race(view))


def _pass_in_race(view: View) -> Move | None:
    """Return the answer that leaves a race open for the other seats."""
    if _is_race(view) and view.seat in view.waiting:
        verbs = {kind.verb for kind in open_kinds(view) if not kind.closes}
        for move in listed_moves(view):
            if move.verb in verbs and not move.cards:
                return move
    return None


def _forced_pass(view: View) -> Move | None:
    """Return that answer if it is the only one, so that nobody need be asked."""
    move = _pass_in_race(view)
    return move if move and len(view.distinct_moves()) == 1 else None


def _move_on_enter(view: View) -> Move | None:
    moves = view.distinct_moves()
    return moves[0] if len(moves) == 1 else _pass_in_race(view)


@contextlib.contextmanager
def _reading_input() -> Iterator[None]:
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
