"""The checks of hidden cards: a seat learns nothing of them, and forgets nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from shedding import Card, Game, Move, Place, PositionError, View
from shedding.events import CardsMoved, Drew, Ended, Event, Revealed, Started, TurnBegan
from shedding.testing._checks import CheckFailure, Step, cards_by_place, made_up_moves


def secrets(step: Step) -> None:
    """Two games that differ only in cards hidden from a seat look the same to it."""
    game, number = step.before, step.before.move_number
    for seat in {step.seat, step.rng.randrange(game.players)}:
        view, told = game.view(seat), step.after.view(seat).events_since(number)
        try:
            twin, twin_move = _twin(step, view, told)
        except PositionError:  # Chance has made a position that the rules never would.
            continue

        if _in_sight(view) != _in_sight(twin.view(seat)):
            raise CheckFailure(f"Seat {seat}'s moves depend on cards hidden from it.")
        for move in made_up_moves(view, step.rng):
            if game.why_not(move, seat) != twin.why_not(move, seat):
                raise CheckFailure(
                    f"The refusal of '{move}' tells seat {seat} about hidden cards."
                )
        if twin.is_legal(twin_move, step.seat):
            twin.play(twin_move, step.seat)
            _compare_events(view, told, twin.view(seat).events_since(number))


def _in_sight(view: View) -> dict[str, Any]:
    """Return a view's data, without the cards that it only remembers."""
    return view.to_dict() | {"known_cards": []}


def _twin(step: Step, view: View, told: Sequence[Event]) -> tuple[Game, Move]:
    """Shuffle the cards that a seat cannot see. Return that game, and the move in it.

    The cards that the move names stay where they are, so that it is still legal. But
    those that it lays face down are shuffled too, and their replacements are laid.
    """
    move, position = step.move, step.before.position()
    named = Counter(map(str, move.cards))
    face_down = _moved_face_down(step, told, named)
    fixed = named - Counter(card for _, card in face_down.elements())
    fixed.update(position["drawn"])

    hidden = [
        (place, cards, index)
        for place, cards in cards_by_place(view.rules, position)
        for index, seen in enumerate(view.cards(place.zone, place.seat))
        if seen is None and cards[index] not in fixed
    ]
    shuffled = [cards[index] for _, cards, index in hidden]
    step.rng.shuffle(shuffled)

    twin_cards = [str(card) for card in move.cards]
    unreplaced: list[str | None] = [*twin_cards]
    for (place, cards, index), replacement in zip(hidden, shuffled, strict=True):
        card, cards[index] = cards[index], replacement
        if face_down[place, card] and card in unreplaced:
            face_down[place, card] -= 1
            at = unreplaced.index(card)
            twin_cards[at], unreplaced[at] = replacement, None
    twin_move = Move(move.verb, twin_cards, move.choice, ordered=move.ordered)
    return Game.from_position(view.rules, position), twin_move


def _moved_face_down(
    step: Step, told: Sequence[Event], named: Counter[str]
) -> Counter[tuple[Place, str]]:
    """Find the move's cards that a seat did not see go, and where they lay."""
    own = step.after.view(step.seat).events_since(step.before.move_number)
    found, left = Counter[tuple[Place, str]](), named.copy()
    for event, as_told in zip(own, told, strict=True):
        if isinstance(event, CardsMoved) and event.source:
            for card in map(str, event.cards):
                if left[card] > 0 and event != as_told:
                    found[event.source, card] += 1
                left[card] -= 1
    return found


def _compare_events(view: View, ours: Sequence[Event], theirs: Sequence[Event]) -> None:
    """Fail if a seat is told different things, before it is rightly shown a card."""
    drew_one = False
    for one, other in zip_longest(ours, theirs):
        # What a rule shows on purpose, even to one seat, may settle all that follows.
        if isinstance(one, Revealed) and isinstance(other, Revealed):
            if one != other or one.to is not None:
                return
        elif one == other:
            drew_one = drew_one or (isinstance(one, Drew) and len(one.cards) == 1)
        elif _may_differ(view, one, other) or (drew_one and _draws_again(one, other)):
            return
        elif isinstance(one, TurnBegan) and isinstance(other, TurnBegan):
            raise CheckFailure(
                f"Who is waited for tells seat {view.seat} about hidden cards: "
                f"{list(one.waiting)} or {list(other.waiting)}."
            )
        else:
            raise CheckFailure(
                f"Seat {view.seat} is told '{one}' or '{other}', "
                "depending on cards hidden from it."
            )


def _may_differ(view: View, one: Event | None, other: Event | None) -> bool:
    """Tell whether hidden cards may rightly make these two events differ."""
    for event in one, other:
        # A rule may show a card in only one of the games.
        if isinstance(event, Revealed) and event.to in (None, view.seat):
            return True
        # Hidden cards may decide whether the game ends, and how.
        if isinstance(event, Ended):
            return True
    if type(one) is not type(other):
        return False

    # They may decide who starts.
    if not isinstance(one, CardsMoved) or one.source is None:
        return isinstance(one, Started)

    # They may come into sight, from a place that the seat could not see.
    zone = next(zone for zone in view.rules.zones if zone.name == one.source.zone)
    is_own = zone.seen_by == "owner" and one.source.seat == view.seat
    return zone.seen_by != "all" and not is_own and None not in one.cards


