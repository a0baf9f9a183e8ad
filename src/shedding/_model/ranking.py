"""How a game's ranks compare, and what a pile shows."""

from collections.abc import Mapping

import attrs

from shedding._model.cards import AnyRank, Card, Cards


@attrs.frozen(eq=False)
class Ranking:
    """What the rules have said about each rank."""

    order: Mapping[AnyRank, int]
    wild: frozenset[AnyRank]
    transparent: frozenset[AnyRank]
    #: The ranks on which anything goes.
    opening: frozenset[AnyRank]
    #: The transparent ranks through which a streak goes on.
    unbreaking: frozenset[AnyRank]

    def top(self, pile: Cards) -> Card | None:
        """Return the card that counts as the top of a pile."""
        card = self._solid(pile) if self.transparent or not pile else pile[-1]
        return None if card is None or card.rank in self.opening else card

    def _solid(self, pile: Cards) -> Card | None:
        for card in reversed(pile):
            if card.rank not in self.transparent:
                return card
        return None

    def surface(self, pile: Cards) -> tuple[AnyRank, ...]:
        """Return a pile's ranks from the top down, as far as a streak could reach."""
        top, ranks = self._solid(pile), []
        for card in reversed(pile):
            if top and card.rank != top.rank and card.rank not in self.transparent:
                break
            ranks.append(card.rank)
        return tuple(ranks)

    def run(self, ranks: tuple[AnyRank, ...]) -> int:
        """Count how many like the first lie in a row, in ranks from the top down."""
        run = 0
        for rank in ranks:
            if rank == ranks[0]:
                run += 1
            elif rank not in self.unbreaking:
                break
        return run
