"""What the person sees on the table, in words. The screen lays them out."""

import itertools
from collections.abc import Iterator, Sequence

from shedding import Card, Message, View, Zone
from shedding._cli.terminal.spelling import Spelling

_PILE_SHOWN = 6


def seat_name(view: View, spelling: Spelling, seat: int) -> str:
    """Name a seat, and say if it is no longer playing."""
    voice = spelling.voice
    name = voice.say(Message("seat", "{seat:Seat}", seat=seat))
    if seat == view.seat and any(voice.names[seat : seat + 1]):
        name = f"{voice.names[seat]} ({voice.word('you')})"
    if seat in view.out:
        return voice.say(Message("out", "{name} (out)", name=name))
    if seat in view.resigned:
        return voice.say(Message("left", "{name} (left)", name=name))
    return name


def cards(spelling: Spelling, zone: Zone, held: Sequence[Card | None]) -> str:
    """Write the cards of a zone, or their number if they are hidden."""
    seen = [card for card in held if card]
    if len(seen) < len(held):
        template = "{count:cards}, with {seen} face up" if seen else "{count:cards}"
        hidden = Message("hidden", template, count=len(held), seen=seen)
        return spelling.voice.say(hidden)
    if zone.ordered:
        return _row(spelling, seen)
    seen = spelling.by_rank(seen)
    if not spelling.follows_suits:
        return _row(spelling, seen)
    seen.sort(key=lambda card: card.suit or "~")
    suits = itertools.groupby(seen, lambda card: card.suit)
    return "  ".join(_row(spelling, list(alike)) for _, alike in suits) or "-"


def _row(spelling: Spelling, row: Sequence[Card]) -> str:
    # The name of a plugin's own card has a space in it.
    own = all(card.suit in spelling.own_suits for card in row)
    return ("  " if own else " ").join(map(str, row)) or "-"


def middle(view: View, spelling: Spelling) -> Iterator[str]:
    """Describe the shared zones, a line for each that lies face up."""
    voice = spelling.voice
    zones = [z for z in view.rules.zones if z.shared and z.name != "pile"]
    zones = [zone for zone in zones if view.cards(zone.name)]
    rows = [zone for zone in zones if zone.seen_by == "all" and zone.name != "discard"]

    def line(zone: Zone) -> str:
        held = view.cards(zone.name)
        text = cards(
            spelling, zone, [None] * len(held) if zone.name == "discard" else held
        )
        return f"{voice.word(zone.name).capitalize()}: {text}"

    if view.pile or not rows:
        yield f"{voice.word('pile').capitalize()}: {voice.say(_pile(view, spelling))}"
    if view.last_play and 1 < view.last_play.count < len(view.pile) and view.top:
        played = view.pile[-view.last_play.count :]
        yield voice.say(Message("last-play", "Last play: {cards}", cards=played))
    yield from map(line, rows)
    if heaps := [line(zone) for zone in zones if zone not in rows]:
        yield "   ".join(heaps)


def _pile(view: View, spelling: Spelling) -> str:
    pile, count = view.pile, len(view.pile)
    if not pile:
        return Message("empty", "empty")
    if None in pile:
        return Message("face-down", "{count:cards}, face down", count=count)
    most = _PILE_SHOWN // 2 if pile[-1].suit in spelling.own_suits else _PILE_SHOWN
    most = max(most, view.last_play.count if view.last_play else 0)
    text = _row(spelling, pile[-most:])
    if count > most:
        text = Message("tall", "... {cards} ({count:cards})", cards=text, count=count)
    if view.top == pile[-1]:
        return text
    template = "{pile}; play on {top}" if view.top else "{pile}; anything goes"
    return Message("looked-through", template, pile=text, top=view.top)


def notes(view: View, spelling: Spelling) -> Iterator[str]:
    """Say whatever else bears on the next move."""
    said = list(view.notes)
    if view.direction < 0:
        said.append(Message("backwards", "Play runs backwards"))
    if drawn := [card for card in view.drawn if card]:
        said.append(Message("drawn", "You drew {cards}", cards=drawn))
    return map(spelling.voice.sentence, said)
