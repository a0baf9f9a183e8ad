"""The save format."""

import json
import re
from typing import TYPE_CHECKING, Any

from shedding._formats.positions import write_position
from shedding._formats.reading import Node
from shedding._formats.recipes import Supplied, read_recipe, write_recipe
from shedding._game.ruleset import Ruleset
from shedding._model.checks import MAX_JSON_SIZE, MAX_MOVE_NUMBER, MAX_PLAYERS
from shedding._model.errors import RulesError, SaveError, SheddingError
from shedding._model.moves import RESIGN
from shedding._words import quote

if TYPE_CHECKING:
    from shedding._game.game import Game

FORMAT = "shedding-game"
VERSION = 1

_MOVE = re.compile(r"\s*([0-9]{1,3})\s*:(.*)", re.DOTALL)
_WAY_OUT = "To open the game at its stored position, load it with replay=False."


def write_start(game: "Game") -> dict[str, Any]:
    """Write how a game began: its seed, or else its first position."""
    _, _, _, flow, shuffler, _ = first = game._history.first
    if not game._dealt:
        return {"position": write_position(game._engine.referee.layout, first)}
    seed = str(shuffler.seed)
    return {"players": flow.players, "seed": seed, "max_moves": flow.max_moves}


def write_moves(game: "Game") -> list[str]:
    """Write a game's moves, each after its seat."""
    return [f"{seat}: {move}" for seat, move in game.history]


def write_save(game: "Game") -> str:
    """Write a whole game."""
    data = {
        "format": FORMAT,
        "version": VERSION,
        "rules": write_recipe(game.rules),
        "start": write_start(game),
        "moves": write_moves(game),
        "position": game.position(),
    }
    text = _laid_out(data, "")
    if len(text) > MAX_JSON_SIZE:
        raise SaveError(
            f"A save is limited to {MAX_JSON_SIZE:,} characters, and this game is "
            "longer. Keep its position() instead."
        )
    return text


def _laid_out(value: object, indent: str, key: str = "") -> str:
    """Write JSON with a line for each move, seat and zone, not for each card."""
    inner = indent + "  "
    if isinstance(value, dict) and value and key != "seats":
        rows = [f"{json.dumps(k)}: {_laid_out(v, inner, k)}" for k, v in value.items()]
        first, last = "{}"
    elif isinstance(value, list) and value and key in ("moves", "seats"):
        rows, (first, last) = [json.dumps(item) for item in value], "[]"
    else:
        return json.dumps(value)
    return f"{first}\n{inner}" + f",\n{inner}".join(rows) + f"\n{indent}{last}"


def read_save(
    cls: type["Game"], text: object, supplied: Supplied, replay: bool
) -> "Game":
    """Read a whole game, and check that its moves lead to its position."""
    save = Node.parse(text, "save", SaveError)
    if not isinstance(save.value, dict) or save.value.get("format") != FORMAT:
        raise SaveError(f"This is not a saved game: its format is not {FORMAT!r}.")
    version = save.required("version").number(1, MAX_MOVE_NUMBER)
    if version > VERSION:
        raise SaveError(
            f"The save has format version {version}, and this release reads up to "
            f"{VERSION}. Upgrade shedding-games."
        )
    save.fields(("format", "version", "rules", "start", "moves", "position"))
    rules = read_recipe(save.required("rules"), supplied)
    stored = cls._read(rules, save.required("position"))
    if not replay:
        return stored
    game = replayed(cls, rules, save.required("start"), save.required("moves"))
    reached = game.position()
    for key, value in stored.position().items():
        if reached[key] != value:
            raise SaveError(
                f"In save.position.{key}: the moves do not lead to this, "
                f"so the file was edited or the rules have changed. {_WAY_OUT}"
            )
    return game


def replayed(cls: type["Game"], rules: Ruleset, start: Node, moves: Node) -> "Game":
    """Start a game and make its moves, checking each."""
    game = _started(cls, rules, start)
    if not isinstance(moves.value, list):
        moves.fail(f"expected a list, not {quote(moves.value)}.")
    for index, line in enumerate(moves.value):
        found = _MOVE.fullmatch(line) if isinstance(line, str) else None
        try:
            if not found:
                raise SheddingError("Write a seat and a move, as in '0: play 7C'.")
            if found[2].strip().lower() == RESIGN.verb:
                game.resign(int(found[1]))
            else:
                game.play(found[2], int(found[1]))
        except SheddingError as error:
            raise SaveError(
                f"In {moves.path}[{index}]: move {game.move_number + 1}, "
                f"{quote(line)}, is refused. {error} {_WAY_OUT}"
            ) from error
    return game


def _started(cls: type["Game"], rules: Ruleset, start: Node) -> "Game":
    if "position" in start.fields():
        return cls._read(rules, start.fields(["position"])["position"])
    limit = start.fields(("players", "seed", "max_moves")).get("max_moves")
    try:
        return cls(
            rules,
            start.required("players").number(2, MAX_PLAYERS),
            start.required("seed").seed(),
            limit.number(1, MAX_MOVE_NUMBER) if limit else None,
        )
    except RulesError as error:
        start.fail(error)
