import runpy

import pytest
from support import ROOT

from shedding import Match, bots, rules
from shedding.testing import after, check, moves, position

EXAMPLE = runpy.run_path(str(ROOT / "examples/tien_len.py"))
TIEN_LEN = EXAMPLE["TIEN_LEN"]


def test_suits_break_ties():
    assert moves(position(TIEN_LEN, "9S 9H", "4S", pile="9D")) == ["play 9H", "pass"]


def test_a_run_has_no_two():
    game = position(TIEN_LEN, "QS KD AS 2S", "4S")
    assert game.is_legal("play QS KD AS")
    assert not game.is_legal("play KD AS 2S")


@pytest.mark.parametrize(
    ("cards", "pile", "legal"),
    [
        ("5S 5C 5D 5H", "2S", True),
        ("5S 5C 5D 5H", "AS", False),
        ("5S 5C 6S 6C 7S 7C", "2H", True),
        ("5S 5C 6S 6C 7S 7C", "2S 2H", False),
        ("5S 5C 6S 6C 7S 7C 8S 8C", "2S 2H", True),
    ],
)
def test_bombs_beat_only_twos(cards, pile, legal):
    game = position(TIEN_LEN, cards, "4S", pile=pile)
    assert game.is_legal(f"play {cards}") == legal


def test_a_pass_locks():
    game = position(TIEN_LEN, "3S 9S KS", "4S 10S", "5S JS")
    assert after(game, "play 3S", "pass", "play 5S", "play 9S").turn == 2


def test_the_opening_has_the_lowest_card():
    game = position(TIEN_LEN, "3S 3H 9C", "4S", stage="opening")
    assert moves(game) == ["play 3S", "play 3H 3S"]


def test_the_winner_leads_the_next_hand():
    match = Match(TIEN_LEN, players=4, seed=2, hands=2)
    list(bots.play(match.game, [bots.Greedy(seed=1)] * 4))
    assert match.deal().turn == match.results[0].winner


def test_it_conforms():
    assert rules(TIEN_LEN).problems() == ()
    check(TIEN_LEN, games=1, players=[2, 4], max_moves=40)


def test_main(capsys):
    EXAMPLE["main"]()
    assert "won the game" in capsys.readouterr().out
