"""The graph of what has been learned: situations, and the links between them."""

from collections.abc import Hashable
from typing import Any

import attrs

from shedding._engine.fast.steps import Condition, Step
from shedding._engine.fast.tables import PlayTable
from shedding._model.cards import Cards
from shedding._model.flow import Flow
from shedding._model.moves import LastPlay, Move
from shedding._model.zones import Hands


@attrs.define(eq=False, weakref_slot=False)
class Menu:
    """How to list the moves in a situation, for some sizes of the zones."""

    condition: Condition
    #: The menu to try next.
    other: "Menu | None"
    #: If not, only the reference can list the moves.
    is_tabled: bool = False
    #: ``None`` if the seat can name no cards to play.
    plays: PlayTable | None = None
    #: The slot of the cards to choose among.
    source: int = 0
    #: The other moves of a seat that has a play, and of one that has none.
    besides: tuple[Move, ...] = ()
    instead: tuple[Move, ...] = ()


@attrs.define(eq=False, weakref_slot=False)
class Link:
    """What a move does in a situation, for some sizes of the zones."""

    condition: Condition
    #: The link to try next.
    other: "Link | None"
    #: ``None`` if only the reference can make the move.
    step: Step | None
    then: "Situation"


@attrs.define(eq=False, weakref_slot=False)
class Situation:
    """All that the rules can tell of a game without looking at the table's cards."""

    flow: Flow
    last_play: LastPlay | None
    hands: Hands
    #: The slot of the hand of the seat to move.
    hand: int
    menu: Menu | None = None
    links: dict[Hashable, Link] = attrs.Factory(dict)

    # These two are the hot loops, so each tests the hand's bounds without a call.

    def moves(self, zones: list[Any], drawn: Cards) -> tuple[Move, ...] | None:
        """List the moves of the seat to move, if that has been learned and can be."""
        held, menu = zones[self.hand], self.menu
        while menu:
            when = menu.condition
            if when.low <= held < when.high and (not when.guards or when.holds(zones)):
                break
            menu = menu.other
        if menu is None or not menu.is_tabled:
            return None
        if menu.plays is None:
            return menu.instead
        try:
            found = menu.plays.plays(
                held if held and not drawn else self.held(menu, zones, drawn)
            )
        except TypeError:
            return None
        return found + menu.besides if found else menu.instead

    def held(self, menu: Menu, zones: list[Any], drawn: Cards) -> int:
        """Pack the cards that the seat may choose among."""
        cards = drawn or zones[menu.source]
        return cards if isinstance(cards, int) else self.hands.pack(cards)

    def link(self, key: Hashable, zones: list[Any]) -> Link | None:
        """Find what has been learned about a move with these sizes."""
        held, link = zones[self.hand], self.links.get(key)
        while link:
            when = link.condition
            if when.low <= held < when.high and (not when.guards or when.holds(zones)):
                break
            link = link.other
        return link
