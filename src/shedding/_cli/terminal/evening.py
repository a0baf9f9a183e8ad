"""One sitting at the terminal: whose move it is, and when the person is asked."""

import contextlib
import io
import signal
import sys
from collections.abc import Iterator, Mapping

from shedding import Game, Match, Message, Move, SheddingError, View, bots
from shedding._cli import sittings, standings
from shedding._cli.terminal import options
from shedding._cli.terminal.prompt import Answer, Prompt
from shedding._cli.terminal.saving import Saver
from shedding._cli.terminal.screen import Screen
from shedding.events import Dealt


class _YourMove(Exception):
    """The bots have reached a point where the game waits for the person."""


class Evening:
    """A person at one seat, and bots at the others."""

    def __init__(
        self,
        sitting: sittings.Sitting,
        seat: int,
        opponents: Mapping[int, bots.Bot],
        screen: Screen,
        saver: Saver,
    ) -> None:
        self._sitting, self._seat = sitting, seat
        self._screen, self._saver = screen, saver
        self._prompt = Prompt(sitting, seat, screen, saver)
        self._seats = [opponents.get(s, self._stand_in) for s in range(sitting.players)]
        mine = [n for n, (s, _) in enumerate(self._game.history, 1) if s == seat]
        first = self._game.move_number - len(self._game.history)
        #: The move number up to which the story has been told.
        self._told = first + mine[-1] if mine else None
        #: Moves out of turn that the person has let go by, and could still make.
        self._declined: set[Move] = set()

    @property
    def _game(self) -> Game:
        return sittings.present(self._sitting)

    def run(self) -> None:
        """Play to the end. However else the sitting ends, save it."""
        try:
            with _listening(), contextlib.suppress(EOFError):
                self._prompt.welcome()
                self._announce()
                self._play_hand()
                while isinstance(self._sitting, Match) and not self._sitting.over:
                    if self._ask() is Answer.WAITED:
                        self._sitting.deal()
                        self._told = None
                        self._announce()
                    self._play_hand()
        finally:
            if not self._sitting.over:
                self._screen.verbatim(self._saver.rescue(self._sitting))

    def _announce(self) -> None:
        if isinstance(self._sitting, Match):
            self._screen.write("")
            self._screen.say(standings.heading(self._sitting), "bold")
            for line in () if self._game.over else standings.of_match(self._sitting):
                self._screen.say(line)

    def _play_hand(self) -> None:
        while self._let_bots_play():
            view = self._tell()
            moves = options.listed(view)
            quick = self._seat not in view.waiting or options.is_race(view)
            if quick and not (view.offers or any(move.cards for move in moves)):
                self._screen.glance(view)
            else:
                self._screen.table(view)
            if self._ask() is Answer.WAITED:
                self._declined = set(moves)
        view = self._tell()
        self._screen.table(view)
        lines = list(standings.of_game(view.result)) if view.result else []
        if isinstance(self._sitting, Match):
            lines += standings.of_match(self._sitting)
        for line in lines:
            self._screen.say(line)

    def _ask(self) -> Answer:
        answer = self._prompt.ask()
        if answer is Answer.UNDID:
            self._told, self._declined = self._game.move_number, set()
        return answer

    def _let_bots_play(self) -> bool:
        """Go on until the person has a say. Tell whether that came before the end."""
        moves = bots.play(self._game, self._seats)
        for _ in range(sittings.MOST_BOT_MOVES):
            if self._game.over:
                return False
            if self._may_cut_in():
                return True
            try:
                next(moves)
            except _YourMove:
                return True
        template = "The bots have made {count} moves, and the game does not end."
        stuck = Message("endless", template, count=sittings.MOST_BOT_MOVES)
        raise SheddingError(self._screen.spelling.voice.say(stuck))

    def _may_cut_in(self) -> bool:
        """Tell whether the person has a new chance out of turn, before any bot."""
        game = self._game
        view = game.view(self._seat) if self._seat in game.movers else None
        chances = set(options.listed(view)) if view else set()
        self._declined &= chances
        return bool(
            view and self._seat not in view.waiting and chances - self._declined
        )

    def _stand_in(self, view: View) -> Move | None:
        """Sit among the bots for the person, and answer where there is no choice."""
        if self._seat not in view.waiting:
            return None
        if options.has_no_say(view):
            return options.quiet_answer(view)
        raise _YourMove

    def _tell(self) -> View:
        view = self._game.view(self._seat)
        news = view.events if self._told is None else view.events_since(self._told)
        self._told = view.move_number
        voice = self._screen.spelling.voice
        self._screen.write(
            "", *voice.story(e for e in news if not isinstance(e, Dealt))
        )
        return view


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
