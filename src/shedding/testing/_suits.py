"""The check that tools are right to ignore suits where the ruleset says they may."""

from collections import defaultdict
from collections.abc import Iterable

from shedding import Card, Game, Move
from shedding.events import Ended, Event
from shedding.testing._properties import BrokenError, Step, places, some


def suits(step: Step) -> None:
    """Unless a rule says that it reads suits, other suits make the same game."""
    game = step.before
    if game.rules.suits_matter:
        return
    position, other = game.position(), _other_suits(step)
    for cards in position["drawn"], *(held for _, held in places(game.rules, position)):
        cards[:] = [str(other[Card(card)]) for card in cards]
    twin = Game.from_position(game.rules, position)

    def recoloured(move: Move) -> Move:
        cards = [other[card] for card in move.cards]
        return Move(move.verb, cards, move.choice, ordered=move.ordered)

    ours, theirs = game.legal_moves(step.seat), twin.legal_moves(step.seat)
    tried = [step.move, *some(ours, step.rng)]
    if len(ours) == len(theirs) and all(recoloured(m) in theirs for m in tried):
        events = twin.play(recoloured(step.move), step.seat)
        if _gist(events) == _gist(step.events):
            return
    raise BrokenError("A rule depends on suits. Set reads_suits = True in its class.")


def _other_suits(step: Step) -> dict[Card, Card]:
    """Pair each card with one of its face, of which the deck has as many."""
    rules, alike = step.before.rules, defaultdict(list)
    deck = rules.deck(step.before.players)
    for card in dict.fromkeys(deck):
        alike[rules.face(card), deck.count(card)].append(card)
    return {
        card: other
        for cards in alike.values()
        for card, other in zip(cards, step.rng.sample(cards, len(cards)), strict=True)
    }


def _gist(events: Iterable[Event]) -> list[object]:
    return [e if isinstance(e, Ended) else (e.type, e.seat) for e in events]
