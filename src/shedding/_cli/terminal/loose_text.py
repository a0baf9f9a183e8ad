"""Reading a move as a person types it: ``7 7``, ``up 2 K A``, ``hearts``."""

import contextlib
import re
from collections import Counter

from shedding import Card, Move, NotationError, Rank, View, parse_cards
from shedding._words import counted, series

_REPEATED_RANK = re.compile(r"(10|[2-9tjqka])\1+")


def read(view: View, text: str) -> Move | str:
    """Return the move that is meant or, failing that, text for the game to refuse."""
    kinds = view.rules.move_kinds(view.players)
    verbs = {kind.verb for kind in kinds}
    words = text.lower().replace(",", " ").split()
    if "".join(words[:2]) in verbs:  # As in "pick up".
        words[:2] = ["".join(words[:2])]
    if words and words[0] in verbs:
        verb = words.pop(0)
    else:
        due = [kind for kind in kinds if kind.phase == view.phase] or kinds[:1]
        verb = next((k for k in due if k.cards or k.choices), due[0]).verb
    if not any(kind.cards for kind in kinds if kind.verb == verb):
        return " ".join([verb, *words])
    try:
        cards, ranks = _cards_and_ranks(words)
    except NotationError:
        return text
    return _with_suits(view, verb, cards, ranks) if ranks else Move(verb, cards)


def _cards_and_ranks(words: list[str]) -> tuple[list[Card], Counter[Rank]]:
    with contextlib.suppress(NotationError):
        return list(parse_cards(" ".join(words))), Counter()
    cards, ranks = [], Counter[Rank]()
    for word in words:
        repeated = _REPEATED_RANK.fullmatch(word)
        rank = repeated[1] if repeated else word
        try:
            ranks[Rank(rank)] += len(word) // len(rank)
        except NotationError:
            cards.append(Card(word))
    return cards, ranks


def _with_suits(view: View, verb: str, cards: list[Card], ranks: Counter[Rank]) -> Move:
    wanted = ranks + Counter(card.rank for card in cards)
    meant = [
        move
        for move in view.legal_moves()
        if move.verb == verb
        and Counter(card.rank for card in move.cards) == wanted
        and Counter(cards) <= Counter(move.cards)
    ]
    if len(meant) > 1 and view.rules.suits_matter:
        raise NotationError(f"Name the suit: {series(meant, 'or')}?")
    if meant:
        return meant[0]
    # No such move is legal. Name cards that the seat holds, to hear the rule's reason.
    zones = [zone.name for zone in view.rules.zones if not zone.shared]
    seen = Counter(card for zone in zones for card in view.cards(zone) if card)
    for rank, count in ranks.items():
        held = [c for c in (seen - Counter(cards)).elements() if c.rank == rank]
        if len(held) < count:
            have = sum(card.rank == rank for card in seen.elements())
            raise NotationError(f"You have {counted(have, 'card')} of the rank {rank}.")
        cards += held[:count]
    return Move(verb, cards)
