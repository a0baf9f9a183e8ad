"""The saves of earlier releases open whole and play on, whatever was corrected."""

import json

import pytest

from released import RECORDED, SAVES
from released.dice import Dice
from released.formats import POSITION, cut, digest, released_position
from released.strangers import PLUGINS
from shedding import Game, SaveError

# For each save, a digest of its position at the start and after each move.
TRAILS = json.loads((RECORDED / "trails.json").read_text())


def read(name):
    return json.loads((SAVES / f"{name}.json").read_text())


def load(name):
    return Game.load(SAVES / f"{name}.json", PLUGINS)


def moves_of(game):
    return [f"{seat}: {move}" for seat, move in game.history]


def assert_under_present_rules(game):
    fresh = Game.from_position(game.rules, game.position())
    assert list(game.legal_moves()) == list(fresh.legal_moves())


def assert_saves_again(game):
    again = Game.from_json(game.to_json(), PLUGINS)
    assert again.position() == game.position()
    assert again.history == game.history
    assert list(again.legal_moves()) == list(game.legal_moves())


UNFINISHED = [name for name in TRAILS if not read(name)["position"]["result"]]
WITH_MOVES = [name for name in TRAILS if read(name)["moves"]]


@pytest.mark.parametrize("name", TRAILS)
def test_it_opens_with_its_position_and_history(name):
    game, save = load(name), read(name)
    assert released_position(game) == cut(save["position"], POSITION)
    assert moves_of(game) == save["moves"]
    assert_saves_again(game)


@pytest.mark.parametrize("name", UNFINISHED)
def test_play_goes_on_to_the_end_and_is_saved(name):
    game, dice, old_moves = load(name), Dice(1), read(name)["moves"]
    for made in range(500):
        if game.over:
            break
        if made < 10:
            assert_under_present_rules(game)
        game.play(dice.move(game))
        if made == 2:
            assert_saves_again(game)
    assert game.over
    assert moves_of(game)[: len(old_moves)] == old_moves
    assert_saves_again(game)


@pytest.mark.parametrize("name", WITH_MOVES)
def test_undo_goes_back_through_the_old_moves(name):
    game, moves, trail = load(name), read(name)["moves"], TRAILS[name].split()
    for number in reversed(range(len(moves))):
        assert str(game.undo()) == moves[number].partition(": ")[2]
        assert digest(released_position(game)) == trail[number], f"at move {number}"
        assert_under_present_rules(game)
    assert game.history == ()


@pytest.mark.parametrize("name", WITH_MOVES)
def test_another_move_can_follow_an_undo(name):
    game = load(name)
    game.undo()
    if not game.over:
        game.play(game.legal_moves()[-1])
    assert_saves_again(game)


def move_a_stored_card(save):
    hands = [seat["hand"] for seat in save["position"]["seats"]]
    save["position"]["discard"].append(max(hands, key=len).pop())


def drop_the_first_move(save):
    del save["moves"][0]


def drop_the_last_move(save):
    del save["moves"][-1]


def play_a_card_that_is_not_held(save):
    seat = save["moves"][-1].partition(":")[0]
    save["moves"][-1] = f"{seat}: play QS QS"


def change_the_start(save):
    start = save["start"]
    if "seed" in start:
        start["seed"] = str(int(start["seed"]) + 1)
    else:
        start["position"]["seats"].reverse()


@pytest.mark.parametrize(
    "tamper",
    [
        move_a_stored_card,
        drop_the_first_move,
        drop_the_last_move,
        play_a_card_that_is_not_held,
        change_the_start,
    ],
)
@pytest.mark.parametrize("name", WITH_MOVES)
def test_a_tampered_copy_is_refused(name, tamper):
    save = read(name)
    tamper(save)
    with pytest.raises(SaveError):
        Game.from_json(json.dumps(save), PLUGINS)
