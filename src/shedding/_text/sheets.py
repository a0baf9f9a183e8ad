"""Writing a rule sheet."""

import itertools
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shedding._model.messages import Message, Translator
from shedding._plugins.dispatch import Hooks
from shedding._plugins.facts import About, facts_about
from shedding._plugins.recipe import Recipe
from shedding._plugins.rule import Rule, parameters
from shedding._plugins.setup import Setup
from shedding._words import printable

_WIDTH = 79


class _Row(NamedTuple):
    #: A message, or what a player types, such as the name of a rule.
    label: str
    text: str


def write_sheet(
    recipe: Recipe, rules: Sequence[Rule], setups: Sequence[Setup], language: str
) -> str:
    """Write the sheet for some rules, given the setup of each table size."""
    translator, variant = Translator.of((), language), recipe.variant
    own = {rule.name for rule in variant.rules}
    gone = own - {rule.name for rule in rules}
    lost = _lost_zones(variant.rules, setups[0]) if gone else set()
    said = [_Row(rule.name, _sentence(rule, lost)) for rule in rules]
    game = variant.name.replace("-", " ").capitalize()
    named = Message("name", "{name}", name=game)
    table = [_Row(Message("game", "game"), named)] if recipe.name else []
    sections = {
        Message("table", "The table"): [*table, *_table(setups)],
        Message("rules", "Rules"): [row for row in said if row.label in own],
        Message("house-rules", "House rules, which prevail over the rules above"): [
            row for row in said if row.label not in own
        ],
        Message("moves", "Moves"): list(_moves(setups[0])),
    }
    title = printable(recipe.name or game)
    # The summary may speak of any rule, so it holds only while all of them do.
    summary = "" if gone else printable(translator.say(variant.summary))
    parts = [[title, "=" * len(title), *textwrap.wrap(summary, _WIDTH)]]
    for heading, rows in sections.items():
        if rows:
            parts.append([translator.say(heading), *_lines(rows, translator)])
    return "\n\n".join("\n".join(lines) for lines in parts)


def _lost_zones(usual: Sequence[Rule], setup: Setup) -> set[str]:
    """Name the zones that went with the rules that were left out."""
    zones = Setup(Hooks(usual, cached=False), 2).zones
    return {zone.name for zone in zones} - setup.layout.zones.keys()


def _sentence(rule: Rule, lost: set[str]) -> str:
    # Such a parameter counts the cards of a zone that is not there to be dealt to.
    if lost & parameters(rule).keys():
        return Message("as-above", "The cards are dealt as is said above.")
    return rule.describe()


def _table(setups: Sequence[Setup]) -> Iterator[_Row]:
    for deal, group in itertools.groupby(setups, _deal):
        counts = _span(setup.layout.players for setup in group)
        yield _Row(Message("players", "{counts} players", counts=counts), deal)
    setup = setups[0]
    compares = setup.hooks.facts() & facts_about(About.HEIGHT)
    if setup.hooks.card_order.answered or compares:
        dealt = {card.rank for card in setups[0].deck}
        ranks = [
            Message("rank", "{rank:word}", rank=rank)
            for rank in setup.ranking.order
            if rank in dealt
        ]
        order = Message("order", "{ranks}", ranks=ranks)
        yield _Row(Message("low-to-high", "low to high"), order)
    yield _Row(Message("turns", "turns"), _turns(setups))


def _turns(setups: Sequence[Setup]) -> Message:
    parts = [
        Message(
            "seats", "Seats count from 0 in playing order, and the last seat deals."
        )
    ]
    # A game that words its own plays says there where the cards go.
    pile = any(owner == "core" for _, owner in setups[0].kinds)
    stock = any(sum(setup.sizes) < len(setup.deck) for setup in setups)
    if pile and stock:
        template = (
            "Cards are played onto the pile; the stock is the cards left undealt."
        )
        parts.append(Message("pile-and-stock", template))
    elif pile:
        parts.append(Message("pile", "Cards are played onto the pile."))
    elif stock:
        parts.append(Message("stock", "The stock is the cards left undealt."))
    return Message("turns", "{parts}", parts=parts)


def _deal(setup: Setup) -> Message:
    shares = []
    for zone in filter(setup.dealt.get, setup.dealt):
        sizes = _span({setup.sizes[slot] for slot in setup.layout.slots[zone]})
        where = "in hand" if zone == "hand" else zone
        shares.append(Message("share", "{n} {where:dealt}", n=sizes, where=where))
    template = "{count} cards. Each seat gets {shares:and}."
    return Message("deal", template, count=len(setup.deck), shares=shares)


def _span(numbers: Iterable[int]) -> Message:
    first, *_ = ordered = sorted(numbers)
    if len(ordered) > 2 and ordered[-1] - first == len(ordered) - 1:
        return Message("span", "{first} to {last}", first=first, last=ordered[-1])
    return Message("any-of", "{items:or}", items=ordered)


def _moves(setup: Setup) -> Iterator[_Row]:
    uses = Counter(str(kind) for kind, _ in setup.kinds)
    for kind, _ in setup.kinds:
        text = kind.help
        if kind.phase and uses[str(kind)] > 1:
            template = "In the {phase:word}: {help:text}"
            text = Message("in-phase", template, phase=kind.phase, help=text)
        yield _Row(Message("form", "{form:moves}", form=[str(kind)]), text)


def _lines(rows: Iterable[_Row], translator: Translator) -> Iterator[str]:
    indent = " " * 21
    for label, text in rows:
        head = f"  {translator.plain(label)}".ljust(len(indent) - 1) + " "
        if len(head) > len(indent):
            yield head.rstrip()
            head = indent
        yield from textwrap.wrap(
            printable(translator.say(text)),
            _WIDTH,
            initial_indent=head,
            subsequent_indent=indent,
        )
