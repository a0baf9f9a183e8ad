"""Players that see only a view, and play any game.

A bot is a function from a :class:`~shedding.View` to one of its legal moves.

>>> game = Game("mukava", players=2, seed=1)
>>> story = list(bots.play(game, [bots.Greedy(seed=1), bots.Random(seed=2)]))
>>> game.result.winner
0
"""

from shedding.bots._base import Bot, Random
from shedding.bots._greedy import Greedy
from shedding.bots._play import named, play
from shedding.bots._search import Search

__all__ = ["Bot", "Greedy", "Random", "Search", "named", "play"]
