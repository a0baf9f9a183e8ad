"""Games go as they did in release 0.2.0, with the accelerator and without."""

import json

import pytest

import shedding
from released import RECORDED
from released.formats import digest
from released.playthroughs import STRETCH, stretches

PLAYTHROUGHS = json.loads((RECORDED / "playthroughs.json").read_text())
# The first table of each ruleset is also played without the accelerator. To play every
# table so, set SHEDDING_ACCELERATOR=off.
CASES = [(table, "on") for table in PLAYTHROUGHS]
CASES += [(table, "off") for table in PLAYTHROUGHS if table.endswith("/0")]


@pytest.mark.parametrize(("table", "accelerator"), CASES)
def test_a_game_goes_as_it_did_in_the_release(table, accelerator):
    rules = shedding.rules(table.split("/")[0])
    # An uncached ruleset always has the reference engine.
    rules = rules if accelerator == "on" else rules.uncached()
    recorded = {aspect: text.split() for aspect, text in PLAYTHROUGHS[table].items()}
    indexes = range(len(recorded["history"]))
    for index, seen in zip(indexes, stretches(table, rules), strict=True):
        changed = [a for a in recorded if digest(seen[a]) != recorded[a][index]]
        first = index * STRETCH
        assert not changed, (
            f"In moves {first} to {first + STRETCH}, these changed: {changed}. Run "
            "this with each version, and compare: PYTHONPATH=tests python -m "
            f"released.playthroughs '{table}' {changed[0]} {first}"
        )
