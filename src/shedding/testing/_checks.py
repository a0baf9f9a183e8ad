"""The checks that all the ways of reading and replaying a game agree.

A check is a function of a :class:`Step`. Its name and its docstring are what the kit
lists, and it raises :class:`CheckFailure` if it finds a fault.
"""

import contextlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from shedding import Card, Game, IllegalMoveError, Move, Place, Ruleset, View
from shedding._words import quote
from shedding.events import CardsMoved, Ended, Event

#: Of a lazy sequence of moves, only so many are looked at.
_MOST_MOVES = 40
_STATE_ADVICE = (
    "A rule must depend on its arguments alone, and keep state with Remember."
)


class CheckFailure(Exception):
    """A check found a fault."""


@attrs.frozen
class Step:
    """One move of a game under test."""

    before: Game
    seat: int
    move: Move
    events: tuple[Event, ...]
    after: Game
    #: The same game on uncached rules. The check of the cache makes the moves in it.
    uncached: Game
    #: The seed of the game.
    seed: int
    rng: random.Random
    #: What a check has done to a copy of the game, for the message of a failure.
    log: list[str] = attrs.Factory(list)


def cards(step: Step) -> None:
    """No card is lost or doubled."""
    game = step.after
    places = cards_by_place(game.rules, game.position())
    found = Counter(card for held in places.values() for card in held)
    deck = Counter(map(str, game.rules.deck(game.players)))
    if found != deck:
        lost, extra = list((deck - found).elements()), list((found - deck).elements())
        raise CheckFailure(f"Lost: {lost}. Doubled: {extra}.")


def moves(step: Step) -> None:
    """Until the game is over there is a move, and none is listed twice."""
    listed = some_moves(step.before.legal_moves(step.seat), step.rng)
    if len(set(listed)) < len(listed):
        raise CheckFailure("A move is listed twice.")


def cache(step: Step) -> None:
    """The caches and the accelerator agree with the reference, which asks afresh."""
    uncached, what = step.uncached, "Asked afresh, the rules give"
    _expect_same_step(what, step, uncached)

    # A seat's own events have the cards that a spectator's hide.
    seat = step.rng.choice([step.seat, step.rng.randrange(uncached.players)])
    ours, theirs = step.after.view(seat), uncached.view(seat)
    number = step.before.move_number
    _expect(what, ours.events_since(number), theirs.events_since(number))
    _expect(what, ours.offers, theirs.offers)


def agreement(step: Step) -> None:
    """Every listed move is accepted; any other is refused, with nothing changed."""
    game = step.before.copy()
    for seat in {step.seat, step.rng.randrange(game.players)}:
        listed = game.legal_moves(seat)
        for move in step.rng.sample(listed, min(len(listed), 12)):
            if refusal := game.why_not(move, seat):
                raise CheckFailure(f"'{move}' is listed, but refused: {refusal}")
            if move not in listed:
                raise CheckFailure(f"'{move}' is listed, but 'in' does not find it.")
            game.copy().play(move, seat)

        for move in made_up_moves(game.view(seat), step.rng):
            if move not in listed:
                with contextlib.suppress(IllegalMoveError):
                    game.play(move, seat)
                    raise CheckFailure(f"Seat {seat} may make the unlisted '{move}'.")
    _expect("After refusals there is", step.before.position(), game.position())


def distinct(step: Step) -> None:
    """The distinct moves are legal, and have one move of each class of legal ones."""
    game, face = step.before, step.before.rules.face
    listed, kept = game.legal_moves(step.seat), game.distinct_moves(step.seat)

    def class_of(move: Move) -> tuple[object, ...]:
        return move.verb, move.choice, *map(face, move.cards)

    chosen = some_moves(kept, step.rng)
    classes = set(map(class_of, chosen))
    if len(classes) < len(chosen):
        raise CheckFailure("Two distinct moves differ in nothing that matters.")
    for move in chosen:
        if move not in listed:
            raise CheckFailure(f"'{move}' is a distinct move, but not a legal one.")

    # A class can be missed only if all the distinct moves were looked at.
    if len(chosen) < len(kept):
        return
    for move in some_moves(listed, step.rng):
        if class_of(move) not in classes:
            raise CheckFailure(f"No distinct move stands for '{move}'.")


