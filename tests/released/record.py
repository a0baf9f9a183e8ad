"""Record what release 0.1.0 (commit 0ab3f28) does, for the tests in this folder.

Run it with a Python that has that release installed, with its pettingzoo extra:

    PYTHONPATH=tests RELEASED_PYTHON -m released.record

Record again only to add a case. What is recorded must never follow the checkout.
"""

import json
import sys
from pathlib import Path

import shedding
from released import RECORDED, SAVES, misjudged, playthroughs
from released.formats import digest, released_position


def write(name, data):
    """Write JSON with a line for each entry."""
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
    (RECORDED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def trail(game):
    """Digest a game's position at the start and after each move."""
    game, digests = game.copy(), [digest(released_position(game))]
    while game.history:
        game.undo()
        digests.append(digest(released_position(game)))
    return " ".join(reversed(digests))


def main():
    if Path(shedding.__file__).is_relative_to(Path(__file__).parents[2] / "src"):
        sys.exit("This Python imports the checkout. Use one that has the release.")
    write("playthroughs", {t: playthroughs.record(t) for t in playthroughs.TABLES})
    games = misjudged.games()
    for name, game in games.items():
        (SAVES / f"{name}.json").write_text(game.to_json() + "\n")
    write("trails", {name: trail(game) for name, game in games.items()})


if __name__ == "__main__":
    main()
