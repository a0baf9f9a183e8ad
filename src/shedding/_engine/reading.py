"""Which plays some cards can make, before anybody asks whether they are legal."""

import functools
import operator
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from shedding._model.cards import Cards, choices, face_order, grouped
from shedding._model.flow import FrozenMap
from shedding._model.listing import Lookalikes, Offer, by_face
from shedding._model.moves import (
    PLAY,
    SET,
    Move,
    PlainSet,
    Play,
    as_written,
    sorted_move,
)
from shedding._plugins.facts import Facts
from shedding._plugins.setup import Setup

_RANK = operator.attrgetter("rank")


class Candidates(NamedTuple):
    """The plays in some cards, with one choice of suits standing for all."""

    #: Sets first, by rank and size, and then the rules' combinations.
    plays: list[Play]
    #: Those that stand for every choice of so many cards.
    open_ended: list[Play]


def candidates(setup: Setup, facts: Facts, held: Cards) -> Candidates:
    """List the plays in some sorted cards."""
    by_rank = _by_rank(held)
    sets = [play for cards in by_rank.values() for play in _sets(setup, cards)]
    facts.by_rank = by_rank
    plays: list[Play] = []
    for found, rule, _, _ in setup.hooks.combinations.answers(facts):
        if setup.suits_matter and not rule.reads_suits:
            plays += [
                each for play in found for each in _in_every_suit(setup, play, held)
            ]
        else:
            plays += found

    # Cards of one rank are a plain set only if no rule reads them.
    open_ended = [play for play in plays if play.sizes]
    for play in open_ended:
        plays.remove(play)
        sets = [plain for plain in sets if not _includes(play, plain.cards)]
    alike = [play for play in plays if play.cards[0].rank == play.cards[-1].rank]
    if taken := {class_of(setup, play.cards) for play in alike}:
        sets = [plain for plain in sets if class_of(setup, plain.cards) not in taken]
    return Candidates(sets + plays, open_ended)


def readings(setup: Setup, facts: Facts, move: Move) -> list[Play]:
    """List the plays that a move's cards can be read as, the latest rule's first."""
    cards = tuple(sorted(move.cards, key=face_order)) if move.ordered else move.cards
    if setup.hooks.combinations.answered:
        facts.by_rank = _by_rank(cards)
        found = [
            attrs.evolve(play, cards=cards, sizes=None) if play.sizes else play
            for answer in reversed(setup.hooks.combinations.answers(facts))
            for play in answer.value
            if _includes(play, cards)
            and (not play.ordered or play.cards == as_written(move))
        ]
        if found:
            return found
    return [plain_set(cards)] if cards[0].rank == cards[-1].rank else []


def move_of(play: Play) -> Move:
    """Return the move that makes a play."""
    return _move(play.cards, play.ordered)


def spelled_out(setup: Setup, play: Play) -> Iterator[Play]:
    """Give the plays that an open-ended one stands for, by their faces."""
    for move in by_face(Offer(PLAY.verb, play.cards, play.sizes or ()), setup.face):
        yield attrs.evolve(play, cards=move.cards, sizes=None)


def sets_of(setup: Setup, cards: Cards, size: int) -> Iterator[Play]:
    """Give a set for each choice of faces among some sorted cards of one rank."""
    if len(set(map(setup.face, cards))) == 1:
        return iter([plain_set(cards[:size])])
    return map(plain_set, choices(cards, size))


@functools.lru_cache(4096)
def plain_set(cards: Cards) -> Play:
    return PlainSet(SET, cards)


@functools.lru_cache(4096)
def class_of(setup: Setup, cards: Cards) -> tuple[str, ...]:
    """Return what is the same for all cards that differ in suits that do not matter."""
    return tuple(sorted(map(setup.face, cards)))


def _in_every_suit(setup: Setup, play: Play, held: Cards) -> Iterator[Play]:
    """Spell out the suits that one rule ignores, where another tells them apart."""
    if play.sizes:
        yield play
        return
    suitless = setup.suitless.face
    for move in Lookalikes(Move(PLAY.verb, play.cards), held, setup.suitless):
        others = {
            face: iter(cards) for face, cards in grouped(move.cards, suitless).items()
        }
        yield attrs.evolve(play, cards=[next(others[suitless(c)]) for c in play.cards])


def _includes(play: Play, cards: Cards) -> bool:
    if play.sizes:
        return len(cards) in play.sizes and all(
            play.cards.count(card) >= cards.count(card) for card in cards
        )
    return len(play.cards) == len(cards) and (
        tuple(sorted(play.cards, key=face_order)) == cards
    )


@functools.lru_cache(256)
def _by_rank(cards: Cards) -> FrozenMap[str, Cards]:
    return FrozenMap(grouped(cards, _RANK))


@functools.lru_cache(4096)
def _sets(setup: Setup, cards: Cards) -> tuple[Play, ...]:
    sizes = range(1, len(cards) + 1)
    return tuple(play for size in sizes for play in sets_of(setup, cards, size))


@functools.lru_cache(4096)
def _move(cards: Cards, ordered: bool) -> Move:
    return (
        Move(PLAY.verb, cards, ordered=True)
        if ordered
        else sorted_move(PLAY.verb, cards)
    )
