"""A game's random generator."""

import hashlib
import struct

import attrs

from shedding._model.cards import Cards


@attrs.frozen
class Shuffler:
    """A seed, and how many shuffles it has given.

    The order comes from SHAKE-128, which is the same on every Python and, unlike the
    output of :mod:`random`, says nothing about the seed or the next shuffle.
    """

    seed: int
    shuffles: int = 0

    def shuffle(self, cards: Cards) -> tuple[Cards, "Shuffler"]:
        """Return the cards in a random order, and the generator to use next."""
        count = len(cards)
        stream = hashlib.shake_128(f"{self.seed}:{self.shuffles}".encode())
        keys = struct.unpack(f">{count}Q", stream.digest(8 * count))
        order = sorted(range(count), key=keys.__getitem__)
        return tuple([cards[i] for i in order]), Shuffler(self.seed, self.shuffles + 1)
