"""From a command's arguments to a ruleset."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from importlib import metadata

import shedding
from shedding import Ruleset, SheddingError
from shedding._cli.voice import Voice
from shedding._words import quote, slug

DISTRIBUTION = "shedding-games"


def default_variant() -> metadata.EntryPoint:
    """Find the game that the package's metadata names as the default."""
    entries = metadata.distribution(DISTRIBUTION).entry_points
    return next(iter(entries.select(group="shedding.default")))


def ruleset(arguments: Namespace, words: list[str] | None = None) -> Ruleset:
    """Build the rules that a command line asks for, on its variant or on ``words``."""
    files = (".toml", ".json") if arguments.command == "rules" else (".toml",)
    options = {}
    for setting in arguments.set:
        key, equals, value = setting.partition("=")
        if not equals or slug(key) == "without":
            raise SheddingError(
                f"--set takes KEY=VALUE, as in hand=5, not {quote(setting)}."
            )
        options[key] = value.strip()
    return shedding.rules(
        _table(arguments.variant if words is None else words, files),
        *names(arguments.added),
        without=names(arguments.without),
        **options,
    )


def playable(rules: Ruleset, arguments: Namespace) -> Ruleset:
    """Refuse a ruleset that cannot be played, and warn of its lesser problems."""
    voice, problems = Voice.of(arguments), rules.problems()
    if fatal := [voice.say(problem) for problem in problems if problem.fatal]:
        raise SheddingError(" ".join(fatal))
    for problem in problems if sys.stderr else ():
        print(f"shedding: {voice.say(problem)}", file=sys.stderr)
    return rules


def _table(words: list[str], files: tuple[str, ...]) -> Ruleset | str:
    """Read a name, a one-line form or a path, perhaps with spaces and no quotes."""
    name, known = " ".join(words), shedding.variants()
    if name.lower().endswith(files):
        return shedding.load_rules(name)
    if slug(name) not in known:
        if os.path.isfile(name):
            raise SheddingError(
                f"{name} is a file. Use 'play --resume FILE' or 'replay FILE' for a "
                "save. The name of a rule file ends in .toml."
            )
        for end in range(1, len(words)):
            head = " ".join(words[:end])
            named = slug(head) in known and not words[end].startswith("+")
            if named or head.lower().endswith(files):
                raise SheddingError(
                    f"{quote(words[end])} needs a flag, such as --with or --players."
                )
    return name or default_variant().name


def names(given: Iterable[str]) -> list[str]:
    """Split each ``a,b`` into names. After a colon, commas part a rule's parameters."""
    found = []
    for text in given:
        head, colon, parameters = text.partition(":")
        *plain, last = head.split(",")
        found += [*plain, last + colon + parameters]
    return [name for name in found if name.strip()]
