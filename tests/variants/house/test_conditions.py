import pytest
from support import cards, fitting
from support.clauses import answer, dealt, then

from shedding import Game, RulesError, rules

CONDITIONAL = ["forbid", "penalty", "give-pile", "skip", "reverse", "burn", "again"]


@pytest.mark.parametrize(
    ("conditions", "pile", "play", "is_met"),
    [
        ("rank=8,J", "5H", "JC", True),
        ("rank=8,J", "5H", "9C", False),
        ("rank=8", "5H", "7C 8D 9C", True),
        ("rank=8,suit=H", "5H", "8H", True),
        ("rank=8,suit=H", "5H", "8C", False),
        ("rank=8,suit=H", "5H", "8C 8H", True),
        ("rank=8,suit=H", "5H", "7H 8C 9H", False),
        ("rank=8,suit=hearts,spades", "5H", "8S", True),
        ("rank=8,suit=same", "5H", "8H", True),
        ("rank=8,suit=same", "5D", "8H", False),
        ("rank=8,suit=same", "", "8H", False),
        ("rank=8,on=5,6", "6H", "8C", True),
        ("rank=8,on=5,6", "7H", "8C", False),
        ("rank=8,on=5", "5H 3S", "8C", True),
        ("rank=8,on=same", "8H", "8C", True),
        ("rank=8,on=same", "7H", "8C", False),
        ("rank=8,on=empty", "", "8C", True),
        ("rank=8,on=empty", "7H", "8C", False),
        ("rank=8,suit=C,on=7", "7H", "8C", True),
        ("rank=8,suit=C,on=7", "7H", "8D", False),
    ],
)
def test_a_play_must_meet_every_condition(conditions, pile, play, is_met):
    game = dealt(f"shithead +runs +transparent +again:{conditions}", play, pile=pile)
    assert (then(game, f"play {play}").turn == 0) == is_met


def test_allow_and_no_burn_share_the_conditions():
    cases = [("9H", "QC"), ("9S", "QC"), ("9H", "KC"), ("8H", "QC")]
    ruleset = "shithead +allow:rank=9,suit=H,on=Q"
    legal = [answer(ruleset, top, card) is None for card, top in cases]
    assert legal == [True, False, False, False]

    cases = [("10H", "QC"), ("10S", "QC"), ("10H", "KC"), ("KH", "QC")]
    ruleset = "shithead +burn:rank=K +no-burn:rank=10,suit=H,on=Q"
    games = [then(dealt(ruleset, c, pile=top), f"play {c}") for c, top in cases]
    assert [bool(cards(game, "pile")) for game in games] == [True, False, False, False]


@pytest.mark.parametrize("rule", CONDITIONAL)
def test_the_rules_share_the_conditions(rule):
    def outcome(ruleset, card, pile):
        game = dealt(ruleset, card, pile=pile, stock="KC KD KH")
        if not game.is_legal(f"play {card}"):
            return None
        game.play(f"play {card}")
        return game.turn, game.view(None).notes

    ruleset = f"shithead +{rule}:rank=9,suit=H,on=6"
    cases = [("9H", "6C"), ("9S", "6C"), ("9H", "5C"), ("8H", "6C")]
    differs = [outcome(ruleset, *case) != outcome("shithead", *case) for case in cases]
    assert differs == [True, False, False, False]


def test_a_rule_can_be_named_more_than_once():
    ruleset = rules("shithead", "forbid:rank=10,on=7", "forbid:rank=J")
    assert str(ruleset) == "shithead +forbid:rank=10,on=7 +forbid:rank=J"
    assert fitting(ruleset, "7H") == "2 7 8 9 Q K A"
    assert fitting(ruleset, "8H") == "2 8 9 10 Q K A"
    assert rules(ruleset, without="forbid") == rules("shithead")


@pytest.mark.parametrize("name", ["allow", "no-burn", *CONDITIONAL])
def test_each_of_the_rules_repeats_and_is_removed_by_its_name(name):
    ruleset = rules("shithead", f"{name}:rank=5", f"{name}:rank=K")
    assert [rule.name for rule in ruleset.rules].count(name) == 2
    assert ruleset.problems() == ()
    assert rules(ruleset, without=name) == rules("shithead")


def test_suits_matter_only_if_a_condition_names_them():
    assert not rules("mukava", "skip", "forbid:rank=10,on=7", "penalty").suits_matter
    assert rules("mukava", "skip:suit=H").suits_matter


