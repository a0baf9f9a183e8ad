"""Each of pluggy's traps is an error that names the plugin, the hook and the fix."""

import dataclasses
import functools

import attrs
import pytest

from shedding import Game, Move, Rule, RulesError, effects, hookimpl, hooks, rules
from shedding.testing import after, position
from shedding_variants import Ten


class Misspelt(Rule):
    @hookimpl
    def burn(self): ...


class Unmarked(Rule):
    def burns(self): ...


class Override(Ten):
    def burns(self): ...


class CachedBelow(Rule):
    @hookimpl
    @functools.cache  # noqa: B019
    def burns(self, rank): ...


class CachedAbove(Rule):
    @functools.cache  # noqa: B019
    @hookimpl
    def burns(self, rank): ...


class KeywordOnly(Rule):
    @hookimpl
    def burns(self, *, rank): ...


class Defaulted(Rule):
    @hookimpl
    def burns(self, rank=None): ...


class WrongArgument(Rule):
    @hookimpl
    def burns(self, rnk): ...


class NoSelf(Rule):
    @hookimpl
    def burns(rank): ...


class First(Rule):
    @hookimpl(tryfirst=True)
    def burns(self): ...


class Last(Rule):
    @hookimpl(trylast=True)
    def burns(self): ...


class OldWrapper(Rule):
    @hookimpl(hookwrapper=True)
    def burns(self):
        yield


class NoYield(Rule):
    @hookimpl(wrapper=True)
    def burns(self): ...


@pytest.mark.parametrize(
    ("rule", "fix"),
    [
        (Misspelt, "Did you mean burns"),
        (Unmarked, "Put @shedding.hookimpl above it"),
        (Override, "also where it overrides"),
        (CachedBelow, "Remove functools.cache"),
        (CachedAbove, "Remove functools.cache"),
        (KeywordOnly, "not keyword-only"),
        (Defaulted, "with no default"),
        (WrongArgument, "Did you mean rank"),
        (NoSelf, "must be self"),
        (First, "tryfirst would upset"),
        (Last, "trylast would upset"),
        (OldWrapper, "Use wrapper=True"),
        (NoYield, "must yield once"),
    ],
)
def test_trap(rule, fix):
    with pytest.raises(RulesError, match=f"Rule {rule.name}, hook burns?: .*{fix}"):
        rules("mukava", rule())


@pytest.mark.parametrize("hook", hooks.__all__)
def test_no_hook_may_go_unmarked(hook):
    rule = type("Forgetful", (Ten,), {hook: lambda self: None})
    with pytest.raises(RulesError, match=f"hook {hook}: the method is not marked"):
        rules("mukava", rule())


@pytest.mark.parametrize("name", ["replaces", "needs", "provides"])
def test_a_tuple_that_lacks_its_comma(name):
    with pytest.raises(RulesError, match=f"{name} must be a tuple"):
        rules("mukava", type("Odd", (Ten,), {name: "stock"})())


def test_a_class_in_place_of_an_instance():
    with pytest.raises(RulesError, match=r"Pass an instance of it: Ten\(\)"):
        rules("mukava", Ten)


def test_two_equal_instances():
    with pytest.raises(RulesError, match="ten is given twice"):
        rules("mukava", Ten(), Ten())


def test_a_rule_that_could_hold_state():
    @attrs.define
    class Counter(Ten):
        seen: list = attrs.Factory(list)

    with pytest.raises(RulesError, match="counter can change"):
        rules("mukava", Counter())


def answering(hook, answer):
    return type("Odd", (Rule,), {hook: hookimpl(lambda self: answer())})()


def whole_game(rule):
    Game(rules("mukava", rule), players=2, seed=1).playout(1)


@pytest.mark.parametrize(
    ("hook", "answer", "fix"),
    [
        ("burns", "yes", "Return True or False"),
        ("veto_play", True, "Return the reason"),
        ("deal_size", -1, "Return a whole number from 0"),
        ("card_order", "3 3", "each once"),
        ("after_play", effects.Burn(), "Return a list of Effect objects"),
        ("after_play", [effects.Burn], "Return a list of Effect objects"),
        ("offer_moves", ["pass"], "Return a list of Move objects"),
        ("offer_moves", [Move("pass")], "Return its kind from move_kinds"),
        ("starter", 5, "there is no seat 5"),
        ("fallback_zone", "pocket", "there is no zone 'pocket'"),
        ("after_play", [effects.Transfer("pyle", "hand")], "Did you mean pile"),
        ("after_play", [effects.Ask("nothing")], "No move answers it"),
    ],
)
def test_a_wrong_answer(hook, answer, fix):
    with pytest.raises(RulesError, match=f"Rule odd, hook {hook}: .*{fix}"):
        whole_game(answering(hook, lambda: answer))


@pytest.mark.parametrize("hook", ["burns", "goes_again", "after_play", "after_move"])
@pytest.mark.parametrize("listed", [False, True])
def test_a_plugin_that_raises_leaves_the_game_as_it_was(hook, listed):
    table = rules("mukava", answering(hook, lambda: 1 / 0))
    game = position(table, "10C 4D", "5S", pile="9H", stock="3C")
    before = game.position(), game.view(0)
    with pytest.raises(RulesError, match=f"odd, hook {hook}: .*ZeroDivisionError"):
        game.play(game.legal_moves()[0] if listed else "play 10C")
    assert (game.position(), game.view(0)) == before


def burns_a_five(rule):
    game = position(rules("mukava", rule), "5C 6C", "7C")
    return after(game, "play 5C").view(None).pile == ()


@pytest.mark.parametrize(
    "method",
    [
        hookimpl(staticmethod(lambda rank: rank == "5")),
        staticmethod(hookimpl(lambda rank: rank == "5")),
        hookimpl(classmethod(lambda cls, rank: rank == "5")),
        classmethod(hookimpl(lambda cls, rank: rank == "5")),
    ],
)
def test_the_mark_may_be_above_or_below(method):
    assert burns_a_five(type("Five", (Rule,), {"burns": method})())


def test_an_optional_hook_may_be_unknown():
    class Modern(Rule):
        @hookimpl(optionalhook=True)
        def not_invented_yet(self, anything): ...

        @hookimpl(optionalhook=True)
        def burns(self):
            return True

    assert burns_a_five(Modern())


def test_a_name_that_is_a_parameter():
    @attrs.frozen
    class Bomb(Ten):
        name: str = "bomb"

    with pytest.raises(RulesError, match="Bomb has made name a parameter"):
        rules("mukava", Bomb())


@pytest.mark.parametrize("slots", [False, True])
def test_a_dataclass(slots):
    @dataclasses.dataclass(frozen=True, slots=slots)
    class Data(Ten):
        n: int = 1

    with pytest.raises(RulesError, match=r"Rule data keeps values.*@attrs\.frozen"):
        rules("mukava", Data(2))
