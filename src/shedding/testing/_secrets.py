"""The check that no seat learns of cards that are hidden from it."""

from collections.abc import Iterable
from itertools import zip_longest

from shedding import Game, View
from shedding.events import CardsMoved, Ended, Event, Started
from shedding.testing._properties import BrokenError, Step, guesses, places


def secrets(step: Step) -> None:
    """Two games that differ only in cards hidden from a seat look the same to it."""
    game = step.before
    for seat in {step.seat, step.rng.randrange(game.players)}:
        view, twin = game.view(seat), _twin(step, seat)
        if view.to_dict() != twin.view(seat).to_dict():
            raise BrokenError(f"Seat {seat}'s moves depend on cards hidden from it.")
        for move in guesses(view, step.rng):
            if game.why_not(move, seat) != twin.why_not(move, seat):
                raise BrokenError(
                    f"The refusal of '{move}' tells seat {seat} about hidden cards."
                )
        if twin.is_legal(step.move, step.seat):
            twin.play(step.move, step.seat)
            ours, theirs = (
                played.view(seat).events_since(game.move_number)
                for played in (step.after, twin)
            )
            _compare(view, ours, theirs)


def _twin(step: Step, seat: int) -> Game:
    """Shuffle the cards that a seat cannot see, but for those that the move needs."""
    game = step.before
    view, position = game.view(seat), game.position()
    needed = {*map(str, step.move.cards), *position["drawn"]}
    spots = [
        (cards, index)
        for place, cards in places(game.rules, position)
        if None in view.cards(place.zone, place.seat)
        for index, card in enumerate(cards)
        if card not in needed
    ]
    hidden = [cards[index] for cards, index in spots]
    step.rng.shuffle(hidden)
    for (cards, index), card in zip(spots, hidden, strict=True):
        cards[index] = card
    return Game.from_position(game.rules, position)


def _compare(view: View, ours: Iterable[Event], theirs: Iterable[Event]) -> None:
    for one, other in zip_longest(ours, theirs):
        if one == other:
            continue
        # Games may part once a card is shown, and hidden cards may settle the starter
        # and the scores.
        if type(one) is type(other) and (
            isinstance(one, Started | Ended) or _shows_a_card(view, one)
        ):
            return
        raise BrokenError(
            f"Seat {view.seat} is told '{one}' or '{other}', "
            "depending on cards hidden from it."
        )


def _shows_a_card(view: View, event: Event) -> bool:
    if not isinstance(event, CardsMoved) or event.source is None:
        return False
    zone = next(zone for zone in view.rules.zones if zone.name == event.source.zone)
    mine = zone.seen_by == "owner" and event.source.seat == view.seat
    return zone.seen_by != "all" and not mine and None not in event.cards
