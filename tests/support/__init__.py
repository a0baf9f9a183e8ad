"""What several test modules share."""

import random
from pathlib import Path

import shedding
from shedding.testing import after

ROOT = Path(__file__).parents[2]

GAMES = [
    "mukava",
    "china-hand",
    "piina",
    "shithead",
    "paskahousu",
    "crazy-eights",
    "president",
    "big-two",
    "dou-dizhu",
    "durak",
    "cheat",
    "uno",
    "ristiseiska",
]
HOUSE_RULES = [
    "lower-than",
    "transparent",
    "skip",
    "reverse",
    "jokers",
    "four-burns",
    "court-on-anything",
    "open-lowest",
    "up-sets",
    "must-play",
    "try-stock",
    "no-special-finish",
    "last-loses",
    "jump-in",
    "wild",
    "burn",
    "again",
    "runs",
    "sets",
    "draw-two",
    "draw-until-fit",
    "play-drawn",
    "revolution",
    "equal-skips",
    "pass-locks",
    "wild-jokers",
]


def cards(game, zone, seat=None):
    """Return a zone's cards as text, hidden or not."""
    position = game.position()
    return " ".join((position if seat is None else position["seats"][seat])[zone])


def kinds(events):
    return [event.type for event in events]


def code(game, move, seat=None):
    refusal = game.why_not(move, seat)
    return refusal and refusal.code


def fitting(rules, top, players=2):
    """Return the ranks that go on some pile, in the order 2 to A."""
    hand = " ".join(rank + "C" for rank in "23456789TJQKA")
    others = ["2D", "3D", "4D", "5D"][: players - 1]
    game = shedding.testing.position(rules, hand, *others, pile=top)
    return " ".join(m.cards[0].rank for m in game.legal_moves() if m.verb == "play")


def swapping(rules, *seats):
    """Return a game that waits for every seat's swap."""
    pending = [{"phase": "swap", "seats": list(range(len(seats)))}]
    return shedding.testing.position(rules, *seats, stage="deal", pending=pending)


def starter(rules, *seats):
    return after(swapping(rules, *seats), *["keep"] * len(seats)).turn


def played(rules, moves, players=None, seed=1):
    """Return a game after so many random moves, or at its end."""
    game, rng = shedding.Game(rules, players, seed), random.Random(seed)
    while not game.over and game.move_number < moves:
        game.play(rng.choice(game.legal_moves()))
    return game
