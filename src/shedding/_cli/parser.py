"""The commands and their arguments."""

import argparse
from collections.abc import Callable, Sequence
from importlib import metadata
from typing import Any, NoReturn

from shedding import SheddingError
from shedding._cli import listing, scaffold, simulating, telling, terminal
from shedding._cli.choosing import DISTRIBUTION
from shedding._words import quote, unknown


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SheddingError(f"{message}. See '{self.prog} --help'.")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Read a command line. The result's ``run`` takes the result."""
    parser, commands = build()
    if argv and not argv[0].startswith("-") and argv[0] not in commands:
        raise SheddingError(unknown("command", argv[0], commands))
    arguments, extra = parser.parse_known_args(argv or ["--help"])
    if extra and extra[0].startswith("-"):
        flags = commands[arguments.command]._option_string_actions
        raise SheddingError(unknown("flag", extra[0].partition("=")[0], flags))
    if extra:
        commands[arguments.command].error(f"{quote(extra[0])} is one word too many")
    return arguments


def build() -> tuple[_Parser, dict[str, _Parser]]:
    """Make the parser, and that of each command."""
    parser = _Parser("shedding", description="A referee for shedding card games.")
    version = f"{DISTRIBUTION} {metadata.version(DISTRIBUTION)}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(
        name: str, run: Callable[..., object], about: str
    ) -> Callable[..., Any]:
        # An abbreviation that works today would break when a flag is added.
        sub = commands.add_parser(
            name, help=about, description=about, allow_abbrev=False
        )
        sub.set_defaults(run=run)
        return sub.add_argument

    add = command("demo", telling.demo, "Bots play a game or a match, move by move.")
    _table(add, "*")
    _match(add)
    _voice(add)

    about = "List the installed variants and house rules, or those that suit a game."
    add = command("list", listing.plugins, about)
    _rules(add, "*")
    _language(add)

    about = "Print the JSON Schema of views, events, refusals, results and saves."
    command("schema", listing.schema, about)

    add = command("rules", listing.sheet, "Print the rule sheet of a ruleset.")
    _rules(add, "+")
    add("--toml", action="store_true", help="print a rule file in place of the sheet")
    _language(add)

    add = command("play", terminal.play, "Play against bots in the terminal.")
    _table(add, "*")
    _match(add)
    _voice(add)
    _bots(add, "your opponents")
    add("--seat", type=int, default=0, metavar="N", help="your seat (default: 0)")
    add("--resume", metavar="FILE", help="go on with a saved game or match")
    add("--stored", action="store_true", help="resume at the save's last position")
    add("--ascii", action="store_true", help="write suits as letters")

    add = command("replay", telling.replay, "Check a saved game, and tell it.")
    add("file", metavar="FILE", help="a saved game or match")
    _voice(add)
    add("--seat", type=int, metavar="N", help="tell it as this seat saw it")
    add("--stored", action="store_true", help="skip the moves; show the last position")

    add = command(
        "simulate", simulating.simulate, "Play many games, and give statistics."
    )
    _table(add, "+")
    _simulation(add)

    add = command("compare", simulating.compare, "Play two rulesets on the same deals.")
    _table(add, 2)
    _simulation(add)

    add = command("new", scaffold.new, "Write a plugin package into a new folder.")
    add("name", metavar="NAME", help="the folder, and the name of the new variant")

    add = command("check", simulating.check, "Run the conformance kit on a ruleset.")
    _table(add, "+")
    _count(add, "--games", 3, "how many games for each number of players")
    add("--skip", action="append", default=[], metavar="CHECK", help="omit a check")
    return parser, commands.choices


def _rules(add: Callable[..., Any], words: str | int) -> None:
    about = "a game from 'shedding list', a one-line ruleset, or a .toml file"
    add("variant", nargs=words, metavar="VARIANT", help=about)
    several = {"action": "append", "default": []}
    add("--with", dest="added", metavar="RULE", help="add a house rule", **several)
    add("--without", metavar="RULE", help="leave out a rule", **several)
    add("--set", metavar="KEY=VALUE", help="set an option, as in hand=5", **several)


def _table(add: Callable[..., Any], words: str | int) -> None:
    _rules(add, words)
    add("--players", type=int, metavar="N", help="the number of seats")
    add("--seed", type=int, metavar="S", help="a number that makes it repeatable")


def _match(add: Callable[..., Any]) -> None:
    add("--hands", type=int, metavar="N", help="play a match of so many hands")
    add("--target", type=int, metavar="N", help="play a match to so many points")


def _language(add: Callable[..., Any]) -> None:
    about = "en for English, fi for Finnish (default: en)"
    add("--language", default="en", metavar="CODE", help=about)


def _voice(add: Callable[..., Any]) -> None:
    _language(add)
    add("--names", default="", metavar="A,B,C", help="the players' names, from seat 0")


def _simulation(add: Callable[..., Any]) -> None:
    _bots(add, "who plays")
    _count(add, "--games", 1000, "how many games")
    _count(add, "--max-moves", 5000, "the cap past which a game is unfinished")
    _count(add, "--jobs", 1, "how many processes play")
    add("--json", action="store_true", help="print the figures as JSON")


def _bots(add: Callable[..., Any], who: str) -> None:
    about = (
        f"{who}: random, greedy, search, search:budget=N, search:seconds=S, or "
        "module:name for your own, installed or in the current folder (default: greedy)"
    )
    add("--bots", default="greedy", metavar="A,B", help=about)


def _count(add: Callable[..., Any], flag: str, default: int, about: str) -> None:
    add(
        flag,
        type=int,
        default=default,
        metavar="N",
        help=f"{about} (default: {default})",
    )
