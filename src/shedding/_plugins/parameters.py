"""Giving a rule's parameters their values, from text or from Python."""

import contextlib
import copy
import re
from collections.abc import Mapping
from typing import Any

import attrs

from shedding._model.errors import RulesError
from shedding._plugins.annotations import type_of
from shedding._plugins.rule import (
    Rule,
    converted,
    initial,
    parameter_fields,
    parameters,
)
from shedding._plugins.values import NotFromTextError, typed
from shedding._words import quote, slug, unknown


def split_rule_text(text: str) -> tuple[str, dict[str, object]]:
    """Split ``name:key=value,key=value`` into the name and the values."""
    name, _, rest = text.partition(":")
    values: dict[str, object] = {}
    # Only a comma before another key ends a value, so a list may have commas too.
    for pair in re.split(r",(?=[^,=]*=)", rest) if rest.strip() else ():
        key, equals, value = pair.partition("=")
        if not equals or key_name(key) in values:
            raise RulesError(
                f"Cannot read {quote(text)}: give each parameter once, "
                "as in name:key=value."
            )
        values[key_name(key)] = value.strip()
    return slug(name), values


def key_name(key: str) -> str:
    """Fold the spellings of a parameter's name."""
    return slug(key).replace("-", "_")


def configure(base: Rule | type[Rule], values: Mapping[str, object]) -> Rule:
    """Make a rule from its class, or a changed copy of a rule, with typed values."""
    cls = base if isinstance(base, type) else type(base)
    fields = parameter_fields(cls)
    for key in values:
        if key not in fields:
            raise RulesError(f"{cls.name}: {unknown('parameter', key, fields)}")
    try:
        given = {key: _read(cls, fields[key], value) for key, value in values.items()}
        return base(**given) if isinstance(base, type) else _changed(base, given)
    except Exception as error:
        reason = str(error.args[0] if error.args else error).rstrip(".")
        raise RulesError(f"Cannot set up the rule {cls.name}: {reason}.") from error


def _read(cls: Any, field: "attrs.Attribute[Any]", value: object) -> object:
    if field.converter:
        return value
    return typed(value, field.alias or field.name, type_of(cls, field.name))


def _changed(rule: Rule, given: Mapping[str, object]) -> Rule:
    """Copy a rule with these values, and its others in their proper types."""
    fields, values = parameter_fields(type(rule)), parameters(rule)
    for key in values.keys() - given.keys():
        with contextlib.suppress(NotFromTextError):  # It was given in Python.
            values[key] = _read(type(rule), fields[key], values[key])
    values |= given
    done = {key for key in fields if fields[key].converter and key not in given}
    if not done:
        return type(rule)(**values)
    # What __init__ does, but for converting the values that are converted already.
    changed = copy.copy(rule)
    for field in attrs.fields(type(rule)):
        value = values[field.alias] if field.init else initial(changed, field)
        if value is not attrs.NOTHING:
            value = value if field.alias in done else converted(changed, field, value)
            object.__setattr__(changed, field.name, value)
    attrs.validate(changed)
    if hasattr(changed, "__attrs_post_init__"):
        changed.__attrs_post_init__()
    return changed
