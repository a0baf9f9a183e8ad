"""Reading entry points, so that a package with a malformed one breaks only itself."""

import contextlib
from importlib import metadata


def entries_in(*groups: str) -> list[metadata.EntryPoint]:
    """List the entry points of some groups.

    ``metadata.entry_points`` does the same, but raises an error if any installed
    package has a line that it cannot read.
    """
    by_package = {}
    for distribution in metadata.distributions():
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            # Parsing is slow, and few packages have anything for us.
            text = distribution.read_text("entry_points.txt") or ""
            if any(group in text for group in groups):
                # Of two copies of a package, the first on the path shadows the other.
                copies = metadata.distributions(name=distribution.name)
                first = next(iter(copies), distribution)
                by_package[first.name] = first.entry_points
    return [e for entries in by_package.values() for e in entries if e.group in groups]