def text(step: Step) -> None:
    """A move's text reads back as the same move, and views and events are JSON."""
    for move in step.before.legal_moves(step.seat)[-20:]:
        read = Move.parse(str(move), ordered=move.ordered)
        _expect(f"The text '{move}' reads as", move, read)
    data = [step.after.view(step.seat).to_dict(), *(e.to_dict() for e in step.events)]
    _expect("JSON gives back", data, json.loads(json.dumps(data)))


def positions(step: Step) -> None:
    """A game made from a position has that position, and goes on in the same way."""
    twin = Game.from_position(step.before.rules, json.dumps(step.before.position()))
    _expect_same_step("A game from the position gives", step, twin)


def undo(step: Step) -> None:
    """Undo gives back the game as it was, and the move can be made again."""
    game = step.after.copy()
    game.undo()
    _expect_same_step("After an undo there is", step, game)


def seeds(step: Step) -> None:
    """The same seed and moves give the same game."""
    game = step.after
    again = Game(game.rules, game.players, step.seed, game.position()["max_moves"])
    for seat, move in game.history:
        again.play(move, seat)
    _expect("Played again, it gives", game.position(), again.position())
    _expect("Played again, it gives", game.view(None).events, again.view(None).events)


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
            _expect(what, len(seen), counts.total())
            if seen and None not in seen and place.zone not in face_down:
                _expect(what, Counter(seen), +counts)


def saves(step: Step) -> None:
    """A saved game loads as an equal game, with or without its moves."""
    game, what = step.before, "The loaded game has"
    loaded = Game.from_json(game.to_json(), game.rules)
    _expect(what, game.history, loaded.history)
    _expect_same_step(what, step, loaded)
    stored = Game.from_json(game.to_json(), game.rules, replay=False)
    _expect(what, game.position(), stored.position())


def suits(step: Step) -> None:
    """Unless a rule says that it reads suits, other suits make the same game."""
    game = step.before
    if game.rules.suits_matter:
        return

    # Make a twin game, with the suits of each rank shuffled.
    position, other = game.position(), _shuffled_suits(step)
    for held in position["drawn"], *cards_by_place(game.rules, position).values():
        held[:] = [str(other[Card(card)]) for card in held]
    twin = Game.from_position(game.rules, position)

    def in_twin(move: Move) -> Move:
        return with_cards(move, [other[card] for card in move.cards])

    # It must have the same moves, and the move must have the same effects.
    ours, theirs = game.legal_moves(step.seat), twin.legal_moves(step.seat)
    tried = [step.move, *some_moves(ours, step.rng)]
    if len(ours) == len(theirs) and all(in_twin(move) in theirs for move in tried):
        events = twin.play(in_twin(step.move), step.seat)
        if _without_cards(events) == _without_cards(step.events):
            return
    raise CheckFailure("A rule depends on suits. Set reads_suits = True in its class.")


def _shuffled_suits(step: Step) -> dict[Card, Card]:
    """Pair each card with one of the same face, of which the deck has as many."""
    rules, alike = step.before.rules, defaultdict(list)
    for card, copies in Counter(rules.deck(step.before.players)).items():
        alike[rules.face(card), copies].append(card)
    pairs: dict[Card, Card] = {}
    for group in alike.values():
        pairs.update(zip(group, step.rng.sample(group, len(group)), strict=True))
    return pairs


def _without_cards(events: Iterable[Event]) -> list[object]:
    return [e if isinstance(e, Ended) else (e.type, e.seat) for e in events]


def cards_by_place(rules: Ruleset, position: dict[str, Any]) -> dict[Place, list[str]]:
    """Return the position's own list of cards for each place."""
    places = {}
    for zone in rules.zones:
        owners = [(None, position)] if zone.shared else enumerate(position["seats"])
        for seat, zones in owners:
            places[Place(zone.name, seat)] = zones[zone.name]
    return places


