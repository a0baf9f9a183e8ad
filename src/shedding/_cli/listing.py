"""The commands that describe what is installed."""

import io
import itertools
import sys
import textwrap
from argparse import Namespace

import shedding
from shedding import Plugin, Rule
from shedding._cli.choosing import ruleset
from shedding._words import printable

_HEADINGS = {"variant": "Variants", "rule": "House rules"}


def plugins(arguments: Namespace) -> None:
    """List the plugins, each with its package."""
    sections = [
        "\n".join([_HEADINGS[kind], *map(_entry, group)])
        for kind, group in itertools.groupby(shedding.plugins(), lambda p: p.kind)
    ]
    print("\n\n".join(sections))


def _entry(plugin: Plugin) -> str:
    name, value = plugin.name, plugin.value
    if isinstance(value, Rule):
        name, about = str(value), value.describe()
    else:
        about = value.summary if value else f"BROKEN. {plugin.error}"
    indent = " " * 6
    lines = textwrap.wrap(
        printable(about),
        79,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
    return "\n".join([printable(f"  {name}  ({plugin.package})"), *lines])


def sheet(arguments: Namespace) -> None:
    """Print a rule sheet, or a rule file."""
    if not arguments.toml:
        print(ruleset(arguments).sheet())
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # As TOML is, whatever the locale.
    print(ruleset(arguments).to_toml(), end="")
