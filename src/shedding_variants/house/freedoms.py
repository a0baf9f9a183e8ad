"""House rules that allow more."""

import attrs

from shedding import Rule, hookimpl
from shedding_variants.common.beating import Stock


class UpSets(Rule):
    """Up cards of one rank may be played together."""

    replaces = ("up-singly",)

    @hookimpl
    def allows_set(self, zone: str) -> bool | None:
        return True if zone == "up" else None


@attrs.frozen
class TryStock(Stock):
    """The stock may be tried even when a hand card fits."""

    replaces = ("stock",)

    when_stuck: bool = attrs.field(default=False, init=False, repr=False)
    draw: bool = attrs.field(default=True, init=False, repr=False)
