"""Rules as data: a TOML rule file, and the same keys under a save's ``rules``.

The data can only name plugins that are installed, or that the program supplies.
"""

import json
import os
import re
from collections.abc import Sequence
from typing import Any

import attrs

from shedding._formats import files
from shedding._formats.json import Node
from shedding._model.errors import RulesError
from shedding._plugins.parameters import key_name
from shedding._plugins.recipe import MOST_RULES, Recipe, amended, find_recipe
from shedding._plugins.registry import find_rule, find_variant, text_of
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant, nameable_rules
from shedding._plugins.vetting import vetted
from shedding._words import printable, quote, slug

MAX_SIZE = 100_000

_KEYS = "name", "variant", "with", "without", "options", "not_installed"
# The TOML parser's work grows with the square of the dots in a key.
_MOST_DOTS = 200
# What word processors, web pages and chats make of quotes and spaces.
_DOUBLE_QUOTES = str.maketrans("\u201c\u201d\u201e\xa0", '""" ')
_SINGLE_QUOTES = str.maketrans("\u2018\u2019", "''")
_TOML_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


# The keys.


def write_recipe(recipe: Recipe) -> dict[str, Any]:
    """Write what a ruleset was made from, as a save has it."""
    variant = recipe.variant
    plugins: list[Variant | Rule] = [variant, *recipe.house_rules]
    data = {
        "variant": variant.name,
        "with": [text_of(rule, variant) for rule in recipe.house_rules],
        "without": list(recipe.without),
        "options": dict(recipe.options),
        "not_installed": [p.name for p in plugins if not _is_installed(p, variant)],
    }
    return {"name": recipe.name, **data} if recipe.name else data


def _is_installed(plugin: Variant | Rule, variant: Variant) -> bool:
    """Tell whether a plugin's text is enough to find it again."""
    try:
        if isinstance(plugin, Variant):
            return find_variant(plugin.name) == plugin
        return find_rule(text_of(plugin, variant), nameable_rules(variant)) == plugin
    except RulesError:
        return False


def read_recipe(table: Node, supplied: Sequence[object] = ()) -> Recipe:
    """Read the rules of a save or of a rule file.

    :param supplied: Variants and rules that the program gives, since they may not be
        installed.
    """
    table = _with_plain_keys(table)
    table.fields(_KEYS)
    variants = {p.name: p for p in supplied if isinstance(p, Variant)}
    rules = [vetted(p) for p in supplied if not isinstance(p, Variant)]
    for node in _list_under(table, "not_installed"):
        if node.text() not in [*variants, *(rule.name for rule in rules)]:
            table.fail(
                f"the game uses {quote(node.value)}, which was not an installed "
                "plugin. To open it, pass that plugin as 'rules', or name its code on "
                "the command line, as in ./ours.py or --with ./ours.py."
            )

    base = _read_variant(table.required("variant"), variants)
    added = [_read_rule(n, base.variant, rules) for n in _list_under(table, "with")]
    without = [node.text() for node in _list_under(table, "without")]
    options = _read_options(table.get("options", {}))
    name = table.get("name", "").text()

    # The variant may be a line with rules of its own. A rule named again replaces one.
    names = {rule.name for rule in added}
    kept = tuple(rule for rule in base.house_rules if rule.name not in names)
    base = attrs.evolve(base, house_rules=kept, name=name)
    with table.blamed():
        recipe = amended(base, added, without, options)
        recipe.rules()  # This finds unknown options, and rules that conflict.
    return recipe


def _read_variant(node: Node, supplied: dict[str, Variant]) -> Recipe:
    text = node.text()
    with node.blamed():
        return find_recipe(supplied.get(slug(text), text))


def _read_rule(node: Node, variant: Variant, supplied: list[Rule]) -> Rule:
    text = node.text()
    # A supplied rule may have values that its text cannot give back.
    for rule in supplied:
        if text in (str(rule), text_of(rule, variant)):
            return rule
    with node.blamed():
        return find_rule(text, [*nameable_rules(variant), *supplied])


def _read_options(table: Node) -> dict[str, object]:
    options = {}
    for key, node in _with_plain_keys(table).fields().items():
        if key in ("variant", "with", "without"):
            node.fail(f"move {key} above the line [options].")
        values = node.value if isinstance(node.value, list) else [node.value]
        if not all(isinstance(value, str | int | float) for value in values):
            node.fail(f"expected a number, text or a list, not {quote(node.value)}.")
        options[key] = node.value
    return options


def _list_under(table: Node, key: str) -> list[Node]:
    """Read a list. People leave the brackets off a single item, so that is read too."""
    node = table.get(key, [])
    if node.value == "":
        return []
    return [node] if isinstance(node.value, str) else node.items(MOST_RULES)


def _with_plain_keys(table: Node) -> Node:
    """Put a table's keys in lower case, with underscores between their words."""
    values = {}
    for key, node in table.fields().items():
        if key_name(key) in values:
            table.fail(f"the key {quote(key)} is given twice.")
        values[key_name(key)] = node.value
    return attrs.evolve(table, value=values)


# The file.


def load_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read a rule file, or the rules of a save if the name ends in ``.json``."""
    data = files.read_file(path, RulesError)
    try:
        if str(path).lower().endswith(".json"):
            return read_recipe(Node.parse(data, "save", RulesError).required("rules"))
        return _read_toml(data)
    except RulesError as error:
        raise RulesError(printable(f"{path}: {error}")) from error


def _read_toml(data: bytes) -> Recipe:
    if len(data) > MAX_SIZE:
        raise RulesError(f"A rule file is limited to {MAX_SIZE:,} bytes.")
    text = files.decode(data, "rule file", RulesError)
    text = re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS:
            raise RulesError(f"Line {number} has more than {_MOST_DOTS} dots.")
    return read_recipe(Node(_parse_toml(text), "rules", RulesError))


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # At the top, it would slow every import of the library.

    # Quotes are straightened only as far as needed, since a name may hold curly ones.
    straighter = text.translate(_DOUBLE_QUOTES)
    for attempt in text, straighter, straighter.translate(_SINGLE_QUOTES):
        try:
            return tomllib.loads(attempt)
        except RecursionError:
            reason = "it is nested too deep"
        except ValueError as error:
            reason = str(error)[:200]
    raise RulesError(f'This is not TOML, as in variant = "name": {reason}.')


def write_toml(recipe: Recipe) -> str:
    """Write a rule file, or raise RulesError if no file can give these rules."""
    data = write_recipe(recipe)
    keys = [key for key in ("name", "variant", "with", "without") if data.get(key)]
    lines = [f"{key} = {_toml(data[key])}" for key in keys]
    if recipe.options:
        lines += ["", "[options]"]
    for key, value in recipe.options:
        text = str(value)
        written = text if _TOML_INTEGER.fullmatch(text) else _toml(text)
        lines.append(f"{key if key.isascii() else _toml(key)} = {written}")
    text = "\n".join(lines) + "\n"
    _check_reads_back(text, recipe)
    return text


def _toml(value: str | list[str]) -> str:
    # JSON's strings and lists are TOML's too, but TOML also escapes DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _check_reads_back(text: str, recipe: Recipe) -> None:
    refusal = "A rule file can hold only installed plugins, with values given as text."
    try:
        found = _read_toml(text.encode(errors="replace")).rules()
    except RulesError as error:
        raise RulesError(f"{refusal} {error}") from error
    if found != recipe.rules():
        lost = [rule.name for rule in recipe.rules() if rule not in found]
        name = lost[0] if lost else recipe.variant.name
        raise RulesError(f"{refusal} It would give another {name}.")
