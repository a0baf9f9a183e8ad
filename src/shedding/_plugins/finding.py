"""From a name to its variant or rule, and from a rule back to text that finds it."""

import contextlib
from collections.abc import Iterable, Mapping

from shedding._model.checks import MAX_MOVE_TEXT
from shedding._model.errors import RulesError
from shedding._plugins import registry
from shedding._plugins.parameters import configure, split_rule_text
from shedding._plugins.rule import Rule, parameters, written
from shedding._plugins.variant import Variant, at_hand
from shedding._plugins.vetting import vetted
from shedding._words import quote, series, slug, unknown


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
    if name not in registry.installed_names("rule") and (held := _holders(name)):
        return _borrowed(name, held, values)
    return vetted(configure(registry.load("rule", name, also=tuple(by_name)), values))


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
        for variant in registry.sound_variants()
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
