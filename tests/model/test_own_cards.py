"""Cards as people type them, and those of a plugin's own deck."""

import gc
import pickle
import weakref

import pytest

from shedding import STANDARD_DECK, Card, Move, NotationError, Rank, Suit, parse_cards
from shedding.testing import after, position


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("♣7", "7C"),
        ("S6", "6S"),
        ("🂦", "6S"),
        ("♥ 10", "10H"),
        ("🃝 🃁", "QC AD"),
        ("🃏", "JK"),
    ],
)
def test_other_ways_to_write_a_card(typed, meant):
    assert parse_cards(typed) == parse_cards(meant)
    assert Move.parse(f"play {typed}") == Move("play", meant)


def test_a_suit_and_a_letter_are_a_card_only_where_one_is_due():
    assert Move.parse("say ha").choice == "ha"
    assert after(position("mukava", "AH 4C", "5S"), "play ha").view(0).top == Card("AH")


@pytest.mark.parametrize("typed", ["♣x", "77♥", "Red:", "rëd:5", "red:5:5"])
def test_an_error_quotes_what_was_typed(typed):
    with pytest.raises(NotationError, match=f"'{typed}' is not a card"):
        Move.parse(f"play {typed}")


def test_a_card_of_a_plugins_own():
    card = Card("Red:Draw-Two")
    assert (card.suit, card.rank, str(card)) == ("red", "draw-two", "red:draw-two")
    assert pickle.loads(pickle.dumps(card)) is Card("red:draw-two") is card
    assert Card("cups:k").rank is Rank.KING
    assert (len(Rank), len(Suit), len(STANDARD_DECK)) == (14, 4, 52)


def test_own_cards_sort_last_and_by_rank():
    cards = parse_cards("AS JK b:0 a:2 b:2 a:10 a:11 a:J a:12 a:A b:joker a:skip")
    assert tuple(sorted(set(cards))) == cards


def test_made_up_cards_are_not_kept():
    reference = weakref.ref(Card("made:up"))
    gc.collect()
    assert reference() is None


def test_the_order_of_cards_is_kept_only_where_it_has_a_meaning():
    free, kept = Move.parse("beat AC 6H"), Move("beat", "AC 6H", ordered=True)
    assert (str(free), str(kept)) == ("beat 6H AC", "beat AC 6H")
    assert (
        Move.parse(str(kept), ordered=True)
        == kept
        != Move("beat", "6H AC", ordered=True)
    )
    assert free == Move("beat", "6H AC") != kept
    assert len({free, kept, Move("beat", "6H AC", ordered=True)}) == 2
