"""The rules in force in a game."""

import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from shedding._engine import starting
from shedding._engine.choosing import engine_for
from shedding._engine.engine import Engine
from shedding._engine.reading import candidates
from shedding._engine.starting import Deal
from shedding._engine.state import State
from shedding._formats.reading import Node
from shedding._formats.recipes import read_recipe, write_recipe
from shedding._formats.rule_files import load_recipe, write_toml
from shedding._game.problems import Problem, problems_of
from shedding._model.cards import AnyRank, Card, parse_cards
from shedding._model.checks import as_int
from shedding._model.errors import NotationError, RulesError
from shedding._model.flow import Scoring
from shedding._model.moves import MoveKind, Play
from shedding._model.zones import Zone
from shedding._plugins.dispatch import Hooks
from shedding._plugins.recipe import Recipe, amended, find_recipe, line_of
from shedding._plugins.rule import Rule
from shedding._plugins.setup import Setup, table_sizes
from shedding._plugins.variant import Variant
from shedding._text.sheets import write_sheet
from shedding._words import printable, quote, series, span


class Ruleset:
    """The rules in force in a game, as :func:`shedding.rules` makes them.

    A ruleset is immutable, so any number of games and threads can share it. A method
    that takes ``players`` raises :class:`RulesError` if that many cannot play.
    """

    __slots__ = (
        "__weakref__",
        "_engines",
        "_hash",
        "_hooks",
        "_recipe",
        "_sizes",
        "_usual",
    )

    def __init__(self, recipe: Recipe, *, cached: bool = True) -> None:
        self._recipe = recipe
        self._hooks = Hooks(recipe.rules(), cached=cached)
        self._sizes = table_sizes(self._hooks)
        self._hash = hash((self.name, self.rules))
        self._engines: dict[int, Engine] = {}
        if not self.player_counts:
            reason = next(iter(self._sizes.values()), "nobody may play")
            raise RulesError(f"{self.name} cannot be dealt: {reason}.")
        self._usual = self._setup(None)
        for rule in self.rules:
            _check_ranks(rule, self.order)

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
        """The rules in force. Where two answer one hook, the later one decides."""
        return self._hooks.rules

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that can play."""
        return tuple(n for n, obstacle in self._sizes.items() if not obstacle)

    @property
    def default_players(self) -> int:
        """The number of players when none is given: the allowed one nearest to four."""
        return min(self.player_counts, key=lambda players: abs(players - 4))

    @property
    def order(self) -> Mapping[AnyRank, int]:
        """The height of each rank, from 0 up. It iterates from lowest to highest."""
        return self._usual.ranking.order

    @property
    def wild_ranks(self) -> frozenset[AnyRank]:
        """The ranks that go on anything."""
        return self._usual.ranking.wild

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone of the game."""
        return self._usual.zones

    @property
    def suits_matter(self) -> bool:
        """Whether any rule takes suits as an argument, or says that it reads them."""
        return self._usual.suits_matter

    @property
    def has_combinations(self) -> bool:
        """Whether any rule adds plays, with :func:`~shedding.hooks.combinations`."""
        return self._hooks.combinations.answered

    @property
    def scoring(self) -> Scoring:
        """What the scores mean, and when a match ends."""
        return self._usual.scoring

    def face(self, card: Card) -> str:
        """Return what matters about a card: its rank, or its text if the suit does too.

        >>> rules("mukava").face(Card("7H")), rules("crazy-eights").face(Card("7H"))
        ('7', '7H')
        """
        card = card if isinstance(card, Card) else Card(card)
        return self._usual.faces.by_card.get(card) or str(card)

    def combinations(self, cards: str | Iterable[Card | str]) -> tuple[Play, ...]:
        """List the plays that a hand could make, whatever lies on the pile.

        Where suits do not matter, one choice of them stands for all.

        >>> [play.kind for play in rules("mukava", "runs").combinations("4C 5D 6H")]
        ['set', 'set', 'set', 'run']
        """
        engine, hand = self._engine(None), tuple(sorted(parse_cards(cards)))
        for card in set(hand) - set(engine.setup.deck):
            raise NotationError(f"{card} is not a card of {self.name}.")
        judge = engine.judge(_some_deal(engine.setup), 0)
        plays, open_ended = candidates(engine.setup, judge, hand)
        return (*filter(judge.is_formed, plays), *open_ended)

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
        return tuple(kind for kind, _ in self._setup(players).kinds)

    def sheet(self, *, language: str = "en") -> str:
        """Write a rule sheet for exactly the rules that are in force."""
        setups = [self._setup(players) for players in self.player_counts]
        return write_sheet(self._recipe, self._hooks.rules, setups, language)

    def problems(self) -> tuple[Problem, ...]:
        """Say what cannot be played, and which house rule has no effect in this game.

        They are found in a few seeded trial games, so a rare fault may go unseen.
        :func:`shedding.testing.check` looks further.

        >>> rules("president", "up-sets").problems()
        ('The rule up-sets has no effect in this game.',)
        >>> [problem.fatal for problem in rules("mukava", without="pickup").problems()]
        [True]
        """
        return problems_of(self._recipe, self._usual)

    def to_toml(self) -> str:
        """Write the text of a rule file, which :func:`load_rules` reads.

        :raises RulesError: if a plugin is not installed, so that no file could name it.
        """
        return write_toml(self._recipe)

    def uncached(self) -> "Ruleset":
        """Return an equal ruleset that asks its rules afresh every time, for tests."""
        return Ruleset(self._recipe, cached=False)

    def _refuse_if_unplayable(self) -> None:
        """Raise RulesError if a new game cannot be played under these rules."""
        for problem in self.problems():
            if problem.fatal:
                raise RulesError(problem)

    def _setup(self, players: int | None) -> Setup:
        return self._engine(players).setup

    def _engine(self, players: int | None) -> Engine:
        """Return the engine for so many players, or raise RulesError."""
        count = self.default_players if players is None else as_int(players) or 0
        if count not in self._engines:
            if count not in self.player_counts:
                reason = f": {self._sizes[count]}" if count in self._sizes else ""
                raise RulesError(
                    f"{self.name} takes {span(self.player_counts)} players, "
                    f"not {quote(players)}{reason}."
                )
            self._engines.setdefault(count, engine_for(Setup(self._hooks, count)))
        return self._engines[count]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset):
            return NotImplemented
        return (self.name, self._hooks.rules) == (other.name, other.rules)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return from_recipe, (self._recipe,)

    def __repr__(self) -> str:
        return f"<Ruleset {self}>"

    def __str__(self) -> str:
        return str(line_of(self._recipe))


