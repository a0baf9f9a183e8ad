"""Filling in the hidden cards of a view at random."""

import itertools
import secrets
from collections import Counter

from shedding._engine.state import State
from shedding._game.sight import Sight
from shedding._model.cards import Cards
from shedding._model.checks import checked_seed
from shedding._model.layout import HAND
from shedding._model.shuffler import Shuffler

# Far past any game's own shuffles, so that a sample never mirrors a deal of its seed.
_FIRST_SHUFFLE = 10**12


def sample(view: Sight, seed: int | None) -> State:
    """Return a whole position that agrees with a view."""
    seed = secrets.randbits(128) if seed is None else checked_seed(seed)
    shuffler, layout = Shuffler(seed, _FIRST_SHUFFLE), view._setup.layout
    shown = [view._cards(slot) for slot in range(len(layout.places))]
    placed = [view._known(slot) if None in c else c for slot, c in enumerate(shown)]
    unseen = layout.hands.pack(view._setup.deck)
    unseen -= layout.hands.pack(filter(None, itertools.chain(*placed)))
    pool, shuffler = shuffler.shuffle(layout.hands.unpack(unseen))

    zones: list[Cards] = []
    for slot, seen in enumerate(shown):
        cards = face_up = tuple(filter(None, seen))
        if None in seen:
            known = Counter(filter(None, placed[slot])) - Counter(face_up)
            lacking = len(seen) - len(placed[slot])
            cards, pool = (*known.elements(), *pool[:lacking]), pool[lacking:]
            if known and not layout.sorted[slot]:
                cards, shuffler = shuffler.shuffle(cards)
            cards += face_up
        zones.append(cards)
    # A card drawn unseen is one of those guessed, which come last.
    drawn = tuple(card or zones[HAND + view.turn][-1] for card in view.drawn)
    flow, limit = view._flow, view._max_moves
    return State(view.move_number, flow, zones, drawn, view.last_play, shuffler, limit)
