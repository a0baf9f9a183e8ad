"""The graph of what has been learned: situations, and the links between them."""

from collections.abc import Hashable
from typing import Any

import attrs

from shedding._engine.fast.steps import Condition, Step
from shedding._engine.fast.tables import PlayTable
from shedding._model.cards import Cards
from shedding._model.flow import Flow
from shedding._model.hands import Hands
from shedding._model.layout import HAND
from shedding._model.moves import Move
from shedding._model.plays import LastPlay


@attrs.define(eq=False, weakref_slot=False)
class Menu:
    """How to list the moves in a situation, for some sizes of the zones."""

    condition: Condition
    #: ``None`` if only the reference can list them.
    plays: PlayTable | None
    #: The slot of the cards to choose among; ``None`` if there are none.
    source: int | None
    #: The other moves of a seat that has a play, and of one that has none.
    besides: tuple[Move, ...]
    instead: tuple[Move, ...]
    #: The menu to try next.
    other: "Menu | None"


@attrs.define(eq=False, weakref_slot=False)
class Link:
    """What a move does in a situation, for some sizes of the zones."""

    condition: Condition
    #: ``None`` if only the reference can make the move.
    step: Step | None
    then: "Situation"
    #: The link to try next.
    other: "Link | None"


@attrs.define(eq=False, weakref_slot=False)
class Situation:
    """All that the rules can tell of a game without looking at the table's cards."""

    flow: Flow
    last_play: LastPlay | None
    hands: Hands
    #: The slot of the hand of the seat to move.
    hand: int = attrs.Factory(lambda self: HAND + self.flow.turn, takes_self=True)
    menu: Menu | None = None
    links: dict[Hashable, Link] = attrs.Factory(dict)

    def moves(self, zones: list[Any], drawn: Cards) -> tuple[Move, ...] | None:
        """List the moves of the seat to move, or return None if the reference must.

        :raises KeyError: if there is something to learn first.
        """
        held, menu = zones[self.hand], self.menu
        while menu:
            fit = menu.condition
            if fit.low <= held < fit.high and (
                not fit.guards or fit.holds(zones, held)
            ):
                break
            menu = menu.other
        else:
            raise KeyError
        plays = menu.plays
        if plays is None:
            return None
        if drawn or menu.source != self.hand:
            held = self.held(menu, zones, drawn)
        found: tuple[Move, ...] = ()
        for chunk in self.hands.chunks:
            if held & chunk:
                found += plays[held & chunk]
        return found + menu.besides if found else menu.instead

    def held(self, menu: Menu, zones: list[Any], drawn: Cards) -> int:
        """Pack the cards that the seat may choose among."""
        if menu.source is None:
            return 0
        if menu.source != self.hand:
            return self.hands.pack(zones[menu.source])
        return self.hands.pack(drawn) if drawn else int(zones[self.hand])

    def link(self, key: Hashable, zones: list[Any]) -> Link | None:
        """Find what has been learned about a move with these sizes."""
        hand, link = zones[self.hand], self.links.get(key)
        while link:
            fit = link.condition
            if fit.low <= hand < fit.high and (
                not fit.guards or fit.holds(zones, hand)
            ):
                break
            link = link.other
        return link
