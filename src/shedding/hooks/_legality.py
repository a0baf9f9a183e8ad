"""Hooks that say which moves are legal."""

from collections.abc import Iterable, Mapping
from typing import Any

from shedding._model.cards import Card, Rank, Suit
from shedding._model.errors import Refusal
from shedding._model.moves import Move
from shedding._model.offers import Offer
from shedding._model.plays import LastPlay, Play
from shedding._model.table import Table
from shedding.hooks._markers import hookspec


@hookspec(firstresult=True)
def fallback_zone(held: tuple[str, ...], has_stock: bool) -> str | None:
    """Name the zone that a seat plays from when its hand is empty; by default none.

    From a zone that the seat cannot see, only moves that rules offer can be made.

    >>> class DownFirst(Rule):
    ...     @hookimpl
    ...     def fallback_zone(self, held):
    ...         return "down" if "down" in held else None
    >>> game = position(rules("mukava", DownFirst()), {"up": "KS", "down": "4C"}, "5S")
    >>> game.legal_moves()
    (<Move flip 1>, <Move draw 1>)
    """


@hookspec
def combinations(
    by_rank: Mapping[Rank, tuple[Card, ...]],
    zone: str,
    order: Mapping[Rank, int],
    memory: Mapping[str, Any],
) -> Iterable[Play] | None:
    """Give every play of the rule's own kinds that can be made of some cards.

    It is asked about a hand to list its moves, and about the cards of one move to read
    it. Cards of one rank are a set, unless a rule reads them as something else. One
    choice of suits stands for all, unless the rule sets
    :attr:`~shedding.Rule.reads_suits`.

    >>> class Marriage(Rule):
    ...     @hookimpl
    ...     def combinations(self, by_rank):
    ...         if "Q" in by_rank and "K" in by_rank:
    ...             yield Play("marriage", [by_rank["Q"][0], by_rank["K"][0]])
    >>> position(rules("mukava", Marriage()), "QC KH", "5S").legal_moves()
    (<Move play QC>, <Move play KH>, <Move play QC KH>)
    """


@hookspec(firstresult=True)
def allows_set(
    rank: Rank,
    count: int,
    zone: str,
    phase: str,
    memory: Mapping[str, Any],
    table: Table,
) -> bool | None:
    """Say whether several cards of one rank may be played together; by default not.

    >>> class PairsAtMost(Rule):
    ...     @hookimpl
    ...     def allows_set(self, count):
    ...         return False if count > 2 else None
    >>> game = position(rules("mukava", PairsAtMost()), "4C 4D 4H", "5S")
    >>> game.why_not("play 4C 4D 4H").rule
    'pairs-at-most'
    """


@hookspec(firstresult=True)
def follows(
    kind: str, count: int, last_play: LastPlay, memory: Mapping[str, Any]
) -> bool | None:
    """Say whether a play of this kind and size may answer the last; by default it may.

    It holds for wild cards too, and whatever :func:`fits` says about ranks.

    >>> class NoFewer(Rule):
    ...     @hookimpl
    ...     def follows(self, count, last_play):
    ...         return count >= last_play.count
    >>> position(rules("mukava", NoFewer()), "9C 9D", "5S", pile="4H 4S").legal_moves()
    (<Move play 9C 9D>, <Move pickup>)
    """


@hookspec(firstresult=True)
def fits(
    rank: Rank,
    suit: Suit | None,
    count: int,
    cards: tuple[Card, ...],
    top: Rank,
    top_suit: Suit | None,
    top_count: int,
    order: Mapping[Rank, int],
    memory: Mapping[str, Any],
    table: Table,
    kind: str,
    strength: tuple[int, ...],
    last_play: LastPlay,
    seat: int,
) -> bool | None:
    """Say whether a play may go on the top card; by default it may.

    This is the permission. It is not asked for a wild rank, nor when there is no
    top card, and :func:`veto_play` can still refuse.

    A yes settles only what the rule has looked at. It overrules :func:`follows` only if
    the rule takes ``count``, ``top_count`` or ``cards``. If it compares by ``order`` or
    ``strength`` and takes no suit, it does not overrule a rule that matches suits.
    There is :ref:`an example <what-a-yes-settles>`.

    >>> class ThreeBeatsAce(Rule):
    ...     @hookimpl
    ...     def fits(self, rank, top):
    ...         return (rank, top) == ("3", "A") or None
    >>> game = position(rules("mukava", ThreeBeatsAce()), "3C 4C", "5S", pile="AH")
    >>> game.legal_moves()
    (<Move play 3C>, <Move pickup>)
    """


