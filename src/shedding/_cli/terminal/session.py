"""A session at the terminal: whom to ask next, and what to do with each typed line."""

import contextlib
import io
import itertools
import signal
import sys
from collections.abc import Iterator, Sequence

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
from shedding._cli.output import current_game, hand_heading, outcome, standings
from shedding._cli.terminal.menu import arrange, numbered, true_claims
from shedding._cli.terminal.reading import Reader, listed_moves, open_kinds, open_verbs
from shedding._cli.terminal.saving import Saver
from shedding._cli.terminal.screen import Screen

_COMMANDS = "hint", "undo", "more", "table", "rules", "save", "quit", "exit", "help"


class Session:
    """A game or a match, with a person at each seat that has no bot."""

    def __init__(
        self,
        table: Game | Match,
        seats: Sequence[bots.Bot | None],
        screen: Screen,
        saver: Saver,
    ) -> None:
        self._table = table
        self._seats = seats
        self._screen = screen
        self._saver = saver
        self._people = [seat for seat, bot in enumerate(seats) if bot is None]
        #: Each person's moves out of turn that they let go by, and could still make.
        self._declined: dict[int, set[Move]] = {}
        #: For each person who has heard any of the story, the move that it has reached.
        self._told: dict[int, int] = {}
        first = self._game.move_number - len(self._game.history)
        for number, (seat, _) in enumerate(self._game.history, first + 1):
            self._told[seat] = number

    @property
    def _game(self) -> Game:
        return current_game(self._table)

    def run(self) -> None:
        """Play to the end. However else the session ends, save the game."""
        _prepare_input()
        try:
            with contextlib.suppress(EOFError):
                if len(self._people) == 1:
                    self._screen.speak_to(self._people[0])
                    _welcome(self._screen)
                self._announce_hand()
                while True:
                    seat = self._play_hand()
                    if self._table.over or isinstance(self._table, Game):
                        return
                    self._ask(seat)
                    if self._game.over:  # Or else the person has undone their move.
                        self._table.deal()
                        self._told.clear()
                        self._announce_hand()
        finally:
            if not self._table.over:
                self._screen.say_verbatim(self._saver.rescue())

    def _announce_hand(self) -> None:
        if isinstance(self._table, Match):
            self._screen.write("")
            self._screen.say(hand_heading(self._table), style="bold")
            if not self._game.over:
                self._screen.say(*standings(self._table))

    def _play_hand(self) -> int:
        """Play until the hand ends, and return the seat of whoever has the keyboard."""
        while (seat := self._play_until_a_person_is_needed()) is not None:
            self._hand_over_to(seat)
            view = self._tell_news(seat)
            self._screen.draw_table(view, brief=_is_quick_question(view))
            self._ask(seat)

        you = self._screen.narrator.you
        seat = self._people[0] if you is None else you
        self._screen.speak_to(seat)
        self._screen.draw_table(self._tell_news(seat))
        self._screen.say(*outcome(self._table))
        return seat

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

    def _hand_over_to(self, seat: int) -> None:
        """Hide the last person's cards, and wait for another to take the keyboard."""
        screen = self._screen
        if seat == screen.narrator.you:
            return
        if screen.narrator.you is not None:
            screen.clear()
        screen.speak_to(None)
        template = "Pass the keyboard to {seat:seat}, and press Enter."
        screen.say(Message("hand-over", template, seat=seat), style="bold")
        if screen.vocabulary.is_spelling(input("> "), "quit"):
            raise EOFError
        screen.speak_to(seat)
        if seat not in self._told:
            _welcome(screen)

    def _tell_news(self, seat: int) -> View:
        """Tell a person what has happened since they last heard. Return their view."""
        view, told = self._game.view(seat), self._told.get(seat)
        news = view.events if told is None else view.events_since(told)
        self._screen.write("", *self._screen.narrator.story(news, deal=False))
        self._told[seat] = view.move_number
        return view

    def _ask(self, seat: int) -> None:
        view = self._game.view(seat)
        Prompt(self._game, view, self._screen, self._saver).run()
        now = self._game.move_number
        if now == view.move_number:  # The person has let their chance go.
            self._declined[seat] = set(listed_moves(view))
        elif now < view.move_number:  # They have taken a move back.
            self._told = {seat: min(told, now) for seat, told in self._told.items()}
            self._declined.clear()


