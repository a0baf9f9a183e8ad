"""A move in the making: which actions may come next, and what they lead to."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from shedding import Card, IllegalMoveError, Move, Offer, Refusal, View
from shedding._model.checks import whole_number
from shedding.environment._actions import Actions, Spelling


class _Way(NamedTuple):
    """An action that leads towards a move."""

    action: int
    #: The same for two ways only if they lead to the same move.
    goal: object
    #: The move, if nothing more is needed for it.
    move: Move | None


class Choice:
    """One seat's choice of one move, an action at a time."""

    def __init__(self, actions: Actions, view: View) -> None:
        self.view, self._actions = view, actions
        #: The actions that have picked a card so far.
        self.picked: tuple[int, ...] = ()
        moves, self._offers = view.distinct_moves(offers=False), view.offers
        #: Each action that may come next, and the move that it makes, if any.
        self.options: dict[int, Move | None] = {}
        #: The moves of several actions that may yet be meant, and the picks they lack.
        self._open: list[tuple[Spelling, Move, tuple[int, ...]]] = []
        for move in moves:
            spelling = actions.spell(move)
            if spelling.picks:
                self._open.append((spelling, move, spelling.picks))
            else:
                self.options[spelling.closing] = move
        if self._open or self._offers:
            self.options |= self._next_picks()
        if self.options and view.seat not in view.waiting:
            self.options[actions.wait] = None

    def take(self, action: Any) -> tuple[bool, Move | None]:
        """Take an action. Tell whether that settles it, and the move, if any."""
        labels = self._actions.labels
        action = whole_number(action, "An action", 0, len(labels) - 1)
        if action not in self.options:
            message = f"The action {action}, '{labels[action]}', is masked."
            raise IllegalMoveError(Refusal("not-offered", message))
        move = self.options[action]
        if move is not None or action == self._actions.wait:
            return True, move
        self.picked += (action,)
        self._open = [
            (spelling, move, _without(left, action))
            for spelling, move, left in self._open
            if action in (left[:1] if spelling.ordered else left)
        ]
        self.options = self._next_picks()
        return False, None

    def _next_picks(self) -> dict[int, Move | None]:
        goals: dict[int, dict[object, Move | None]] = {}
        for action, goal, move in self._ways():
            goals.setdefault(action, {}).setdefault(goal, move)
        # A move's last card makes it, unless another move could still be meant.
        return {
            action: next(iter(found.values())) if len(found) == 1 else None
            for action, found in goals.items()
        }

    def _ways(self) -> Iterator[_Way]:
        for spelling, move, left in self._open:
            if not left:
                yield _Way(spelling.closing, None, move)
            for action in left[:1] if spelling.ordered else left:
                yield _Way(action, spelling, move if len(left) == 1 else None)
        for offer in self._offers:
            yield from self._ways_into(offer)

    def _ways_into(self, offer: Offer) -> Iterator[_Way]:
        spare: dict[int, list[Card]] = {}
        for card in offer.cards:
            spare.setdefault(self._actions.pick(offer.verb, card), []).append(card)
        taken = []
        for action in self.picked:
            if not spare.get(action):
                return
            taken.append(spare[action].pop(0))
        if len(taken) in offer.sizes:
            move = Move(offer.verb, taken)
            yield _Way(self._actions.spell(move).closing, None, move)
        lacking = offer.sizes[-1] - len(taken)
        for action, cards in spare.items():
            if cards and lacking > 0:
                whole = Move(offer.verb, [*taken, cards[0]]) if lacking == 1 else None
                yield _Way(action, whole and self._actions.spell(whole), whole)


def _without(picks: tuple[int, ...], action: int) -> tuple[int, ...]:
    at = picks.index(action)
    return picks[:at] + picks[at + 1 :]
