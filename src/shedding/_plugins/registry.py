"""Finding installed variants and house rules by their entry points."""

import contextlib
import functools
import sys
from typing import Any, Literal, TypeAlias

import attrs

from shedding._entry_points import Entry, entries_in
from shedding._model.errors import RulesError
from shedding._plugins.parameters import configure
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant
from shedding._plugins.vetting import check_name, vetted
from shedding._words import printable, series, slug, unknown

Kind: TypeAlias = Literal["variant", "rule"]


@attrs.frozen
class Plugin:
    """An installed variant or house rule, as :func:`plugins` lists it."""

    #: The name by which it is asked for.
    name: str
    #: Which of the two it is.
    kind: Literal["variant", "rule"]
    #: The distribution that it comes from.
    package: str
    #: The variant, or the rule with its default parameters; ``None`` if it is broken.
    value: Variant | Rule | None
    #: Why it cannot be used, if it cannot.
    error: str | None = None


def variants() -> list[str]:
    """List the names of the installed variants, without loading any.

    >>> "mukava" in shedding.variants()
    True
    """
    _scan.cache_clear()
    return installed_names("variant")


def plugins() -> list[Plugin]:
    """Load and list every installed variant and house rule, the broken ones too."""
    _scan.cache_clear()
    kinds: tuple[Kind, ...] = "variant", "rule"
    return [_inspect(kind, name) for kind in kinds for name in installed_names(kind)]


def installed_names(kind: Kind) -> list[str]:
    """List the names that the entry points of one kind claim."""
    return sorted(_entries(kind))


def sound_variants() -> list[Variant]:
    """Load every installed variant that is not broken."""
    found = []
    for name in installed_names("variant"):
        with contextlib.suppress(RulesError):
            found.append(load("variant", name))
    return found


def load(kind: Kind, name: str, *, also: tuple[str, ...] = ()) -> Any:
    """Load one Variant or one subclass of Rule. ``also`` are more names to suggest."""
    if name not in _entries(kind):
        _scan.cache_clear()  # It may have been installed since the last look.
    if name not in _entries(kind):
        other: Kind = "rule" if kind == "variant" else "variant"
        if name in _entries(other):
            raise RulesError(f"{name} is a {other}, not a {kind}.")
        raise RulesError(unknown(kind, name, [*_entries(kind), *also]))
    entry, *rivals = _entries(kind)[name]
    if rivals:
        raise RulesError(
            f"The {kind} {name} is claimed by {_packages(kind, name)}. Uninstall one."
        )
    try:
        loaded = entry.load()
        if kind == "variant" and not isinstance(loaded, Variant):
            raise TypeError(f"{entry.value} is not a shedding.Variant")
        if kind == "rule" and not (
            isinstance(loaded, type) and issubclass(loaded, Rule)
        ):
            raise TypeError(f"{entry.value} is not a subclass of shedding.Rule")
        if kind == "rule":
            check_name(loaded)
        if loaded.name != name:
            raise TypeError(f"{entry.value} is named {loaded.name}; the two must agree")
    except (Exception, SystemExit) as error:
        reason = printable(f"{type(error).__name__}: {error}")
        raise RulesError(
            f"The {kind} {name} from {_packages(kind, name)} is broken: {reason}"
        ) from error
    return loaded


def _inspect(kind: Kind, name: str) -> Plugin:
    try:
        loaded = load(kind, name)
        value = loaded if kind == "variant" else vetted(configure(loaded, {}))
    except RulesError as error:
        return Plugin(name, kind, _packages(kind, name), None, str(error))
    return Plugin(name, kind, _packages(kind, name), value)


def _packages(kind: Kind, name: str) -> str:
    return series(sorted(entry.package for entry in _entries(kind)[name]))


def _entries(kind: Kind) -> dict[str, list[Entry]]:
    return _scan(kind, tuple(sys.path))


@functools.lru_cache(4)
def _scan(kind: Kind, path: tuple[str, ...]) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for entry in entries_in(f"shedding.{kind}s"):
        found.setdefault(slug(entry.name), []).append(entry)
    return found
