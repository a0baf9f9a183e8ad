"""What a ruleset is made from."""

import itertools
from collections.abc import Sequence
from typing import Any, TypeAlias

import attrs

from shedding._model.errors import RulesError
from shedding._plugins.parameters import configure
from shedding._plugins.rule import Rule, is_optional, parameter_fields, parameters
from shedding._plugins.variant import Variant, amend
from shedding._plugins.vetting import conflict, fault
from shedding._words import series, unknown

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
        i for i in owners if not is_optional(parameter_fields(type(rules[i]))[key])
    ]
    owners = older or owners
    if len(owners) > 1:
        first, *_ = rivals = [rules[index].name for index in owners]
        raise RulesError(
            f"The option {key} could belong to {series(rivals, 'or')}. "
            f"Give it with its rule, as in {first}:{key}=..."
        )
    return owners[0]
