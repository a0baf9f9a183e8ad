"""A ruleset's fixed list of actions, and how a series of them makes a move."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from shedding import (
    Card,
    IllegalMoveError,
    Move,
    MoveKind,
    Offer,
    Refusal,
    RulesError,
    Ruleset,
    View,
)
from shedding._model.checks import whole_number

_CACHE_SIZE = 10_000


class Steps(NamedTuple):
    """The actions that make a move."""

    #: An action for each card. They are sorted, unless their order has a meaning.
    picks: tuple[int, ...]
    #: The action that ends the move. For some moves it is the only one.
    last: int
    ordered: bool


class Actions:
    """Every action of a ruleset with a number of players."""

    def __init__(self, rules: Ruleset, players: int) -> None:
        deck, kinds = rules.deck(players), rules.move_kinds(players)
        self._faces = {card: rules.face(card) for card in deck}
        #: Whether a play is only a rank and a count, so that one action can make it.
        self._plays_are_sets = (
            not rules.has_combinations
            and not any(kind.choices for kind in kinds if kind.verb == "play")
            and all(face == card.rank for card, face in self._faces.items())
        )
        labels = [label for kind in kinds for label in self._labels_of(kind, deck)]
        #: What each action means.
        self.labels = (*dict.fromkeys(labels), "(wait)")
        #: The action that declines to move out of turn.
        self.wait = len(self.labels) - 1
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        self._cache: dict[Move, Steps] = {}

    def pick(self, verb: str, card: Card) -> int:
        """Return the action that adds a card to a move."""
        return self._numbers[self._pick_label(verb, card)]

    def steps(self, move: Move) -> Steps:
        """Return the actions that make a legal move."""
        steps = self._cache.get(move)
        if steps is None:
            if len(self._cache) >= _CACHE_SIZE:
                self._cache.clear()
            steps = self._cache[move] = self._find_steps(move)
        return steps

    def _find_steps(self, move: Move) -> Steps:
        if move.verb == "play" and self._plays_are_sets:
            picks, last = [], _set_label(move.cards[0], len(move.cards))
        else:
            picks = [self.pick(move.verb, card) for card in move.cards]
            last = _last_label(move.verb, bool(picks), move.choice)
        if last not in self._numbers:
            raise RulesError(
                f"'{move}' is offered, but its MoveKind does not list that choice."
            )
        if not move.ordered:
            picks.sort()
        return Steps(tuple(picks), self._numbers[last], move.ordered)

    def _labels_of(self, kind: MoveKind, deck: tuple[Card, ...]) -> Iterator[str]:
        if kind.verb == "play" and self._plays_are_sets:
            copies = Counter[str]()
            for card in deck:
                copies[card.rank] += 1
                yield _set_label(card, copies[card.rank])
            return
        if kind.cards:
            for card in deck:
                yield self._pick_label(kind.verb, card)
        for choice in kind.choices or [None]:
            yield _last_label(kind.verb, kind.cards, choice)

    def _pick_label(self, verb: str, card: Card) -> str:
        return f"{verb} +{self._faces[card]}"


def _set_label(card: Card, count: int) -> str:
    return " ".join(["play", *[card.rank] * count])


def _last_label(verb: str, has_cards: bool, choice: int | str | None) -> str:
    words = [verb, "(done)" if has_cards else None, choice]
    return " ".join(str(word) for word in words if word is not None)


class _Candidate(NamedTuple):
    """A legal move that the cards picked so far could still become."""

    move: Move
    steps: Steps
    #: The picks that it still lacks.
    lacking: tuple[int, ...]

    @property
    def next_picks(self) -> tuple[int, ...]:
        return self.lacking[:1] if self.steps.ordered else self.lacking

    def after(self, pick: int) -> "_Candidate":
        lacking = list(self.lacking)
        lacking.remove(pick)
        return _Candidate(self.move, self.steps, tuple(lacking))


class MoveBuilder:
    """One seat's move, as it is put together an action at a time."""

    def __init__(self, actions: Actions, view: View) -> None:
        self.view, self._actions = view, actions
        #: The actions that have picked a card so far.
        self.picked: tuple[int, ...] = ()
        #: Each action that may come next, and the move that it completes, if any.
        self.options: dict[int, Move | None] = {}
        #: The finished move; ``None`` until then, and if the seat declines.
        self.move: Move | None = None
        self.done = False

        self._offers = view.offers
        self._candidates: list[_Candidate] = []
        for move in view.distinct_moves(offers=False):
            steps = actions.steps(move)
            if steps.picks:
                self._candidates.append(_Candidate(move, steps, steps.picks))
            else:
                self.options[steps.last] = move
        if self._candidates or self._offers:
            self.options |= self._card_options()
        if self.options and view.seat not in view.waiting:
            self.options[actions.wait] = None

    def why_not(self, action: Any) -> Refusal | None:
        """Say why an action is masked, or return ``None``.

        :raises SheddingError: if it is no action at all.
        """
        labels = self._actions.labels
        number = whole_number(action, "An action", 0, len(labels) - 1)
        if number in self.options:
            return None
        message = f"The action {number}, '{labels[number]}', is masked."
        return Refusal("not-offered", message)

    def take(self, action: Any) -> None:
        """Take an action, which either finishes the move or picks a card for it."""
        if refusal := self.why_not(action):
            raise IllegalMoveError(refusal)
        action = int(action)
        self.move = self.options[action]
        self.done = self.move is not None or action == self._actions.wait
        if not self.done:
            self.picked += (action,)
            self._candidates = [
                candidate.after(action)
                for candidate in self._candidates
                if action in candidate.next_picks
            ]
            self.options = self._card_options()

    def _card_options(self) -> dict[int, Move | None]:
        """Find the actions that go on with a move of cards, or finish it."""
        options: dict[int, Move | None] = {}
        for action, move in self._continuations():
            # A move's last card finishes it, unless another move could still be meant.
            if action not in options:
                options[action] = move
            elif (other := options[action]) and not self._are_alike(move, other):
                options[action] = None
        return options

    def _are_alike(self, move: Move | None, other: Move) -> bool:
        steps = self._actions.steps
        return move is not None and steps(move) == steps(other)

    def _continuations(self) -> Iterator[tuple[int, Move | None]]:
        """Yield each next action of each move, with the move if that completes it."""
        for candidate in self._candidates:
            move, steps, lacking = candidate
            if not lacking:
                yield steps.last, move
            for action in candidate.next_picks:
                yield action, move if len(lacking) == 1 else None
        for offer in self._offers:
            yield from self._offer_continuations(offer)

    def _offer_continuations(self, offer: Offer) -> Iterator[tuple[int, Move | None]]:
        unpicked: dict[int, list[Card]] = {}
        for card in offer.cards:
            unpicked.setdefault(self._actions.pick(offer.verb, card), []).append(card)
        picked = []
        for action in self.picked:
            if not unpicked.get(action):
                return
            picked.append(unpicked[action].pop(0))

        if len(picked) in offer.sizes:
            move = Move(offer.verb, picked, offer.choice)
            yield self._actions.steps(move).last, move
        room = offer.sizes[-1] - len(picked)
        for action, cards in unpicked.items():
            if cards and room == 1:
                yield action, Move(offer.verb, [*picked, cards[0]], offer.choice)
            elif cards and room > 1:
                yield action, None