SENTENCES = {
    "forbid:rank=10,on=7": "A ten may not be played on a seven.",
    "forbid:rank=J,Q,K,until=burn": (
        "Until the pile has burned once, a jack, a queen or a king may not be played."
    ),
    "forbid:rank=A,on=empty,until=stock-gone": (
        "Until the stock has run out, an ace may not be played on an empty pile."
    ),
    "forbid:count=fewer": "Nobody may play fewer cards than the last play had.",
    "forbid:count=3,4,on=7": (
        "On a seven, nobody may play three or four cards at once."
    ),
    "forbid:rank=K,count=2": (
        "Nobody may play two cards at once, if a king is among them."
    ),
    "forbid:on=same": "No card may be played on a card of the same rank.",
    "forbid:rank=2,count=1": "Nobody may play a two alone.",
    "allow:rank=5": "A five may be played on anything.",
    "allow:suit=same": "A card of the top card's suit may be played whatever its rank.",
    "allow:on=same": "A card may be played on another of its rank.",
    "allow:rank=3,suit=S,on=JK": "The three of spades may be played on a joker.",
    "allow:rank=2,count=any": (
        "A two may be played on anything. The number of cards need not match the "
        "last play."
    ),
    "allow:count=more": (
        "Whatever the top card, a player may put more cards than the last play had."
    ),
    "no-burn:rank=2": "Playing a two never burns the pile.",
    "no-burn": "No play burns the pile.",
    "again": "Whoever plays an ace takes another turn.",
    "burn:rank=8,suit=H,D,on=7": (
        "Whoever plays an eight of hearts or diamonds on a seven burns the pile, "
        "and begins a new one."
    ),
    "penalty:rank=A,cards=1,who=others": (
        "Whoever plays an ace makes every other player draw one card."
    ),
}


@pytest.mark.parametrize(("rule", "sentence"), SENTENCES.items())
def test_a_rule_says_itself_and_reads_back(rule, sentence):
    ruleset = rules("mukava", "wild-jokers", rule)
    assert ruleset.rules[-1].describe() == sentence
    assert ruleset.problems() == ()
    assert rules(str(ruleset)) == ruleset


def test_the_wild_card_of_uno_goes_by_its_name():
    rule = rules("uno", "forbid:rank=any,draw-four,on=any").rules[-1]
    assert rule.describe() == "A wild or a draw four may not be played on a wild."


