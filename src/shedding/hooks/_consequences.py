"""Hooks that say what happens: at the start, after a move, and at the end."""

from collections.abc import Iterable, Mapping
from typing import Any

from shedding._model.cards import Card, Rank, Suit
from shedding._model.moves import Move
from shedding._model.plays import LastPlay
from shedding._model.result import Result
from shedding._model.table import Table
from shedding.effects import Effect
from shedding.hooks._markers import hookspec


@hookspec
def after_deal(
    players: int, order: Mapping[Rank, int], table: Table, previous: Result | None
) -> Iterable[Effect] | None:
    """Give what happens between the deal and the first turn.

    A :class:`~shedding.effects.GiveTurn` here names the starter.

    >>> class TurnOneUp(Rule):
    ...     @hookimpl
    ...     def after_deal(self):
    ...         return [effects.Transfer("stock", "pile", 1)]
    >>> len(Game(rules("shithead", TurnOneUp()), players=2).view(None).pile)
    1
    """


@hookspec(firstresult=True)
def starter(
    players: int, order: Mapping[Rank, int], memory: Mapping[str, Any], table: Table
) -> int | None:
    """Name the seat that has the first turn; by default the one after the dealer.

    It is asked once every question from :func:`after_deal` has been answered. A
    :class:`~shedding.effects.GiveTurn` in :func:`after_deal` names the starter too, and
    this hook is then not asked. Use that if the starter depends on the ``previous``
    hand.

    >>> class DealerStarts(Rule):
    ...     @hookimpl
    ...     def starter(self, players):
    ...         return players - 1
    >>> Game(rules("president", DealerStarts()), players=5).turn
    4
    """


@hookspec(firstresult=True)
def perform(
    verb: str,
    move: Move,
    phase: str,
    has_stock: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    drawn: bool,
    last_play: LastPlay | None,
) -> Iterable[Effect] | None:
    """Give the effects of a legal move other than ``play``; by default none.

    The turn then passes, unless an effect says otherwise. A move that would leave no
    trace is told by its verb; word it better with :class:`~shedding.effects.Announce`.

    >>> class PickupLeads(Rule):
    ...     @hookimpl
    ...     def perform(self, verb):
    ...         if verb == "pickup":
    ...             return [effects.TakePile(), effects.GiveTurn()]
    >>> game = position(rules("mukava", PickupLeads()), "4C", "5S", pile="9H")
    >>> tell(game.play("pickup"))
    ['Seat 0 picked up the pile of one card and went again.']
    """


@hookspec(firstresult=True)
def override_play(
    rank: Rank,
    suit: Suit | None,
    count: int,
    cards: tuple[Card, ...],
    wild: bool,
    run: int,
    top: Rank | None,
    zone: str,
    last: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    kind: str,
    ranks: tuple[Rank, ...],
) -> Iterable[Effect] | None:
    """Give effects to happen in place of all that a play would bring about.

    It is asked with the cards on the pile. If a rule answers, :func:`burns`,
    :func:`goes_again` and :func:`after_play` are not asked.

    >>> class BlindDuds(Rule):
    ...     @hookimpl
    ...     def override_play(self, zone):
    ...         return [] if zone == "down" else None
    >>> game = position(rules("mukava", BlindDuds()), {"down": "10C 4C"}, "5S")
    >>> tell(game.play("flip 1"))
    ['Seat 0 turned up the 10C from the down cards.']
    """


@hookspec(firstresult=True)
def burns(
    rank: Rank,
    suit: Suit | None,
    count: int,
    cards: tuple[Card, ...],
    run: int,
    top: Rank | None,
    top_suit: Suit | None,
    zone: str,
    jumped: bool,
    order: Mapping[Rank, int],
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    kind: str,
    ranks: tuple[Rank, ...],
) -> bool | None:
    """Say whether a play burns the pile, itself included; by default not.

    >>> class ThreeOfAKind(Rule):
    ...     @hookimpl
    ...     def burns(self, run):
    ...         return run >= 3 or None
    >>> game = position(rules("mukava", ThreeOfAKind()), "6C 9C", "5S", pile="6D 6H")
    >>> tell(game.play("play 6C"))
    ['Seat 0 played the 6C, burned the pile and went again.']
    """


@hookspec(firstresult=True)
def goes_again(
    rank: Rank,
    suit: Suit | None,
    count: int,
    cards: tuple[Card, ...],
    run: int,
    top: Rank | None,
    zone: str,
    burned: bool,
    jumped: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    kind: str,
    ranks: tuple[Rank, ...],
) -> bool | None:
    """Say whether the seat that played moves again; by default only after a burn.

    >>> class TwoPasses(Rule):
    ...     @hookimpl
    ...     def goes_again(self, rank, burned):
    ...         return False if rank == "2" and not burned else None
    >>> after(position(rules("mukava", TwoPasses()), "2C 9C", "5S"), "play 2C").turn
    1
    """


