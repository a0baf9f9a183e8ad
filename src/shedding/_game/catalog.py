"""The house rules that suit a game, as data from which a lobby builds its form."""

import functools
from typing import Any

from shedding._game.ruleset import Ruleset, rules
from shedding._model.errors import SheddingError
from shedding._model.messages import Translator
from shedding._plugins.parameters import describe_parameters
from shedding._plugins.registry import installed_names
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant


def catalog(
    variant: str | Variant | Ruleset, *, language: str = "en"
) -> list[dict[str, Any]]:
    """List the installed house rules that suit a game, as data ready for JSON.

    A rule suits if, with its default parameters, it changes the game and brings no
    conflict and no :meth:`problem <Ruleset.problems>`. A broken plugin is left out.

    Each entry has the rule's ``name``, its ``text`` and its ``parameters``. A parameter
    has a ``name``, a ``type``, a ``default`` and ``help``, and where they are known its
    ``choices`` or its ``range``.

    :param language: The language of ``text`` and ``help``.
    :raises RulesError: if the game itself cannot be set up.

    >>> offered = {rule["name"]: rule for rule in shedding.catalog("president")}
    >>> offered["skip"]["parameters"][0]["default"], "up-sets" in offered
    ('8', False)
    """
    table, translator = rules(variant), Translator.of((), language)
    own = [rule.name for rule in table.variant.house_rules]
    names = tuple(sorted({*installed_names("rule"), *own}))
    entries = []
    for rule in _suited(table, table.variant, names):
        try:
            entries.append(_entry(rule, table, translator))
        except Exception:  # A plugin's own describe() may raise anything.
            continue
    return entries


@functools.lru_cache(64)
def _suited(table: Ruleset, variant: Variant, names: tuple[str, ...]) -> list[Rule]:
    # Equal rulesets may come from variants whose house rules differ: hence the key.
    suited = []
    for name in names:
        try:
            changed = rules(table, name)
            if set(changed.problems()) <= set(table.problems()):
                new = (rule for rule in changed.rules if rule not in table.rules)
                suited += [rule for rule in new if rule.name == name]
        except SheddingError:
            continue
    return suited


def _entry(rule: Rule, table: Ruleset, translator: Translator) -> dict[str, Any]:
    in_deck = {card.rank for card in table.deck(table.default_players)}
    parameters = describe_parameters(rule)
    for parameter in parameters:
        parameter["help"] = translator.say(parameter["help"])
        if parameter["type"] == "ranks":
            parameter["choices"] = [str(r) for r in table.order if r in in_deck]
    text = str(translator.say(rule.describe()))
    return {"name": rule.name, "text": text, "parameters": parameters}