def with_cards(move: Move, cards: Iterable[Card | str]) -> Move:
    return Move(move.verb, cards, move.choice, ordered=move.ordered)


def made_up_moves(view: View, rng: random.Random) -> Iterator[Move]:
    """Make up moves of every kind, most of them illegal, from what a seat can see."""
    deck = view.rules.deck(view.players)
    owned = [zone.name for zone in view.rules.zones if not zone.shared]
    held = sorted(card for zone in owned for card in view.known(zone)) or list(deck)
    for kind in view.rules.move_kinds(view.players):
        choices = kind.choices or [None]
        if not kind.cards:
            for choice in rng.sample(choices, min(len(choices), 8)):
                yield Move(kind.verb, choice=choice)
            continue
        # Any card of the deck, any five held cards, and some held side by side.
        selections = [[rng.choice(deck)], rng.sample(held, min(len(held), 5))]
        for size in 1, 1, 1, 2, 2, 3, 4:
            first = rng.randrange(len(held))
            selections.append(held[first : first + size])
        for selection in selections:
            yield Move(kind.verb, selection, rng.choice(choices), ordered=kind.ordered)

    # A combination is seldom hit by chance, so also change some legal moves a little.
    legal = view.legal_moves()
    for move in rng.sample(legal, min(len(legal), 3)):
        if move.cards:
            yield with_cards(move, move.cards[::-1])
            yield with_cards(move, [*move.cards[:-1], rng.choice(held)])
            yield with_cards(move, move.cards[:-1] or held[:1])


def some_moves(moves: Sequence[Move], rng: random.Random) -> Sequence[Move]:
    """Return all the moves, or a few if they are too many to have been spelled out."""
    if isinstance(moves, tuple) or len(moves) <= _MOST_MOVES:
        return moves
    # The last moves are those other than plays, which chance would seldom pick.
    picked = rng.sample(range(len(moves) - 4), _MOST_MOVES - 4)
    return [*(moves[index] for index in picked), *moves[-4:]]


def choose_move(game: Game, rng: random.Random) -> tuple[int, Move]:
    """Pick a seat and its move, or fail if a seat that must move cannot."""
    for seat in game.movers:
        if not game.legal_moves(seat):
            raise CheckFailure(f"Seat {seat} must move, and has no legal move.")

    # Uniformly random games seldom get far, so lean towards shedding cards.
    seat = rng.choice(game.movers)
    listed = some_moves(game.legal_moves(seat), rng)
    plays = [move for move in listed if move.verb == "play"]
    if plays and rng.random() < 0.6:
        return seat, game.default_move(seat)
    return seat, rng.choice(plays if plays and rng.random() < 0.6 else listed)


def _expect_same_step(what: str, step: Step, other: Game) -> None:
    """Make the move in another game, which must be alike before it and after it."""
    _expect(what, step.before.position(), other.position())
    _expect(what, step.before.movers, other.movers)
    ours, theirs = step.before.legal_moves(step.seat), other.legal_moves(step.seat)
    # Equal generators pick the same few of a long list.
    few = some_moves(ours, random.Random(step.seed))
    _expect(what, few, some_moves(theirs, random.Random(step.seed)))
    _expect(what, len(ours), len(theirs))
    _expect(what, step.events, other.play(step.move, step.seat))
    _expect(what, step.after.position(), other.position())


def _expect(what: str, expected: object, found: object) -> None:
    if expected == found:
        return
    # Of two positions, show only the first key at which they differ.
    if type(expected) is dict and type(found) is dict:
        key = next(k for k in (*expected, *found) if expected.get(k) != found.get(k))
        expected, found = {key: expected.get(key)}, {key: found.get(key)}
    raise CheckFailure(f"{what} {quote(found)}, not {quote(expected)}. {_STATE_ADVICE}")
