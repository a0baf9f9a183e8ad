"""The commands that describe what is installed."""

import io
import itertools
import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import shedding
from shedding import Message, Plugin, Rule, Ruleset
from shedding._cli.choosing import ruleset
from shedding._cli.voice import Voice
from shedding._words import printable

_HEADINGS = {
    "variant": Message("variants", "Variants"),
    "rule": Message("house-rules", "House rules"),
}
_MORE = Message("more", "For the house rules that suit one game: shedding list VARIANT")


def plugins(arguments: Namespace) -> None:
    """List the plugins, each with its package, or the house rules that suit a game."""
    voice = Voice.of(arguments)
    if arguments.variant:
        print("\n".join(_catalog(ruleset(arguments), voice)))
        return
    sections = [
        "\n".join([voice.say(_HEADINGS[kind]), *(_entry(p, voice) for p in group)])
        for kind, group in itertools.groupby(shedding.plugins(), lambda p: p.kind)
    ]
    print("\n\n".join(sections))
    print(f"\n{voice.say(_MORE)}")


def _entry(plugin: Plugin, voice: Voice) -> str:
    name, value = plugin.name, plugin.value
    if isinstance(value, Rule):
        name, about = str(value), value.describe()
    else:
        about = value.summary if value else f"BROKEN. {plugin.error}"
    return (
        printable(f"  {name}  ({plugin.package})") + "\n" + _wrapped(voice.say(about))
    )


def _catalog(rules: Ruleset, voice: Voice) -> Iterator[str]:
    template = (
        "House rules for {game}. Add one with --with NAME or --with NAME:KEY=VALUE."
    )
    yield _wrapped(voice.say(Message("catalog", template, game=str(rules))), 0)
    for entry in shedding.catalog(rules, language=voice.language):
        yield printable(f"  {entry['name']}")
        yield _wrapped(printable(entry["text"]))
        for parameter in entry["parameters"]:
            yield _wrapped(_parameter(parameter, voice), 8, 10)


def _parameter(parameter: dict[str, Any], voice: Voice) -> str:
    default = _value(parameter["default"])
    named: list[str] = []
    words = [f"{parameter['name']}={default}", parameter["help"]]
    # Everybody knows the ranks, and the opposite of a yes or a no.
    if parameter["type"] != "ranks" and not isinstance(parameter["default"], bool):
        named = [_value(choice) for choice in parameter.get("choices", ())]
    if named:
        words.append(voice.say(Message("choices", "Choose from {all:or}.", all=named)))
    if parameter.get("range"):
        least, most = ("..." if end is None else end for end in parameter["range"])
        template = "From {least} to {most}."
        words.append(voice.say(Message("range", template, least=least, most=most)))
    return printable("  ".join(filter(None, words)))


def _value(value: object) -> str:
    """Write a parameter's value as it is given on the command line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(_value, value))
    return "" if value is None else str(value)


def _wrapped(text: str, indent: int = 6, later: int | None = None) -> str:
    return textwrap.fill(
        text,
        79,
        initial_indent=" " * indent,
        subsequent_indent=" " * (later or indent),
        break_on_hyphens=False,
    )


def sheet(arguments: Namespace) -> None:
    """Print a rule sheet, or a rule file."""
    if not arguments.toml:
        print(ruleset(arguments).sheet(language=Voice.of(arguments).language))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # As TOML is, whatever the locale.
    print(ruleset(arguments).to_toml(), end="")


def schema(arguments: Namespace) -> None:
    """Print the JSON Schema."""
    print(json.dumps(shedding.schema(), indent=2))
