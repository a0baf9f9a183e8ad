"""A state as plain data, and back."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

import attrs

from shedding._formats.reading import Node
from shedding._game.ruleset import Ruleset
from shedding._model.cards import Card, Cards, card_names, parse_cards
from shedding._model.checks import MAX_CARDS, MAX_MOVE_NUMBER, MAX_PLAYERS
from shedding._model.errors import NotationError, RulesError
from shedding._model.layout import HAND, Layout
from shedding._model.memory import NO_MEMORY, FrozenMap, as_json, plain
from shedding._model.result import Result
from shedding._model.shuffler import Shuffler
from shedding._model.state import Flow, Pending, Snapshot, Stage
from shedding._plugins.setup import Setup
from shedding._words import counted, unknown

_KEYS = ("seats", "turn", "drawn", "stage", "pending", "resume", "direction", "memory")
_KEYS_OF_THE_RECORD = ("out", "resigned", "result", "move_number", "max_moves")
_KEYS_OF_CHANCE = ("seed", "shuffles")


def write_position(layout: Layout, snapshot: Snapshot) -> dict[str, Any]:
    """Write a whole state."""
    number, turn, drawn, flow, shuffler, zones = snapshot
    return {
        **write_zones(layout, [layout.cards(zones, s) for s in range(len(zones))]),
        "turn": turn,
        "drawn": card_names(drawn),
        "stage": flow.stage,
        "pending": [{"phase": p, "seats": list(seats)} for p, seats in flow.pending],
        "resume": flow.resume,
        "move_number": number,
        **write_flow(flow),
        "seed": str(shuffler.seed),
        "shuffles": shuffler.shuffles,
    }


def write_zones(
    layout: Layout, zones: Sequence[Sequence[Card | None]]
) -> dict[str, Any]:
    """Write the cards, as positions and views both have them."""
    data: dict[str, Any] = {"seats": [{} for _ in range(layout.players)]}
    for place, cards in zip(layout.places, zones, strict=True):
        holder = data if place.seat is None else data["seats"][place.seat]
        holder[place.zone] = card_names(cards)
    return data


def write_flow(flow: Flow) -> dict[str, Any]:
    """Write the rest of what positions and views both have."""
    return {
        "max_moves": flow.max_moves,
        "direction": flow.direction,
        "memory": {key: as_json(value) for key, value in flow.memory.items()},
        "out": list(flow.out),
        "resigned": list(flow.resigned),
        "result": flow.result and flow.result.to_dict(),
    }


def read_position(rules: Ruleset, node: Node) -> Snapshot:
    """Read a whole state, and check that it could be one of this game."""
    seats = node.required("seats").items(MAX_PLAYERS)
    try:
        setup = rules._setup(len(seats))
    except RulesError as error:
        node.required("seats").fail(error)
    shared = [zone.name for zone in rules.zones if zone.shared]
    fields = node.fields([*shared, *_KEYS, *_KEYS_OF_THE_RECORD, *_KEYS_OF_CHANCE])

    def number(key: str, lowest: int, highest: int) -> int | None:
        return fields[key].number(lowest, highest) if key in fields else None

    zones = _zones(setup, node, seats, {k: fields[k] for k in shared if k in fields})
    moves = number("move_number", 0, MAX_MOVE_NUMBER) or 0
    flow = attrs.evolve(
        _flow(setup, fields, zones),
        resume=number("resume", 0, len(seats) - 1),
        max_moves=number("max_moves", max(moves, 1), MAX_MOVE_NUMBER),
    )
    turn = _turn(node, flow, number("turn", 0, len(seats) - 1))
    drawn = _cards(fields["drawn"]) if "drawn" in fields else ()
    if drawn and (len(drawn) > 1 or drawn[0] not in zones[HAND + turn] or flow.pending):
        fields["drawn"].fail("it must be one card from the hand of the seat to play.")
    seed = fields["seed"].seed() if "seed" in fields else 0
    shuffler = Shuffler(seed, number("shuffles", 0, MAX_MOVE_NUMBER) or 0)
    return moves, turn, drawn, flow, shuffler, zones


def _cards(node: Node) -> Cards:
    if not isinstance(node.value, str):
        node.items(MAX_CARDS)
    try:
        return parse_cards(node.value)
    except NotationError as error:
        node.fail(error)


def _zones(
    setup: Setup, node: Node, seats: list[Node], shared: dict[str, Node]
) -> tuple[Cards, ...]:
    layout = setup.layout
    zones: list[Cards] = [()] * len(layout.places)
    for name, cards in shared.items():
        zones[layout.find(name, None)] = _cards(cards)
    for seat, holder in enumerate(seats):
        for name, cards in holder.fields().items():
            if name in setup.dealt:
                zones[layout.find(name, seat)] = _cards(cards)
            elif cards.value not in ("", [], ()):
                holder.fail(unknown("zone", name, setup.dealt))
    deck = Counter(setup.deck)
    for card, named in Counter(card for cards in zones for card in cards).items():
        if named > deck[card]:
            times, copies = counted(named, "time"), counted(deck[card], "such card")
            node.fail(f"{card} is named {times}, and this game has {copies}.")
    return tuple(zones)


def _seats(node: Node | None, players: int) -> tuple[int, ...]:
    if node is None:
        return ()
    seats = tuple(item.number(0, players - 1) for item in node.items(players))
    if len(set(seats)) < len(seats):
        node.fail("a seat is named twice.")
    return seats


def _flow(setup: Setup, fields: dict[str, Node], zones: tuple[Cards, ...]) -> Flow:
    players = setup.layout.players
    out, resigned = (_seats(fields.get(key), players) for key in ("out", "resigned"))
    if set(out) & set(resigned):
        fields["out"].fail("a seat cannot both be out and have resigned.")
    for seat, slots in enumerate(setup.layout.owned):
        if seat not in out + resigned and not any(zones[slot] for slot in slots):
            out += (seat,)
    stage: Any = fields["stage"].text() if "stage" in fields else "play"
    if stage not in get_args(Stage):
        fields["stage"].fail(unknown("stage", stage, get_args(Stage)))
    direction = fields["direction"].number(-1, 1) if "direction" in fields else 1
    if not direction:
        fields["direction"].fail("it must be 1 or -1.")
    queue = fields["pending"].items(MAX_CARDS) if "pending" in fields else []
    return Flow(
        players,
        stage,
        tuple(_pending(setup, item, out + resigned) for item in queue),
        direction=direction,
        memory=_memory(fields["memory"]) if "memory" in fields else NO_MEMORY,
        out=out,
        resigned=resigned,
        result=_result(fields["result"], players) if "result" in fields else None,
    )


def _pending(setup: Setup, node: Node, gone: tuple[int, ...]) -> Pending:
    node.fields(("phase", "seats"))
    phase = node.required("phase").text()
    if phase not in setup.phases:
        node.fail(unknown("phase", phase, setup.phases))
    seats = _seats(node.required("seats"), setup.layout.players)
    if not seats or set(seats) & set(gone):
        node.fail("it must wait for seats that are still playing.")
    return phase, seats


def _memory(node: Node) -> FrozenMap[str, Any]:
    try:
        return FrozenMap({k: plain(v.value) for k, v in sorted(node.fields().items())})
    except RulesError as error:
        node.fail(error)


def _result(node: Node, players: int) -> Result:
    fields = node.fields(attrs.fields_dict(Result))
    winner, loser = (
        fields[key].number(0, players - 1) if key in fields else None
        for key in ("winner", "loser")
    )
    finished = node.required("finished")
    if not isinstance(finished.value, bool):
        finished.fail("expected true or false.")
    scores = fields["scores"].items(players) if "scores" in fields else []
    return Result(
        winner,
        loser,
        _seats(fields.get("order"), players),
        finished.value,
        node.required("reason").text(),
        node.required("moves").number(0, MAX_MOVE_NUMBER),
        tuple(score.number(-(2**63), 2**63) for score in scores) or None,
    )


def _turn(node: Node, flow: Flow, turn: int | None) -> int:
    if flow.result:
        return turn or 0
    if flow.stage == "deal" and not flow.pending:
        node.fail("the stage can be 'deal' only while something is pending.")
    if flow.stage != "deal" and bool(flow.pending) != (flow.resume is not None):
        node.fail("'resume' must name a seat just when something is pending.")
    if flow.pending:
        first = flow.pending[0][1][0]
        if turn not in (None, first):
            node.fail(f"the turn must be seat {first}, the first that is pending.")
        return first
    return min(flow.active, default=0) if turn is None else turn
