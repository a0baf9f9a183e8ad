"""Hooks that set up a game. They are asked once, when a ruleset is built."""

from collections.abc import Iterable, Mapping, Sequence

from shedding._model.cards import Card, Rank
from shedding._model.moves import MoveKind
from shedding._model.result import Scoring
from shedding._model.zones import Zone
from shedding.hooks._markers import hookspec


@hookspec(firstresult=True)
def card_order() -> str | Sequence[Rank | str] | None:
    """Give the ranks from lowest to highest. Any left out come after them.

    Other hooks get the answer as ``order``. By default it runs 2 to A.

    >>> class AcesLow(Rule):
    ...     @hookimpl
    ...     def card_order(self):
    ...         return "A 3 4 5 6 7 8 9 10 J Q K 2"
    >>> position(rules("mukava", AcesLow()), "AC", "5S", pile="9H").is_legal("play AC")
    False
    """


@hookspec(firstresult=True)
def is_wild(rank: Rank) -> bool | None:
    """Say whether a rank goes on anything, whatever :func:`fits` says.

    By default none does. Bots keep wild cards for last.

    >>> class WildFives(Rule):
    ...     @hookimpl
    ...     def is_wild(self, rank):
    ...         return rank == "5" or None
    >>> rules("mukava", WildFives()).wild_ranks == {"2", "5", "10"}
    True
    """


@hookspec(firstresult=True)
def opens_pile(rank: Rank) -> bool | None:
    """Say whether anything goes on a rank, as on an empty pile; by default not.

    While it lies on top, ``top`` is ``None``, so not even a veto has a card to go by.

    >>> class OpenFives(Rule):
    ...     @hookimpl
    ...     def opens_pile(self, rank):
    ...         return rank == "5" or None
    >>> position(rules("mukava", OpenFives()), "3C KC", "5S", pile="5H").legal_moves()
    (<Move play 3C>, <Move play KC>, <Move pickup>)
    """


@hookspec(firstresult=True)
def is_transparent(rank: Rank) -> bool | None:
    """Say whether a rank is looked through to find the card that counts as the top.

    By default none is.

    >>> class GlassKings(Rule):
    ...     @hookimpl
    ...     def is_transparent(self, rank):
    ...         return rank == "K" or None
    >>> position(rules("mukava", GlassKings()), "8C", "5S", pile="7H KH").view(0).top
    Card('7H')
    """


@hookspec(firstresult=True)
def breaks_streak(rank: Rank) -> bool | None:
    """Say whether a transparent rank breaks a streak; by default it does.

    >>> class ClearThrees(Rule):
    ...     @hookimpl
    ...     def breaks_streak(self, rank):
    ...         return False if rank == "3" else None
    >>> ruleset = rules("mukava", "transparent", ClearThrees())
    >>> tell(position(ruleset, "9C 4C", "5S", pile="9D 9H 3C 9S").play("play 9C"))
    ['Seat 0 played the 9C, burned the pile and went again.']
    """


@hookspec(firstresult=True)
def player_counts() -> Sequence[int] | None:
    """Give the numbers of players that may play; by default 2 to 32.

    A number for which the deal does not fit the deck is dropped.

    >>> class Duel(Rule):
    ...     @hookimpl
    ...     def player_counts(self):
    ...         return [2]
    >>> rules("mukava", Duel()).player_counts
    (2,)
    """


@hookspec
def deck_cards() -> Iterable[Card] | None:
    """Give cards to put in each deck. A deck starts with none.

    >>> class SpareAce(Rule):
    ...     @hookimpl
    ...     def deck_cards(self):
    ...         return [Card("AS")]
    >>> len(rules("mukava", SpareAce()).deck(players=2))
    53
    """


@hookspec(firstresult=True)
def deck_count(players: int) -> int | None:
    """Say how many decks are shuffled together; by default one.

    >>> class DeckEach(Rule):
    ...     @hookimpl
    ...     def deck_count(self, players):
    ...         return min(players, 4)
    >>> len(rules("mukava", DeckEach()).deck(players=3))
    156
    """


@hookspec
def zones() -> Iterable[Zone] | None:
    """Give zones besides the hand, the pile, the stock and the discard.

    A seat is out when all its own zones are empty. A rule may also give the pile, the
    stock or the discard, shared and ordered as they are, to change who sees it.

    >>> class Kitty(Rule):
    ...     @hookimpl
    ...     def zones(self):
    ...         return [Zone("kitty", seen_by="nobody", shared=True)]
    >>> Game(rules("mukava", Kitty()), players=2).position()["kitty"]
    []
    """


@hookspec(firstresult=True)
def deal_size(zone: str, seat: int, players: int, deck_size: int) -> int | None:
    """Say how many cards are dealt to one of a seat's zones; by default none.

    The rest of the cards are the stock. Fill a shared zone in :func:`after_deal`.
    Here ``seat`` counts from the seat after the dealer, whoever deals.

    >>> class BigHands(Rule):
    ...     @hookimpl
    ...     def deal_size(self, zone):
    ...         return 5 if zone == "hand" else None
    >>> len(Game(rules("mukava", BigHands()), players=2).view(0).hand)
    5
    """


@hookspec(firstresult=True)
def refill_size(dealt: Mapping[str, int], players: int) -> int | None:
    """Say to how many cards a hand is refilled from the stock; by default none.

    The mover's hand is refilled after each ordinary move, before any extra turn.

    >>> class DownToOne(Rule):
    ...     @hookimpl
    ...     def refill_size(self):
    ...         return 1
    >>> game = position(rules("mukava", DownToOne()), "4C 5C", "5S", stock="KD")
    >>> tell(game.play("play 4C"))
    ['Seat 0 played the 4C.']
    """


@hookspec
def move_kinds(dealt: Mapping[str, int], players: int) -> Iterable[MoveKind] | None:
    """Give the kinds of move that a rule adds to ``play``.

    :func:`offer_moves` says when they may be made, and :func:`perform` what they do.
    Rules may share a kind, and then the last in the list to answer :func:`perform`
    decides.
    A kind with the verb ``play`` rewords its help or, with a ``phase``, lets cards be
    played in answer to that question.

    >>> class Knock(Rule):
    ...     @hookimpl
    ...     def move_kinds(self):
    ...         return [MoveKind("knock", "Rap on the table.")]
    >>> str(rules("mukava", Knock()).move_kinds(players=2)[-1])
    'knock'
    """


@hookspec(firstresult=True)
def scoring() -> Scoring | None:
    """Say what the scores mean: whether high or low wins, and when a match ends.

    By default high wins, each seat deals once, and rewards follow the places.

    >>> class ToTen(Rule):
    ...     @hookimpl
    ...     def scoring(self):
    ...         return Scoring(target=10)
    >>> rules("president", ToTen()).scoring.target
    10
    """
