"""Which plays some cards can make, before anybody asks whether they are legal."""

import functools
from collections.abc import Iterator

import attrs

from shedding._model.cards import Card, Cards, face_order, grouped
from shedding._model.memory import FrozenMap
from shedding._model.moves import PLAY, Move, as_written
from shedding._model.offers import Lookalikes, Offer, by_face
from shedding._model.plays import SET, PlainSet, Play
from shedding._plugins.facts import Facts
from shedding._plugins.setup import Setup


def candidates(setup: Setup, facts: Facts, held: Cards) -> list[Play]:
    """List the plays in some sorted cards, with one choice of suits standing for all."""
    by_rank = grouped(held, _rank)
    sets = [play for cards in by_rank.values() for play in _sets(setup, cards)]
    if not setup.hooks.combinations.answered:
        return sets
    facts.by_rank = FrozenMap(by_rank)
    plays: list[Play] = []
    for found, rule, _, _ in setup.hooks.combinations.answers(facts):
        if setup.basics.suits_matter and not rule.reads_suits:
            plays += [
                each for play in found for each in _in_every_suit(setup, play, held)
            ]
        else:
            plays += found
    for play in plays:
        if play.sizes:
            sets = [plain for plain in sets if not _includes(play, plain.cards)]
        elif play.cards[0].rank == play.cards[-1].rank:
            faces = sorted(map(setup.face, play.cards))
            sets = [s for s in sets if not _has_faces(setup, s.cards, faces)]
    return sets + plays


def readings(setup: Setup, facts: Facts, move: Move) -> list[Play]:
    """List the plays that a move's cards can be read as, the latest rule's first."""
    cards = tuple(sorted(move.cards, key=face_order))
    if setup.hooks.combinations.answered:
        facts.by_rank = FrozenMap(grouped(cards, _rank))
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


def spelled_out(play: Play, setup: Setup) -> Iterator[Play]:
    """Give the plays that one with ``sizes`` stands for, one for each choice of faces."""
    for move in by_face(Offer(PLAY.verb, play.cards, play.sizes or ()), setup.face):
        yield attrs.evolve(play, cards=move.cards, sizes=None)


def _in_every_suit(setup: Setup, play: Play, held: Cards) -> Iterator[Play]:
    """Spell out the suits that one rule ignores, where another tells them apart."""
    if play.sizes:
        yield play
        return
    suitless = setup.basics.suitless.__getitem__
    for move in Lookalikes(Move(PLAY.verb, play.cards), held, suitless):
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


def _has_faces(setup: Setup, cards: Cards, faces: list[str]) -> bool:
    return len(cards) == len(faces) and sorted(map(setup.face, cards)) == faces


def _rank(card: Card) -> str:
    return card.rank


@functools.lru_cache(4096)
def _sets(setup: Setup, cards: Cards) -> tuple[Play, ...]:
    every = Offer(PLAY.verb, cards, range(len(cards) + 1))
    return tuple(plain_set(move.cards) for move in by_face(every, setup.face))


@functools.lru_cache(4096)
def plain_set(cards: Cards) -> Play:
    return PlainSet(SET, cards)
