"""Record what release 0.2.0 (commit d1f1efa) does, for the tests in this folder.

Run it with a Python that has that release installed:

    PYTHONPATH=tests RELEASED_PYTHON -m released.record

Record again only to add a case. What is recorded must never follow the checkout. The
saves in ``saves/0.1.0`` were recorded in the same way from commit 0ab3f28.
"""

import json
import sys
from importlib import metadata

from released import MATCHES, RECORDED, SAVES, cases, playthroughs
from released.formats import digest, released_position


def write(name, data):
    """Write JSON with a line for each entry."""
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
    (RECORDED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def store(game, path):
    if not path.exists():
        path.write_text(game.to_json() + "\n")


def trail(game):
    """Digest a game's position at the start and after each move."""
    game, digests = game.copy(), [digest(released_position(game))]
    while game.history:
        game.undo()
        digests.append(digest(released_position(game)))
    return " ".join(reversed(digests))


def main():
    if metadata.version("shedding-games") != "0.2.0":
        sys.exit("Use a Python that has release 0.2.0 installed.")
    write("playthroughs", {t: playthroughs.record(t) for t in playthroughs.TABLES})
    write("rule_files", cases.rule_files())

    withdrawn = cases.withdrawn().items()
    write("withdrawn", {line: json.loads(game.to_json()) for line, game in withdrawn})

    trails = json.loads((RECORDED / "trails.json").read_text())
    for name, game in cases.games().items():
        store(game, SAVES / "0.2.0" / f"{name}.json")
        trails[f"0.2.0/{name}"] = trail(game)
    write("trails", trails)

    matches = cases.matches()
    for name, match in matches.items():
        store(match, MATCHES / f"{name}.json")
    write("totals", {name: match.totals for name, match in matches.items()})


if __name__ == "__main__":
    main()
