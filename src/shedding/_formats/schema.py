"""The JSON Schema of what the library writes. It is kept in ``schema.json``."""

import json
from importlib import resources
from typing import Any


def schema() -> dict[str, Any]:
    """Return the JSON Schema of all the data that the library writes.

    The main entries under ``$defs`` are ``Ruleset``, ``View``, ``Selection``,
    ``Event``, ``Refusal``, ``Result``, ``GameSave`` and ``MatchSave``. Objects may have
    further keys, because plugins add zones and releases add keys.

    >>> shedding.schema()["$defs"]["Refusal"]["required"]
    ['code', 'message', 'rule', 'id', 'params']
    """
    file = resources.files("shedding._formats") / "schema.json"
    contents: dict[str, Any] = json.loads(file.read_bytes())
    return contents