def _draws_again(*events: Event | None) -> bool:
    """A seat that draws until a card fits cannot hide how many cards that takes."""
    moved = [event for event in events if isinstance(event, CardsMoved)]
    return any(isinstance(e, Drew) or e.target.zone == "stock" for e in moved)


def samples(step: Step) -> None:
    """What a view knows is true, and a sample contradicts nothing that its seat saw."""
    game = step.after
    seat = step.rng.choice([step.seat, *range(game.players), None])
    view = game.view(seat)
    for place, cards in cards_by_place(game.rules, game.position()):
        known = Counter(map(str, view.known(place.zone, place.seat)))
        for name in known - Counter(cards):
            raise CheckFailure(f"Seat {seat} wrongly knows {place} to hold {name}.")

    sample = view.sample(step.rng.getrandbits(64))
    if _in_sight(sample.view(seat)) != _in_sight(view):
        raise CheckFailure(f"A sample looks different to seat {seat}.")
    sampled = {
        place: Counter(map(Card, cards))
        for place, cards in cards_by_place(game.rules, sample.position())
    }
    deck = Counter(game.rules.deck(game.players))
    if sum(sampled.values(), Counter()) - deck:
        raise CheckFailure(f"A sample for seat {seat} has a card too many times.")

    # Each card must be somewhere that it can have gone.
    limits = _Limits(view, deck, sampled)
    for place, held in sampled.items():
        for card in held - limits.most[place]:
            raise CheckFailure(
                f"A sample for seat {seat} has {card} in {place}, "
                "where it cannot have gone."
            )
        for card in limits.least[place] - held:
            raise CheckFailure(
                f"A sample for seat {seat} lacks {card} in {place}, where it was seen."
            )

    # Of the cards that were seen together, only so many can have left.
    for group in _groups_seen(view, deck):
        for place, held in sampled.items():
            if sum(held[card] for card in group.cards) > group.most[place]:
                raise CheckFailure(
                    f"A sample for seat {seat} has more cards in {place} that were "
                    f"seen in {group.origin} than can have gone there."
                )


class _Group(NamedTuple):
    """Cards that were seen to go to one place together."""

    cards: set[Card]
    origin: Place
    #: How many of them each place can hold by now.
    most: Counter[Place | None]


def _groups_seen(view: View, deck: Counter[Card]) -> list[_Group]:
    """Follow the cards that the deck has only once, from where they were last seen."""
    groups: list[_Group] = []
    for event in view.events:
        if not isinstance(event, CardsMoved) or event.source == event.target:
            continue
        seen = {card for card in event.cards if card and deck[card] == 1}
        for cards, _, most in groups:
            if None in event.cards:
                most[event.target] += min(len(event.cards), most[event.source])
            most[event.source] -= len(cards & seen)
            cards.difference_update(seen)
        groups = [group for group in groups if group.cards]
        if len(seen) > 1:
            most = Counter[Place | None]({event.target: len(seen)})
            groups.append(_Group(seen, event.target, most))
    return groups


class _Limits:
    """The fewest and the most copies of each card that each place can hold.

    It reads a seat's events in the plainest way, and shares no code with the views.
    """

    def __init__(
        self, view: View, deck: Counter[Card], places: Iterable[Place]
    ) -> None:
        # The place None holds the cards that have not been dealt.
        every = [None, *places]
        self.least = {place: Counter[Card]() for place in every}
        self.most = {place: Counter[Card]() for place in every}
        self._sizes = Counter[Place | None]({None: deck.total()})
        self.most[None], self._deck = deck.copy(), deck
        for event in view.events:
            if isinstance(event, CardsMoved) and event.source != event.target:
                self._move(event)
            elif isinstance(event, Revealed):
                shown = Counter(filter(None, event.cards))
                self.least[event.place] |= shown
                self._rule_out_elsewhere(event.place, shown)

    def _move(self, event: CardsMoved) -> None:
        source, target, least, most = event.source, event.target, self.least, self.most
        self._sizes[source] -= len(event.cards)
        self._sizes[target] += len(event.cards)
        if seen := Counter(filter(None, event.cards)):
            least[source] -= seen
            most[source] -= seen
            least[target] += seen
            most[target] += seen
            self._rule_out_elsewhere(target, seen)
        else:
            # Any card of the source may have gone. If it is now empty, all did.
            most[target] = (most[target] + most[source]) & self._deck
            if not self._sizes[source]:
                least[target] += least[source]
            least[source] = Counter()
        if not self._sizes[source]:
            most[source] = Counter()

    def _rule_out_elsewhere(self, place: Place, cards: Iterable[Card]) -> None:
        """If all the copies of a card are in one place, no other place has any."""
        for card in cards:
            if self.least[place][card] == self._deck[card]:
                for other, most in self.most.items():
                    if other != place:
                        most.pop(card, None)
