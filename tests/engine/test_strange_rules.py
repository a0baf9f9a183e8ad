"""Rules made at random, to reach the paths of the engine that no real game takes."""

import random

import attrs
import pytest

import shedding
from shedding import Move, MoveKind, Rule, Zone, effects, hookimpl
from shedding.testing import check

ZONES = ["hand", "pile", "stock", "discard", "kitty"]


def some_effects(rng):
    seat, other = rng.randrange(3), rng.randrange(3)
    source, target = rng.sample(ZONES, 2)
    menu = [
        effects.Transfer(source, target, rng.choice([1, 2, None])),
        effects.Transfer("hand", "hand", 1, seat=seat, to=other),
        effects.Transfer("stock", "hand", 1, seat=seat),
        effects.TakePile(),
        effects.Burn(),
        effects.Shuffle(rng.choice(["pile", "stock"])),
        effects.Remember("note", rng.choice([None, 1, "a"])),
        effects.Ask("vote", [seat, other]),
        effects.GiveTurn(rng.choice([None, seat])),
        effects.Skip(seat),
        effects.Reverse(),
    ]
    return rng.sample(menu, rng.choice([0, 0, 0, 1, 2]))


@attrs.frozen
class Strange(Rule):
    seed: int = 0

    def _rng(self, *facts):
        return random.Random(repr((self.seed, facts)))

    @hookimpl
    def zones(self):
        seen_by = self._rng().choice(["all", "nobody"])
        return [Zone("kitty", seen_by, shared=True, ordered=self.seed % 3 > 0)]

    @hookimpl
    def move_kinds(self):
        return [MoveKind("nod", "Agree.", phase="vote"), MoveKind("wave", "Wave.")]

    @hookimpl
    def offer_moves(self):
        return [Move("nod"), Move("wave")]

    @hookimpl
    def perform(self, verb):
        return some_effects(self._rng(verb)) if verb in ("nod", "wave") else None

    @hookimpl
    def after_play(self, rank, burned):
        return some_effects(self._rng(rank, burned))

    @hookimpl
    def burns(self, rank, count):
        return self._rng(rank, count).choice([None] * 8 + [True, False])

    @hookimpl
    def goes_again(self, rank):
        return self._rng("again", rank).choice([None] * 8 + [True, False])


@attrs.frozen
class Stranger(Strange):
    @hookimpl
    def after_move(self, verb, has_pile):
        return some_effects(self._rng(verb, has_pile))


@pytest.mark.parametrize("seed", range(24))
def test_the_kit_passes(seed):
    rule = (Strange, Stranger)[seed % 2](seed)
    rules = shedding.rules("mukava", rule, "last-loses", "jump-in")
    assert check(rules, games=1, players=3, seed=seed, max_moves=150) > 0
