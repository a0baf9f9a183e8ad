"""Each house rule against its sentence, in each game where it has a meaning.

Cards are written as standard ones, and in Uno their suits become colours.
"""

import pytest
from support import cards
from support.clauses import dealt, held, refused, spelled, then

from shedding import rules
from shedding.testing import position

TABLE_CARDS = ["mukava", "china-hand", "piina", "shithead"]
BEATING = [*TABLE_CARDS, "paskahousu"]
TRICKS = ["president", "big-two", "dou-dizhu"]
RANKED = [*BEATING, *TRICKS]
EIGHTS = ["crazy-eights"]
MATCHING = [*EIGHTS, "uno"]
NO_JOKERS = ["president", "big-two"]

# The rule, its games, the pile, plays that are made in turn, and then the next seat's
# plays that are legal and those that are refused.
FITTING = [
    ("lower-than", RANKED, "7D", "", "5C, 7C", "9C"),
    ("lower-than", RANKED, "8D", "", "9C", "5C"),
    ("lower-than", TRICKS, "7C 7D", "", "5C 5D", "5C, 9C 9D, 5C 5D 5H"),
    ("lower-than", MATCHING, "7H", "", "5H, 7C", "9H, 5C"),
    ("lower-than:strict=yes", RANKED, "7D", "", "5C", "7C, 9C"),
    ("lower-than:strict=yes", MATCHING, "7H", "", "5H", "7C, 9H, 5C"),
    ("transparent", RANKED, "9D", "3C", "QC, 3D", "5C"),
    ("transparent", TRICKS, "9C 9D", "", "3C 3D", "3C"),
    ("transparent", TRICKS, "9C 9D", "3C 3D", "QC QD", "QC, 5C 5D"),
    ("transparent", MATCHING, "9H", "3C", "5H, 9S", "5C"),
    ("jokers", [*BEATING, *NO_JOKERS], "9D", "JK", "QC", "5C"),
    ("jokers", NO_JOKERS, "9C 9D", "", "JK JK", "JK"),
    ("jokers", EIGHTS, "9H", "JK", "5H, 9S", "5C"),
    ("wild:rank=9", RANKED, "KD", "", "9C", "8C"),
    ("wild:rank=9", RANKED, "KD", "9C", "4C, AC", ""),
    ("wild:rank=9", TRICKS, "KC KD", "", "9C 9D", "9C"),
    ("wild:rank=9", TRICKS, "9C 9D", "", "4C 4D", "4C"),
    ("wild:rank=9", MATCHING, "4H", "", "9C", "7C"),
    ("wild:rank=9", MATCHING, "4H", "9C", "5S, 6D", ""),
    ("court-on-anything", RANKED, "AD", "", "JC, KC", "9C"),
    ("court-on-anything", TRICKS, "AC AD", "", "JC JD", "JC"),
    ("court-on-anything", EIGHTS, "4H", "", "JC, AS", "9C"),
    ("court-bar", [*RANKED, *EIGHTS], "5C", "", "9C", "JC"),
    ("burn:rank=7", RANKED, "9D", "", "QC", "7C"),
    ("burn:rank=7", TRICKS, "5C 5D", "", "7C 7D", "7C"),
    ("skip:rank=7", TRICKS, "5C 5D", "", "7C 7D", "7C"),
    ("runs", BEATING, "5D", "", "5C 6D 7H", "4C 5C 6D, 5C 6D"),
    ("runs", ["president"], "", "5C 6C 7C", "7D 8D 9D", "7D 8D 9H, 9D"),
    ("sets", MATCHING, "9H", "", "5H 5C", "5C 5H, 5H 6H"),
]


def each(rows):
    """Turn each row's list of games into a row for each game."""
    return [(rule, game, *rest) for rule, games, *rest in rows for game in games]


def split(variant, plays):
    return [spelled(variant, play) for play in plays.split(", ") if play]


def table(variant, rule, *hands, pile="", **rest):
    if variant in MATCHING:
        pile = pile or "4C"
    if variant == "durak":
        rest["memory"] = {"trump": "S"}
    hands = [spelled(variant, hand) for hand in hands]
    return dealt(rules(variant, rule), *hands, pile=spelled(variant, pile), **rest)


def last_card(variant, rule, card, pile=""):
    """Return the game after seat 0 has played its only card."""
    others = ["6D 6H 6S", "8D 8H 8S", "9D 9H 9S"][: 2 if variant == "dou-dizhu" else 3]
    pile = pile or ("4C" if variant in MATCHING else "")
    *hands, pile = (spelled(variant, text) for text in (card, *others, pile))
    memory = {"trump": "S"} if variant == "durak" else {}
    game = position(rules(variant, rule), *hands, pile=pile, memory=memory)
    rest = {"cheat": ["pass"] * 3, "durak": ["pickup", "pass", "pass"]}.get(variant, [])
    return then(game, spelled(variant, f"play {card}"), *rest)


@pytest.mark.parametrize(
    ("rule", "variant", "pile", "made", "legal", "barred"), each(FITTING)
)
def test_what_fits(rule, variant, pile, made, legal, barred):
    made, legal, barred = (split(variant, plays) for plays in (made, legal, barred))
    verdicts = {}
    for play in legal + barred:
        game = dealt(rules(variant, rule), *made, play, pile=spelled(variant, pile))
        game = then(game, *(f"play {earlier}" for earlier in made))
        verdicts[play] = game.is_legal(f"play {play}")
    assert verdicts == {play: play in legal for play in verdicts}


