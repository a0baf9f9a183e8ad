import pytest
from support import swapping

from shedding import Game, NotationError
from shedding._cli.terminal import loose_text
from shedding._cli.terminal.menu import menu
from shedding.testing import after, position

MUKAVA = position("mukava", "2C 7C 7H 10S QD", "3C", pile="5H")
SWAP = swapping("mukava", {"hand": "2C 10D 4S", "up": "3C 5H KS"}, "6C")
EIGHTS = position("crazy-eights", "5C 5D 8C", "3C", pile="5H")


@pytest.mark.parametrize(
    ("game", "text", "move"),
    [
        (MUKAVA, "7 7", "play 7C 7H"),
        (MUKAVA, "77", "play 7C 7H"),
        (MUKAVA, "7, 7♥", "play 7C 7H"),
        (MUKAVA, "7 h", "play 7H"),
        (MUKAVA, "Play T", "play 10S"),
        (MUKAVA, "queen", "play QD"),
        (MUKAVA, "Pick up", "pickup"),
        (MUKAVA, "flip 2", "flip 2"),
        (SWAP, "2 10 k", "up 2C 10D KS"),
        (after(EIGHTS, "play 8C"), "hearts", "suit hearts"),
    ],
)
def test_reading(game, text, move):
    assert str(loose_text.read(game.view(0), text)) == move


def test_it_asks_where_suits_matter():
    with pytest.raises(NotationError, match="play 5C or play 5D"):
        loose_text.read(EIGHTS.view(0), "5")
    assert list(menu(EIGHTS.view(0))) == ["play 5C", "play 5D", "play 8C"]


def test_the_menu_of_a_swap_is_short():
    assert len(menu(Game("china-hand", seed=1).view(0))) == 6
    assert list(menu(SWAP.view(0)))[:2] == ["keep", "up 2 10 K"]