class Prompt:
    """Asks a person for one move. To quit, it raises :class:`EOFError`."""

    def __init__(self, game: Game, view: View, screen: Screen, saver: Saver) -> None:
        self._game = game
        self._view = view
        self._screen = screen
        self._saver = saver
        self._vocabulary = screen.vocabulary
        self._menu: dict[str, Move] = {}

    def run(self) -> None:
        """Read lines until the person moves, takes a move back, or chooses to wait."""
        view = self._view
        self._offer_moves()
        while self._game.move_number == view.move_number:
            text = input("> ").strip()
            waits = not text or self._vocabulary.is_spelling(text, "wait")
            if waits and view.seat not in view.waiting:
                return
            try:
                self._obey(text)
            except IllegalMoveError as error:
                self._screen.say(error.refusal.message, style="yellow")
            except SheddingError as error:
                is_message = error.args and isinstance(error.args[0], Message)
                reason = error.args[0] if is_message else str(error)
                self._screen.say(reason, style="yellow")

    def _show_menu(self, moves: list[Move]) -> None:
        shown, more = arrange(self._view, moves)
        self._menu = numbered(self._view, self._vocabulary, shown + more)
        self._screen.draw_menu(list(self._menu.items())[: len(shown)])
        if more:
            text = "{count|# move is|# moves are} not shown. Type 'more' to see all."
            self._screen.say(Message("more", text, count=len(more)), style="dim")

    def _offer_moves(self) -> None:
        """Show the menu, and say how to type cards and what Enter does."""
        view, say = self._view, self._screen.say
        self._show_menu([*listed_moves(view), *true_claims(view)])
        for kind in open_kinds(view):
            if kind.cards and kind.phase and kind.verb in open_verbs(view):
                say(_describe_kind(kind), style="dim")
        say(*_describe_offers(view))
        if view.result:
            say("Press Enter for the next hand.")
        elif view.seat not in view.waiting:
            say("You may move out of turn. Press Enter to wait.")
        elif move := _move_on_enter(view):
            typed = self._vocabulary.write(move)
            say(Message("enter", "Press Enter for '{move}'.", move=typed), style="dim")

    def _obey(self, text: str) -> None:
        view, screen = self._view, self._screen
        word, _, rest = text.partition(" ")
        match self._command_named(word):
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case "more":
                screen.draw_menu(self._menu.items())
            case "table":
                screen.draw_table(view)
                self._offer_moves()
            case "rules":
                sheet = view.rules.sheet(language=screen.narrator.language)
                screen.write(*sheet.splitlines())
            case "save":
                screen.say_verbatim(self._saver.save(rest.strip().strip("'\"")))
            case "quit" | "exit":
                raise EOFError
            case "help":
                self._help()
            case _:
                self._move(text)

    def _command_named(self, word: str) -> str | None:
        # A plugin's own move keeps its verb, even if a command has that name too.
        if word.lower() in (kind.verb for kind in open_kinds(self._view)):
            return None
        named = (name for name in _COMMANDS if self._vocabulary.is_spelling(word, name))
        return "help" if word == "?" else next(named, None)

    def _move(self, text: str) -> None:
        view = self._view
        if not text:
            if move := _move_on_enter(view):
                self._game.play(move, view.seat)
            return
        line = Reader(view, self._vocabulary).read(text, self._menu)
        if len(line.moves) > 1:
            self._screen.say("Which of these?")
            self._show_menu(line.moves)
            return
        # A copy is tried first, so that all the moves of a line are made, or none.
        for game in self._game.copy(), self._game:
            for move in *line.calls, *line.moves, *line.answers:
                game.play(move, view.seat)

    def _hint(self) -> None:
        view = self._view
        move = bots.Greedy(view.move_number)(view) if view.distinct_moves() else None
        typed = self._vocabulary.write(move or Move("wait"))
        self._screen.say(Message("hint", "Hint: {move}", move=typed))

    def _undo(self) -> None:
        """Go back to before the last move that the person chose."""
        earlier = self._game.copy()
        for seat, move in reversed(self._game.history):
            earlier.undo()
            if seat == self._view.seat and not _forced_pass(earlier.view(seat)):
                while self._game.move_number > earlier.move_number:
                    self._game.undo()
                typed = self._vocabulary.write(move)
                undone = Message("undone", "You took back '{move}'.", move=typed)
                self._screen.say(undone)
                return
        raise SheddingError(Message("no-undo", "You have made no move to undo."))

    def _help(self) -> None:
        screen = self._screen
        _welcome(screen)
        screen.say("A menu skips the numbers that could mean your cards.", style="dim")
        for kind in self._view.rules.move_kinds(self._view.players):
            screen.say_indented(_describe_kind(kind))


def _welcome(screen: Screen) -> None:
    template = "Type a number from the menu, a move, or just cards, such as {cards:or}."
    examples = screen.vocabulary.examples()
    screen.say(Message("how", template, cards=examples), style="dim")
    commands = "Other commands: hint, undo, table, rules, save [FILE], quit, help."
    screen.say(commands, style="dim")


def _describe_kind(kind: MoveKind) -> Message:
    form = str(kind).replace("|", " | ")  # So that many choices can be wrapped.
    return Message("kind", "{form:move}: {help:text}", form=form, help=kind.help)


def _describe_offers(view: View) -> Iterator[Message]:
    """Say how to type offers: once for those that differ only in their choice."""
    by_cards = itertools.groupby(view.offers, lambda o: (o.verb, o.cards, o.sizes))
    for (verb, cards, sizes), offers in by_cards:
        counts = [str(size) for size in sizes]
        if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
            counts = [f"{sizes[0]}-{sizes[-1]}"]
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
    return _pass_in_race(view) if len(view.distinct_moves()) == 1 else None


def _move_on_enter(view: View) -> Move | None:
    moves = view.distinct_moves()
    return moves[0] if len(moves) == 1 else _pass_in_race(view)


def _prepare_input() -> None:
    """Take any bytes as input, and a closed terminal as Ctrl-C."""
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (it gives input() a history and cursor keys)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.default_int_handler)
