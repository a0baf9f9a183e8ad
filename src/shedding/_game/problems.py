"""Finding, before a game, what cannot be played and which rule has no effect."""

from collections.abc import Iterator
from types import SimpleNamespace

from shedding._model.errors import RulesError
from shedding._plugins.dispatch import Hooks
from shedding._plugins.recipe import Recipe
from shedding._plugins.rule import parameters
from shedding._plugins.setup import Setup


class Problem(str):
    """A sentence on what is wrong with a ruleset, from :meth:`Ruleset.problems`."""

    #: Whether the ruleset cannot be played. If it can, some rule has no effect.
    fatal: bool = False


def _fatal(text: str) -> Problem:
    problem = Problem(text)
    problem.fatal = True
    return problem


def problems_of(recipe: Recipe, setup: Setup) -> tuple[Problem, ...]:
    """Find the problems of a recipe."""
    return tuple(_missing_zones(recipe, setup))


def _missing_zones(recipe: Recipe, setup: Setup) -> Iterator[Problem]:
    """Find cards that the deal promises to a zone which has gone with its rule."""
    players = setup.players

    def dealt(zone: str) -> tuple[int, str] | None:
        size = len(setup.deck)
        facts = SimpleNamespace(zone=zone, seat=0, players=players, deck_size=size)
        try:
            answers = setup.hooks.deal_size.answers(facts)
        except RulesError:  # A rule need not expect a zone that is not there.
            return None
        return next(((a.value, a.rule.name) for a in answers if a.value), None)

    names = [name for rule in setup.hooks.rules for name in parameters(rule)]
    if recipe.without or recipe.house_rules:
        plain = Setup(Hooks(recipe.variant.rules, cached=False), players)
        names += [zone.name for zone in plain.zones]
    for zone in dict.fromkeys(names):
        promise = None if zone in setup.layout.zones else dealt(zone)
        if promise and promise != dealt("no-such-zone"):
            yield _fatal(
                f"The rule {promise[1]} deals cards to the zone {zone}, which this "
                "table lacks. Deal none there, or keep the rule that adds the zone."
            )
