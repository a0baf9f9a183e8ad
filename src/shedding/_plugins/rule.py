"""The base class of plugins."""

import inspect
import re
from typing import ClassVar

import attrs

from shedding._words import class_slug, series, slug


@attrs.frozen
class Rule:
    """One rule of a game: a plugin that answers a hook or two.

    The first paragraph of its docstring is its sentence on the rule sheet. A rule with
    parameters is a frozen attrs class, and its sentence may name them in braces. A rule
    holds no game state; see :class:`~shedding.effects.Remember`.

    >>> @attrs.frozen
    ... class Bomb(Rule):
    ...     '''Each {rank} burns the pile.'''
    ...     rank: Rank = Rank.FIVE
    ...     @hookimpl
    ...     def burns(self, rank):
    ...         return rank == self.rank or None
    >>> str(Bomb()), Bomb().describe()
    ('bomb:rank=5', 'Each 5 burns the pile.')
    """

    #: The name by which the rule is added, removed and replaced. Unless the class sets
    #: it, it is made from the class's name: ``FourBurns`` is ``four-burns``.
    name: ClassVar[str] = "rule"
    #: The names of a variant's rules that give way when this one is added.
    replaces: ClassVar[tuple[str, ...]] = ()
    #: Set this if the rule looks at suits through ``move`` or ``table``. Bots, menus
    #: and the environment otherwise take one card of a rank to be as good as another.
    reads_suits: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        name = vars(cls).get("name", class_slug(cls))
        if isinstance(name, str):
            cls.name = slug(name)

    def __str__(self) -> str:
        pairs = (f"{key}={as_text(value)}" for key, value in parameters(self).items())
        return f"{self.name}:{','.join(pairs)}".removesuffix(":")

    def describe(self) -> str:
        """Say the rule in a sentence or two, for the rule sheet and for refusals."""
        classes = (cls for cls in type(self).__mro__ if cls not in Rule.__mro__)
        doc = next((cls.__doc__ for cls in classes if cls.__doc__), None)
        paragraph = inspect.cleandoc(doc or f"The rule {self.name} holds.")
        words = {
            key: series(value, "or") if isinstance(value, tuple) else str(value)
            for key, value in parameters(self).items()
        }
        sentence = " ".join(paragraph.split("\n\n")[0].split())
        return re.sub(r"\{(\w+)\}", lambda m: words.get(m[1], m[0]), sentence)

    def conflicts_with(self, other: "Rule") -> str | None:
        """Give the reason why this rule and another cannot both hold, if there is one.

        A ruleset with both is then refused with a :class:`RulesError`.
        """
        return None


def parameters(rule: Rule) -> dict[str, object]:
    """Return what the rule was made with."""
    fields = attrs.fields(type(rule))
    return {field.alias: getattr(rule, field.name) for field in fields if field.init}


def as_text(value: object) -> str:
    """Write a parameter's value as a user would type it."""
    if isinstance(value, tuple):
        return " ".join(map(as_text, value))
    if isinstance(value, frozenset):
        return " ".join(sorted(map(as_text, value)))
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return str(value)
