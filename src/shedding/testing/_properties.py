"""What must hold in every game. Each function is a check, named as the kit lists it."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from shedding import Card, Game, IllegalMoveError, Move, Place, Ruleset, View
from shedding._words import quote
from shedding.events import CardsMoved, Event

PLAIN_EVENTS = {"played", "refilled", "picked-up", "turn-began"}
#: Of a lazy sequence of moves, only so many are looked at.
_ENOUGH = 40
_STATE_ADVICE = (
    "A rule must depend on its arguments alone, and keep state with Remember."
)


class BrokenError(Exception):
    """A check found a fault."""


@attrs.frozen
class Step:
    """One move of a game under test."""

    before: Game
    seat: int
    move: Move
    events: tuple[Event, ...]
    after: Game
    #: The same game on uncached rules, which the check of the cache moves on.
    shadow: Game
    seed: int
    rng: random.Random


def cards(step: Step) -> None:
    """No card is lost or doubled."""
    game = step.after
    found = Counter(
        card for _, held in places(game.rules, game.position()) for card in held
    )
    deck = Counter(map(str, game.rules.deck(game.players)))
    if found != deck:
        lost, extra = (list(gap.elements()) for gap in (deck - found, found - deck))
        raise BrokenError(f"Lost: {lost}. Doubled: {extra}.")


def moves(step: Step) -> None:
    """Until the game is over there is a move, and none is listed twice."""
    listed = some(step.before.legal_moves(step.seat), step.rng)
    if len(set(listed)) < len(listed):
        raise BrokenError("A move is listed twice.")


def cache(step: Step) -> None:
    """The caches and the accelerator agree with the reference, which asks afresh."""
    shadow, what = step.shadow, "Asked afresh, the rules give"
    _same(what, step.before.movers, shadow.movers)
    _same_moves(what, step, shadow)
    _same(what, step.events, shadow.play(step.move, step.seat))
    _same(what, step.after.position(), shadow.position())
    # A seat's own events have the cards that a spectator's hide.
    seat = step.rng.choice([step.seat, step.rng.randrange(shadow.players)])
    ours, theirs = step.after.view(seat), shadow.view(seat)
    number = step.before.move_number
    _same(what, ours.events_since(number), theirs.events_since(number))
    _same(what, ours.offers, theirs.offers)


def agreement(step: Step) -> None:
    """Every listed move is accepted; any other is refused, with nothing changed."""
    game = step.before.copy()
    for seat in {step.seat, step.rng.randrange(game.players)}:
        listed = game.legal_moves(seat)
        for move in step.rng.sample(listed, min(len(listed), 12)):
            if refusal := game.why_not(move, seat):
                raise BrokenError(f"'{move}' is listed, but refused: {refusal}")
            if move not in listed:
                raise BrokenError(f"'{move}' is listed, but 'in' does not find it.")
            game.copy().play(move, seat)
        for move in guesses(game.view(seat), step.rng):
            if move in listed:
                continue
            try:
                game.play(move, seat)
            except IllegalMoveError:
                continue
            raise BrokenError(f"'{move}' is accepted from seat {seat}, but not listed.")
    _same("After refusals there is", step.before.position(), game.position())


def distinct(step: Step) -> None:
    """The distinct moves are legal, and have one move of each class of legal ones."""
    game, face = step.before, step.before.rules.face
    listed, kept = game.legal_moves(step.seat), game.distinct_moves(step.seat)

    def class_of(move: Move) -> tuple[object, ...]:
        return move.verb, move.choice, *map(face, move.cards)

    chosen = some(kept, step.rng)
    classes = set(map(class_of, chosen))
    if len(classes) < len(chosen):
        raise BrokenError("Two distinct moves differ in nothing that matters.")
    for move in chosen:
        if move not in listed:
            raise BrokenError(f"'{move}' is a distinct move, but not a legal one.")
    for move in some(listed, step.rng) if len(chosen) == len(kept) else ():
        if class_of(move) not in classes:
            raise BrokenError(f"No distinct move stands for '{move}'.")


def text(step: Step) -> None:
    """A move's text reads back as the same move, and views and events are JSON."""
    for move in step.before.legal_moves(step.seat)[-20:]:
        _same(f"The text '{move}' reads as", move, Move.parse(str(move)))
    data = [step.after.view(step.seat).to_dict(), *(e.to_dict() for e in step.events)]
    _same("JSON gives back", data, json.loads(json.dumps(data)))


def positions(step: Step) -> None:
    """A game made from a position has that position, and goes on in the same way."""
    position, what = step.before.position(), "A game from the position gives"
    twin = Game.from_position(step.before.rules, json.dumps(position))
    _same(what, position, twin.position())
    _same_moves(what, step, twin)
    _same(what, step.events, twin.play(step.move, step.seat))
    _same(what, step.after.position(), twin.position())