@pytest.mark.parametrize("variant", [*RANKED, *MATCHING, "ristiseiska"])
@pytest.mark.parametrize(("rule", "step"), [("skip", 2), ("reverse", -1), ("again", 0)])
def test_whose_turn_it_is(variant, rule, step):
    move = spelled(variant, "play 7C")
    game = then(table(variant, f"{rule}:rank=7", "7C 7D"), move)
    assert game.turn == step % game.players
    assert then(table(variant, f"{rule}:rank=9", "7C 7D"), move).turn == 1


@pytest.mark.parametrize(("rule", "turn"), [("skip", 2), ("reverse", 3)])
def test_uno_keeps_its_own_action_cards(rule, turn):
    game = dealt(rules("uno", f"{rule}:rank=7"), f"red:{rule}", pile="red:4")
    assert then(game, f"play red:{rule}").turn == turn


@pytest.mark.parametrize(
    ("rule", "variant", "pile", "play"),
    each(
        [
            ("burn:rank=7", RANKED, "5D", "7C"),
            ("burn:rank=7", TRICKS, "5C 5D", "7C 7D"),
            ("four-burns", [*BEATING, *MATCHING], "9D 9H 9S", "9C"),
            ("four-burns", ["president", "dou-dizhu"], "", "9C 9D 9H 9S"),
            ("transparent", [*BEATING, *MATCHING], "3D 3H 3S", "3C"),
        ]
    ),
)
def test_what_burns(rule, variant, pile, play):
    game = table(variant, rule, f"{play} 4H", pile=pile)
    game.play(spelled(variant, f"play {play}"))
    assert (cards(game, "pile"), game.turn) == ("", 0)
    assert game.is_legal(spelled(variant, "play 4H"))


@pytest.mark.parametrize("variant", [*BEATING, "president"])
def test_open_lowest(variant):
    hands = "5C 9C", "6C", "7C", "8C"
    game = position(rules(variant, "open-lowest"), *hands, stage="opening")
    assert [str(move) for move in game.legal_moves() if move.cards] == ["play 5C"]


@pytest.mark.parametrize("variant", TABLE_CARDS)
def test_up_sets(variant):
    game = position(rules(variant, "up-sets"), {"up": "9C 9D KS"}, "5C")
    assert cards(then(game, "play 9C 9D"), "up", 0) == "KS"


@pytest.mark.parametrize("variant", BEATING)
@pytest.mark.parametrize(("card", "may"), [("KS", False), ("4C", True)])
def test_must_play(variant, card, may):
    game = position(rules(variant, "must-play"), card, "5C", pile="9H")
    assert game.is_legal("pickup") == may


@pytest.mark.parametrize("variant", BEATING)
def test_try_stock(variant):
    game = position(rules(variant, "try-stock"), "KS", "5C", pile="9H", stock="QC")
    assert cards(then(game, "flip"), "pile") == "9H QC"


@pytest.mark.parametrize("variant", [*RANKED, *MATCHING])
def test_no_special_finish(variant):
    game = last_card(variant, "no-special-finish", "2C", pile="5C")
    assert (game.over, game.turn) == (False, 1)
    assert held(game, 0) == set(spelled(variant, "2C 5C").split())
    assert last_card(variant, "no-special-finish", "7C").view(None).out == (0,)


ONE_WINNER = [*BEATING, *NO_JOKERS, *MATCHING, "cheat", "durak", "ristiseiska"]


@pytest.mark.parametrize("variant", ONE_WINNER)
def test_last_loses(variant):
    game = last_card(variant, "last-loses", "7C")
    assert (game.over, game.view(None).out) == (False, (0,))


@pytest.mark.parametrize("variant", ONE_WINNER)
def test_first_wins(variant):
    assert last_card(variant, "first-wins", "7C").result.winner == 0


@pytest.mark.parametrize("variant", [*BEATING, *MATCHING])
def test_jump_in(variant):
    move = spelled(variant, "play 9C")
    game = table(variant, "jump-in", "", "", "9C", pile="9D 9H 9S")
    assert then(game, f"2: {move}").turn == 2
    game = table(variant, "jump-in", "", "", "9C", pile="9D 9H")
    assert refused(game, move, 2) == "not-your-turn"


@pytest.mark.parametrize("variant", TRICKS)
def test_pass_locks(variant):
    game = table(variant, "pass-locks", "7C 10C", "KS", "8C")
    game = then(game, "play 7C", "pass", "play 8C")
    game = then(game, *["pass"] * (game.players - 3), "play 10C")
    assert (cards(game, "pile"), game.is_legal("play KS", 1)) == ("7C 8C 10C", False)


def test_wild_in_durak():
    game = table("durak", "wild:rank=9", "KH 9H", "9C 8D")
    assert then(game, "play KH").is_legal("beat KH 9C")
    assert then(game, "play 9H").is_legal("beat 9H 8D")
    assert not then(game, "play KH").is_legal("beat KH 8D")
