"""Reading entry points, so that a malformed one breaks only itself.

``importlib.metadata.entry_points`` raises if any installed package has a bad line.
"""

from collections.abc import Iterator
from importlib import metadata
from typing import Any

import attrs

from shedding._words import slug


@attrs.frozen
class Entry:
    """An entry point, not yet checked."""

    name: str
    value: str
    group: str
    package: str

    def load(self) -> Any:
        """Import the object that it points to."""
        if not metadata.EntryPoint.pattern.match(self.value):
            raise ValueError(f"its entry point {self.value!r} is not module:object")
        return metadata.EntryPoint(self.name, self.value, self.group).load()


def entries_in(group: str) -> Iterator[Entry]:
    """Yield a group's entry points. Of two copies of a package, the first counts."""
    seen = set()
    for distribution in metadata.distributions():
        try:
            text = distribution.read_text("entry_points.txt") or ""
            package = distribution.name if f"[{group}]" in text else None
        except (OSError, ValueError, KeyError, TypeError):
            continue
        if package and slug(package) not in seen:
            seen.add(slug(package))
            for line in _section(text, group):
                name, _, value = line.partition("=")
                yield Entry(name.strip(), value.strip(), group, package)


def _section(text: str, group: str) -> Iterator[str]:
    inside = False
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            inside = line == f"[{group}]"
        elif inside and line and not line.startswith("#"):
            yield line
