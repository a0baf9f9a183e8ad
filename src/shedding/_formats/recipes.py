"""A ruleset's recipe as plain data, and back."""

from collections.abc import Sequence
from typing import Any

from shedding._formats.reading import Node
from shedding._model.errors import RulesError
from shedding._plugins.parameters import split_rule_text
from shedding._plugins.recipe import MOST_RULES, Recipe, amended
from shedding._plugins.registry import find_rule, find_variant, text_of
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant, at_hand
from shedding._plugins.vetting import vetted
from shedding._words import quote, slug


def write_recipe(recipe: Recipe) -> dict[str, Any]:
    """Write what a ruleset was made from, noting what its text alone cannot make."""
    plugins: list[Variant | Rule] = [recipe.variant, *recipe.house_rules]
    return {
        "variant": recipe.variant.name,
        "with": [text_of(rule, recipe.variant) for rule in recipe.house_rules],
        "without": list(recipe.without),
        "options": dict(recipe.options),
        "not_installed": [p.name for p in plugins if not _installed(p, recipe.variant)],
    }


def _installed(plugin: Variant | Rule, variant: Variant) -> bool:
    try:
        if isinstance(plugin, Variant):
            return find_variant(plugin.name) == plugin
        return find_rule(text_of(plugin, variant), at_hand(variant)) == plugin
    except RulesError:
        return False


def read_recipe(node: Node, supplied: Sequence[object]) -> Recipe:
    """Build a recipe from plugins that are supplied or installed, and nothing else."""
    fields = node.fields(("variant", "with", "without", "options", "not_installed"))
    variants, rules = _at_hand(supplied)

    def texts(key: str) -> list[str]:
        items = fields[key].items(MOST_RULES) if key in fields else []
        return [item.text() for item in items]

    for name in texts("not_installed"):
        if name not in variants and name not in rules:
            node.fail(
                f"the game uses {quote(name)}, which was not an installed plugin. "
                "Only a program that passes it as 'rules' can open this save."
            )
    options = fields["options"].fields() if "options" in fields else {}
    name = slug(node.required("variant").text())
    try:
        variant = variants.get(name) or find_variant(name)
        house_rules = [_rule(text, variant, rules) for text in texts("with")]
        values = {key: value.text() for key, value in options.items()}
        if "without" in values:
            raise RulesError("'without' is not an option.")
        return amended(Recipe(variant), house_rules, texts("without"), values)
    except RulesError as error:
        node.fail(error)


def _rule(text: str, variant: Variant, supplied: dict[str, Rule]) -> Rule:
    rule = supplied.get(split_rule_text(text)[0])
    if rule is not None and text in (str(rule), text_of(rule, variant)):
        return rule  # Its parameters need not be of types that text can give.
    return find_rule(text, [*at_hand(variant), *supplied.values()])


def _at_hand(plugins: Sequence[object]) -> tuple[dict[str, Variant], dict[str, Rule]]:
    variants = {p.name: p for p in plugins if isinstance(p, Variant)}
    rules = [vetted(p) for p in plugins if not isinstance(p, Variant)]
    return variants, {rule.name: rule for rule in rules}
