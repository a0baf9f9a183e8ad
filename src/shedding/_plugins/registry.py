"""Finding variants and rules by their names."""

import contextlib
import functools
import sys
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import attrs

from shedding._entry_points import Entry, entries_in
from shedding._model.checks import MAX_MOVE_TEXT
from shedding._model.errors import RulesError
from shedding._plugins.parameters import configure, split_rule_text
from shedding._plugins.rule import Rule, parameters, written
from shedding._plugins.variant import Variant, at_hand
from shedding._plugins.vetting import check_name, vetted
from shedding._words import printable, quote, series, slug, unknown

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


def find_variant(variant: object) -> Variant:
    """Return a variant, given as itself or by name."""
    if isinstance(variant, str):
        variant = load("variant", slug(_short(variant)))
    if not isinstance(variant, Variant):
        raise RulesError(
            f"{quote(variant)} is not a game. "
            "Give a variant's name, a Variant or a Ruleset."
        )
    return variant


def find_rule(rule: object, known: Iterable[Rule]) -> Rule:
    """Return a rule, given as itself or as text.

    A name is sought among the known rules, the last first; then among the installed
    house rules; then in the installed variants. ``game/rule`` is that game's rule.
    """
    if not isinstance(rule, str):
        return vetted(rule)
    name, values = split_rule_text(_short(rule))
    game, slash, name = name.rpartition("/")
    by_name = {r.name: r for r in (at_hand(find_variant(game)) if slash else known)}
    if name in by_name:
        return vetted(configure(by_name[name], values))
    if slash:
        raise RulesError(unknown(f"rule of {game}", name, by_name))
    if name not in installed_names("rule") and (held := _holders(name)):
        return _borrowed(name, held, values)
    return vetted(configure(load("rule", name, also=tuple(by_name)), values))


def text_of(rule: Rule, variant: Variant) -> str:
    """Write a rule so that, if it is installed, the text finds it in this variant."""
    known = at_hand(variant)
    namesake = {other.name: other for other in known}.get(rule.name)
    plain = _text_against(rule, namesake)
    if type(namesake) is type(rule):
        return plain
    games = [g for g, r in _holders(rule.name).items() if type(r) is type(rule)]
    if not games:
        return plain
    with contextlib.suppress(RulesError):
        if find_rule(plain, known) == rule:
            return plain
    return f"{games[0]}/{text_of(rule, find_variant(games[0]))}"


def _text_against(rule: Rule, base: Rule | None) -> str:
    """Also write the optional parameters to which the base gives other values."""
    theirs = parameters(base) if base else {}
    ours = parameters(rule).items()
    differing = [k for k, v in ours if repr(theirs.get(k, v)) != repr(v)]
    return written(rule, also=differing)


def _holders(name: str) -> dict[str, Rule]:
    """Return the rule of this name in each installed variant that has one."""
    return {
        variant.name: rule
        for variant in sound_variants()
        for rule in variant.rules
        if rule.name == name
    }


def _borrowed(name: str, held: dict[str, Rule], values: Mapping[str, object]) -> Rule:
    found: dict[Rule, str] = {}
    errors = []
    for game, rule in held.items():
        try:
            found.setdefault(vetted(configure(rule, values)), f"{game}/{name}")
        except RulesError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    if len(found) > 1:
        raise RulesError(
            f"The games have different rules named {name}. "
            f"Say which: {series(found.values(), 'or')}."
        )
    return next(iter(found))


def _short(text: str) -> str:
    if len(text) > MAX_MOVE_TEXT:
        raise RulesError(f"A plugin's text is limited to {MAX_MOVE_TEXT} characters.")
    return text
