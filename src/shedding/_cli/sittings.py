"""Dealing or opening what a command plays: one game, or a match."""

from argparse import Namespace
from typing import TypeAlias

from shedding import Game, Match, ReplayError, SaveError
from shedding._cli.choosing import playable, ruleset
from shedding._model.checks import MAX_JSON_SIZE

Sitting: TypeAlias = Game | Match

#: After this many moves in a row, bots are taken to be going round in circles.
MOST_BOT_MOVES = 5_000


def present(sitting: Sitting) -> Game:
    """Return the game itself, or a match's present hand."""
    return sitting.game if isinstance(sitting, Match) else sitting


def dealt(
    arguments: Namespace, seed: int | None, max_moves: int | None = None
) -> Sitting:
    """Deal a game, or a match if the command line sets an end for one."""
    rules, players = playable(ruleset(arguments), arguments), arguments.players
    hands, target = arguments.hands, arguments.target
    if hands is None and target is None:
        return Game(rules, players, seed, max_moves)
    return Match(rules, players, seed, hands=hands, target=target, max_moves=max_moves)


def opened(path: str, *, stored: bool) -> Sitting:
    """Open a saved game or match. Any advice is for the command line."""
    try:
        with open(path, "rb") as file:
            text = file.read(MAX_JSON_SIZE + 1)
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror}.") from error
    # Without its zero bytes, UTF-16 can be searched as UTF-8 is.
    kind = Match if b'"shedding-match"' in text.replace(b"\0", b"") else Game
    try:
        return kind.from_json(text, replay=not stored)
    except ReplayError as error:
        advice = "To open the game at its stored position, add --stored."
        raise SaveError(f"{error.problem} {advice}") from error
