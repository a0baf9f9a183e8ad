"""Filling in the hidden cards of a view at random."""

import random
import secrets
from collections import Counter

from shedding._engine.state import State
from shedding._game.knowledge import BOX, Knowledge, Lot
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
    knowledge, sees = view._knowledge, layout.sees[view.seat]
    zones: list[Cards] = [()] * len(sees)
    for slot, seen in enumerate(sees):
        if seen:
            zones[slot] = layout.cards(view._zones, slot)
        elif layout.shows_last[slot]:
            zones[slot] = tuple(filter(None, view._cards(slot)))
            knowledge = knowledge.apart_from(slot, zones[slot])

    parcels = {number: parcel.known for number, parcel in knowledge.parcels.items()}
    mixed = set()  # Parcels from several sources, whose order is yet to be drawn.
    for lot, shares in _shares(knowledge, seed).items():
        cards, shuffler = shuffler.shuffle(lot.cards)
        for number, count in shares.items():
            if parcels[number]:
                mixed.add(number)
            parcels[number], cards = parcels[number] + cards[:count], cards[count:]

    for slot, row in knowledge.rows.items():
        for number in reversed(row) if slot != BOX else ():
            cards = parcels[number]
            if not layout.sorted[slot] and (
                number in mixed or len(knowledge.parcels[number].known) > 1
            ):
                cards, shuffler = shuffler.shuffle(cards)
            zones[slot] = cards + zones[slot]
    # A card drawn unseen is in the latest parcel, which comes last.
    drawn = tuple(card or zones[HAND + view.turn][-1] for card in view.drawn)
    flow, limit = view._flow, view._max_moves
    return State(view.move_number, flow, zones, drawn, view.last_play, shuffler, limit)


def _shares(knowledge: Knowledge, seed: int) -> dict[Lot, dict[int, int]]:
    """Settle how many cards of each lot lie in each parcel, within the bounds."""
    shares = {lot: lot.least for lot in knowledge.lots}
    loose = [lot for lot in shares if sum(lot.least.values()) < len(lot.cards)]
    if not loose:
        return shares
    room = Counter({n: parcel.blanks for n, parcel in knowledge.parcels.items()})
    for lot in shares:
        room.subtract(lot.least)
        shares[lot] = Counter(lot.least)
    chance = random.Random(seed).random

    def place(lot: Lot, tried: set[Lot]) -> bool:
        """Place one more card of a lot, moving others along if there is no room."""
        tried.add(lot)
        share = shares[lot]
        allowed = [n for n, most in lot.most.items() if share[n] < most]
        if spots := [n for n in allowed for _ in range(room[n])]:
            number = spots[int(chance() * len(spots))]
            room[number] -= 1
            share[number] += 1
            return True
        for number in sorted(allowed, key=lambda _: chance()):
            for other in loose:
                movable = shares[other][number] > other.least.get(number, 0)
                if movable and other not in tried and place(other, tried):
                    shares[other][number] -= 1
                    share[number] += 1
                    return True
        return False

    # The lots with the fewest places choose first, and so are seldom moved.
    for lot in sorted(loose, key=lambda lot: len(lot.most)):
        for _ in range(len(lot.cards) - sum(lot.least.values())):
            place(lot, set())
    return shares
