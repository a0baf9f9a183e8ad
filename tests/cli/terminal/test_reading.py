import pytest
from support import GAMES, swapping

import shedding
from shedding import STANDARD_DECK, Card, Game, NotationError, bots
from shedding._cli.terminal.menu import arrange, numbered
from shedding._cli.terminal.reading import Reader, listed_moves
from shedding._cli.terminal.vocabulary import Vocabulary
from shedding.testing import after, position

MUKAVA = position("mukava", "2C 7C 7H 10S JD QD KS AH", "3C", pile="5H")
SWAP = swapping("mukava", {"hand": "2C 10D 4S", "up": "3C 5H KS"}, "6C")
EIGHTS = position("crazy-eights", "5C 5D 8C", "3C", pile="5H")
SETS = position(shedding.rules("crazy-eights", "sets"), "5C 5D 5S", "3C", pile="5H")
BIG_TWO = position("big-two", "3C 4D 5H 6S 7C 9C 9D", "KC")
DOU_DIZHU = position("dou-dizhu", "3C 3D 3H 4C 4D black:joker red:joker", "KC", "AC")
UNO = position(
    "uno",
    "red:5 green:skip green:draw-two green:reverse wild:any wild:draw-four",
    "blue:1",
    pile="green:5",
)
DURAK = after(
    position("durak", "7C 7D 6S", "9C 9D 6H KS", memory={"trump": "H"}, turn=0),
    "play 7C 7D",
)


def vocabulary(game, language="en"):
    return Vocabulary(game.rules, game.players, language)


def read(game, text, language="en"):
    line = Reader(game.view(game.turn), vocabulary(game, language)).read(text, {})
    moves = " or ".join(map(str, line.moves))
    return ", then ".join([*map(str, line.calls), moves, *map(str, line.answers)])


@pytest.mark.parametrize(
    ("game", "text", "move"),
    [
        (MUKAVA, "7 7", "play 7C 7H"),
        (MUKAVA, "77", "play 7C 7H"),
        (MUKAVA, "sevens", "play 7C 7H"),
        (MUKAVA, "7, 7♥", "play 7C 7H"),
        (MUKAVA, "7 h", "play 7H"),
        (MUKAVA, "♥7", "play 7H"),
        (MUKAVA, "🂷", "play 7H"),
        (MUKAVA, "Play T", "play 10S"),
        (MUKAVA, "queen of diamonds", "play QD"),
        (MUKAVA, "seven of hearts", "play 7H"),
        (MUKAVA, "Pick up", "pickup"),
        (MUKAVA, "p", "pickup"),
        (MUKAVA, "flip 2", "flip 2"),
        (SWAP, "2 10 k", "up 2C 10D KS"),
        (EIGHTS, "5", "play 5C or play 5D"),
        (EIGHTS, "five of clubs", "play 5C"),
        (EIGHTS, "eight of clubs hearts", "play 8C, then suit hearts"),
        (after(EIGHTS, "play 8C"), "hearts", "suit hearts"),
        (after(EIGHTS, "play 8C"), "♦", "suit diamonds"),
        (SETS, "5s 5c", "play 5S 5C"),
        (SETS, "5 5s 5c", "play 5D 5S 5C"),
        (BIG_TWO, "3 4 5 6 7", "play 3C 4D 5H 6S 7C"),
        (BIG_TWO, "76543", "play 3C 4D 5H 6S 7C"),
        (DOU_DIZHU, "33344", "play 3C 3D 3H 4C 4D"),
        (DOU_DIZHU, "333 b", "play 3C 3D 3H black:joker"),
        (DOU_DIZHU, "red joker", "play red:joker"),
        (DOU_DIZHU, "jk", "play black:joker or play red:joker"),
        (DOU_DIZHU, "jokers", "play black:joker red:joker"),
        (DURAK, "9c", "beat 7C 9C"),
        (DURAK, "7d 6h", "beat 7D 6H"),
        (DURAK, "6h 7d", "beat 7D 6H"),
        (DURAK, "6", "beat 7C 6H or beat 7D 6H"),
        (DURAK, "ks", "beat 7C KS"),
        (UNO, "r5", "play red:5"),
        (UNO, "red 5", "play red:5"),
        (UNO, "5", "play red:5"),
        (UNO, "gs", "play green:skip"),
        (UNO, "rev", "play green:reverse"),
        (UNO, "+2", "play green:draw-two"),
        (UNO, "draw two", "play green:draw-two"),
        (UNO, "draw", "draw"),
        (UNO, "w", "play wild:any"),
        (UNO, "uno, green wild", "uno, then play wild:any, then colour green"),
        (UNO, "draw four green", "play wild:draw-four, then colour green"),
        (UNO, "+4", "play wild:draw-four"),
        (UNO, "play wild:draw-four", "play wild:draw-four"),
        (after(UNO, "play wild:any"), "y", "colour yellow"),
    ],
)
def test_reading(game, text, move):
    assert read(game, text) == move


