import pytest

from shedding import Move, NotationError, Rank, Suit


@pytest.mark.parametrize(
    "text", ["keep", "up 2C 10D KS", "play 7C 7H", "pickup", "flip 2", "suit hearts"]
)
def test_text_reads_back(text):
    assert str(Move.parse(text)) == text


def test_spellings():
    assert Move.parse("  PLAY 7h,7♣ \r\n") == Move("play", "7C 7H")


@pytest.mark.parametrize("text", ["", "7C", "play 7X", "play 1 2", "x" * 501, 3, None])
def test_what_is_not_a_move(text):
    with pytest.raises(NotationError):
        Move.parse(text)


@pytest.mark.parametrize(
    "parts", [("Play",), ("qs",), ("flip", (), -1), ("a", (), "b c")]
)
def test_a_move_that_could_not_be_read_back_cannot_be_made(parts):
    with pytest.raises(NotationError):
        Move(*parts)


def test_combinations_are_ordinary_moves():
    expected = {Move("up", "2C KS"), Move("up", "KS KS")}
    assert set(Move.combinations("up", "KS 2C KS", 2)) == expected


def test_a_rank_or_a_suit_can_be_a_choice():
    assert str(Move("claim", choice=Rank.SEVEN)) == "claim seven"
    assert Suit(Move("suit", choice=Suit.HEARTS).choice) is Suit.HEARTS
