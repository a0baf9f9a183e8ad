"""The save formats of a game and of a match."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import attrs

from shedding._engine import starting
from shedding._engine.starting import Deal
from shedding._engine.state import State
from shedding._formats import positions
from shedding._formats.reading import Node
from shedding._model.checks import MAX_JSON_SIZE, MAX_MOVE_NUMBER, MAX_PLAYERS
from shedding._model.errors import RulesError, SaveError, SheddingError
from shedding._plugins.setup import Setup
from shedding._words import quote

GAME, MATCH = "shedding-game", "shedding-match"
VERSION = 1

#: The keys that hold one game, in either format.
GAME_KEYS = "start", "moves", "former_moves", "position"

_MOVE = re.compile(r"\s*([0-9]{1,3})\s*:(.*)", re.DOTALL)


def write_game(
    setup: Setup, state: State, deal: Deal | None, former_moves: int
) -> dict[str, Any]:
    """Write how a game began, its moves, and where they lead."""
    *moves, first = state.entries()
    assert first.checkpoint
    if deal is None:
        start = {"position": positions.write_position(setup, first.checkpoint)}
    else:
        start = _write_deal(deal)
    return {
        "start": start,
        "moves": [f"{entry.seat}: {entry.move}" for entry in reversed(moves)],
        **({"former_moves": former_moves} if former_moves else {}),
        "position": positions.write_position(setup, state),
    }


def _write_deal(deal: Deal) -> dict[str, Any]:
    start: dict[str, Any] = {"players": deal.players, "seed": str(deal.seed)}
    start["max_moves"] = deal.max_moves
    if deal.dealer != deal.players - 1:
        start["dealer"] = deal.dealer
    if deal.previous:
        start["previous"] = deal.previous.to_dict()
    return start


def write_save(format: str, contents: dict[str, Any]) -> str:
    """Write a whole save as text."""
    text = _laid_out({"format": format, "version": VERSION, **contents}, "")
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
    elif isinstance(value, list) and value and key in ("moves", "seats", "results"):
        rows, (first, last) = [json.dumps(item) for item in value], "[]"
    else:
        return json.dumps(value)
    return f"{first}\n{inner}" + f",\n{inner}".join(rows) + f"\n{indent}{last}"


def read_save(text: object, format: str, keys: Collection[str]) -> Node:
    """Read a save as far as its format, its version and its keys."""
    save = Node.parse(text, "save", SaveError)
    found = save.value.get("format") if isinstance(save.value, dict) else None
    if found != format:
        what = format.removeprefix("shedding-")
        advice = f" Open it with {found[9:].title()}." if found in (GAME, MATCH) else ""
        raise SaveError(
            f"This is not a saved {what}: its format is not {format!r}.{advice}"
        )
    version = save.required("version").number(1, MAX_MOVE_NUMBER)
    if version > VERSION:
        raise SaveError(
            f"The save has format version {version}, and this release reads up to "
            f"{VERSION}. Upgrade shedding-games."
        )
    save.fields(("format", "version", "rules", *keys))
    return save


@attrs.frozen
class SavedGame:
    """The parts of a save that hold one game, each read when it is needed."""

    _node: Node

    @property
    def path(self) -> str:
        return self._node.path

    @property
    def position(self) -> Node:
        return self._node.required("position")

    @property
    def moves(self) -> Sequence[object]:
        moves = self._node.value.get("moves")
        if not isinstance(moves, list):
            self._node.required("moves").fail(f"expected a list, not {quote(moves)}.")
        return moves

    @property
    def former_moves(self) -> int:
        count = self._node.fields().get("former_moves")
        return count.number(0, len(self.moves)) if count else 0

    def started(self, setup_for: Callable[[int], Setup]) -> tuple[State, Deal | None]:
        """Return the game's first state, and its deal if it had one."""
        start = self._node.required("start")
        if "position" in start.fields():
            position = start.fields(["position"])["position"]
            return positions.read_position(setup_for, position), None
        fields = start.fields(("players", "seed", "max_moves", "dealer", "previous"))
        players = start.required("players").number(2, MAX_PLAYERS)
        limit, dealer, previous = map(fields.get, ("max_moves", "dealer", "previous"))
        deal = Deal(
            players,
            start.required("seed").seed(),
            limit.number(1, MAX_MOVE_NUMBER) if limit else None,
            dealer.number(0, players - 1) if dealer else players - 1,
            positions.read_result(previous, players) if previous else None,
        )
        try:
            return starting.dealt(setup_for(players), deal), deal
        except RulesError as error:
            start.fail(error)


def split_move(line: object) -> tuple[int, str]:
    """Split a saved move into its seat and its text."""
    found = _MOVE.fullmatch(line) if isinstance(line, str) else None
    if not found:
        raise SheddingError("Write a seat and a move, as in '0: play 7C'.")
    return int(found[1]), found[2]
