"""The JSON Schema of what the library writes."""

from collections.abc import Collection
from typing import Any, TypeAlias, get_args

import attrs

from shedding import events
from shedding._formats.saves import GAME, MATCH, VERSION
from shedding._model.flow import Stage

Schema: TypeAlias = dict[str, Any]

_WHOLES = "View", "Event", "Refusal", "Result", "GameSave", "MatchSave"


def schema() -> dict[str, Any]:
    """Return the JSON Schema of a view, an event, a refusal, a result and a save.

    Under ``$defs`` they are ``View``, ``Event``, ``Refusal``, ``Result``, ``GameSave``
    and ``MatchSave``. Objects are open, as plugins add zones and releases add keys.

    >>> shedding.schema()["$defs"]["Refusal"]["required"]
    ['code', 'message', 'rule', 'id', 'params']
    """
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Shedding",
        "anyOf": [_ref(name) for name in _WHOLES],
        "$defs": _values() | _results() | _tables() | _events() | _saves(),
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _of(kind: str, **limits: object) -> Schema:
    return {"type": kind, **limits}


def _list(item: Schema) -> Schema:
    return _of("array", items=item)


def _maybe(value: Schema) -> Schema:
    return {"anyOf": [value, _of("null")]}


def _object(about: str, keys: Schema, optional: Collection[str] = ()) -> Schema:
    required = [key for key in keys if key not in optional]
    return _of("object", description=about, properties=keys, required=required)


def _count() -> Schema:
    return _of("integer", minimum=0)


def _values() -> Schema:
    text, cards = _of("string"), _list(_ref("Card"))
    card = "^((10|[2-9JQKA])[CDHS]|JK|[a-z][a-z0-9-]*:[a-z0-9][a-z0-9-]*)$"
    said = {"id": text, "params": _ref("Params")}
    return {
        "Seat": _count(),
        "Seats": _list(_ref("Seat")),
        "Card": _of("string", pattern=card),
        "Cards": _list(_maybe(_ref("Card"))) | {"description": "A hidden one is null."},
        "Seed": _of("string", pattern="^-?[0-9]+$"),
        "Params": _of("object", description="What some words speak of, by name."),
        "Place": _object("A zone.", {"zone": text, "seat": _maybe(_ref("Seat"))}),
        "Move": _object(
            "A move, in parts and as the text to send back.",
            {
                "verb": text,
                "cards": cards,
                "choice": {"type": ["integer", "string", "null"]},
                "text": text,
            },
        ),
        "Offer": _object(
            "Every move that names so many of some cards.",
            {"verb": text, "cards": cards, "sizes": _list(_count())},
        ),
        "Note": _object("What a rule remembers, in words.", said | {"text": text}),
        "Refusal": _object(
            "Why a move is not allowed.",
            {"code": text, "message": text, "rule": text} | said,
        ),
    }


def _results() -> Schema:
    keys = {
        "winner": _maybe(_ref("Seat")),
        "loser": _maybe(_ref("Seat")),
        "order": _ref("Seats"),
        "finished": _of("boolean"),
        "reason": _of("string"),
        "moves": _count(),
        "scores": _maybe(_list(_of("integer"))),
        "winners": _ref("Seats"),
    }
    return {
        "Result": _object("How a game ended.", keys),
        "SavedResult": _object("A result, as a save has it.", keys, ["winners"]),
    }


def _tables() -> Schema:
    text, seat, seats, cards = _of("string"), _ref("Seat"), _ref("Seats"), _ref("Cards")
    own = _object("A seat's zones.", {"hand": cards}) | {"additionalProperties": cards}
    strength = _list(_of("integer"))
    play = {"seat": seat, "kind": text, "count": _count(), "strength": strength}
    table = {
        "seats": _list(own),
        **dict.fromkeys(["pile", "stock", "discard", "drawn"], cards),
        "turn": seat,
        "move_number": _count(),
        "max_moves": _maybe(_count()),
        "direction": {"enum": [1, -1]},
        "memory": _of("object"),
        "out": seats,
        "resigned": seats,
        "dealt_by": seat,
        "last_play": _maybe(_object("The play on top of the pile.", play)),
    }
    view = {
        "variant": text,
        "seat": _maybe(seat),
        "top": _maybe(_ref("Card")),
        "phase": text,
        "waiting": seats,
        "result": _maybe(_ref("Result")),
        "legal_moves": _list(text),
        "legal_move_data": _list(_ref("Move")),
        "move_offers": _list(_ref("Offer")),
        "rule_notes": _list(_ref("Note")),
    }
    position = {
        "stage": {"enum": list(get_args(Stage))},
        "pending": _list(_object("A question.", {"phase": text, "seats": seats})),
        "resume": _maybe(seat),
        "result": _maybe(_ref("SavedResult")),
        "seed": _ref("Seed"),
        "shuffles": _count(),
    }
    rare = "dealt_by", "last_play"
    return {
        "View": _object("What one seat knows of a game.", table | view, rare),
        "Position": _object("The whole state of a game.", table | position, rare),
    }


def _events() -> Schema:
    text, seat, place = _of("string"), _maybe(_ref("Seat")), _ref("Place")
    fields = {
        **dict.fromkeys(["words", "key", "phase"], text),
        "seat": seat,
        "to": seat,
        "cards": _ref("Cards"),
        "source": _maybe(place),
        "target": place,
        "place": place,
        "purpose": _maybe(text),
        "value": {},
        "waiting": _ref("Seats"),
        "result": _ref("Result"),
    }
    said = {"id": text, "params": _ref("Params"), "text": text, "move_number": _count()}
    kinds = {}
    for name in events.__all__:
        kind = getattr(events, name)
        if kind not in (events.Event, events.CardsMoved, events.tell):
            keys = {"type": {"const": kind.type}}
            keys |= {f.name: fields[f.name] for f in attrs.fields(kind) if f.eq}
            about = f"An event of the type {kind.type}."
            kinds[name] = _object(about, keys | said, ["move_number"])
    return {"Event": {"oneOf": [_ref(name) for name in kinds]}, **kinds}


def _saves() -> Schema:
    text, limit = _of("string"), _maybe(_count())
    recipe = {
        "variant": text,
        **dict.fromkeys(["with", "without", "not_installed"], _list(text)),
        "options": _of("object", additionalProperties=text),
    }
    deal = {
        "players": _count(),
        "seed": _ref("Seed"),
        "max_moves": limit,
        "dealer": _ref("Seat"),
        "previous": _ref("SavedResult"),
    }
    starts = [
        _object("A deal.", deal, ["dealer", "previous"]),
        _object("A position.", {"position": _ref("Position")}),
    ]
    game = {
        "start": {"oneOf": starts},
        "moves": _list(_of("string", pattern="^[0-9]+: ")),
        "former_moves": _count(),
        "position": _ref("Position"),
    }
    match = {
        "seed": _ref("Seed"),
        "hands": limit,
        "target": limit,
        "results": _list(_ref("SavedResult")),
        "game": _object("The present hand.", game, ["former_moves"]),
    }

    def save(about: str, format: str, keys: Schema) -> Schema:
        head = {"format": {"const": format}, "version": {"const": VERSION}}
        return _object(about, head | {"rules": _ref("Recipe")} | keys, ["former_moves"])

    return {
        "Recipe": _object("What a ruleset is made from.", recipe),
        "GameSave": save("A saved game, secrets and all.", GAME, game),
        "MatchSave": save("A saved match, secrets and all.", MATCH, match),
    }
