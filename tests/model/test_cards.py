import copy
import pickle

import attrs
import pytest

from shedding import STANDARD_DECK, Card, NotationError, Rank, Suit, parse_cards


def test_every_card_reads_back():
    assert len(set(STANDARD_DECK)) == 52
    assert [Card(str(card)) for card in STANDARD_DECK] == list(STANDARD_DECK)


@pytest.mark.parametrize(
    "text", ["10H", "TH", "10h", "10♥", " t♡ ", "10♥\ufe0f", "10 h", "\uff11\uff10H"]
)
def test_spellings(text):
    assert repr(Card(text)) == "Card('10H')"


def test_several_cards():
    assert parse_cards(" 7c,7H ,\tqs\n") == parse_cards(["7C", Card("7H"), "QS"])


@pytest.mark.parametrize(
    "text", ["", "7", "H", "1H", "11C", "7X", "7C 7D", 7, None, b"7C"]
)
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError, match="is not a card"):
        Card(text)


def test_unknown_ranks_and_suits():
    with pytest.raises(NotationError, match="not a rank"):
        Rank("Z")
    with pytest.raises(NotationError, match="not a suit"):
        Suit("Z")


def test_a_card_is_a_frozen_value():
    card = Card(Rank.SEVEN, Suit.CLUBS)
    assert card == copy.deepcopy(card) == pickle.loads(pickle.dumps(card)) == Card("7C")
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        card.rank = Rank.ACE


def test_an_error_shows_control_codes_as_text():
    with pytest.raises(NotationError) as caught:
        Card("\x1b[2J" + "x" * 5000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


def test_ranks_do_not_compare_as_text():
    with pytest.raises(TypeError, match=r"Compare order\[rank\]"):
        max(Rank.TEN, Rank.NINE)
