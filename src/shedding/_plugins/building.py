"""From the names and objects that a user gives to a recipe."""

from collections.abc import Iterable, Mapping

from shedding._model.checks import MAX_MOVE_TEXT
from shedding._model.errors import RulesError
from shedding._plugins import registry
from shedding._plugins.parameters import configure, key_name, split_rule_text
from shedding._plugins.recipe import Recipe
from shedding._plugins.rule import Rule, as_text
from shedding._plugins.variant import Variant, distinct, names
from shedding._plugins.vetting import vetted
from shedding._words import quote, slug


def find_recipe(table: object) -> Recipe:
    """Return the recipe of a variant, given as itself or by name."""
    return Recipe(find_variant(table))


def amended(
    base: Recipe,
    house_rules: Iterable[str | Rule],
    without: str | Iterable[str],
    options: Mapping[str, object],
) -> Recipe:
    """Add house rules and options to a recipe, and leave rules out of it."""
    removed = names(without)
    added = distinct(find_rule(rule, base.variant.rules) for rule in house_rules)
    replaced = {*removed, *(rule.name for rule in added)}
    kept = [rule for rule in base.house_rules if rule.name not in replaced]
    only_added = {r.name for r in base.house_rules} - {
        r.name for r in base.variant.rules
    }
    # As text, options can be saved, and 1 and True are not one cache key.
    texts = {
        key_name(key): as_text(tuple(value) if isinstance(value, list) else value)
        for key, value in options.items()
    }
    return Recipe(
        base.variant,
        distinct([*kept, *added]),
        names([*base.without, *(n for n in removed if n not in only_added)]),
        tuple(sorted((dict(base.options) | texts).items())),
    )


def find_variant(variant: object) -> Variant:
    """Return a variant, given as itself or by name."""
    if isinstance(variant, str):
        variant = registry.load("variant", slug(_short(variant)))
    if not isinstance(variant, Variant):
        raise RulesError(
            f"{quote(variant)} is not a game. "
            "Give a variant's name, a Variant or a Ruleset."
        )
    return variant


def find_rule(rule: object, at_hand: Iterable[Rule]) -> Rule:
    """Return a rule, given as itself or as text. Those at hand come first."""
    if isinstance(rule, str):
        by_name = {known.name: known for known in at_hand}
        name, values = split_rule_text(_short(rule))
        base = by_name.get(name) or registry.load("rule", name, also=tuple(by_name))
        rule = configure(base, values)
    return vetted(rule)


def _short(text: str) -> str:
    if len(text) > MAX_MOVE_TEXT:
        raise RulesError(f"A plugin's text is limited to {MAX_MOVE_TEXT} characters.")
    return text
