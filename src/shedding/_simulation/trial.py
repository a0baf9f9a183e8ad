"""Playing a simulation's games. Each depends on the seed and its own number alone."""

import hashlib
from collections import Counter
from collections.abc import Hashable
from typing import Any

import attrs

from shedding import Game, Ruleset, SheddingError, bots
from shedding._simulation.tally import Tally
from shedding._words import printable
from shedding.bots import Bot
from shedding.events import Event, Started


class SimulationError(SheddingError):
    """A bot or a plugin failed in one game of a simulation."""

    def __init__(self, message: str, seed: int, moves: tuple[tuple[int, str], ...]):
        super().__init__(message)
        #: The seed of that game, as :class:`Game` takes it.
        self.seed: int = seed
        #: The seats and moves that led to the failure.
        self.moves: tuple[tuple[int, str], ...] = moves

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.seed, self.moves)


@attrs.frozen
class Trial:
    """All that a worker needs to play any of the games."""

    rules: Ruleset
    #: The name and the bot at each seat, before any rotation.
    seating: tuple[tuple[str, Bot], ...]
    seed: int
    max_moves: int

    @property
    def rotations(self) -> int:
        """How many games share a deal: one for each different seating."""
        names = [name for name, _ in self.seating]
        return next(
            n for n in range(1, len(names) + 1) if names[n:] + names[:n] == names
        )

    def run(self, numbers: range) -> Tally:
        """Play some games, starting with the first of a deal."""
        tally, rotations = Tally(games=len(numbers)), self.rotations
        for first in numbers[::rotations]:
            finished, wins = 0, Counter[Hashable]()
            for number in range(first, min(first + rotations, numbers.stop)):
                shift = number - first
                seating = self.seating[shift:] + self.seating[:shift]
                game, events = self._play(number, self._seed("deal", first), seating)
                assert game.result
                if game.result.finished:
                    finished += 1
                    tally.lengths[game.move_number] += 1
                    tally.events.update(event.type for event in events)
                if (winner := game.result.winner) is not None:
                    starts = (e.seat for e in events if isinstance(e, Started))
                    place = (winner - (next(starts, 0) or 0)) % game.players
                    wins.update([seating[winner][0], winner, ("starter", place)])
            tally.add_deal(finished, wins)
        return tally

    def _play(
        self, number: int, seed: int, seating: tuple[tuple[str, Bot], ...]
    ) -> tuple[Game, list[Event]]:
        game = None
        try:
            game = Game(self.rules, len(seating), seed, self.max_moves)
            seated = [
                bot.seeded(self._seed("bot", number, seat))
                if hasattr(bot, "seeded")
                else bot
                for seat, (_, bot) in enumerate(seating)
            ]
            events = list(game.view(None).events)
            for latest in bots.play(game, seated):
                events += latest
        except Exception as error:
            moves = tuple((s, str(move)) for s, move in game.history) if game else ()
            message = (
                f"The game with seed {seed} failed after {len(moves)} moves, played by "
                f"{', '.join(name for name, _ in seating)}. "
                f"{type(error).__name__}: {error}"
            )
            raise SimulationError(printable(message), seed, moves) from error
        return game, events

    def _seed(self, *purpose: object) -> int:
        # Six bytes, so that a seed survives JavaScript's numbers.
        text = ":".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(hashlib.shake_128(text.encode()).digest(6))
