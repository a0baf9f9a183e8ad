"""What some cards amount to when they are played."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from shedding._model.cards import AnyRank, Card, Cards

#: The kind of a play whose cards all count as one rank.
SET = "set"


def _tuple(cards: Iterable[Card]) -> Cards:
    return tuple(cards)


@attrs.frozen(weakref_slot=False)
class Play:
    """Some cards read as a combination, for :func:`~shedding.hooks.combinations`.

    >>> Play("run", parse_cards("4C 5D 6H")).ranks
    (Rank.FOUR, Rank.FIVE, Rank.SIX)
    """

    #: What the combination is called, such as ``"full-house"``. Cards of one rank
    #: are a ``"set"``.
    kind: str
    #: The cards, in the order in which they land. The first gives the ``rank`` and the
    #: ``suit`` that hooks are told, and the last lies on top.
    cards: tuple[Card, ...] = attrs.field(converter=_tuple)
    #: Numbers that compare it with other plays; by default the height of its ``rank``.
    strength: tuple[int, ...] = ()
    #: The rank that every card counts as, if not its own: a claim, or a joker's part.
    counts_as: AnyRank | None = attrs.field(default=None, kw_only=True)
    #: Whether the player must name the cards in just this order.
    ordered: bool = attrs.field(default=False, kw_only=True)
    #: If given, this stands for every choice of so many of the cards.
    sizes: range | None = attrs.field(default=None, kw_only=True)
    #: The zone on which the cards land.
    target: str = attrs.field(default="pile", kw_only=True)

    @property
    def ranks(self) -> tuple[AnyRank, ...]:
        """The rank that each card counts as."""
        return tuple([self.counts_as or card.rank for card in self.cards])


class PlainSet(Play):
    """Cards of one rank that no rule has read as anything else."""

    __slots__ = ()


class LastPlay(NamedTuple):
    """What everybody knows of the play that lies on top of the pile."""

    #: Who made it.
    seat: int
    #: The kind of its :class:`Play`.
    kind: str
    #: How many cards it has.
    count: int  # type: ignore[assignment]
    #: How it compares with other plays; empty if the cards are a secret.
    strength: tuple[int, ...]
