"""Writing a rule sheet."""

import itertools
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from shedding._plugins.recipe import Recipe
from shedding._plugins.rule import Rule
from shedding._plugins.setup import Setup
from shedding._words import printable, series, span

_WIDTH = 79


def write_sheet(
    recipe: Recipe, rules: Sequence[Rule], setups: Sequence[Setup], language: str
) -> str:
    """Write the sheet for some rules, given the setup of each table size."""
    variant = recipe.variant
    own = {rule.name for rule in variant.rules}
    sections = {
        "The table": list(_table(setups)),
        "Rules": [(r.name, r.describe()) for r in rules if r.name in own],
        "House rules, which prevail over the rules above": [
            (r.name, r.describe()) for r in rules if r.name not in own
        ],
        "Moves": [(str(kind), kind.help) for kind, _ in setups[0].kinds],
    }
    title = variant.name.replace("-", " ").capitalize()
    summary = textwrap.wrap(printable(variant.summary), _WIDTH)
    parts = [[title, "=" * len(title), *summary]]
    parts += [[heading, *_rows(rows)] for heading, rows in sections.items() if rows]
    return "\n\n".join("\n".join(lines) for lines in parts)


def _table(setups: Sequence[Setup]) -> Iterator[tuple[str, str]]:
    for deal, group in itertools.groupby(setups, _deal):
        yield f"{span(setup.layout.players for setup in group)} players", deal
    ranks = {card.rank for card in setups[0].deck}
    basics = setups[0].basics
    if basics.hooks.card_order.answered:
        yield (
            "low to high",
            " ".join(rank for rank in basics.ranking.order if rank in ranks),
        )
    yield (
        "turns",
        "Seats count from 0 in playing order, and the last seat deals. "
        "Cards are played onto the pile; the stock is the cards left undealt.",
    )


def _deal(setup: Setup) -> str:
    shares = []
    for zone in filter(setup.dealt.get, setup.dealt):
        sizes = span({setup.sizes[slot] for slot in setup.layout.slots[zone]})
        shares.append(f"{sizes} {'in hand' if zone == 'hand' else zone}")
    return f"{len(setup.deck)} cards. Each seat gets {series(shares)}."


def _rows(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    indent = " " * 21
    for label, text in rows:
        head = f"  {label}".ljust(len(indent) - 1) + " "
        if len(head) > len(indent):
            yield head.rstrip()
            head = indent
        yield from textwrap.wrap(
            printable(text), _WIDTH, initial_indent=head, subsequent_indent=indent
        )
