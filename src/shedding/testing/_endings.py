"""The check that no game goes round in circles with no way out."""

import json
from collections import deque

from shedding import Game
from shedding.testing._properties import BrokenError, Step

#: A position that leads to more positions than this is taken to have a way out.
_MOST_POSITIONS = 300


def endings(step: Step) -> None:
    """Where a game is left unfinished, some line of play still leads to its end."""
    if step.after.result and step.after.result.finished:
        return
    position = step.before.position() | {"max_moves": None}
    start = Game.from_position(step.before.rules, position)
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
