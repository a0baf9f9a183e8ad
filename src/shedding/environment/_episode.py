"""One game of an environment: how it starts, and who is asked next."""

from collections.abc import Mapping
from typing import Any

from shedding import Game, Move, PositionError, SheddingError
from shedding._words import quote, unknown
from shedding.bots._asking import Asker
from shedding.environment._choosing import Choice
from shedding.environment._encoding import Encoding

# PettingZoo's own test resets with the key "options", and expects no complaint.
_OPTIONS = "position", "options"


def started(
    encoding: Encoding, seed: int, max_moves: int | None, options: object
) -> Game:
    """Deal a game, or set up the position that a reset's options give."""
    rules, players = encoding.rules, encoding.players
    options = {} if options is None else options
    if not isinstance(options, Mapping):
        raise SheddingError(f"options must be a dict, not {quote(options)}.")
    for name in options:
        if name not in _OPTIONS:
            raise SheddingError(unknown("option", name, ["position"]))
    if "position" not in options:
        return Game(rules, players, seed, max_moves)
    given = options["position"]
    game = Game.from_position(rules, given)
    if game.players != players:
        raise PositionError(f"The position has {game.players} seats, not {players}.")
    position = game.position()
    if isinstance(given, Mapping) and "seed" not in given:
        position["seed"] = str(seed)
    if max_moves and not position.get("max_moves") and not game.over:
        position["max_moves"] = game.move_number + max_moves
    return Game.from_position(rules, position)


class Episode:
    """A game, and the seat whose step it is."""

    seat: int
    _choice: Choice | None

    def __init__(self, encoding: Encoding, game: Game) -> None:
        self.game, self._encoding, self._asker = game, encoding, Asker(game)
        self._select()

    @property
    def choice(self) -> Choice:
        """The move that the seat is making."""
        if self._choice is None:
            self._choice = Choice(self._encoding.actions, self.game.view(self.seat))
        return self._choice

    def observe(self, seat: int) -> dict[str, Any]:
        if seat != self.seat:
            return self._encoding.observe(self.game.view(seat), None)
        choice = self.choice
        return self._encoding.observe(choice.view, choice)

    def step(self, action: Any) -> Move | None:
        """Take the seat's action, and return the move that it made, if any."""
        made, move = self.choice.take(action)
        if made:
            self.answer(move)
        return move

    def answer(self, move: Move | str | None) -> None:
        """Make the seat's whole move, or let its chance go by."""
        self._asker.answer(move)
        self._select()

    def _select(self) -> None:
        self.seat = self.game.turn if self.game.over else self._asker.next_seat()
        self._choice = None
