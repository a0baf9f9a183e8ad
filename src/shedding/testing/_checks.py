"""The checks that all the ways of reading and replaying a game agree.

A check is a function of a :class:`Step`. Its name and its docstring are what the kit
lists, and it raises :class:`CheckFailure` if it finds a fault.
"""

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


def cards(step: Step) -> None:
    """No card is lost or doubled."""
    game = step.after
    found = Counter[str]()
    for _, held in cards_by_place(game.rules, game.position()):
        found.update(held)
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
    _expect(what, step.before.movers, uncached.movers)
    _expect_moves(what, step, uncached)
    _expect(what, step.events, uncached.play(step.move, step.seat))
    _expect(what, step.after.position(), uncached.position())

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
            if move in listed:
                continue
            try:
                game.play(move, seat)
            except IllegalMoveError:
                continue
            raise CheckFailure(
                f"'{move}' is accepted from seat {seat}, but not listed."
            )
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
    position, what = step.before.position(), "A game from the position gives"
    twin = Game.from_position(step.before.rules, json.dumps(position))
    _expect(what, position, twin.position())
    _expect_moves(what, step, twin)
    _expect(what, step.events, twin.play(step.move, step.seat))
    _expect(what, step.after.position(), twin.position())


def undo(step: Step) -> None:
    """Undo gives back the game as it was, and the move can be made again."""
    game, what = step.after.copy(), "After an undo there is"
    game.undo()
    _expect(what, step.before.position(), game.position())
    _expect_moves(what, step, game)
    _expect(what, step.events, game.play(step.move, step.seat))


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
    saved = game.to_json()
    loaded = Game.from_json(saved, game.rules)
    _expect(what, game.history, loaded.history)
    _expect(what, step.events, loaded.play(step.move, step.seat))
    stored = Game.from_json(saved, game.rules, replay=False)
    _expect(what, game.position(), stored.position())


def suits(step: Step) -> None:
    """Unless a rule says that it reads suits, other suits make the same game."""
    game = step.before
    if game.rules.suits_matter:
        return

    # Make a twin game, with the suits of each rank shuffled.
    position, other = game.position(), _shuffled_suits(step)
    card_lists = [held for _, held in cards_by_place(game.rules, position)]
    for held in [position["drawn"], *card_lists]:
        held[:] = [str(other[Card(card)]) for card in held]
    twin = Game.from_position(game.rules, position)

    def in_twin(move: Move) -> Move:
        cards = [other[card] for card in move.cards]
        return Move(move.verb, cards, move.choice, ordered=move.ordered)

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


def cards_by_place(
    rules: Ruleset, position: dict[str, Any]
) -> Iterator[tuple[Place, list[str]]]:
    """Give each place with the position's own list of its cards."""
    for zone in rules.zones:
        if zone.shared:
            yield Place(zone.name, None), position[zone.name]
        else:
            for seat, zones in enumerate(position["seats"]):
                yield Place(zone.name, seat), zones[zone.name]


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
            backwards, shorter = list(move.cards[::-1]), list(move.cards[:-1])
            for changed in backwards, [*shorter, rng.choice(held)], shorter or held[:1]:
                yield Move(move.verb, changed, move.choice, ordered=move.ordered)


def some_moves(moves: Sequence[Move], rng: random.Random) -> Sequence[Move]:
    """Return all the moves, or a few if they are too many to have been spelled out."""
    if isinstance(moves, tuple) or len(moves) <= _MOST_MOVES:
        return moves
    # The last moves are those other than plays, which chance would seldom pick.
    picked = rng.sample(range(len(moves) - 4), _MOST_MOVES - 4)
    return [*(moves[index] for index in picked), *moves[-4:]]


def _expect_moves(what: str, step: Step, other: Game) -> None:
    ours, theirs = step.before.legal_moves(step.seat), other.legal_moves(step.seat)
    if not isinstance(ours, tuple):
        _expect(what, len(ours), len(theirs))
    # Equal generators pick the same few of a long list.
    ours = some_moves(ours, random.Random(step.seed))
    theirs = some_moves(theirs, random.Random(step.seed))
    _expect(what, ours, theirs)


def _expect(what: str, expected: object, found: object) -> None:
    if expected == found:
        return
    # Of two positions, show only the first key at which they differ.
    if type(expected) is dict and type(found) is dict:
        key = next(k for k in (*expected, *found) if expected.get(k) != found.get(k))
        expected, found = {key: expected.get(key)}, {key: found.get(key)}
    raise CheckFailure(f"{what} {quote(found)}, not {quote(expected)}. {_STATE_ADVICE}")