def undo(step: Step) -> None:
    """Undo gives back the game as it was, and the move can be made again."""
    game, what = step.after.copy(), "After an undo there is"
    game.undo()
    _same(what, step.before.position(), game.position())
    _same_moves(what, step, game)
    _same(what, step.events, game.play(step.move, step.seat))


def seeds(step: Step) -> None:
    """The same seed and moves give the same game."""
    game = step.after
    again = Game(game.rules, game.players, step.seed, game.position()["max_moves"])
    for seat, move in game.history:
        again.play(move, seat)
    _same("Played again, it gives", game.position(), again.position())
    _same("Played again, it gives", game.view(None).events, again.view(None).events)


def events(step: Step) -> None:
    """Each seat can rebuild its view of the cards from its events."""
    # The last card of such a zone may lie face up, though it arrived unseen.
    zones = step.after.rules.zones
    face_down = {z.name for z in zones if z.shows_last and z.seen_by != "all"}
    for seat in *range(step.after.players), None:
        view = step.after.view(seat)
        rebuilt: dict[Place, Counter[Card | None]] = {}
        for event in view.events:
            if isinstance(event, CardsMoved):
                if event.source:
                    rebuilt.setdefault(event.source, Counter()).subtract(event.cards)
                rebuilt.setdefault(event.target, Counter()).update(event.cards)
        for place, counts in rebuilt.items():
            seen, what = view.cards(place.zone, place.seat), f"For {place}, events give"
            _same(what, len(seen), counts.total())
            if seen and None not in seen and place.zone not in face_down:
                _same(what, Counter(seen), +counts)


def saves(step: Step) -> None:
    """A saved game loads as an equal game, with or without its moves."""
    game, what = step.before, "The loaded game has"
    saved = game.to_json()
    loaded = Game.from_json(saved, game.rules)
    _same(what, game.history, loaded.history)
    _same(what, step.events, loaded.play(step.move, step.seat))
    stored = Game.from_json(saved, game.rules, replay=False)
    _same(what, game.position(), stored.position())


def places(
    rules: Ruleset, position: dict[str, Any]
) -> Iterator[tuple[Place, list[str]]]:
    """Give each place with the position's own list of its cards."""
    for zone in rules.zones:
        holders = [(None, position)] if zone.shared else enumerate(position["seats"])
        for seat, holder in holders:
            yield Place(zone.name, seat), holder[zone.name]


def guesses(view: View, rng: random.Random) -> Iterator[Move]:
    """Make up moves of every kind, most of them illegal, from what a seat can see."""
    deck = view.rules.deck(view.players)
    owned = [zone.name for zone in view.rules.zones if not zone.shared]
    held = sorted(card for zone in owned for card in view.known(zone)) or list(deck)
    for kind in view.rules.move_kinds(view.players):
        for choice in kind.choices[:8] or [None]:
            if not kind.cards:
                yield Move(kind.verb, choice=choice)
                continue
            yield Move(kind.verb, [rng.choice(deck)], choice)
            for size in 1, 1, 1, 2, 2, 3, 4:
                first = rng.randrange(len(held))
                yield Move(kind.verb, held[first : first + size], choice)
            yield Move(kind.verb, rng.sample(held, min(len(held), 5)), choice)
    # A combination is seldom hit by chance, so also come close to legal moves.
    legal = view.legal_moves()
    for move in rng.sample(legal, min(len(legal), 3)):
        if move.cards:
            *kept, _ = move.cards
            for named in move.cards[::-1], [*kept, rng.choice(held)], kept or held[:1]:
                yield Move(move.verb, named, move.choice)


def some(moves: Sequence[Move], rng: random.Random) -> Sequence[Move]:
    """Return all the moves, or a few if they are too many to have been spelled out."""
    if isinstance(moves, tuple) or len(moves) <= _ENOUGH:
        return moves
    # The last ones are those other than plays, which chance would seldom find.
    picked = rng.sample(range(len(moves) - 4), _ENOUGH - 4)
    return [*(moves[index] for index in picked), *moves[-4:]]


def _same_moves(what: str, step: Step, other: Game) -> None:
    ours, theirs = step.before.legal_moves(step.seat), other.legal_moves(step.seat)
    if not isinstance(ours, tuple):
        _same(what, len(ours), len(theirs))
    _same(what, *(some(moves, random.Random(step.seed)) for moves in (ours, theirs)))


def _same(what: str, expected: object, found: object) -> None:
    if expected == found:
        return
    if type(expected) is dict and type(found) is dict:
        key = next(k for k in (*expected, *found) if expected.get(k) != found.get(k))
        expected, found = {key: expected.get(key)}, {key: found.get(key)}
    raise BrokenError(f"{what} {quote(found)}, not {quote(expected)}. {_STATE_ADVICE}")
