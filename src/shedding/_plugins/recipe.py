"""What a ruleset is made from."""

import itertools
from typing import TypeAlias

import attrs

from shedding._model.errors import RulesError
from shedding._plugins.parameters import configure
from shedding._plugins.rule import Rule, parameters
from shedding._plugins.variant import Variant, amend
from shedding._plugins.vetting import conflict, fault
from shedding._words import series, unknown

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
