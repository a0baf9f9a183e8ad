"""The commands that tell a game as a story."""

import secrets
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping

from shedding import Game, ReplayError, Result, SaveError, bots
from shedding._cli.choosing import ruleset
from shedding._words import printable, series
from shedding.events import Dealt, Event, tell

_LONGEST_DEMO = 5_000


def demo(arguments: Namespace) -> None:
    """Have greedy bots play a game."""
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    game = Game(ruleset(arguments), arguments.players, seed, _LONGEST_DEMO)
    print(printable(f"A game of {game.rules} for {game.players} bots, seed {seed}."))
    print(f"\n{game}\n")
    _tell(event for event in game.view(None).events if not isinstance(event, Dealt))
    seated = [bots.Greedy(seed ^ seat) for seat in range(game.players)]
    for events in bots.play(game, seated):
        _tell(events)
    _close(game, None)


def replay(arguments: Namespace) -> None:
    """Check a saved game and tell it, as a spectator or one seat saw it."""
    try:
        game = Game.load(arguments.file, replay=not arguments.stored)
    except ReplayError as error:
        advice = "To open the game at its stored position, add --stored."
        raise SaveError(f"{error.problem} {advice}") from error
    view = game.view(arguments.seat)
    seen = "" if view.seat is None else f", as seat {view.seat} saw it"
    print(printable(f"A game of {game.rules} for {game.players} players{seen}."))
    if not arguments.stored:
        print()
        _tell(view.events)
    _close(game, view.seat)


def standings(result: Result, names: Mapping[int, str]) -> Iterator[str]:
    """Say what a result holds besides its winner."""

    def name(seat: int) -> str:
        return names.get(seat, f"seat {seat}")

    if len(result.order) > 2:
        yield f"Finishing order: {series(map(name, result.order))}."
    if result.scores:
        scores = (f"{n} for {name(seat)}" for seat, n in enumerate(result.scores))
        yield f"Scores: {series(scores)}."


def _tell(events: Iterable[Event]) -> None:
    for line in tell(events):
        print(line)


def _close(game: Game, seat: int | None) -> None:
    print(f"\n{game.view(seat)}")
    for line in standings(game.result, {}) if game.result else ():
        print(line)
