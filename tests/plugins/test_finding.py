"""Which rule a name means, and the text that names a table."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import GAMES, played

from shedding import Game, Rank, RulesError, rules
from shedding_variants import MUKAVA, Deal, Skip, Ten


def one_or_more(value):
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    ranks = tuple(map(Rank, words))
    return ranks[0] if len(ranks) == 1 else ranks


@attrs.frozen
class Bomb(Ten):
    rank: Rank | tuple[Rank, ...] = attrs.field(
        default="5", converter=one_or_more, metadata={"type": "ranks"}
    )
    loud: bool = attrs.field(default=False, metadata={"optional": True})
    steps: tuple[int, ...] = attrs.field(default=(), metadata={"optional": True})


LOUD = MUKAVA.derive("loud", house_rules=[Bomb("J", loud=True), Skip(Rank.FOUR)])


def last(*arguments):
    return rules(*arguments).rules[-1]


def test_a_games_house_rules_are_not_in_force_and_are_found_first():
    assert rules(LOUD).rules == MUKAVA.rules
    assert last(LOUD, "skip") == Skip(Rank.FOUR)
    assert last(LOUD.derive("child"), "bomb:rank=8") == Bomb("8", loud=True)
    small = MUKAVA.derive("small", house_rules=[Deal(1, 1, 1)])
    assert rules(small, "deal").deal(2) == {"hand": 1, "up": 1, "down": 1}


def test_an_optional_parameter_is_written_only_when_it_is_set():
    assert str(Bomb()) == "bomb:rank=5"
    assert str(Bomb("8 J", loud=True)) == "bomb:rank=8,J,loud=yes"
    assert last(LOUD, "bomb:rank=8,J,loud=yes").rank == (Rank.EIGHT, Rank.JACK)


def test_an_optional_default_is_written_where_the_game_has_another():
    table = rules(LOUD, "bomb:loud=no")
    assert str(table) == "loud +bomb:rank=J,loud=no"
    assert Game.from_json(played(table, 3).to_json(), LOUD).rules == table


def test_an_optional_parameter_does_not_take_an_older_rules_option():
    @attrs.frozen
    class Grown(Ten):
        hand: int = attrs.field(default=0, metadata={"optional": True})

    assert rules("mukava", Grown(), hand=5).deal(2)["hand"] == 5


def test_a_rule_was_formerly_itself():
    assert Skip().formerly() == Skip()


def test_a_games_rule_can_be_named_in_another(install):
    install("cracked", "raise SystemExit", variants={"cracked": "GAME"})
    table = rules("shithead", "first-wins", "court-bar")
    assert str(table) == "shithead +first-wins +court-bar -last-loses"
    assert Game.from_json(played(table, 3).to_json()).rules == table


def test_namesakes_are_told_apart_by_their_game():
    with pytest.raises(RulesError, match=r"Say which: .*mukava/two"):
        rules("president", "two")
    assert last("president", "two:again=yes") == last("president", "mukava/two")
    table = rules("shithead", "mukava/starter")
    assert str(table) == "shithead +mukava/starter"
    assert (
        Game.from_json(played(table, 3).to_json()).rules == table != rules("shithead")
    )
    with pytest.raises(RulesError, match="Unknown rule of mukava 'startr'"):
        rules("shithead", "mukava/startr")


def test_a_rule_that_moved_to_the_end_reads_back():
    table = rules("mukava", "skip", "ten", without="ten")
    assert str(table) == "mukava +skip:rank=8 +ten -ten"
    assert rules(str(table)) == table != rules("mukava", "skip")


def test_lists_read_back(install):
    source = "import attrs, shedding_variants\n@attrs.frozen\n"
    source += "class Steps(shedding_variants.Ten): by: tuple[int, ...] = ()"
    install("stepping", source, rules={"steps": "Steps"})
    table = rules("mukava", "steps:by=-1,-2", "order:ranks=2 3 4 5 6 7 8 9 T J Q K A")
    assert rules(f"{table} -swap") == rules(table, without="swap")


CHANGES = ["skip", "ten", "deck:decks=2", "first-wins", "last-loses", "mukava/starter"]


@settings(max_examples=25)
@given(
    st.sampled_from(GAMES), st.lists(st.sampled_from(CHANGES), max_size=4), st.data()
)
def test_the_one_line_form_reads_back(game, changes, data):
    table = rules(game)
    for change in changes:
        names = [r.name for r in table.rules if r.name in ("ten", "starter", "sets")]
        out = data.draw(st.sets(st.sampled_from(names), max_size=1)) if names else ()
        table = rules(table, change, without=out)
    assert rules(str(table)) == table


@pytest.mark.parametrize(
    ("later", "dealt"),
    [("deal:hand=4", (4, 3)), (Deal(hand=4), (4, 3)), ("deal:up=2", (5, 2))],
)
def test_a_later_setting_wins(later, dealt):
    deal = rules(rules("mukava", hand=5), later).deal(2)
    assert (deal["hand"], deal["up"]) == dealt


def test_an_option_stays_with_its_rule():
    table = rules("mukava", "skip", rank=4)
    assert rules(table, "reverse") == rules("mukava", "skip:rank=4", "reverse")
    assert rules(table, "reverse", without="skip") == rules("mukava", "reverse")


def test_a_later_rule_replaces_an_earlier_house_rule():
    table = rules(rules("mukava", "last-loses"), "first-wins")
    assert {rule.name for rule in table.rules} == {rule.name for rule in MUKAVA.rules}
