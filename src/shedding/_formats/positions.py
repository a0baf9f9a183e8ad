"""A state as plain data, and back."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, get_args

import attrs

from shedding._engine.deal import resumed, seating_in
from shedding._engine.engine import Engine
from shedding._engine.state import State
from shedding._formats.reading import Node
from shedding._model.cards import Card, Cards, Claim, card_names, parse_cards
from shedding._model.checks import MAX_CARDS, MAX_MOVE_NUMBER, MAX_PLAYERS
from shedding._model.errors import NotationError, RulesError
from shedding._model.flow import (
    NO_MEMORY,
    Flow,
    Memory,
    Question,
    Result,
    Seating,
    Stage,
    as_json,
    plain,
    seated,
)
from shedding._model.moves import LastPlay
from shedding._model.shuffler import Shuffler
from shedding._model.zones import HAND, Layout
from shedding._plugins.setup import Setup
from shedding._words import counted, unknown

_KEYS = (
    *("seats", "turn", "drawn", "stage", "pending", "resume", "direction", "memory"),
    *("out", "resigned", "result", "move_number", "max_moves", "seed", "shuffles"),
    *("dealt_by", "last_play", "pile_claims", "eliminated_seats"),
)
_LARGEST = 2**63


def write_position(setup: Setup, state: State) -> dict[str, Any]:
    """Write a whole state."""
    layout, flow = setup.layout, state.flow
    zones = [layout.cards(state.zones, slot) for slot in range(len(state.zones))]
    return {
        **write_zones(layout, zones),
        "turn": flow.turn,
        "drawn": card_names(state.drawn),
        "stage": flow.stage,
        "pending": [{"phase": p, "seats": list(seats)} for p, seats in flow.pending],
        "resume": flow.resume,
        "move_number": state.number,
        "max_moves": state.max_moves,
        **write_flow(setup, flow, state.last_play),
        "result": flow.result and _write_result(flow.result),
        "seed": str(state.shuffler.seed),
        "shuffles": state.shuffler.shuffles,
    }


def _write_result(result: Result) -> dict[str, Any]:
    data = result.to_dict()
    if len(result.winners) < 2:  # Then it goes without saying.
        del data["winners"]
    return data


def write_zones(
    layout: Layout, zones: Sequence[Sequence[Card | None]]
) -> dict[str, Any]:
    """Write the cards, as positions and views both have them."""
    data: dict[str, Any] = {"seats": [{} for _ in range(layout.players)]}
    for place, cards in zip(layout.places, zones, strict=True):
        holder = data if place.seat is None else data["seats"][place.seat]
        holder[place.zone] = card_names(cards)
    return data


def write_flow(setup: Setup, flow: Flow, last_play: LastPlay | None) -> dict[str, Any]:
    """Write the rest of what positions and views both have."""
    data = {
        "direction": flow.seating.direction,
        "memory": {key: as_json(value) for key, value in flow.memory.items()},
        "out": list(flow.seating.out),
        "resigned": list(flow.seating.resigned),
    }
    if flow.dealer != flow.seating.players - 1:
        data["dealt_by"] = flow.dealer
    if flow.seating.eliminated:
        data["eliminated_seats"] = list(flow.seating.eliminated)
    if flow.claims:
        data["pile_claims"] = [str(claim) for claim in flow.claims]
    if setup.keeps_last_play:
        data["last_play"] = last_play and {
            **last_play._asdict(),
            "strength": list(last_play.strength),
        }
    return data


def read_position(setup_for: Callable[[int], Setup], node: Node) -> State:
    """Read a whole state, and check that the game is over or can go on from it."""
    state = read_state(setup_for, node)
    flow = state.flow
    engine = Engine(setup_for(flow.seating.players))
    if not flow.result and not engine.moves(state, flow.turn):
        node.fail(f"seat {flow.turn} would have no legal move.")
    return state


def read_state(setup_for: Callable[[int], Setup], node: Node) -> State:
    """Read a whole state, and check that it could be one of this game."""
    seats = node.required("seats").items(MAX_PLAYERS)
    try:
        setup = setup_for(len(seats))
    except RulesError as error:
        node.required("seats").fail(error)
    shared = [zone.name for zone in setup.zones if zone.shared]
    fields = node.fields([*shared, *_KEYS])

    def number(key: str, lowest: int, highest: int) -> int | None:
        return fields[key].number(lowest, highest) if key in fields else None

    moves, last = number("move_number", 0, MAX_MOVE_NUMBER) or 0, len(seats) - 1
    seed = fields["seed"].seed() if "seed" in fields else 0
    kept = setup.keeps_last_play and "last_play" in fields
    state = State(
        moves,
        _flow(setup, fields)._replace(resume=number("resume", 0, last)),
        _zones(setup, node, seats, {k: fields[k] for k in shared if k in fields}),
        _cards(fields["drawn"]) if "drawn" in fields else (),
        _last_play(fields["last_play"], last) if kept else None,
        Shuffler(seed, number("shuffles", 0, MAX_MOVE_NUMBER) or 0),
        number("max_moves", max(moves, 1), MAX_MOVE_NUMBER),
    )
    seating = seating_in(setup, state)
    queue = fields["pending"].items(MAX_CARDS) if "pending" in fields else []
    pending = tuple(_question(setup, item, seating) for item in queue)
    flow = state.flow._replace(seating=seating, pending=pending)
    turn = _turn(node, flow, number("turn", 0, last))
    drawn, hand = state.drawn, state.zones[HAND + turn]
    if drawn and (len(drawn) > 1 or drawn[0] not in hand or pending):
        fields["drawn"].fail("it must be one card from the hand of the seat to play.")

    state = resumed(setup, attrs.evolve(state, flow=flow._replace(turn=turn)))
    if not state.flow.result and turn not in seating.active:
        node.fail(f"it cannot be the turn of seat {turn}, which has left.")
    return state


def _cards(node: Node) -> Cards:
    if not isinstance(node.value, str):
        node.items(MAX_CARDS)
    try:
        return parse_cards(node.value)
    except NotationError as error:
        node.fail(error)


def _zones(
    setup: Setup, node: Node, seats: list[Node], shared: dict[str, Node]
) -> list[Cards]:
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
    return zones


def _seats(node: Node | None, players: int) -> tuple[int, ...]:
    if node is None:
        return ()
    seats = tuple(item.number(0, players - 1) for item in node.items(players))
    if len(set(seats)) < len(seats):
        node.fail("a seat is named twice.")
    return seats


def _flow(setup: Setup, fields: dict[str, Node]) -> Flow:
    players = setup.layout.players
    out, resigned = (_seats(fields.get(key), players) for key in ("out", "resigned"))
    eliminated = _seats(fields.get("eliminated_seats"), players)
    if set(eliminated) & {*out, *resigned}:
        fields["eliminated_seats"].fail("a seat can leave the game in only one way.")
    if set(out) & set(resigned):
        fields["out"].fail("a seat cannot both be out and have resigned.")
    stage: Any = fields["stage"].text() if "stage" in fields else "play"
    if stage not in get_args(Stage):
        fields["stage"].fail(unknown("stage", stage, get_args(Stage)))
    direction = fields["direction"].number(-1, 1) if "direction" in fields else 1
    if not direction:
        fields["direction"].fail("it must be 1 or -1.")
    dealer = fields.get("dealt_by")
    return Flow(
        seated(players, direction, out, resigned, eliminated),
        dealer.number(0, players - 1) if dealer else players - 1,
        stage=stage,
        memory=_memory(fields["memory"]) if "memory" in fields else NO_MEMORY,
        result=read_result(fields["result"], players) if "result" in fields else None,
        claims=_claims(setup, fields.get("pile_claims")),
    )


def _claims(setup: Setup, node: Node | None) -> tuple[Claim, ...]:
    if node is None or not setup.keeps_claims:
        return ()
    ranks = {str(rank): rank for rank in setup.ranking.order}
    for item in (items := node.items(MAX_CARDS)):
        if item.text() not in ranks:
            item.fail(unknown("rank", item.text(), ranks))
    return tuple(Claim(ranks[item.text()]) for item in items)


def _last_play(node: Node, last_seat: int) -> LastPlay:
    node.fields(LastPlay._fields)
    strength = node.required("strength").items(MAX_CARDS)
    return LastPlay(
        node.required("seat").number(0, last_seat),
        node.required("kind").text(),
        node.required("count").number(1, MAX_CARDS),
        tuple(part.number(-_LARGEST, _LARGEST) for part in strength),
    )


def _question(setup: Setup, node: Node, seating: Seating) -> Question:
    node.fields(("phase", "seats"))
    phase = node.required("phase").text()
    if phase not in setup.phases:
        node.fail(unknown("phase", phase, setup.phases))
    seats = _seats(node.required("seats"), setup.layout.players)
    if not seats or not set(seats) <= set(seating.active):
        node.fail("it must wait for seats that are still playing.")
    return Question(phase, seats)


def _memory(node: Node) -> Memory:
    try:
        return Memory({key: plain(item.value) for key, item in node.fields().items()})
    except RulesError as error:
        node.fail(error)


def read_result(node: Node, players: int) -> Result:
    """Read how a game ended."""
    fields = node.fields(attrs.fields_dict(Result))
    winner, loser = (
        fields[key].number(0, players - 1) if key in fields else None
        for key in ("winner", "loser")
    )
    finished = node.required("finished")
    if not isinstance(finished.value, bool):
        finished.fail("expected true or false.")
    scores = fields["scores"].items(players) if "scores" in fields else []
    if scores and len(scores) < players:
        fields["scores"].fail(f"expected a score for each of the {players} seats.")
    result = Result(
        winner,
        loser,
        _seats(fields.get("order"), players),
        finished.value,
        node.required("reason").text(),
        node.required("moves").number(0, MAX_MOVE_NUMBER),
        tuple(score.number(-_LARGEST, _LARGEST) for score in scores) or None,
    )
    winners = _seats(fields.get("winners"), players)
    return attrs.evolve(result, winners=winners) if winners else result


def _turn(node: Node, flow: Flow, turn: int | None) -> int:
    if flow.result:
        return turn or 0
    if flow.stage == "deal" and not flow.pending:
        node.fail("the stage can be 'deal' only while something is pending.")
    if flow.stage != "deal" and bool(flow.pending) != (flow.resume is not None):
        node.fail("'resume' must name a seat just when something is pending.")
    if flow.pending:
        first = flow.pending[0].seats[0]
        if turn not in (None, first):
            node.fail(f"the turn must be seat {first}, the first that is pending.")
        return first
    return min(flow.seating.active, default=0) if turn is None else turn
