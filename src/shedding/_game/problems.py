"""Finding, before a game, what cannot be played and which rule has no effect."""

import functools
from collections.abc import Iterator
from types import SimpleNamespace

import attrs

from shedding import hooks
from shedding._game.trials import Trial, deal, trial
from shedding._model.errors import RulesError
from shedding._plugins.facts import About, facts_about
from shedding._plugins.manager import options_of
from shedding._plugins.recipe import Recipe
from shedding._plugins.rule import Rule, parameters
from shedding._plugins.rulebook import Rulebook
from shedding._plugins.setup import Setup

#: How far a trial is followed: an ordinary one, a small one, and a last resort.
_MOVES, _FEW_MOVES, _MANY_MOVES = 160, 16, 2000
_SMALL_TRIALS = 40


class Problem(str):
    """A sentence on what is wrong with a ruleset, from :meth:`Ruleset.problems`."""

    #: Whether the ruleset cannot be played. If it can, some rule has no effect.
    fatal: bool = False


def _fatal(text: str) -> Problem:
    problem = Problem(text)
    problem.fatal = True
    return problem


@functools.lru_cache(64)
def problems_of(recipe: Recipe, book: Rulebook) -> tuple[Problem, ...]:
    """Find the problems of a recipe, whose rules are those of the book."""
    unmarked = tuple(problem for rule in book.rules for problem in _unmarked(rule))
    try:
        if missing := tuple(_missing_zones(recipe, book)):
            return missing + unmarked
        setups = _tables(book)
        if book.rules == recipe.variant.rules:
            # A variant's author has the kit to try it with, so a glance is enough.
            failure = trial(setups[0], 0, _FEW_MOVES).failure
        else:
            failure = _failure(setups)
    except RulesError as error:
        failure = str(error)
    if failure:
        return _fatal(failure), *unmarked
    own = {rule.name for rule in recipe.variant.rules}
    added = {rule.name for rule in recipe.house_rules} - own
    return unmarked + tuple(
        Problem(f"The rule {rule.name} has no effect in this game.")
        for rule in book.rules
        if rule.name in added and _is_idle(rule, recipe, book, setups)
    )


def _unmarked(rule: Rule) -> Iterator[Problem]:
    """Vetting lets these pass, as a rule may be older than the hook."""
    for name in hooks.__all__:
        found = [vars(cls)[name] for cls in type(rule).__mro__ if name in vars(cls)]
        if found and not options_of(found[0]) and callable(getattr(rule, name)):
            yield Problem(
                f"The method {name} of the rule {rule.name} has no effect. "
                "If it is meant for that hook, put @shedding.hookimpl above it."
            )


def _missing_zones(recipe: Recipe, book: Rulebook) -> Iterator[Problem]:
    """Find cards that the deal promises to a zone which has gone with its rule."""
    players = book.default_players
    setup = book.setup(players)

    def dealt(zone: str) -> tuple[int, str] | None:
        size = len(setup.deck)
        facts = SimpleNamespace(zone=zone, seat=0, players=players, deck_size=size)
        try:
            answers = setup.hooks.deal_size.answers(facts)
        except RulesError:  # A rule need not expect a zone that is not there.
            return None
        return next(((a.value, a.rule.name) for a in answers if a.value), None)

    names = [name for rule in book.rules for name in parameters(rule)]
    if recipe.without or recipe.house_rules:
        plain = _book_of(Recipe(recipe.variant))
        names += [zone.name for zone in plain.basics.zones] if plain else []
    for zone in dict.fromkeys(names):
        promise = None if zone in setup.layout.zones else dealt(zone)
        if promise and promise != dealt("no-such-zone"):
            yield _fatal(
                f"The rule {promise[1]} deals cards to the zone {zone}, which this "
                "table lacks. Deal none there, or keep the rule that adds the zone."
            )


def _tables(book: Rulebook) -> list[Setup]:
    """Pick the usual table, the smallest and the largest, if they can be dealt."""
    counts, errors = book.player_counts, []
    setups: list[Setup] = []
    usual = dict.fromkeys([book.default_players, counts[0], counts[-1]])
    for players in dict.fromkeys([*usual, *counts]):
        if setups and players not in usual:
            break
        try:
            deal(book.setup(players), 0)
            setups.append(book.setup(players))
        except RulesError as error:  # A rule may be set for one number of players.
            errors.append(error)
    if not setups:
        raise errors[0]
    return setups


def _ordinary(setups: list[Setup]) -> Iterator[Trial]:
    usual, *others = setups
    yield trial(usual, 0, _MOVES)
    for seed, setup in enumerate(others, 1):
        yield trial(setup, seed, _MOVES // 4)


def _small(setups: list[Setup]) -> Iterator[Trial]:
    usual, fewest = setups[0], min(setups, key=lambda setup: setup.layout.players)
    for seed in range(_SMALL_TRIALS):
        yield trial(usual if seed % 5 < 2 else fewest, seed, _FEW_MOVES, small=True)


def _failure(setups: list[Setup]) -> str | None:
    # A small deal may be none of this game's, so what goes wrong in it proves nothing.
    for game in _ordinary(setups):
        if game.failure:
            return game.failure
    if any(g.ended for games in (_ordinary(setups), _small(setups)) for g in games):
        return None
    game = trial(setups[0], 0, _MANY_MOVES)
    return None if game.ended else game.failure or "The game cannot end."


def _is_idle(rule: Rule, recipe: Recipe, book: Rulebook, setups: list[Setup]) -> bool:
    """Tell whether every trial goes just the same without a house rule."""
    others = tuple(other for other in recipe.house_rules if other.name != rule.name)
    rest = _book_of(attrs.evolve(recipe, house_rules=others))
    if not rest or _outline(rest) != _outline(book) or _escapes_trials(rule, book):
        return False
    twins = [rest.setup(setup.layout.players) for setup in setups]
    pairs = (_ordinary(setups), _ordinary(twins)), (_small(setups), _small(twins))
    return all(a == b for games in pairs for a, b in zip(*games, strict=True))


def _escapes_trials(rule: Rule, book: Rulebook) -> bool:
    """Tell whether a rule may act where trials do not look: in a match, on one card."""
    asked = {name: getattr(book.basics.hooks, name) for name in hooks.__all__}
    unseen = facts_about(About.SUIT) | {"previous"}
    if rule.reads_suits or any(
        h.takes(rule, f) for h in asked.values() for f in unseen
    ):
        return True
    # Words for the players are an effect, where they are all that a rule gives.
    answered = {name for name in asked if options_of(getattr(rule, name, None))}
    return answered == {"notes"} or "next_dealer" in answered


def _outline(book: Rulebook) -> object:
    setups = map(book.setup, book.player_counts)
    tables = [(setup.deck, setup.sizes, setup.refill) for setup in setups]
    return book.player_counts, book.basics.zones, book.basics.scoring, tables


@functools.lru_cache(8)
def _book_of(recipe: Recipe) -> Rulebook | None:
    try:
        return Rulebook(recipe.variant.name, recipe.rules(), cached=True)
    except RulesError:
        return None
