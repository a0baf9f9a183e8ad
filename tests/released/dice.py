"""Choices that are the same on every Python."""

import random

RANKS = ("3", "4", "5", "6", "7", "8", "9", "J", "Q", "K", "A", "2", "10")


class Dice:
    """Of a generator's methods, only random() is promised never to change."""

    def __init__(self, seed):
        self._random = random.Random(seed).random

    def chance(self, probability):
        return self._random() < probability

    def pick(self, items):
        return items[int(self._random() * len(items))]

    def move(self, game, seat=None):
        """Pick a legal move, whatever their order; mostly a good one, so games end."""
        moves = sorted(map(str, game.legal_moves(seat)))
        plays = [move for move in moves if move.startswith("play")]
        if plays and self.chance(0.8):
            return min(plays, key=lowest_and_most)
        tries = [move for move in moves if not move.startswith("pickup")]
        return self.pick(tries if tries and self.chance(0.7) else moves)


def lowest_and_most(play):
    _, first, *others = play.split()
    return RANKS.index(first[:-1]), -len(others)
