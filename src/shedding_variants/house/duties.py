"""House rules that allow less."""

from collections.abc import Iterable, Mapping

from shedding import Rank, Rule, Table, hookimpl
from shedding.effects import Effect, TakePile
from shedding_variants.common.starting import lowest


class OpenLowest(Rule):
    """The opening must be of the lowest rank in the starter's hand."""

    @hookimpl
    def veto_play(
        self, phase: str, rank: Rank, order: Mapping[Rank, int], table: Table
    ) -> str | None:
        if phase != "opening" or order[rank] <= lowest(
            table, "hand", table.mover, order
        ):
            return None
        return self.describe()


class MustPlay(Rule):
    """Nobody may take the pile while a card that they can see fits."""

    @hookimpl
    def veto_move(self, verb: str, can_play: bool) -> str | None:
        return self.describe() if verb == "pickup" and can_play else None


class NoSpecialFinish(Rule):
    """Nobody goes out on a two or a ten: the card and the pile go to hand, and the
    turn passes."""

    @hookimpl
    def override_play(self, rank: Rank, last: bool) -> Iterable[Effect] | None:
        return [TakePile()] if last and rank in (Rank.TWO, Rank.TEN) else None
