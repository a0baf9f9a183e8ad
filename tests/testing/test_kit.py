"""Deliberately broken plugins, to show that each check can fail."""

import itertools
import json
import pickle

import pytest

import shedding
from shedding import Game, Move, MoveKind, Rule, SheddingError, hookimpl
from shedding._model.layout import DISCARD, STOCK
from shedding.effects import Announce, Remember
from shedding.testing import CHECKS, ConformanceError, check

TICKS = itertools.count()


class Thief(Rule):
    @hookimpl
    def after_play(self, table):
        table._state.zones[STOCK] = table.cards("stock")[1:]


class Smuggler(Rule):
    @hookimpl
    def after_play(self, table):
        stock, zones = table.cards("stock"), table._state.zones
        zones[STOCK], zones[DISCARD] = (), zones[DISCARD] + stock


class DeadEnd(Rule):
    @hookimpl
    def veto_play(self, top):
        return None if top else "Nothing may lead."


class OwnState(Rule):
    """Its answer is cached, though it depends on a counter of its own."""

    @hookimpl
    def after_play(self):
        return [Remember("ticks", next(TICKS))]


class Restless(Rule):
    """Its answer is never cached, and never the same."""

    @hookimpl
    def after_play(self, table):
        return [Remember("ticks", next(TICKS) + len(table.active))]


class Fickle(Rule):
    @hookimpl
    def veto_play(self, top, table):
        return "No." if top and table.active and next(TICKS) % 3 == 0 else None


class Forger(Rule):
    @hookimpl
    def move_kinds(self):
        return [MoveKind("call", "Call a card.", choices=["any"])]

    @hookimpl
    def offer_moves(self, has_pile):
        move = Move("call", choice="any")
        object.__setattr__(move, "choice", "qs")
        return [move] if has_pile else None


class Peeker(Rule):
    @hookimpl
    def veto_play(self, rank, top, seat, table):
        theirs = table.cards("hand", table.next_seat(seat))
        return "They have one." if top and rank in [c.rank for c in theirs] else None


class Gossip(Rule):
    @hookimpl
    def after_play(self, table):
        return [Announce(f"saw {card}") for card in table.cards("stock")[-1:]]


class SlyHearts(Rule):
    @hookimpl
    def burns(self, table):
        return table.cards("pile")[-1].suit == "H" or None


BROKEN = [
    ("suits", SlyHearts),
    ("cards", Thief),
    ("moves", DeadEnd),
    ("cache", OwnState),
    ("agreement", Fickle),
    ("text", Forger),
    ("positions", Restless),
    ("undo", Restless),
    ("secrets", Peeker),
    ("secrets", Gossip),
    ("seeds", Restless),
    ("events", Smuggler),
    ("saves", Restless),
]


def test_every_check_has_a_broken_plugin():
    assert {name for name, _ in BROKEN} == set(CHECKS)


@pytest.mark.parametrize(("name", "rule"), BROKEN)
def test_the_check_fails(name, rule):
    rules = shedding.rules("shithead", rule())
    with pytest.raises(ConformanceError) as caught:
        check(rules, players=2, skip=set(CHECKS) - {name})
    assert caught.value.check == name


def test_a_failure_gives_the_seed_and_a_position_that_shows_it():
    rules = shedding.rules("shithead", Peeker())
    with pytest.raises(AssertionError, match="players: 3, seed: 5") as caught:
        check(rules, players=3, seed=5)
    error = pickle.loads(pickle.dumps(caught.value))
    printed = str(error).partition("position: ")[2]
    assert json.loads(printed) == error.position
    assert Game.from_position(rules, printed).players == 3


def test_a_plugin_that_raises_is_a_failure():
    class Crash(Rule):
        @hookimpl
        def burns(self):
            raise KeyError("oops")

    with pytest.raises(ConformanceError, match="Rule crash, hook burns"):
        check(shedding.rules("mukava", Crash()))


def test_a_rule_may_say_that_it_reads_suits():
    class OpenHearts(SlyHearts):
        reads_suits = True

    rules = shedding.rules("shithead", OpenHearts())
    assert rules.suits_matter
    assert check(rules, games=1, players=2)


def test_an_unknown_check():
    with pytest.raises(SheddingError, match="Did you mean secrets"):
        check("mukava", skip="secret")
