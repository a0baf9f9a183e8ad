import json

import pytest

from released import RECORDED
from released.formats import digest
from released.playthroughs import STRETCH, stretches
from released.tables import TABLES

PLAYTHROUGHS = json.loads((RECORDED / "playthroughs.json").read_text())


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_game_goes_as_it_did_in_the_release(name):
    recorded = {aspect: text.split() for aspect, text in PLAYTHROUGHS[name].items()}
    stretch_count = len(recorded["history"])
    for index, seen in zip(range(stretch_count), stretches(TABLES[name]), strict=True):
        changed = [a for a in recorded if digest(seen[a]) != recorded[a][index]]
        first = index * STRETCH
        assert not changed, (
            f"In moves {first} to {first + STRETCH}, these changed: {changed}. Run "
            "this with each version, and compare: PYTHONPATH=tests python -m "
            f"released.playthroughs {name} {changed[0]} {first}"
        )
