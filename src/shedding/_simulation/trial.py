"""Playing a simulation's games. Each depends on the seed and its own number alone."""

import hashlib
from collections import Counter
from collections.abc import Hashable
from typing import Any

import attrs

from shedding import Game, Result, Ruleset, SheddingError, bots
from shedding._simulation.tally import Loss, Place, Tally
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
                    names = [name for name, _ in seating]
                    wins.update(_count(tally, game.result, events, names))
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


def _count(
    tally: Tally, result: Result, events: list[Event], names: list[str]
) -> set[Hashable]:
    """Add a finished game to a tally, and return who won and who lost it.

    These are a set, so that a bot with two seats on the winning side wins once.
    """
    tally.lengths[result.moves] += 1
    tally.events.update(event.type for event in events)
    for seat, score in enumerate(result.scores or ()):
        for scorer in seat, names[seat]:
            tally.points[scorer] += score
            tally.scored[scorer] += 1
    starter = next((e.seat for e in events if isinstance(e, Started)), 0) or 0
    winners = result.winners
    tally.starter_lead += len(names) * (starter in winners) - len(winners)
    outcomes = set[Hashable]()
    for seat in winners:
        outcomes |= {seat, names[seat], Place((seat - starter) % len(names))}
    if result.loser is not None:
        outcomes |= {Loss(result.loser), Loss(names[result.loser])}
    return outcomes