def _check_ranks(rule: Rule, order: Mapping[AnyRank, int]) -> None:
    """Refuse a parameter that names a rank which this game does not know."""
    for field in attrs.fields(type(rule)):
        if field.metadata.get("type") == "ranks":
            value = getattr(rule, field.name)
            for rank in value if isinstance(value, tuple) else [value]:
                if rank not in order:
                    raise RulesError(
                        f"Cannot set up the rule {rule.name}: {quote(rank)} is not a "
                        f"rank. Use {series(order, 'or')}."
                    )


@functools.lru_cache(8)
def _some_deal(setup: Setup) -> State:
    return starting.dealt(setup, Deal(setup.layout.players, 0, None, 0))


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
    """Put together a ruleset.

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


def recorded(ruleset: Ruleset) -> dict[str, Any]:
    """Write the rules as a save has them."""
    return write_recipe(ruleset._recipe)


def saved_rules(node: Node, supplied: object) -> Ruleset:
    """Read the rules of a save, with the plugins that the caller has supplied."""
    if isinstance(supplied, str | Ruleset):
        recipe = rules(supplied)._recipe
        supplied = [recipe.variant, *recipe.house_rules]
    elif not isinstance(supplied, Iterable):
        supplied = [] if supplied is None else [supplied]
    recipe = read_recipe(node, list(supplied))
    try:
        return from_recipe(recipe)
    except RulesError as error:
        node.fail(error)


def load_rules(path: str | os.PathLike[str]) -> Ruleset:
    """Read a :doc:`rule file <rule-files>`, or the rules of a save (``.json``).

    :raises RulesError: if the file cannot be read. It names the line or the key.
    """
    recipe = load_recipe(path)
    try:
        return from_recipe(recipe)
    except RulesError as error:
        raise RulesError(printable(f"{path}: {error}")) from error
