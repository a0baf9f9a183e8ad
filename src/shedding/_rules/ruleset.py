"""The rules in force at one table."""

import functools
import itertools
from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from shedding._rules.facade import Hooks
from shedding._rules.parameters import configure
from shedding._rules.rule import Rule, parameters
from shedding._rules.setup import Basics, Setup, conflict
from shedding._rules.sheet import write_sheet
from shedding._rules.variant import Variant, amend
from shedding._rules.vetting import fault
from shedding._values.cards import Card, Rank
from shedding._values.checks import MAX_PLAYERS, as_int
from shedding._values.errors import RulesError
from shedding._values.moves import MoveKind
from shedding._values.zones import Zone
from shedding._words import quote, series, span, unknown

Options: TypeAlias = tuple[tuple[str, object], ...]


@attrs.frozen
class Recipe:
    """What a ruleset was made from."""

    variant: Variant
    house_rules: tuple[Rule, ...] = ()
    without: tuple[str, ...] = ()
    options: Options = ()

    def rules(self) -> tuple[Rule, ...]:
        """Return the rules that are in force."""
        rules = list(amend(self.variant.rules, self.house_rules, self.without))
        values: dict[int, dict[str, object]] = {}
        for key, value in self.options:
            values.setdefault(_owner(rules, key), {})[key] = value
        for index, given in values.items():
            rules[index] = configure(rules[index], given)
        for first, second in itertools.permutations(rules, 2):
            try:
                reason = first.conflicts_with(second)
            except Exception as error:
                raise fault(first, "conflicts_with", f"it raised {error!r}") from error
            if reason:
                raise conflict(first, second, reason)
        return tuple(rules)


def _owner(rules: list[Rule], key: str) -> int:
    owners = [index for index, rule in enumerate(rules) if key in parameters(rule)]
    if not owners:
        keys = (key for rule in rules for key in parameters(rule))
        raise RulesError(unknown("option", key, keys))
    if len(owners) > 1:
        first, *_ = rivals = [rules[index].name for index in owners]
        raise RulesError(
            f"The option {key} could belong to {series(rivals, 'or')}. "
            f"Give it with its rule, as in {first}:{key}=..."
        )
    return owners[0]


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
        own, in_force = self.variant.rules, {rule.name for rule in self._rules}
        added = [f"+{rule}" for rule in self._rules if rule not in own]
        removed = [f"-{rule.name}" for rule in own if rule.name not in in_force]
        return " ".join([self.name, *added, *removed])


@functools.lru_cache(64)
def from_recipe(recipe: Recipe) -> Ruleset:
    """Return the ruleset for a recipe. It is shared, so that its caches stay warm."""
    return Ruleset(recipe)
