"""From the names and objects that a user gives to a ruleset."""

from collections.abc import Iterable

from shedding._rules import registry
from shedding._rules.parameters import configure, key_name, split_rule_text
from shedding._rules.rule import Rule, as_text
from shedding._rules.ruleset import Recipe, Ruleset, from_recipe
from shedding._rules.variant import Variant, distinct, names
from shedding._rules.vetting import vetted
from shedding._values.checks import MAX_MOVE_TEXT
from shedding._values.errors import RulesError
from shedding._words import quote, slug


def rules(
    variant: str | Variant | Ruleset,
    /,
    *house_rules: str | Rule,
    without: str | Iterable[str] = (),
    **options: object,
) -> Ruleset:
    """Put together the rules for a table.

    Names ignore case, and the difference between a space, ``-`` and ``_``.

    :param variant: An installed variant's name, a variant, or a ruleset to build on.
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
    if isinstance(variant, Ruleset):
        if not house_rules and not without and not options:
            return variant
        base = variant._recipe
    else:
        base = Recipe(find_variant(variant))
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
    return from_recipe(
        Recipe(
            base.variant,
            distinct([*kept, *added]),
            names([*base.without, *(n for n in removed if n not in only_added)]),
            tuple(sorted((dict(base.options) | texts).items())),
        )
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
