"""The TOML file that holds a ruleset."""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from typing import Any

import attrs

from shedding._formats import files
from shedding._formats.reading import Node, unfenced
from shedding._model.checks import MAX_JSON_SIZE
from shedding._model.errors import RulesError
from shedding._plugins.parameters import key_name
from shedding._plugins.recipe import MOST_RULES, Recipe, amended, find_recipe
from shedding._plugins.registry import find_rule, text_of
from shedding._plugins.variant import at_hand
from shedding._words import printable, quote

MAX_SIZE = 100_000

_KEYS = "name", "variant", "with", "without", "options"
# The parser's work grows with the square of the dots in a key.
_MOST_DOTS = 200
# What word processors, web pages and chats make of quotes and spaces.
_DOUBLE_QUOTES = str.maketrans("\u201c\u201d\u201e\xa0", '""" ')
_SINGLE_QUOTES = str.maketrans("\u2018\u2019", "''")


def load_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read a rule file, or the rules of a save if the name ends in ``.json``."""
    is_save = isinstance(path, str | os.PathLike) and str(path).lower().endswith(
        ".json"
    )
    read = _recipe_of_save if is_save else read_toml
    size = (MAX_JSON_SIZE if is_save else MAX_SIZE) + 1
    data = files.read_start(path, size, RulesError)
    try:
        return read(data)
    except RulesError as error:
        raise RulesError(printable(f"{path}: {error}")) from error


def read_toml(data: bytes) -> Recipe:
    """Read the contents of a rule file."""
    if len(data) > MAX_SIZE:
        raise RulesError(f"A rule file is limited to {MAX_SIZE:,} bytes.")
    file = _folded(Node(_parsed(_decoded(data)), "rules", RulesError))
    file.fields(_KEYS)
    return _recipe(file)


def write_toml(recipe: Recipe) -> str:
    """Write a rule file, if one can give these rules."""
    lines = [f"name = {_string(recipe.name)}"] if recipe.name else []
    lines.append(f"variant = {_string(recipe.variant.name)}")
    added = [text_of(rule, recipe.variant) for rule in recipe.house_rules]
    for key, texts in ("with", added), ("without", recipe.without):
        if texts:
            lines.append(f"{key} = [{', '.join(map(_string, texts))}]")
    if recipe.options:
        lines += ["", "[options]"]
    for key, value in recipe.options:
        number = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", str(value))
        written = value if number else _string(str(value))
        lines.append(f"{key if key.isascii() else _string(key)} = {written}")
    text = "\n".join(lines) + "\n"
    _check_reads_back(text, recipe)
    return text


def _check_reads_back(text: str, recipe: Recipe) -> None:
    refusal = "A rule file can hold only installed plugins, with values given as text."
    try:
        found = read_toml(text.encode(errors="replace")).rules()
    except RulesError as error:
        raise RulesError(f"{refusal} {error}") from error
    if found != recipe.rules():
        lost = [rule.name for rule in recipe.rules() if rule not in found]
        name = lost[0] if lost else recipe.variant.name
        raise RulesError(f"{refusal} It would give another {name}.")


def _string(text: str) -> str:
    # JSON's escapes are TOML's too, but JSON leaves DEL as it is.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _decoded(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:  # Older Windows programs save in this.
        text = data.decode("cp1252", errors="replace")
    return unfenced(re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff")))


def _parsed(text: str) -> dict[str, Any]:
    import tomllib  # Here, as it would slow every import of the library.

    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS:
            raise RulesError(f"Line {number} has more than {_MOST_DOTS} dots.")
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


def _folded(table: Node) -> Node:
    """Fold the spellings of a table's keys."""
    values = {}
    for key, node in table.fields().items():
        if key_name(key) in values:
            table.fail(f"the key {quote(key)} is given twice.")
        values[key_name(key)] = node.value
    return attrs.evolve(table, value=values)


def _recipe_of_save(data: bytes) -> Recipe:
    rules = Node.parse(data, "save", RulesError).required("rules")
    for name in _listed(rules, "not_installed"):
        name.fail(f"the game uses {quote(name.value)}, which was not installed.")
    return _recipe(rules)


def _recipe(table: Node) -> Recipe:
    fields, variant = table.fields(), table.required("variant")
    name = variant.text()
    with _blaming(variant):
        base = find_recipe(name)
    added = []
    for node in _listed(table, "with"):
        text = node.text()
        with _blaming(node):
            added.append(find_rule(text, at_hand(base.variant)))
    without = [node.text() for node in _listed(table, "without")]
    options = _options(fields["options"]) if "options" in fields else {}
    with _blaming(table):
        recipe = amended(base, added, without, options)
        recipe.rules()
    return attrs.evolve(recipe, name=fields["name"].text() if "name" in fields else "")


def _listed(table: Node, key: str) -> list[Node]:
    """Read a list, for which one item may stand alone."""
    node = table.fields().get(key)
    if node is None or node.value == "":
        return []
    return [node] if isinstance(node.value, str) else node.items(MOST_RULES)


def _options(table: Node) -> dict[str, object]:
    options = {}
    for key, node in _folded(table).fields().items():
        if key in ("variant", "with", "without"):
            node.fail(f"move {key} above the line [options].")
        values = node.value if isinstance(node.value, list) else [node.value]
        if not all(isinstance(value, str | int | float) for value in values):
            node.fail(f"expected a number, text or a list, not {quote(node.value)}.")
        options[key] = node.value
    return options


@contextlib.contextmanager
def _blaming(node: Node) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        node.fail(error)
