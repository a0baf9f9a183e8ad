"""The places where cards lie."""

from typing import Literal

import attrs
from attrs.validators import in_, matches_re


@attrs.frozen
class Zone:
    """A kind of place for cards, and who sees what lies there.

    >>> Zone("pocket", seen_by="owner")
    Zone(name='pocket', seen_by='owner', shared=False, ordered=False)
    """

    #: The zone's name in positions, views and effects.
    name: str = attrs.field(validator=matches_re(r"[a-z][a-z_-]{0,39}"))
    #: Who sees the cards. Everybody sees how many there are.
    seen_by: Literal["all", "owner", "nobody"] = attrs.field(
        validator=in_(("all", "owner", "nobody"))
    )
    #: Whether the table has one such zone, rather than each seat its own.
    shared: bool = attrs.field(default=False, kw_only=True)
    #: Whether cards stay in the order in which they came. If not, they are sorted.
    ordered: bool = attrs.field(default=False, kw_only=True)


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
)
