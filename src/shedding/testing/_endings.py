"""The checks that a game can still end, also after a resignation."""

import json
import random
from collections import deque

from shedding import Game, SheddingError
from shedding.testing._properties import BrokenError, Step, some

#: A position that leads to more positions than this is taken to have a way out.
_MOST_POSITIONS = 300
#: For how many moves a game is followed after a resignation.
_MOVES_AFTER = 25


def endings(step: Step) -> None:
    """Where a game is left unfinished, some line of play still leads to its end."""
    if step.after.result and step.after.result.finished:
        return
    _seek_an_end(_unlimited(step.before))


def resignations(step: Step) -> None:
    """After a seat has resigned, the others have moves, and the game can still end."""
    game, rng = _unlimited(step.before), step.rng
    view = game.view(None)
    playing = [s for s in range(game.players) if s not in (*view.out, *view.resigned)]
    # Most can go wrong when the game is waiting for the seat that leaves.
    seat = step.seat if rng.random() < 0.6 else rng.choice(playing)
    made = [f"seat {seat} resigns"]
    try:
        game.resign(seat)
        _play_on(game, rng, made)
    except (BrokenError, SheddingError) as error:
        raise BrokenError(f"After {', '.join(made)}: {error}") from error.__cause__


def _play_on(game: Game, rng: random.Random, made: list[str]) -> None:
    """Make random moves and note them. If a position comes again, seek a way out."""
    found: set[str] = set()
    while not game.over and len(found) < _MOVES_AFTER:
        for seat in game.movers:
            if not game.legal_moves(seat):
                raise BrokenError(f"Seat {seat} must move, and has no legal move.")
        if (key := _key(game)) in found:
            _seek_an_end(game)
            return
        found.add(key)
        seat = rng.choice(game.movers)
        move = rng.choice(some(game.legal_moves(seat), rng))
        made.append(f"'{move}' by seat {seat}")
        game.play(move, seat)


def _unlimited(game: Game) -> Game:
    return Game.from_position(game.rules, game.position() | {"max_moves": None})


def _seek_an_end(start: Game) -> None:
    found, queue = {_key(start)}, deque([start])
    while queue:
        game = queue.popleft()
        for seat in game.movers:
            for move in game.legal_moves(seat):
                following = game.copy()
                following.play(move, seat)
                if following.over or len(found) > _MOST_POSITIONS:
                    return
                if (key := _key(following)) not in found:
                    found.add(key)
                    queue.append(following)
    raise BrokenError(
        f"The game cannot end: every line of play stays among {len(found)} positions."
    )


def _key(game: Game) -> str:
    """Write a position without its counters, which never come round again."""
    return json.dumps(game.position() | {"move_number": 0, "shuffles": 0})
