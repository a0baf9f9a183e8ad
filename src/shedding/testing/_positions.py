"""Setting up a position, and playing from it, in one line."""

from collections.abc import Mapping

from shedding import Game, Move, Ruleset, Variant


def position(
    rules: Ruleset | Variant | str, /, *seats: str | Mapping[str, str], **rest: object
) -> Game:
    """Start a game from a few cards.

    :param seats: For each seat its hand, or its zones by name.
    :param rest: Any other keys of a position, such as ``pile``, ``stock`` and ``turn``.
    :raises PositionError: if the position is malformed or impossible.

    >>> print(position("mukava", "5C 5D", {"up": "KS"}, pile="4S", stock="AD").view(0))
    mukava, move 0: seat 0 to move
    > seat 0  hand 5C 5D
      seat 1  up KS
      table   pile 4S | stock (1)
    """
    zones = [seat if isinstance(seat, Mapping) else {"hand": seat} for seat in seats]
    return Game.from_position(rules, {"seats": zones, **rest})


def after(game: Game, *moves: Move | str) -> Game:
    """Return a copy of a game in which some moves have been made.

    :raises IllegalMoveError: if one is refused.

    >>> after(position("mukava", "10C 4D", "5S", pile="9H"), "play 10C").view(0).pile
    ()
    """
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def moves(game: Game, seat: int | None = None) -> list[str]:
    """List a seat's legal moves as text, by default for the seat to move.

    >>> moves(position("mukava", "5C 9D", "7H", pile="8S"))
    ['play 9D', 'pickup']
    """
    return [str(move) for move in game.legal_moves(seat)]
