"""Choices that are the same on every Python."""

import random


class Dice:
    """Of a generator's methods, only random() is promised never to change."""

    def __init__(self, seed):
        self._random = random.Random(seed).random

    def chance(self, probability):
        return self._random() < probability

    def pick(self, items):
        return items[int(self._random() * len(items))]

    def move(self, game, seat=None):
        """Pick a legal move; mostly a low play of many cards, so that games end."""
        moves = game.legal_moves(seat)
        plays = [move for move in moves[:60] if move.verb == "play"]
        if plays and self.chance(0.8):
            order = game.rules.order
            return min(plays, key=lambda m: (order[m.cards[0].rank], -len(m.cards)))
        move = self.pick(moves)
        return self.pick(moves) if move.verb in ("pickup", "challenge") else move
