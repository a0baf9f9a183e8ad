"""Whatever the parsers are given, they raise nothing but SheddingError."""

import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import played

import shedding
from shedding import Card, Game, Move, SheddingError

PIECES = (
    "play up flip suit 7C 10 T ♥ JK 0 1 -1 ² ٣ : = , skip rank hand mukava swap deal"
)
WORDS = st.lists(
    st.sampled_from([*PIECES.split(), " "]) | st.text(max_size=2), max_size=5
)
TEXT = WORDS.map("".join) | WORDS.map(" ".join)
SCALARS = st.none() | st.booleans() | st.integers(-2, 5) | st.integers() | st.floats()
JUNK = st.recursive(
    SCALARS | TEXT,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2)
    ),
    max_leaves=4,
)
GAMES = [
    played("mukava", 2),
    played(shedding.rules("shithead", "skip", hand=4), 8),
    played("crazy-eights", 9),
    played("president", 7),
    played("paskahousu", 10_000, players=2),
]
SAVES = [game.to_json() for game in GAMES[:4]]


def damaged(data, value):
    """Replace or drop one part of some JSON data."""
    value = holder = copy.deepcopy(value)
    while True:
        keys = sorted(holder) if isinstance(holder, dict) else range(len(holder))
        key = data.draw(st.sampled_from(keys))
        inner = holder[key]
        if not (isinstance(inner, list | dict) and inner and data.draw(st.booleans())):
            break
        holder = inner
    if data.draw(st.integers(0, 5)):
        holder[key] = data.draw(JUNK)
    else:
        del holder[key]
    return value


def use(game):
    assert game.over or game.legal_moves()
    assert Game.from_json(game.to_json()) == game
    assert str(game.view(0).sample(1))
    result = game.playout(1, max_moves=30)
    if game.over:
        assert result == game.result
    else:
        assert game.move_number < result.moves <= game.move_number + 30


@pytest.mark.parametrize("parse", [Card, Move.parse])
@settings(max_examples=200)
@given(TEXT | JUNK)
def test_cards_and_moves(parse, text):
    with contextlib.suppress(SheddingError):
        value = parse(text)
        assert parse(str(value)) == value


@settings(max_examples=200)
@given(st.sampled_from(GAMES), TEXT)
def test_moves_in_a_game(game, text):
    trial = game.copy()
    try:
        trial.play(text)
    except SheddingError:
        assert trial == game


@settings(max_examples=200)
@given(TEXT, JUNK)
def test_rules(text, junk):
    with contextlib.suppress(SheddingError):
        assert shedding.rules("mukava", text).sheet()
    with contextlib.suppress(SheddingError):
        assert shedding.rules("mukava", hand=junk, without=junk).sheet()


@settings(max_examples=200)
@given(st.sampled_from(GAMES), st.data())
def test_positions(game, data):
    try:
        found = Game.from_position(game.rules, damaged(data, game.position()))
    except SheddingError:
        return
    use(found)


@settings(max_examples=200)
@given(st.sampled_from(SAVES), st.data())
def test_saves(text, data):
    try:
        found = Game.from_json(json.dumps(damaged(data, json.loads(text))))
    except shedding.SaveError:
        return
    use(found)


@settings(max_examples=200)
@given(st.sampled_from(SAVES), st.integers(0, 1000), st.binary(max_size=3))
def test_the_bytes_of_saves(text, at, noise):
    data = text.encode()
    with contextlib.suppress(shedding.SaveError):
        use(Game.from_json(data[:at] + noise + data[at + 1 :]))
