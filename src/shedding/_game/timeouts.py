"""The move that is made for a seat that has run out of time."""

from shedding._engine.judge import Judge
from shedding._game.view import View
from shedding._model.listing import Listing, examples
from shedding._model.moves import PLAY, Move, shape_of


def default_move(judge: Judge, listing: Listing, view: View) -> Move:
    """Pick the move that commits a seat to least. It must have one."""
    kinds, ranking = judge.open_kinds(), judge.ranking

    def cost(move: Move) -> tuple[int, ...]:
        owned = kinds.get(shape_of(move))
        optional = owned is not None and (owned.kind.any_time or owned.kind.closes)
        if move.verb != PLAY.verb:
            return optional, 1
        rank = move.cards[0].rank
        return optional, 0, rank in ranking.wild, ranking.order[rank], -len(move.cards)

    moves = sorted(examples(listing), key=cost)
    first = moves[0]
    if first.verb == PLAY.verb and not view.offers:
        return first
    # Advice says how to do a thing, and never moves the seat to do a bolder one.
    return max((m for m in moves if shape_of(m) == shape_of(first)), key=view.advice)
