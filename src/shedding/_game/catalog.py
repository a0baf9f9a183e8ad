"""The house rules that suit a game, as data from which a lobby builds its form."""

import contextlib
import functools
from typing import Any

from shedding._game.problems import ranks_in_deck, unmet_needs
from shedding._game.ruleset import Ruleset, rules
from shedding._model.messages import Translator
from shedding._plugins.parameters import configure, describe_parameters, split_rule_text
from shedding._plugins.recipe import amended
from shedding._plugins.registry import find_rule, installed
from shedding._plugins.rule import Rule, parameter_fields
from shedding._plugins.variant import Variant, nameable_rules
from shedding._plugins.vetting import hooks_of

# The hooks whose answers can suit one game, and keep another from being set up.
_SETUP_HOOKS = {
    "player_counts",
    "deck_cards",
    "deck_count",
    "card_order",
    "zones",
    "deal_size",
    "move_kinds",
}


def catalog(
    variant: str | Variant | Ruleset, *, language: str = "en"
) -> list[dict[str, Any]]:
    """List the installed house rules that suit a game, as data ready for JSON.

    A rule suits if, with its default parameters, it brings no conflict and no
    :meth:`problem <Ruleset.problems>`. A rule that is already in force is left out,
    unless it can be added again or the game has another form of it. So is a broken
    plugin.

    Each entry has the rule's ``name``, its ``text``, its ``parameters``, and whether it
    ``repeats``. A parameter has a ``name``, a ``type``, a ``default`` and ``help``.
    Where they are known it has ``choices`` or a ``range``, and ``nullable`` if it may
    be ``None``. The type is ``bool``, ``int``, ``float``, ``rank``, ``suit``, ``card``,
    ``choice`` or ``text``, or for several values ``ranks``, ``suits``, ``cards`` or
    ``list``. Give every parameter when you add the rule, since a ``default`` may come
    from its :attr:`~Rule.example`.

    :param language: The language of ``text`` and ``help``.
    :raises RulesError: if the game itself cannot be set up.

    >>> offered = {rule["name"]: rule for rule in shedding.catalog("president")}
    >>> offered["skip"]["parameters"][0]["default"], "up-sets" in offered
    ('8', False)
    """
    table, translator = rules(variant), Translator.of((), language)
    entries = []
    for rule in _suited(table, table.variant, tuple(installed("rule"))):
        with contextlib.suppress(Exception):  # Its describe() may raise anything.
            entries.append(_entry(rule, table, translator))
    return entries


@functools.lru_cache(64)
def _suited(table: Ruleset, variant: Variant, names: tuple[str, ...]) -> list[Rule]:
    """List the rules that suit a table, of these names and of the variant's own."""
    own_forms = [rule.name for rule in variant.house_rules]
    suited = []
    for name in sorted({*names, *own_forms}):
        # A broken plugin may raise anything, and a conflict raises RulesError.
        with contextlib.suppress(Exception):
            rule = find_rule(name, nameable_rules(variant))
            if rule.example and name not in own_forms:
                rule = configure(rule, split_rule_text(f"{name}:{rule.example}")[1])
            if _is_new(rule, table) and _works(rule, table):
                suited.append(rule)
    return suited


def _is_new(rule: Rule, table: Ruleset) -> bool:
    """Tell whether choosing a rule would add to what the table has."""
    if all(other.name != rule.name for other in table.rules):
        return True
    # A rule of the game's own is replaced by its namesake, even if it repeats.
    if any(own.name == rule.name for own in table.variant.rules):
        return rule in table.variant.house_rules and rule not in table.rules
    return rule.repeats


def _works(rule: Rule, table: Ruleset) -> bool:
    """Tell whether a rule can be added to a table without bringing a problem."""
    with_rule = Ruleset(amended(table._recipe, [rule], (), {}))
    if any(unmet_needs(rule, with_rule.rules)):
        return False

    # Setting a ruleset up is slow, so do it only where that could fail or differ.
    changed = set(table.rules) ^ set(with_rule.rules)
    if not any(hooks_of(each) & _SETUP_HOOKS for each in changed):
        with_rule._borrow_setup(table)
    return set(with_rule.problems()) <= set(table.problems())


def _entry(rule: Rule, table: Ruleset, translator: Translator) -> dict[str, Any]:
    setup = table._default_setup
    suits = dict.fromkeys(str(card.suit) for card in setup.deck if card.suit)
    in_deck = {"ranks": ranks_in_deck(setup), "suits": list(suits)}
    fields, parameters = parameter_fields(type(rule)), describe_parameters(rule)
    for parameter in parameters:
        parameter["help"] = str(translator.say(parameter["help"]))
        if parameter["type"] in in_deck:
            words = fields[parameter["name"]].metadata.get("words", ())
            parameter["choices"] = [*in_deck[parameter["type"]], *words]
    return {
        "name": rule.name,
        "text": str(translator.say(rule.describe())),
        "parameters": parameters,
        "repeats": bool(rule.repeats),
    }