@hookspec
def after_play(
    rank: Rank,
    suit: Suit | None,
    count: int,
    cards: tuple[Card, ...],
    run: int,
    top: Rank | None,
    zone: str,
    phase: str,
    burned: bool,
    jumped: bool,
    last: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    kind: str,
    ranks: tuple[Rank, ...],
    strength: tuple[int, ...],
    last_play: LastPlay | None,
    transparent: bool,
    top_suit: Suit | None,
) -> Iterable[Effect] | None:
    """Give further effects of a play. They come after any burn, before the refill.

    The ``table`` shows the cards on the pile, not yet burned.

    >>> class AceFeeds(Rule):
    ...     @hookimpl
    ...     def after_play(self, rank, seat, table):
    ...         if rank == "A":
    ...             victim = table.next_seat(seat)
    ...             return [effects.Transfer("stock", "hand", 2, seat=victim)]
    >>> game = position(rules("mukava", AceFeeds()), "AC 9C", "5S", stock="3D 4D")
    >>> tell(game.play("play AC"))
    ['Seat 0 played the AC. Seat 1 drew two cards from the stock.']
    """


@hookspec(firstresult=True)
def restock(
    top: Rank | None, memory: Mapping[str, Any], table: Table
) -> Iterable[Effect] | None:
    """Give the effects that remake an empty stock; by default none.

    It is asked when :class:`~shedding.effects.TakeStock` or
    :class:`~shedding.effects.Draw` needs a card that the stock lacks.

    >>> class Unshuffled(Rule):
    ...     @hookimpl
    ...     def restock(self, table):
    ...         return [effects.Transfer("pile", "stock", table.cards("pile")[:-1])]
    >>> ruleset = rules("crazy-eights", Unshuffled())
    >>> game = position(ruleset, "3C", "4C", pile="6D 7D 5H")
    >>> after(game, "draw").view(0).hand
    (Card('3C'), Card('6D'))
    """


@hookspec(firstresult=True)
def is_out(seat: int, memory: Mapping[str, Any], table: Table) -> bool | None:
    """Say whether a seat that has no cards is out yet; by default it is.

    It is asked again after every move, so going out can wait for a challenge.

    >>> class StockFirst(Rule):
    ...     @hookimpl
    ...     def is_out(self, table):
    ...         return table.size("stock") == 0
    >>> game = position(rules("crazy-eights", StockFirst()), "3H", "4C", stock="AD")
    >>> after(game, "play 3H").over
    False
    """


@hookspec
def after_move(
    verb: str,
    move: Move,
    phase: str,
    has_pile: bool,
    has_stock: bool,
    memory: Mapping[str, Any],
    seat: int,
    table: Table,
    asked: tuple[int, ...],
    last_play: LastPlay | None,
) -> Iterable[Effect] | None:
    """Give effects that follow a move of any kind.

    It is asked after the refill, with the mover's going out already known. It is also
    asked after a resignation, whose verb is ``"resign"``.

    >>> class CountPickups(Rule):
    ...     @hookimpl
    ...     def after_move(self, verb, memory):
    ...         if verb == "pickup":
    ...             return [effects.Remember("pickups", memory.get("pickups", 0) + 1)]
    >>> game = position(rules("mukava", CountPickups()), "4C", "5S", pile="9H")
    >>> after(game, "pickup").view(None).memory
    {'pickups': 1}
    """


@hookspec(firstresult=True)
def is_over(players: int, memory: Mapping[str, Any], table: Table) -> bool | None:
    """Say whether the game ends, now that a seat has gone out; by default not.

    A game always ends when only one seat is still playing.

    >>> class TwoWinners(Rule):
    ...     @hookimpl
    ...     def is_over(self, table):
    ...         return len(table.out) >= 2
    >>> game = position(rules("mukava", TwoWinners()), "4C", "5C", "6C", "7C")
    >>> after(game, "play 4C", "play 5C").result.order
    (0, 1)
    """


@hookspec(firstresult=True)
def side(seat: int, memory: Mapping[str, Any], table: Table) -> str | None:
    """Name the side that a seat is on; by default one of its own.

    A seat wins with its side: results, bots, reports and rewards all follow this.

    >>> class Partners(Rule):
    ...     @hookimpl
    ...     def side(self, seat):
    ...         return "odd" if seat % 2 else "even"
    >>> game = position(rules("mukava", Partners()), "4C", "5C", "6C", "7C")
    >>> after(game, "play 4C").result.winners
    (0, 2)
    """


@hookspec(firstresult=True)
def score(
    seat: int, memory: Mapping[str, Any], table: Table, winners: tuple[int, ...]
) -> int | None:
    """Give a seat's score in a finished game. By default there are no scores.

    >>> class CardsLeft(Rule):
    ...     @hookimpl
    ...     def score(self, seat, table):
    ...         return len(table.cards("hand", seat))
    >>> game = position(rules("mukava", CardsLeft()), "4C", "5S 6S")
    >>> after(game, "play 4C").result.scores
    (0, 2)
    """


@hookspec(firstresult=True)
def next_dealer(previous: Result) -> int | None:
    """Name who deals the next hand of a match; by default the deal moves up a seat.

    >>> class WinnerDeals(Rule):
    ...     @hookimpl
    ...     def next_dealer(self, previous):
    ...         return previous.winner
    >>> match = Match(rules("president", WinnerDeals()), seed=1)
    >>> story = list(bots.play(match.game, ["greedy"] * 4))
    >>> match.deal().dealer == match.results[0].winner
    True
    """
