"""Filling in the hidden cards of a view at random."""

import itertools
import secrets
from typing import TYPE_CHECKING

from shedding._model.cards import Cards
from shedding._model.checks import checked_seed
from shedding._model.layout import HAND
from shedding._model.shuffler import Shuffler
from shedding._model.state import Snapshot

if TYPE_CHECKING:
    from shedding._game.view import View

# Far past any game's own shuffles, so that a sample never mirrors a deal of its seed.
_FIRST_SHUFFLE = 10**12


def sample(view: "View", seed: int | None) -> Snapshot:
    """Return a whole state that agrees with a view."""
    seed = secrets.randbits(128) if seed is None else checked_seed(seed)
    shuffler, layout = Shuffler(seed, _FIRST_SHUFFLE), view._setup.layout
    placed = [
        known if None in cards else tuple(filter(None, cards))
        for cards, known in zip(view._zones, view._witness.known, strict=True)
    ]
    unseen = layout.hands.whole - layout.hands.pack(itertools.chain(*placed))
    pool, shuffler = shuffler.shuffle(layout.hands.unpack(unseen))

    zones: list[Cards] = []
    for slot, cards in enumerate(placed):
        size = len(view._zones[slot])
        guessed, pool = pool[: size - len(cards)], pool[size - len(cards) :]
        if cards and None in view._zones[slot] and not layout.sorted[slot]:
            cards, shuffler = shuffler.shuffle(cards + guessed)
        else:
            cards += guessed
        zones.append(cards)
    # A card drawn unseen is one of those guessed, which come last.
    drawn = tuple(card or zones[HAND + view.turn][-1] for card in view.drawn)
    return view.move_number, view.turn, drawn, view._flow, shuffler, tuple(zones)
