"""House rules that allow less."""

from collections.abc import Iterable, Mapping

from shedding import Rank, Rule, Table, hookimpl
from shedding.effects import Effect, End, TakePile
from shedding_variants.common.dealing import lowest

_SPECIAL = Rank.TWO, Rank.TEN


class OpenLowest(Rule):
    """The opening must be of the lowest rank in the starter's hand."""

    @hookimpl
    def veto_play(
        self, phase: str, rank: Rank, order: Mapping[Rank, int], table: Table
    ) -> str | None:
        if phase != "opening":
            return None
        too_high = order[rank] > lowest(table, "hand", table.mover, order)
        return self.describe() if too_high else None


class MustPlay(Rule):
    """Nobody may take the pile while a card that they can see fits."""

    @hookimpl
    def veto_move(self, verb: str, can_play: bool) -> str | None:
        return self.describe() if verb == "pickup" and can_play else None


class NoSpecialFinish(Rule):
    """Nobody goes out on a two or a ten: the card and the pile go to hand, and the
    turn passes. If only twos and tens are left, that ends the game."""

    @hookimpl
    def override_play(
        self, rank: Rank, last: bool, table: Table
    ) -> Iterable[Effect] | None:
        if not last or rank not in _SPECIAL:
            return None
        if all(card.rank in _SPECIAL for card in table.cards_in_play()):
            return [TakePile(), End("blocked")]
        return [TakePile()]

    def formerly(self) -> Rule:
        return _EndlessFinish()


class _EndlessFinish(Rule):
    """It went on for ever when only twos and tens were left."""

    name = "no-special-finish"

    @hookimpl
    def override_play(self, rank: Rank, last: bool) -> Iterable[Effect] | None:
        return [TakePile()] if last and rank in _SPECIAL else None
