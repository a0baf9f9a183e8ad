"""The base class of plugins."""

import inspect
from collections.abc import Collection
from typing import Any, ClassVar

import attrs

from shedding._model.messages import Message
from shedding._words import class_slug, slug

# The docstrings of Rule, Generic and ABC say nothing of a game.
_NO_SENTENCE = __name__, "typing", "abc"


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

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        name = vars(cls).get("name", class_slug(cls))
        if isinstance(name, str):
            cls.name = slug(name)

    def __str__(self) -> str:
        return written(self)

    def describe(self) -> str:
        """Say the rule in a sentence or two, for the rule sheet and for refusals."""
        words = {
            key: Message("any-of", "{items:or}", items=value)
            if isinstance(value, tuple)
            else str(value)
            for key, value in parameters(self).items()
        }
        return Message(self.name, docstring_sentence(type(self)), **words)

    def conflicts_with(self, other: "Rule") -> str | None:
        """Give the reason why this rule and another cannot both hold, if there is one.

        A ruleset with both is then refused with a :class:`RulesError`.
        """
        return None

    def formerly(self) -> "Rule":
        """Return the rule as it ruled before a correction; by default, itself.

        A save that holds a move which is now refused is replayed with this rule in
        place of the corrected one. Play then goes on under the corrected rule.
        """
        return self


def docstring_sentence(rule: type[Rule]) -> str:
    """Return the first paragraph of a rule's docstring, on one line."""
    # By its module, object cannot be told from a class that exec() has made.
    classes = (cls for cls in rule.__mro__[:-1] if cls.__module__ not in _NO_SENTENCE)
    doc = next((cls.__doc__ for cls in classes if cls.__doc__), None)
    paragraph = inspect.cleandoc(doc or f"The rule {rule.name} holds.")
    return " ".join(paragraph.split("\n\n")[0].split())


def written(rule: Rule, also: Collection[str] = ()) -> str:
    """Write a rule, with no optional parameter at its default but those in ``also``."""
    pairs = []
    for key, field in parameter_fields(type(rule)).items():
        text = as_text(getattr(rule, field.name))
        at_default = is_optional(field) and text == as_text(_default(rule, field))
        if field.metadata.get("type") == "ranks":
            text = text.replace(" ", ",")
        if key in also or not at_default:
            pairs.append(f"{key}={text}")
    return f"{rule.name}:{','.join(pairs)}".removesuffix(":")


def is_optional(field: "attrs.Attribute[Any]") -> bool:
    """Tell whether a parameter is left out of its rule's text at its default."""
    return bool(field.metadata.get("optional"))


def parameter_fields(cls: type[Rule]) -> dict[str, "attrs.Attribute[Any]"]:
    """Return the field of each parameter, by the name that sets it."""
    return {field.alias: field for field in attrs.fields(cls) if field.init}


def initial(rule: Rule, field: "attrs.Attribute[Any]") -> Any:
    """Return a field's default, before any converter."""
    default: Any = field.default
    if not hasattr(default, "factory"):
        return default
    return default.factory(rule) if default.takes_self else default.factory()


def converted(rule: Rule, field: "attrs.Attribute[Any]", value: object) -> object:
    """Pass a value through a field's converter, if it has one."""
    convert: Any = field.converter
    if not hasattr(convert, "takes_self"):
        return convert(value) if convert else value
    wanted = (rule, convert.takes_self), (field, convert.takes_field)
    return convert.converter(value, *(extra for extra, taken in wanted if taken))


def _default(rule: Rule, field: "attrs.Attribute[Any]") -> object:
    value = initial(rule, field)
    return value if value is attrs.NOTHING else converted(rule, field, value)


def parameters(rule: Rule) -> dict[str, object]:
    """Return what the rule was made with."""
    fields = parameter_fields(type(rule))
    return {key: getattr(rule, field.name) for key, field in fields.items()}


def as_text(value: object) -> str:
    """Write a parameter's value as a user would type it."""
    if isinstance(value, tuple):
        return " ".join(map(as_text, value))
    if isinstance(value, frozenset):
        return " ".join(sorted(map(as_text, value)))
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return str(value)
