"""Seeded trial games on the reference engine, to see how some rules behave."""

import copy
import functools
import random
from collections.abc import Hashable
from typing import NamedTuple

import attrs

from shedding._engine import starting
from shedding._engine.engine import Engine
from shedding._engine.starting import Deal
from shedding._engine.state import State
from shedding._model.errors import RulesError
from shedding._model.layout import STOCK
from shedding._model.listings import parts_of
from shedding._model.moves import PLAY, Move
from shedding._model.offers import Offer
from shedding._plugins.setup import Setup
from shedding.events import Event

#: A position that leads to more positions than this is taken to have a way out.
_MOST_POSITIONS = 150
#: A game that is back where it was within so many moves may be going in circles.
_CIRCLE = 30


class Option(NamedTuple):
    """A move, and the seat that may make it."""

    seat: int
    move: Move


@attrs.frozen
class Trial:
    """How one game went. Tables with equal trials made no difference to it."""

    #: The options and the events of each move in turn.
    story: tuple[frozenset[Option] | tuple[Event, ...], ...]
    ended: bool
    #: Why it could not go on, if it could not.
    failure: str | None


@functools.lru_cache(128)
def trial(setup: Setup, seed: int, limit: int, *, small: bool = False) -> Trial:
    """Play up to ``limit`` moves, from an ordinary deal or from a small one."""
    engine, rng = Engine(setup), random.Random(seed)
    story: list[frozenset[Option] | tuple[Event, ...]] = []
    try:
        state = _small_deal(setup, seed, rng) if small else deal(setup, seed)
        visited: set[Hashable] = set()
        while True:
            story.append(next(state.entries()).events)
            if state.flow.result or state.number == limit:
                break
            if limit - state.number < _CIRCLE and not small:
                visited.add(_position(state))
            options = _options(engine, state)
            story.append(frozenset(options))
            state = engine.make(state, *_choose(options, rng))
        if visited and _position(state) in visited and _is_dead(engine, state):
            raise RulesError("A game can reach a position from which it cannot end.")
    except RulesError as error:
        return Trial(tuple(story), False, str(error))
    return Trial(tuple(story), state.flow.result is not None, None)


def deal(setup: Setup, seed: int) -> State:
    """Deal a game in which the last seat is the dealer."""
    players = setup.layout.players
    return starting.dealt(setup, Deal(players, seed, None, players - 1))


def _small_deal(setup: Setup, seed: int, rng: random.Random) -> State:
    """Share out a few ranks unevenly: then fours and last cards are not rare."""
    ranks = list(dict.fromkeys(card.rank for card in setup.deck))
    kept = sorted(ranks, key=lambda _: rng.random())[: 2 + seed % 2]
    small = copy.copy(setup)
    small.deck = tuple(
        card
        for rank in kept
        for card in [c for c in dict.fromkeys(setup.deck) if c.rank == rank][:4]
    )
    small.sizes = [0] * len(setup.sizes)
    dealt = [[slot for slot in own if setup.sizes[slot]] for own in setup.layout.owned]
    for slots in dealt:
        small.sizes[slots[0]] = 1
    slots = [slot for own in dealt for slot in own]
    weights = [rng.random() ** 4 for _ in slots]
    gathered = seed % 3 == 0
    if gathered:
        weights[0] += sum(weights) / 2  # The first seat is the likeliest to lead.
    for slot in rng.choices(slots, weights, k=len(small.deck) - len(dealt) - 1):
        small.sizes[slot] += 1
    state = deal(small, seed)
    if gathered:
        # Gather each rank, for the sake of rules about large sets.
        layout, slots = setup.layout, [*slots, STOCK]
        cards = sorted(c for slot in slots for c in layout.cards(state.zones, slot))
        for slot in slots:
            size = layout.size(state.zones[slot])
            state.zones[slot], cards = (
                layout.stored(slot, (*cards[:size],)),
                cards[size:],
            )
    return state


def _options(engine: Engine, state: State) -> list[Option]:
    """List what may be done, with a few moves standing for each lazy offer."""
    flow, options = state.flow, []
    seats = [flow.turn]
    others = [seat for seat in flow.seating.active if seat != flow.turn]
    if engine.setup.hooks.out_of_turn.answered:
        seats += others
    elif engine.setup.any_time and state.number % 3 == 0:
        seats += others[:1]  # Such moves are alike for all, and listing takes time.
    for seat in seats:
        listing = engine.moves(state, seat)
        if not listing and seat in flow.waiting:
            raise RulesError("A seat can be left with no legal move.")
        for part in parts_of(listing):
            if isinstance(part, Offer):
                sizes = part.sizes[0], part.sizes[-1]
                chosen = part.cards[: sizes[0]], part.cards[-sizes[1] :]
                options += [Option(seat, Move(part.verb, cards)) for cards in chosen]
            else:
                options.append(
                    Option(seat, part if isinstance(part, Move) else part.move)
                )
    return options


def _choose(options: list[Option], rng: random.Random) -> Option:
    """Lean towards shedding cards, as uniformly random games seldom get far."""
    plays = [option for option in options if option.move.verb == PLAY.verb]
    lean = rng.random()
    if plays and lean < 0.4:
        return max(plays, key=lambda option: len(option.move.cards))
    options = plays if plays and lean < 0.85 else options
    return options[int(rng.random() * len(options))]


def _position(state: State) -> Hashable:
    return state.flow, tuple(state.zones), state.drawn, state.last_play, state.shuffler


def _is_dead(engine: Engine, start: State) -> bool:
    """Tell whether every line of play from a state has been seen to go in circles."""
    found, queue = {_position(start)}, [start]
    while queue:
        state = queue.pop()
        for seat in state.flow.seating.active:
            for move in engine.moves(state, seat):
                following = engine.make(state, seat, move)
                if following.flow.result or len(found) > _MOST_POSITIONS:
                    return False
                if _position(following) not in found:
                    found.add(_position(following))
                    queue.append(following)
    return True
