"""A parameter is read by its annotation, or is refused by name."""

from __future__ import annotations

import enum
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Final, Generic, Literal, NewType, TypeVar

import attrs
import pytest
from support import played

import shedding
from shedding import Card, Game, Rule, RulesError, Suit, hookimpl, rules
from shedding.testing import after, position
from shedding_variants import MUKAVA, Ten

if TYPE_CHECKING:
    from decimal import Decimal

    from shedding import Rank

T = TypeVar("T")
Count = NewType("Count", int)


class Pace(enum.Enum):
    SLOW = 1
    VERY_FAST = 2


@attrs.frozen
class Typed(Ten):
    rank: Rank | None = None
    n: int = 1
    size: Literal[2, 4] = 2
    noted: Annotated[int, "a note"] = 0
    pace: Pace = Pace.SLOW
    loud: Final[bool] = True
    count: Count | None = None
    either: int | tuple[Rank, ...] = 0
    faces: Sequence[Rank] = ()
    stake: Decimal | None = None
    pair: tuple[int, int] | None = None


def configured(rule, text):
    return rules(MUKAVA.derive("ours", rule), f"{rule.name}:{text}").rules[-1]


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("rank", "q", shedding.Rank.QUEEN),
        ("n", "3", 3),
        ("size", "4", 4),
        ("noted", "3", 3),
        ("pace", "very fast", Pace.VERY_FAST),
        ("loud", "no", False),
        ("count", "3", 3),
        ("either", "3", 3),
        ("either", "J,Q", (shedding.Rank.JACK, shedding.Rank.QUEEN)),
        ("faces", "J", (shedding.Rank.JACK,)),
    ],
)
def test_text_gets_its_type_and_reads_back(key, text, value):
    rule = configured(Typed(), f"{key}={text}")
    assert repr(getattr(rule, key)) == repr(value)
    assert configured(Typed(), str(rule).partition(":")[2]) == rule


@pytest.mark.parametrize("key", ["size", "pace", "either", "stake", "pair"])
def test_text_that_cannot_get_its_type_names_the_parameter(key):
    with pytest.raises(RulesError, match=f"typed: {key} "):
        configured(Typed(), f"{key}=x")


def burns_a_five(rule):
    game = position(rules("mukava", rule), "5C 6C", "7C")
    return after(game, "play 5C").view(None).pile == ()


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are not yet lazy")
def test_annotations_may_name_what_is_not_imported():
    source = """
@attrs.frozen
class Five(Rule):
    rank: Rank | None = None
    n: int = 1
    @hookimpl
    def burns(self, rank: Rank) -> Missing: return rank is self.rank
"""
    names = {"attrs": attrs, "Rule": Rule, "hookimpl": hookimpl, "__name__": __name__}
    exec(compile(source, "five", "exec", dont_inherit=True), names)
    assert burns_a_five(configured(names["Five"](), "rank=5"))


def test_a_value_is_converted_once():
    @attrs.frozen(cache_hash=True)
    class Doubled(Ten):
        n: int = attrs.field(default=1, converter=lambda n: 2 * int(n))
        more: int = attrs.field(default=0, validator=attrs.validators.ge(0))
        total: int = attrs.field(
            init=False, default=attrs.Factory(lambda self: self.n + self.more, True)
        )

    assert rules("mukava", Doubled(3)).rules[-1].n == 6
    assert configured(Doubled(3), "n=4").n == 8
    assert {configured(Doubled(3), "more=1")} == {Doubled(3, 1)}
    with pytest.raises(RulesError, match="'more' must be >= 0"):
        configured(Doubled(3), "more=-1")


@attrs.frozen
class Holder(Ten, Generic[T]):
    seen: T = None
    unseen: object = attrs.field(default=None, eq=False)


def test_keyword_only_parameters_are_written_last():
    @attrs.frozen
    class Mixed(Ten):
        loud: bool = attrs.field(default=True, kw_only=True)
        n: int = 1

    assert str(Mixed()) == "mixed:n=1,loud=yes"


def test_a_generic_rule():
    assert rules("mukava", Holder[int](3)).rules[-1].seen == 3
    assert Holder().describe() == Ten().describe()


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("seen", [1, True, 1.0]),
        ("seen", [(0,), (False,), frozenset([0]), frozenset([False])]),
        ("seen", ["5", shedding.Rank.FIVE]),
        ("unseen", [1, 2, [1], [2], [True]]),
    ],
)
def test_rules_that_are_merely_equal_share_no_ruleset(key, values):
    for value in values:
        rule = Holder(**{key: value})
        for table in rules("mukava", rule), rules(MUKAVA.derive("ours", rule)):
            assert repr(getattr(table.rules[-1], key)) == repr(value)
        assert rules("mukava", rule) is rules("mukava", rule)


@attrs.frozen
class Tuned(Ten):
    faces: tuple[Rank, ...] = ()
    suits: frozenset[Suit] = frozenset()
    card: Card | None = None
    share: float = 0.5
    loud: bool = False
    note = "no parameter"


TUNED = MUKAVA.derive("tuned", Tuned())


def tuned(text):
    return shedding.rules(TUNED, f"tuned:{text}").rules[-1]


def test_text_is_read_by_the_annotations_and_reads_back():
    rule = tuned("faces=j,Q t,suits=♥ clubs,card=as,share=2,loud=Yes")
    ranks, suits = tuple(map(shedding.Rank, "JQT")), frozenset("HC")
    assert rule == Tuned(ranks, suits, Card("AS"), 2.0, True)
    assert tuned(str(rule).partition(":")[2]) == rule


@pytest.mark.parametrize(
    ("text", "message"), [("loud=maybe", "yes or no"), ("share=x", "must be a number")]
)
def test_a_wrong_value(text, message):
    with pytest.raises(RulesError, match=message):
        tuned(text)


def test_parameters_survive_a_save():
    game = played(shedding.rules(TUNED, "tuned:suits=H C", faces=["J", 10]), 5)
    assert Game.from_json(game.to_json(), TUNED).rules == game.rules
