"""Short ways to state a clause of the rules as a test."""

import random

import pytest

import shedding
from shedding import Game, IllegalMoveError
from shedding.testing import position

_COLOURS = {"C": "red", "D": "yellow", "H": "green", "S": "blue"}


def then(game, *moves):
    """Return a copy after some moves. ``"2: pass"`` is a move of seat 2."""
    game = game.copy()
    for text in moves:
        seat, _, move = text.rpartition(": ")
        game.play(move, int(seat) if seat else None)
    return game


def refused(game, move, seat=None, move_number=None):
    """Check that a move is refused and changes nothing, and return the code."""
    before = game.to_json()
    with pytest.raises(IllegalMoveError) as caught:
        game.play(move, seat, move_number)
    assert game.to_json() == before
    assert game.why_not(move, seat, move_number) == caught.value.refusal
    return caught.value.code


def options(game, seat=None):
    """Return a seat's legal moves as a set of texts."""
    return {str(move) for move in game.legal_moves(seat)}


def held(game, seat):
    """Return a seat's hand as a set of texts."""
    return {str(card) for card in game.view(seat).hand}


def sizes(game):
    """Return the size of every hand."""
    return [len(game.view(seat).hand) for seat in range(game.players)]


def known(game, viewer, seat):
    """Return the cards that one seat knows another to hold, as a set of texts."""
    return {str(card) for card in game.view(viewer).known("hand", seat)}


def told_apart_by(game, twin):
    """Return the viewers, seats or ``None``, to whom two games look different."""

    def seen(view):
        return view, view.to_dict(), str(view), [e.to_dict() for e in view.events]

    viewers = [*range(game.players), None]
    return {v for v in viewers if seen(game.view(v)) != seen(twin.view(v))}


def check_exact(game, *moves):
    """Check a copy, a save, a position and an undo before each of some moves."""

    def state(game):
        offers = [options(game, seat) for seat in range(game.players)]
        return game.position(), game.movers, offers

    for move in moves:
        following = then(game, move)
        loaded = Game.from_json(game.to_json())
        assert loaded == game
        assert told_apart_by(game, loaded) == set()
        for twin in (
            game.copy(),
            loaded,
            Game.from_position(game.rules, game.position()),
        ):
            assert state(twin) == state(game)
            assert state(then(twin, move)) == state(following)
        undone = following.copy()
        undone.undo()
        assert state(undone) == state(game)
        assert told_apart_by(game, undone) == set()
        game = following


def spares(rules, *named):
    """Return an iterator over the deck's cards that some texts do not name."""
    rules, taken = shedding.rules(rules), " ".join(named).split()
    deck = dict.fromkeys(map(str, rules.deck(rules.default_players)))
    return (card for card in deck if card not in taken)


def dealt(rules, *hands, **rest):
    """Return a position in which every seat holds three cards beside those named."""
    rules = shedding.rules(rules)
    spare = spares(rules, *hands, *(v for v in rest.values() if isinstance(v, str)))
    hands += ("",) * (rules.default_players - len(hands))
    hands = [" ".join([*hand.split(), *(next(spare) for _ in "123")]) for hand in hands]
    return position(rules, *hands, **rest)


def lead(rules, cards):
    """Return the code that refuses a lead, or ``None`` if it is legal."""
    return _judge(dealt(rules, cards), cards)


def answer(rules, first, second):
    """Return the code that refuses one play on another, or ``None`` if it is legal."""
    return _judge(then(dealt(rules, first, second), f"play {first}"), second)


def _judge(game, cards):
    move = f"play {cards}"
    listed = {frozenset(m.cards) for m in game.legal_moves() if m.verb == "play"}
    assert (frozenset(shedding.parse_cards(cards)) in listed) == game.is_legal(move)
    return None if game.is_legal(move) else refused(game, move)


def spelled(variant, text):
    """Turn the standard cards in a text into Uno's, if that is the game."""
    if variant != "uno":
        return text
    return " ".join(
        f"{_COLOURS[word[-1]]}:{word[:-1]}" if word[-1] in _COLOURS else word
        for word in text.split()
    )


def finish(game):
    """Play to the end by default moves, with some chance in case they go round."""
    rng = random.Random(1)
    while not game.over:
        assert game.move_number < 20_000
        astray = game.move_number > 400 and rng.random() < 0.2
        game.play(rng.choice(game.legal_moves()) if astray else game.default_move())
    return game.result