@hookspec(firstresult=True)
def veto_play(
    rank: Rank,
    suit: Suit | None,
    count: int,
    cards: tuple[Card, ...],
    wild: bool,
    run: int,
    top: Rank | None,
    top_suit: Suit | None,
    top_count: int,
    zone: str,
    phase: str,
    has_stock: bool,
    order: Mapping[Rank, int],
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    kind: str,
    ranks: tuple[Rank, ...],
    last_play: LastPlay | None,
) -> str | Refusal | None:
    """Refuse a play that fits, with the reason. No other rule can overrule it.

    Plain text makes a refusal whose code is the rule's name. A flipped card that is
    vetoed does not fit.

    >>> class NoAceLead(Rule):
    ...     @hookimpl
    ...     def veto_play(self, rank, top):
    ...         return "An ace may not lead." if rank == "A" and top is None else None
    >>> position(rules("mukava", NoAceLead()), "AC 4C", "5S").why_not("play AC")
    Refusal(code='no-ace-lead', message='An ace may not lead.', rule='no-ace-lead')
    """


@hookspec(firstresult=True)
def out_of_turn(
    rank: Rank,
    suit: Suit | None,
    count: int,
    run: int,
    top: Rank | None,
    top_suit: Suit | None,
    zone: str,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    kind: str,
    last_play: LastPlay | None,
) -> bool | None:
    """Say whether a legal play may be made out of turn; by default not.

    It is asked only after the opening. Play goes on from the seat that cut in.

    >>> class Snap(Rule):
    ...     @hookimpl
    ...     def out_of_turn(self, rank, top):
    ...         return rank == top or None
    >>> position(rules("mukava", Snap()), "9C", "5S 8S", pile="5H").legal_moves(1)
    (<Move play 5S>,)
    """


@hookspec
def offer_moves(
    phase: str,
    zone: str,
    blind: int,
    drawn: bool,
    can_play: bool,
    top: Rank | None,
    top_suit: Suit | None,
    has_pile: bool,
    has_stock: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    last_play: LastPlay | None,
    jumped: bool,
) -> Iterable[Move | Offer] | None:
    """Give the moves other than ``play`` that a seat may make on its turn.

    Each must be of one of the :func:`move_kinds`. Those of another phase are dropped.
    If some kind may be made at any time, the other seats are asked about too.

    >>> class FreePass(Rule):
    ...     @hookimpl
    ...     def move_kinds(self):
    ...         return [MoveKind("pass", "Do nothing.")]
    ...     @hookimpl
    ...     def offer_moves(self, has_pile):
    ...         return [Move("pass")] if has_pile else None
    >>> position(rules("mukava", FreePass()), "4C", "5S", pile="9H").legal_moves()
    (<Move pickup>, <Move pass>)
    """


@hookspec(firstresult=True)
def veto_move(
    verb: str,
    move: Move,
    phase: str,
    zone: str,
    blind: int,
    drawn: bool,
    can_play: bool,
    top: Rank | None,
    top_suit: Suit | None,
    has_pile: bool,
    has_stock: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    last_play: LastPlay | None,
    offered: bool,
) -> str | Refusal | None:
    """Refuse a move that some rule has offered, with the reason.

    A rule that takes ``offered`` is also asked about a move that nobody offered, so
    that it can give a better reason than ``not-offered``.

    >>> class NoPeeking(Rule):
    ...     @hookimpl
    ...     def veto_move(self, verb):
    ...         return "Turn it over for all to see." if verb == "draw" else None
    >>> position(rules("mukava", NoPeeking()), {"down": "4C"}, "5S").legal_moves()
    (<Move flip 1>,)
    """
