"""The places where cards lie."""

import re
from typing import Literal

import attrs

from shedding._model.errors import RulesError
from shedding._words import quote, unknown


@attrs.frozen
class Zone:
    """A kind of place for cards, and who sees what lies there.

    :raises RulesError: if its name or its ``seen_by`` is not valid.

    >>> Zone("pocket", seen_by="owner")
    Zone(name='pocket', seen_by='owner', shared=False, ordered=False)
    """

    #: Its name: lower-case letters, digits, ``-`` and ``_``. The keys of a position
    #: or a view, such as ``turn`` and ``top``, are taken.
    name: str
    #: Who sees the cards. Everybody sees how many there are.
    seen_by: Literal["all", "owner", "nobody"]
    #: Whether the table has one such zone, rather than each seat its own.
    shared: bool = attrs.field(default=False, kw_only=True)
    #: Whether cards stay in the order in which they came. If not, they are sorted.
    ordered: bool = attrs.field(default=False, kw_only=True)
    #: Whether the last card of an ordered zone lies face up, as a trump under a stock.
    shows_last: bool = attrs.field(default=False, kw_only=True, repr=False)

    def __attrs_post_init__(self) -> None:
        name = self.name
        if not isinstance(name, str) or not re.fullmatch("[a-z][a-z0-9_-]{,39}", name):
            raise RulesError(
                f"A zone cannot be named {quote(name)}. Use lower-case letters."
            )
        for flag in self.shared, self.ordered, self.shows_last:
            if not isinstance(flag, int):
                raise RulesError(
                    f"The zone {name} takes True or False, not {quote(flag)}."
                )
        if self.shows_last and not self.ordered:
            raise RulesError(f"The zone {name} has no last card unless it is ordered.")
        viewers = ["all", "nobody"] if self.shared else ["all", "owner", "nobody"]
        if not isinstance(self.seen_by, str) or self.seen_by not in viewers:
            raise RulesError(unknown(f"seen_by for {name}:", self.seen_by, viewers))


@attrs.frozen(repr=False)
class Place:
    """One zone of one seat, or a shared zone."""

    #: The zone's name.
    zone: str
    #: The owner; ``None`` for a shared zone.
    seat: int | None = None

    def __repr__(self) -> str:
        return f"<{self.zone}{'' if self.seat is None else f' {self.seat}'}>"


#: The zones of every game. The pile runs bottom to top, the stock top first.
CORE_ZONES = (
    Zone("pile", "all", shared=True, ordered=True),
    Zone("stock", "nobody", shared=True, ordered=True),
    Zone("discard", "all", shared=True, ordered=True),
    Zone("hand", "owner"),
)

#: The keys that stand beside the shared zones in a position or a view.
RESERVED_NAMES = frozenset(
    {"seats", "turn", "stage", "pending", "resume", "direction", "memory", "drawn"}
    | {"out", "resigned", "result", "seed", "shuffles", "move_number", "max_moves"}
    | {"variant", "seat", "phase", "waiting", "top", "legal_moves"}
    | {"dealt_by", "last_play", "legal_move_data", "move_offers", "rule_notes"}
)