@pytest.mark.parametrize(
    ("ruleset", "named"),
    [
        ("durak +reverse:rank=2", "reverse.*rank=2"),
        ("mukava +forbid:rank=10,on=JK", "forbid.*on=JK"),
        ("mukava +forbid:rank=seventeen", "forbid.*'seventeen' is not a rank"),
        ("mukava +allow:suit=red", "allow.*suit=red"),
        ("uno +no-special-finish", "no-special-finish.*rank=10"),
        ("uno +holder-starts", "holder-starts.*card=3C"),
        ("crazy-eights +pass-hands", "pass-hands.*For rank"),
        ("mukava +forbid", "forbid.*rank, suit, on or count"),
        ("mukava +transparent +skip:on=3", "skip.*on=3 is never met"),
        ("mukava +wild:rank=5 +skip:on=5", "skip.*on=5 is never met"),
        ("mukava +forbid:rank=J,on=10", "forbid.*on=10 is never met"),
        (
            "mukava +jokers +burn:rank=JK,suit=S",
            "burn:rank=JK,suit=S.*No play can",
        ),
        ("mukava +again:suit=same,on=empty", "again.*on=empty.*No play can"),
        ("shithead +again:suit=same,on=same", "again.*on=same.*No play can"),
        ("mukava +allow:rank=5,on=empty", "allow.*on=empty"),
        ("shithead +forbid:count=5", "forbid.*count=5 is never met"),
        ("crazy-eights +forbid:count=fewer", "forbid.*count=fewer is never met"),
        ("crazy-eights +allow:count=more", "allow.*count=more is never met"),
        ("president +forbid:rank=J,until=burn", "forbid.*until=burn"),
        ("president +forbid:rank=J,until=stock-gone", "forbid.*until=stock-gone"),
        ("mukava +give-pile:rank=10", "give-pile.*rank=10 is never met"),
        ("cheat +skip:suit=H", "skip.*face down, so suit"),
        ("ristiseiska +skip:on=7", "skip.*no top card for on"),
        (
            "mukava +allow:rank=5 +forbid:rank=5",
            "allow:rank=5.*contradicts forbid:rank=5",
        ),
        ("mukava +burn +no-burn:rank=8", "burn:rank=8.*contradicts no-burn:rank=8"),
        ("mukava +skip +burn", "skip:rank=8.*contradicts burn:rank=8"),
        ("mukava +skip +again:rank=8", "skip:rank=8.*contradicts again:rank=8"),
        (
            "mukava +reverse +reverse:rank=9,J",
            "rank=9.*contradicts reverse:rank=9,J",
        ),
        ("mukava +penalty:rank=A +again", "penalty:rank=A.*contradicts again:rank=A"),
        (
            "mukava +penalty:rank=J +give-pile",
            "penalty:rank=J.*contradicts give-pile",
        ),
        ("mukava +lower-than:rank=10", "lower-than.*rank=10 is never met"),
        ("mukava +skip +penalty:rank=8", "penalty:rank=8.*contradicts skip"),
        ("mukava +reverse +give-pile:rank=9", "give-pile.*contradicts reverse"),
        ("uno +penalty:rank=draw-two", "draw-two.*contradicts penalty"),
        ("uno +reverse:rank=reverse", "actions.*contradicts reverse:rank=reverse"),
        ("uno +penalty:rank=skip", "actions.*contradicts penalty:rank=skip"),
        ("uno +again:rank=skip", "actions.*contradicts again:rank=skip"),
        ("uno +again:rank=draw-four", "draw-four.*contradicts again:rank=draw-four"),
        ("uno +penalty:rank=draw-four", "draw-four.*contradicts penalty"),
        ("president +forbid:count=fewer", "forbid.*count=fewer is never met"),
        ("president +skip:rank=5,on=same", "skip.*on=same is never met"),
        ("crazy-eights +skip:on=empty", "skip.*on=empty is never met"),
        ("uno +forbid:on=empty", "forbid.*on=empty is never met"),
        ("shithead +burn +forbid:rank=5,on=8", "forbid.*on=8 is never met"),
        ("shithead +no-burn +forbid:rank=J,until=burn", "forbid.*until=burn"),
        ("mukava +allow:rank=K,on=4", "allow:rank=K,on=4.*contradicts court-bar"),
        ("president +equal-skips +forbid:on=same", "on=same.*contradicts equal-skips"),
        ("uno +jump-in +forbid:on=same", "on=same.*contradicts jump-in"),
        ("mukava +deal:up=0 -up-cards", "swap.*no up cards"),
        ("dou-dizhu +forbid:rank=9,on=7", "forbid:rank=9,on=7.*extra cards"),
        ("big-two +allow:suit=same", "allow:suit=same.*extra cards"),
        ("dou-dizhu +lower-than", "lower-than.*extra cards"),
        ("big-two +wild", "wild.*extra cards"),
        ("big-two +wild-jokers", "wild-jokers.*a joker has none"),
        ("shithead -refill", "up-cards.*until the stock is gone"),
        ("paskahousu -sets", "starter.*cannot be played together"),
        ("ristiseiska -begging", "rows.*needs another move"),
    ],
)
def test_a_table_that_cannot_work_is_refused_before_the_game(ruleset, named):
    with pytest.raises(RulesError, match=named):
        Game(ruleset)


@pytest.mark.parametrize(
    "ruleset",
    [
        "president +allow:on=same",
        "president +equal-skips +skip:rank=5,on=same",
        "president +allow:rank=2,count=any +forbid:count=fewer",
        "big-two +forbid:rank=2,on=empty",
        "dou-dizhu +forbid:count=fewer",
        "crazy-eights +burn:rank=10 +skip:on=empty",
        "crazy-eights +wild +skip:on=empty",
        "shithead +burn:rank=8,suit=S +forbid:rank=5,on=8",
        "mukava +allow:rank=K,on=A",
        "uno +penalty:rank=skip,who=others",
        "uno +skip:rank=skip",
    ],
)
def test_a_condition_that_another_rule_lets_be_met_is_accepted(ruleset):
    assert rules(ruleset).problems() == ()


@pytest.mark.parametrize("name", ["penalty", "reverse"])
def test_a_contradiction_is_told_once(name):
    assert len(rules("mukava", f"{name}:rank=7", f"{name}:rank=7,9").problems()) == 1


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("forbid:count=0", "forbid.*count"),
        ("forbid:count=many", "forbid.*count"),
        ("forbid:rank=J,until=friday", "forbid.*until"),
        ("allow:count=2", "allow.*count"),
        ("allow:on=7,empty", "allow.*on=empty"),
        ("allow:suit=same,H", "allow.*suit=same"),
        ("skip:rank=", "skip.*rank"),
        ("penalty:cards=0", "penalty.*cards"),
        ("penalty:who=me", "penalty.*who"),
    ],
)
def test_a_value_that_cannot_be_read_is_refused_by_name(rule, named):
    with pytest.raises(RulesError, match=named):
        rules("mukava", rule)
