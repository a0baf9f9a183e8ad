"""A ruleset on one line: ``variant +rule:key=value -rule``."""

import re

import attrs

from shedding._model.errors import RulesError
from shedding._plugins.finding import text_of
from shedding._plugins.recipe import MOST_RULES, Recipe, identical
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant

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
