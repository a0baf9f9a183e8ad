import enum
import json
from typing import Literal

import attrs
import pytest
from attrs import validators

import shedding
from shedding import Rank, Suit
from shedding._plugins.parameters import configure, describe_parameters
from shedding_variants import Ten

RANKS = list(Rank)


class Pace(enum.Enum):
    SLOW = 1
    FAST = 2


@attrs.frozen
class Strange(Ten):
    """It is strange."""

    rank: Rank = attrs.field(default=Rank.TWO, metadata={"help": "Which rank."})
    suits: frozenset[Suit] = frozenset([Suit.SPADES, Suit.CLUBS])
    loud: bool = False
    side: Literal["left", "right"] = "left"
    pace: Pace = Pace.SLOW
    size: int = attrs.field(default=2, validator=validators.in_([2, 4]))
    few: int = attrs.field(default=2, validator=[validators.ge(1), validators.lt(5)])
    many: int | None = attrs.field(
        default=None, validator=validators.optional(validators.gt(9))
    )
    share: float = attrs.field(default=0.5, metadata={"range": (0, 1)})
    word: str = attrs.field(default="a", metadata={"choices": ("a", "b")})
    some: object = attrs.field(default=Rank.ACE, metadata={"type": "ranks"})


DESCRIBED = {each["name"]: each for each in describe_parameters(Strange(loud=True))}


@pytest.mark.parametrize(
    ("name", "kind", "default", "more"),
    [
        ("rank", "rank", "2", {"choices": RANKS, "help": "Which rank."}),
        ("suits", "suits", ["C", "S"], {"choices": list("CDHS")}),
        ("loud", "bool", True, {"choices": [True, False]}),
        ("side", "choice", "left", {"choices": ["left", "right"]}),
        ("pace", "choice", "SLOW", {"choices": ["SLOW", "FAST"]}),
        ("size", "int", 2, {"choices": [2, 4]}),
        ("few", "int", 2, {"range": [1, 4]}),
        ("many", "int", None, {"range": [10, None], "nullable": True}),
        ("share", "float", 0.5, {"range": [0, 1]}),
        ("word", "text", "a", {"choices": ["a", "b"]}),
        ("some", "ranks", "A", {"choices": RANKS}),
    ],
)
def test_a_strangers_parameter(name, kind, default, more):
    about = f"The value of {name} in: It is strange."
    expected = {"name": name, "type": kind, "default": default, "help": about}
    assert json.loads(json.dumps(DESCRIBED[name])) == expected | more


def test_every_rule_takes_its_described_defaults_back():
    tables = map(shedding.rules, shedding.variants())
    for rule in Strange(), *(rule for table in tables for rule in table.rules):
        described = json.loads(json.dumps(describe_parameters(rule)))
        assert configure(rule, {p["name"]: p["default"] for p in described}) == rule


def test_the_sheet_gives_the_default_order_only_if_a_rule_compares_ranks():
    assert "low to high" in shedding.rules("president", without="order").sheet()
    assert "low to high" not in shedding.rules("crazy-eights").sheet()
