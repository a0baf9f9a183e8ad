"""What a ruleset is made from."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from shedding._model.errors import RulesError
from shedding._plugins.parameters import configure, key_name, split_rule_text
from shedding._plugins.registry import find_rule, find_variant, text_of
from shedding._plugins.rule import (
    Rule,
    as_text,
    parameter_fields,
    parameters,
)
from shedding._plugins.variant import Variant, amend, at_hand, distinct, names
from shedding._plugins.vetting import conflict, fault
from shedding._words import quote, series, unknown

Options: TypeAlias = tuple[tuple[str, object], ...]

#: The most rules that text or a file may add to a variant, or leave out of it.
MOST_RULES = 200


@attrs.frozen(eq=False)
class Recipe:
    """What a ruleset was made from. Equal recipes can share one ruleset."""

    variant: Variant
    house_rules: tuple[Rule, ...] = ()
    without: tuple[str, ...] = ()
    options: Options = ()
    #: What the players call this ruleset, from a rule file.
    name: str = ""

    def __eq__(self, other: object) -> bool:
        return identical(self, other)

    def __hash__(self) -> int:
        return hash((self.variant, self.house_rules, self.without, self.options))

    def rules(self) -> tuple[Rule, ...]:
        """Return the rules that are in force."""
        rules = list(amend(self.variant.rules, self.house_rules, self.without))
        values: dict[int, dict[str, object]] = {}
        for key, value in self.options:
            values.setdefault(owner(rules, key), {})[key] = value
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


def identical(first: Any, second: Any) -> bool:
    """Compare more strictly than ``==``: 1 is not True, and every field counts."""
    if first is second:
        return True
    if type(first) is not type(second):
        return False
    if isinstance(first, tuple):
        return len(first) == len(second) and all(map(identical, first, second))
    if isinstance(first, Recipe | Variant | Rule):
        names = [field.name for field in attrs.fields(type(first)) if field.init]
        return all(identical(getattr(first, n), getattr(second, n)) for n in names)
    if isinstance(first, frozenset):
        return first == second and set(map(repr, first)) == set(map(repr, second))
    return repr(first) == repr(second) and (first == second) is True


def owner(rules: Sequence[Rule], key: str) -> int:
    """Return the index of the one rule that an option belongs to."""
    owners = [index for index, rule in enumerate(rules) if key in parameters(rule)]
    if not owners:
        keys = (key for rule in rules for key in parameters(rule))
        raise RulesError(unknown("option", key, keys))
    # A parameter that a rule gained later must not make an old option ambiguous.
    older = [
        i
        for i in owners
        if not parameter_fields(type(rules[i]))[key].metadata.get("optional")
    ]
    owners = older or owners
    if len(owners) > 1:
        first, *_ = rivals = [rules[index].name for index in owners]
        raise RulesError(
            f"The option {key} could belong to {series(rivals, 'or')}. "
            f"Give it with its rule, as in {first}:{key}=..."
        )
    return owners[0]


# A space and a sign begin a change, unless it is a negative number in a list.
_CHANGE = re.compile(r"\s(?=\+\S|-(?![0-9.]+(?:[\s,]|$))\S)")


@attrs.frozen
class Line:
    """A variant's name, and the text of each change to it."""

    variant: str
    added: tuple[str, ...]
    removed: tuple[str, ...]

    def __str__(self) -> str:
        added = [f"+{text}" for text in self.added]
        return " ".join([self.variant, *added, *(f"-{name}" for name in self.removed)])


def split_line(text: str) -> Line:
    """Read the one-line form into its parts. A plain name has no changes."""
    variant, *changes = _CHANGE.split(text, maxsplit=MOST_RULES + 1)
    if len(changes) > MOST_RULES:
        raise RulesError(f"A ruleset is limited to {MOST_RULES} changes.")
    added = tuple(change[1:] for change in changes if change[0] == "+")
    removed = tuple(change[1:] for change in changes if change[0] == "-")
    return Line(variant, added, removed)


def line_of(recipe: Recipe) -> Line:
    """Find the changes that turn a recipe's variant into its rules, in their order."""
    variant, rules = recipe.variant, recipe.rules()
    own = {rule.name: rule for rule in variant.rules}
    in_place = _in_place(variant, rules)
    added = [
        text_of(rule, variant)
        for rule in rules
        if rule.name not in in_place or not identical(rule, own[rule.name])
    ]
    removed = [name for name in own if name not in in_place]
    return Line(variant.name, tuple(added), tuple(removed))


def _in_place(variant: Variant, rules: tuple[Rule, ...]) -> set[str]:
    """Name the rules that stand where the variant has them.

    Any other of its rules was moved to the end, by leaving it out and adding it.
    """
    ahead, found = [rule.name for rule in variant.rules], set()
    for rule in rules:
        if rule.name not in ahead:
            break
        found.add(rule.name)
        del ahead[: ahead.index(rule.name)]
    return found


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
