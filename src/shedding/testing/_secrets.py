"""The check that no seat learns of cards that are hidden from it."""

from collections.abc import Sequence
from itertools import zip_longest

from shedding import Game, Move, PositionError, View
from shedding.events import CardsMoved, Drew, Ended, Event, Revealed, Started, TurnBegan
from shedding.testing._properties import BrokenError, Step, guesses, places


def secrets(step: Step) -> None:
    """Two games that differ only in cards hidden from a seat look the same to it."""
    game = step.before
    for seat in {step.seat, step.rng.randrange(game.players)}:
        view, ours = (
            game.view(seat),
            step.after.view(seat).events_since(game.move_number),
        )
        try:
            twin, twin_move = _twin(step, view, ours)
        except PositionError:  # Chance has made a position that the rules never would.
            continue
        if view.to_dict() != twin.view(seat).to_dict():
            raise BrokenError(f"Seat {seat}'s moves depend on cards hidden from it.")
        for move in guesses(view, step.rng):
            if game.why_not(move, seat) != twin.why_not(move, seat):
                raise BrokenError(
                    f"The refusal of '{move}' tells seat {seat} about hidden cards."
                )
        if twin.is_legal(twin_move, step.seat):
            twin.play(twin_move, step.seat)
            _compare(view, ours, twin.view(seat).events_since(game.move_number))


def _twin(step: Step, view: View, events: Sequence[Event]) -> tuple[Game, Move]:
    """Shuffle the cards that a seat cannot see, but for those that the move shows it.

    A move that names cards unseen is made with those that have taken their places.
    """
    move, position = step.move, step.before.position()
    shown = {c for e in events if isinstance(e, CardsMoved) for c in e.cards}
    needed = {*(str(card) for card in move.cards if card in shown), *position["drawn"]}
    spots = [
        (place, cards, index)
        for place, cards in places(view.rules, position)
        for index, seen in enumerate(view.cards(place.zone, place.seat))
        if seen is None and cards[index] not in needed
    ]
    hidden = [cards[index] for _, cards, index in spots]
    step.rng.shuffle(hidden)
    kept, swapped = list(map(str, move.cards)), []
    for (place, cards, index), card in zip(spots, hidden, strict=True):
        if place.seat == step.seat and cards[index] in kept:
            kept.remove(cards[index])
            swapped.append(card)
        cards[index] = card
    if swapped:
        move = Move(move.verb, kept + swapped, move.choice)
    return Game.from_position(view.rules, position), move


def _compare(view: View, ours: Sequence[Event], theirs: Sequence[Event]) -> None:
    drawing = False
    for one, other in zip_longest(ours, theirs):
        # What a rule shows on purpose, even to one seat, may settle all that follows.
        if isinstance(one, Revealed) and isinstance(other, Revealed):
            if one != other or one.to is not None:
                return
        elif one == other:
            drawing = drawing or (isinstance(one, Drew) and len(one.cards) == 1)
        elif _is_shown(view, one) or _is_shown(view, other):
            return  # That a card is shown in only one of the games is a disclosure too.
        elif _may_part(view, one, other) or (drawing and _draws_on(one, other)):
            return
        elif isinstance(one, TurnBegan) and isinstance(other, TurnBegan):
            raise BrokenError(
                f"Who is waited for tells seat {view.seat} about hidden cards: "
                f"{list(one.waiting)} or {list(other.waiting)}."
            )
        else:
            raise BrokenError(
                f"Seat {view.seat} is told '{one}' or '{other}', "
                "depending on cards hidden from it."
            )


def _is_shown(view: View, event: Event | None) -> bool:
    return isinstance(event, Revealed) and event.to in (None, view.seat)


def _may_part(view: View, one: Event | None, other: Event | None) -> bool:
    """Games part once a card is shown. Hidden cards may settle start and end."""
    if isinstance(one, Ended) or isinstance(other, Ended):
        return True
    if type(one) is not type(other):
        return False
    if not isinstance(one, CardsMoved) or one.source is None:
        return isinstance(one, Started)
    zone = next(zone for zone in view.rules.zones if zone.name == one.source.zone)
    mine = zone.seen_by == "owner" and one.source.seat == view.seat
    return zone.seen_by != "all" and not mine and None not in one.cards


def _draws_on(*events: Event | None) -> bool:
    """A seat that draws until a card fits cannot hide how many that takes."""
    moved = [event for event in events if isinstance(event, CardsMoved)]
    return any(isinstance(e, Drew) or e.target.zone == "stock" for e in moved)
