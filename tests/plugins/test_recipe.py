"""Changes to a variant, and the line of text that names them."""

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import GAMES, played

from shedding import Game, Rank, Rule, RulesError, hookimpl, load_rules, rules
from shedding.testing import moves, position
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


@attrs.frozen
class Ban(Rule):
    repeats = True

    rank: Rank = Rank.FIVE

    @hookimpl
    def veto_play(self, rank):
        return "Not that." if rank == self.rank else None


BANS = MUKAVA.derive("bans", house_rules=[Ban()])
BANNED = BANS.derive("banned", Ban("6"), Skip(), Ban("7"))


def banned(table):
    return [rule.rank for rule in table.rules if rule.name == "ban"]


def test_each_repeat_of_a_rule_holds():
    table = rules(BANS, "ban:rank=4", "ban")
    assert moves(position(table, "4C 5C 6C", "7C")) == ["play 6C"]
    assert str(table) == "bans +ban:rank=4 +ban:rank=5"
    assert rules(table, without="ban") == rules(BANS)


def test_repeats_add_up_however_they_are_given():
    together = rules(BANS, "ban:rank=4", "ban:rank=5")
    assert rules(rules(BANS, "ban:rank=4"), "ban:rank=5") == together
    assert rules(rules(BANS, "ban", rank=4), "ban:rank=5") == together
    assert rules(together, "ban:rank=5") == together
    assert banned(rules(together, "ban:rank=6", without="ban")) == ["6"]


def test_repeats_take_the_place_of_a_variants_own():
    assert banned(rules(BANNED)) == ["6", "7"]
    assert banned(rules(BANNED, "ban:rank=4")) == ["4"]
    assert banned(rules(BANNED.derive("child", Ban("8"), Ban("9")))) == ["8", "9"]
    assert banned(rules(BANNED, without="ban")) == []


def test_mistakes_with_repeats():
    with pytest.raises(RulesError, match="ban:rank=5 is given twice"):
        rules(BANS, "ban", "ban:rank=5")
    with pytest.raises(RulesError, match="rank could belong to more than one ban"):
        rules(BANS, "ban", "ban:rank=6", rank=4)


@settings(max_examples=20)
@given(
    st.sampled_from([BANS, BANNED]),
    st.lists(
        st.sampled_from(["ban:rank=6", "ban:rank=7", "ban", "ten", None]), max_size=4
    ),
)
@example(BANNED, [None, "ban:rank=6"])
def test_repeats_read_back(variant, changes):
    table = rules(variant)
    for change in changes:
        if change:
            table = rules(table, change)
        elif banned(table):
            table = rules(table, without="ban")
    _, *words = str(table).split()
    added = [word[1:] for word in words if word[0] == "+"]
    removed = [word[1:] for word in words if word[0] == "-"]
    assert rules(variant, *added, without=removed) == table
    assert Game.from_json(Game(table, seed=1).to_json(), variant).rules == table


def test_repeats_survive_a_line_and_a_rule_file(tmp_path):
    table = rules("mukava +skip:rank=4 +reverse +skip:rank=8")
    assert str(table) == "mukava +skip:rank=4 +reverse:rank=9 +skip:rank=8"
    (tmp_path / "ours.toml").write_text(table.to_toml())
    assert load_rules(tmp_path / "ours.toml") == table
