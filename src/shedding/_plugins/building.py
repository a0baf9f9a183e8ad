"""From the names and objects that a user gives to a recipe."""

from collections.abc import Iterable, Mapping

import attrs

from shedding._model.errors import RulesError
from shedding._plugins.finding import find_rule, find_variant
from shedding._plugins.one_line import split_line
from shedding._plugins.parameters import key_name, split_rule_text
from shedding._plugins.recipe import Recipe, owner
from shedding._plugins.rule import Rule, as_text, parameters
from shedding._plugins.variant import amend, at_hand, distinct, names
from shedding._words import quote


def find_recipe(table: object) -> Recipe:
    """Return the recipe of a variant, of its name, or of a ruleset's one-line form."""
    if not isinstance(table, str):
        return Recipe(find_variant(table))
    line = split_line(table)
    plain = Recipe(find_variant(line.variant))
    return amended(plain, line.added, line.removed, {})


def amended(
    base: Recipe,
    house_rules: Iterable[str | Rule],
    without: str | Iterable[str],
    options: Mapping[str, object],
) -> Recipe:
    """Add house rules and options to a recipe, and leave rules out of it.

    What is given here wins over what the recipe had.
    """
    given, removed = list(house_rules), names(without)
    if not (given or removed or options):
        return base
    added = distinct(find_rule(rule, at_hand(base.variant)) for rule in given)
    if base.options and (added or removed):
        base = _options_settled(base, dict(zip(added, given, strict=True)), removed)
    own = {rule.name for rule in base.variant.rules}
    earlier = {rule.name for rule in base.house_rules}
    replaced = {*removed, *(rule.name for rule in added)}
    kept = [rule for rule in base.house_rules if rule.name not in replaced]
    # As text, options can be saved, and 1 and True are not one cache key.
    texts = {key_name(key): _text(key, value) for key, value in options.items()}
    return attrs.evolve(
        base,
        house_rules=amend(kept, added, ()),
        without=names([*base.without, *(n for n in removed if n not in earlier - own)]),
        options=tuple(sorted((dict(base.options) | texts).items())),
    )


def _text(key: str, value: object) -> str:
    try:
        return as_text(tuple(value) if isinstance(value, list) else value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        raise RulesError(f"The option {quote(key)} is too large a number.") from None


def _options_settled(
    base: Recipe, added: Mapping[Rule, str | Rule], removed: tuple[str, ...]
) -> Recipe:
    """Keep a recipe's options from overruling, or straying to, the rules that follow.

    ``added`` has each new rule as it was given.
    """
    before = base.rules()
    staying = [rule for rule in before if rule.name not in removed]
    after = {rule.name: rule for rule in amend(staying, added, ())}
    house_rules = {rule.name: rule for rule in base.house_rules}
    options = {}
    for key, value in base.options:
        rule = after.get(before[owner(before, key)].name)
        if rule is None or (rule in added and _sets(added[rule], key)):
            continue
        rivals = [new for new in added if key in parameters(new) and new is not rule]
        if rivals and rule not in added:
            house_rules[rule.name] = rule  # It has the value already.
        elif key in parameters(rule):
            options[key] = value
    return attrs.evolve(
        base, house_rules=tuple(house_rules.values()), options=tuple(options.items())
    )


def _sets(rule: str | Rule, key: str) -> bool:
    return isinstance(rule, Rule) or key in split_rule_text(rule)[1]