@pytest.mark.parametrize(
    ("game", "text", "move"),
    [
        (MUKAVA, "jätkä", "play JD"),
        (MUKAVA, "JATKA", "play JD"),
        (MUKAVA, "lyö akka", "play QD"),
        (MUKAVA, "ruutu rouva", "play QD"),
        (MUKAVA, "patakurko", "play KS"),
        (MUKAVA, "herttaässä", "play AH"),
        (MUKAVA, "seiskat", "play 7C 7H"),
        (MUKAVA, "nosta", "pickup"),
        (MUKAVA, "pickup", "pickup"),
        (after(EIGHTS, "play 8C"), "risti", "suit clubs"),
        (DURAK, "kaada 7c ristiysi", "beat 7C 9C"),
        (UNO, "punainen 5", "play red:5"),
        (UNO, "nosta", "draw"),
        (after(UNO, "play wild:any"), "väri sininen", "colour blue"),
    ],
)
def test_reading_finnish(game, text, move):
    assert read(game, text, "fi") == move


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("9", "You do not hold such a card."),
        ("777", "You do not hold those cards."),
        ("banana", "'banana' is no card or move"),
        ("pickup 7", "Write 'pickup'."),
        ("7" * 5000, "too long"),
    ],
)
def test_what_cannot_be_read_says_why(text, reason):
    with pytest.raises(NotationError, match=reason):
        read(MUKAVA, text)


def test_a_strangers_deck_gets_short_names_too():
    class Fruit(shedding.Rule):
        """The deck is fruit."""

        name = "deck"

        @shedding.hookimpl
        def deck_cards(self):
            ranks = [*"123456789", "swap", "take-three"]
            return [Card(f"{s}:{r}") for s in ("plum", "pear") for r in ranks] * 3

        @shedding.hookimpl
        def card_order(self):
            return [*"123456789", "swap", "take-three"]

    rules = shedding.rules("paskahousu", Fruit())
    game = position(rules, "plum:swap pear:take-three plum:4", "pear:1")
    assert read(game, "pls") == "play plum:swap"
    assert read(game, "+3") == "play pear:take-three"
    assert read(game, "plum 4") == "play plum:4"


class Compass(shedding.Rule):
    """A card may be put to the east or the south."""

    @shedding.new_move("put", "Put a card aside.", cards=1, choices=["east", "south"])
    def put(self):
        return []


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("8s east", "put 8S east"),
        ("put 8 e", "put 8S east"),
        ("eight of spades south", "put 8S south"),
        ("8s s", "put 8S south"),
        ("8 s", "play 8S"),
        ("put 8s", "put 8S east or put 8S south"),
        ("4c", "play 4C"),
    ],
)
def test_cards_and_then_a_choice(text, move):
    rules = shedding.rules("crazy-eights", Compass())
    assert read(position(rules, "8S 4C", "3C", pile="5S"), text) == move


def test_a_large_hand_is_read_without_listing_its_choices(monkeypatch):
    game = position("cheat", " ".join(map(str, STANDARD_DECK[:40])), "AS")
    words, made, at = vocabulary(game), [], shedding.Offer._at
    monkeypatch.setattr(shedding.Offer, "_at", lambda *a: made.append(1) or at(*a))
    (move,) = Reader(game.view(0), words).read("2 5 5 j", {}).moves
    assert str(move) == "play 2C 5C 5D JC"
    assert len(made) < 5 * 40


@pytest.mark.parametrize("language", ["en", "fi"])
@pytest.mark.parametrize("variant", GAMES)
def test_a_label_reads_back_and_no_key_is_a_held_rank(variant, language):
    game = Game(variant, seed=2, max_moves=25)
    words, face = vocabulary(game, language), game.rules.face
    for _ in bots.play(game, [bots.Random(1)] * game.players):
        view = game.view(game.turn)
        shown, more = arrange(view, listed_moves(view))
        keys = numbered(view, words, shown + more)
        if any(move.cards for move in keys.values()):
            assert not {card.rank for card in view.hand} & keys.keys()
        for move in shown[-4:]:
            (meant,) = Reader(view, words).read(words.write(move), {}).moves
            assert (meant.verb, meant.choice) == (move.verb, move.choice)
            assert sorted(map(face, meant.cards)) == sorted(map(face, move.cards))
