import attrs
import pytest
from support import played

import shedding
from shedding import Card, Game, Rank, RulesError, Suit
from shedding_variants import MUKAVA, Ten


@attrs.frozen
class Tuned(Ten):
    faces: tuple[Rank, ...] = ()
    suits: frozenset[Suit] = frozenset()
    card: "Card | None" = None
    share: float = 0.5
    loud: bool = False
    note = "no parameter"


TUNED = MUKAVA.derive("tuned", Tuned())


def tuned(text):
    return shedding.rules(TUNED, f"tuned:{text}").rules[-1]


def test_text_is_read_by_the_annotations_and_reads_back():
    rule = tuned("faces=j,Q t,suits=♥ clubs,card=as,share=2,loud=Yes")
    ranks, suits = (Rank.JACK, Rank.QUEEN, Rank.TEN), frozenset("HC")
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
