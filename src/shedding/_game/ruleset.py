"""The rules in force at one table."""

import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any

from shedding._formats.rule_files import load_recipe, write_toml
from shedding._model.cards import Card, Rank
from shedding._model.checks import MAX_PLAYERS, as_int
from shedding._model.errors import RulesError
from shedding._model.moves import MoveKind
from shedding._model.zones import Zone
from shedding._plugins.answers import Hooks
from shedding._plugins.building import amended, find_recipe
from shedding._plugins.one_line import line_of
from shedding._plugins.recipe import Recipe
from shedding._plugins.rule import Rule
from shedding._plugins.setup import Basics, Setup
from shedding._plugins.variant import Variant
from shedding._text.sheets import write_sheet
from shedding._words import quote, span


class Ruleset:
    """The rules in force at one table, as :func:`shedding.rules` makes them.

    A ruleset is immutable, so any number of games and threads can share it. A method
    that takes ``players`` raises :class:`RulesError` if that many cannot play.
    """

    __slots__ = ("__weakref__", "_basics", "_hash", "_recipe", "_rules", "_setups")

    def __init__(self, recipe: Recipe, *, cached: bool = True) -> None:
        self._recipe = recipe
        self._rules = recipe.rules()
        self._hash = hash((self.name, self._rules))
        self._basics = Basics(Hooks(self._rules, cached=cached))
        every = tuple(range(2, MAX_PLAYERS + 1))
        counts = sorted(set(self._basics.hooks.player_counts.latest(None, every)))
        self._setups = {players: Setup(self._basics, players) for players in counts}
        if not self.player_counts:
            reason = self._setups[counts[0]].obstacle if counts else "nobody may play"
            raise RulesError(f"{self.name} cannot be dealt: {reason}.")

    @property
    def name(self) -> str:
        """The name of the variant."""
        return self._recipe.variant.name

    @property
    def variant(self) -> Variant:
        """The variant, before any house rule or option."""
        return self._recipe.variant

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules in force. Where two answer one hook, the later wins."""
        return self._rules

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that can play."""
        return tuple(n for n, setup in self._setups.items() if not setup.obstacle)

    @property
    def default_players(self) -> int:
        """The number of players when none is given: the allowed one nearest to four."""
        return min(self.player_counts, key=lambda count: abs(count - 4))

    @property
    def order(self) -> Mapping[Rank, int]:
        """The height of each rank, from 0 up. It iterates from lowest to highest."""
        return self._basics.order

    @property
    def wild_ranks(self) -> frozenset[Rank]:
        """The ranks that go on anything."""
        return self._basics.wild

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone of the game."""
        return self._basics.zones

    @property
    def suits_matter(self) -> bool:
        """Whether any rule takes suits as an argument, or says that it reads them."""
        return self._basics.hooks.suits_matter

    def deck(self, players: int) -> tuple[Card, ...]:
        """Return all the cards of a game, sorted."""
        return self._setup(players).deck

    def deal(self, players: int) -> Mapping[str, int]:
        """Return the most cards that a seat is dealt in each of its zones.

        >>> shedding.rules("china-hand", hand=5).deal(players=2)
        {'hand': 5, 'up': 4, 'down': 4}
        """
        return self._setup(players).dealt

    def move_kinds(self, players: int) -> tuple[MoveKind, ...]:
        """Return every kind of move in the game."""
        return tuple(kind for kind, _ in self._setup(players).kinds.values())

    def sheet(self) -> str:
        """Write a rule sheet for exactly this table, from the rules in force."""
        setups = [self._setups[players] for players in self.player_counts]
        return write_sheet(self.variant, self._rules, setups)

    def to_toml(self) -> str:
        """Write the text of a rule file, which :func:`load_rules` reads.

        :raises RulesError: if a plugin is not installed, so that no file could name it.
        """
        return write_toml(self._recipe)

    def uncached(self) -> "Ruleset":
        """Return an equal ruleset that asks its rules afresh every time, for tests."""
        return Ruleset(self._recipe, cached=False)

    def _setup(self, players: int | None) -> Setup:
        players = self.default_players if players is None else players
        setup = self._setups.get(as_int(players) or 0)
        if setup is None or setup.obstacle:
            reason = f": {setup.obstacle}" if setup else ""
            raise RulesError(
                f"{self.name} takes {span(self.player_counts)} players, "
                f"not {quote(players)}{reason}."
            )
        return setup

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset):
            return NotImplemented
        return (self.name, self._rules) == (other.name, other._rules)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return from_recipe, (self._recipe,)

    def __repr__(self) -> str:
        return f"<Ruleset {self}>"

    def __str__(self) -> str:
        return str(line_of(self._recipe))


@functools.lru_cache(64)
def from_recipe(recipe: Recipe) -> Ruleset:
    """Return the ruleset for a recipe. It is shared, so that its caches stay warm."""
    return Ruleset(recipe)


def rules(
    variant: str | Variant | Ruleset,
    /,
    *house_rules: str | Rule,
    without: str | Iterable[str] = (),
    **options: object,
) -> Ruleset:
    """Put together the rules for a table.

    Names ignore case, and the difference between a space, ``-`` and ``_``.

    :param variant: An installed variant's name, a variant, or a ruleset to build on,
        which may be given as its ``str``.
    :param house_rules: Rules to add, as objects or as text such as ``"skip:rank=4"``.
        One that has the name of a rule of the variant takes its place.
    :param without: The names of rules to leave out.
    :param options: Parameters of the rules in force. The built-in games set their
        deal with ``hand``, ``up``, ``down`` and ``decks``.
    :raises RulesError: if a name is unknown, a plugin is unsound, two rules conflict,
        or the game could not be dealt.

    >>> shedding.rules("China hand", "four-burns", "transparent:rank=8", hand=5)
    <Ruleset china-hand +deal:hand=5,up=4,down=4 +four-burns +transparent:rank=8>
    """
    if not isinstance(variant, Ruleset):
        return from_recipe(amended(find_recipe(variant), house_rules, without, options))
    if not house_rules and not without and not options:
        return variant
    return from_recipe(amended(variant._recipe, house_rules, without, options))


def load_rules(path: str | os.PathLike[str]) -> Ruleset:
    """Read a :doc:`rule file <rule-files>`, or the rules of a save (``.json``).

    :raises RulesError: if the file cannot be read. It names the line or the key.
    """
    return from_recipe(load_recipe(path))
