"""The save formats of a game and of a match."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import attrs

from shedding._engine.deal import Deal, dealt
from shedding._engine.state import State
from shedding._formats import positions
from shedding._formats.json import Node
from shedding._model.checks import MAX_JSON_SIZE, MAX_MOVE_NUMBER, MAX_PLAYERS
from shedding._model.errors import SaveError, SheddingError
from shedding._plugins.setup import Setup
from shedding._words import quote

GAME, MATCH = "shedding-game", "shedding-match"
VERSION = 2

#: The keys that hold one game. Version 1 had ``former_moves`` and no ``rulings``.
GAME_KEYS = "start", "moves", "rulings", "former_moves", "position"

_CLASS_NAMES = {GAME: "Game", MATCH: "Match"}
_AN_ITEM_A_LINE = "moves", "rulings", "seats", "results"
_MOST_STRETCHES = 100
_MOST_CORRECTIONS = 1_000
_MOVE = re.compile(r"\s*([0-9]{1,3})\s*:(.*)", re.DOTALL)


class Stretch(NamedTuple):
    """Some moves in a row under the same rulings. The first includes the deal."""

    moves: int
    #: The names of the corrections that had been made to the rules by then.
    corrections: frozenset[str]


# Writing.


def write_save(format: str, contents: dict[str, Any]) -> str:
    """Write a whole save as text."""
    text = _laid_out({"format": format, "version": VERSION, **contents})
    if len(text) > MAX_JSON_SIZE:
        raise SaveError(
            f"A save is limited to {MAX_JSON_SIZE:,} characters, and this game is "
            "longer. Keep its position() instead."
        )
    return text


def _laid_out(value: object, indent: str = "", key: str = "") -> str:
    """Write JSON with a line for each move, seat and zone, not for each card."""
    inner = indent + "  "
    if value and isinstance(value, dict):
        rows = [f"{json.dumps(k)}: {_laid_out(v, inner, k)}" for k, v in value.items()]
        opening, closing = "{", "}"
    elif value and isinstance(value, list) and key in _AN_ITEM_A_LINE:
        rows = [json.dumps(item) for item in value]
        opening, closing = "[", "]"
    else:
        return json.dumps(value)
    body = ",\n".join(inner + row for row in rows)
    return f"{opening}\n{body}\n{indent}{closing}"


def write_game(
    setup: Setup, state: State, deal: Deal | None, rulings: Sequence[Stretch]
) -> dict[str, Any]:
    """Write how a game began, its moves, their rulings, and where they lead."""
    first, *moves = reversed(list(state.entries()))
    assert first.checkpoint
    if deal is None:
        start = {"position": positions.write_position(setup, first.checkpoint)}
    else:
        start = _write_deal(deal)
    return {
        "start": start,
        "moves": [f"{entry.seat}: {entry.move}" for entry in moves],
        "rulings": [
            {"moves": stretch.moves, "corrections": sorted(stretch.corrections)}
            for stretch in rulings
        ],
        "position": positions.write_position(setup, state),
    }


def _write_deal(deal: Deal) -> dict[str, Any]:
    start: dict[str, Any] = {
        "players": deal.players,
        "seed": str(deal.seed),
        "max_moves": deal.max_moves,
    }
    if deal.dealer != deal.players - 1:
        start["dealer"] = deal.dealer
    if deal.previous:
        start["previous"] = deal.previous.to_dict()
    return start


# Reading.


def read_save(text: object, format: str, keys: Collection[str]) -> Node:
    """Parse a save, and check its format, its version and its keys."""
    save = Node.parse(text, "save", SaveError)
    found = save.value.get("format") if isinstance(save.value, dict) else None
    if found != format:
        what = _CLASS_NAMES[format].lower()
        problem = f"This is not a saved {what}: its format is not {format!r}."
        if found in (GAME, MATCH):
            problem += f" Open it with {_CLASS_NAMES[found]}."
        raise SaveError(problem)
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
    """The parts of a save that hold one game, each checked when it is read."""

    node: Node

    @property
    def position(self) -> Node:
        return self.node.required("position")

    @property
    def moves(self) -> Sequence[object]:
        node = self.node.required("moves")
        if not isinstance(node.value, list):
            node.fail(f"expected a list, not {quote(node.value)}.")
        return node.value

    @property
    def former_moves(self) -> int:
        """In version 1, how many of the first moves had the rulings of before."""
        return self.node.optional_number("former_moves", 0, len(self.moves)) or 0

    @property
    def rulings(self) -> list[Stretch] | None:
        """The stretches of the moves; ``None`` in version 1, which does not say."""
        node = self.node.fields().get("rulings")
        if node is None:
            return None
        stretches = [_read_stretch(item) for item in node.items(_MOST_STRETCHES)]
        if not stretches:
            node.fail("expected at least one item.")
        return stretches

    def start(self, setup_for: Callable[[int], Setup]) -> tuple[State, Deal | None]:
        """Return the game's first state, and its deal if it had one."""
        start = self.node.required("start")
        if "position" in start.fields():
            position = start.fields(["position"])["position"]
            return positions.read_position(setup_for, position), None
        deal = _read_deal(start)
        with start.blamed():
            return dealt(setup_for(deal.players), deal), deal


def _read_stretch(node: Node) -> Stretch:
    node.fields(Stretch._fields)
    corrections = node.required("corrections").items(_MOST_CORRECTIONS)
    return Stretch(
        node.required("moves").number(0, MAX_MOVE_NUMBER),
        frozenset(name.text() for name in corrections),
    )


def _read_deal(start: Node) -> Deal:
    fields = start.fields(("players", "seed", "max_moves", "dealer", "previous"))
    players = start.required("players").number(2, MAX_PLAYERS)
    dealer = start.optional_number("dealer", 0, players - 1)
    previous = fields.get("previous")
    return Deal(
        players,
        start.required("seed").seed(),
        start.optional_number("max_moves", 1, MAX_MOVE_NUMBER),
        players - 1 if dealer is None else dealer,
        positions.read_result(previous, players) if previous else None,
    )


def split_move(line: object) -> tuple[int, str]:
    """Split a saved move into its seat and its text."""
    found = _MOVE.fullmatch(line) if isinstance(line, str) else None
    if not found:
        raise SheddingError("Write a seat and a move, as in '0: play 7C'.")
    return int(found[1]), found[2]
