"""Cutting data down to the keys that were released, and digesting it.

A later release may add keys and types of event, and may reword any English. So none
of these is kept, at any depth.
"""

import hashlib
import json

# A shape names the keys to keep. Under each is the shape of its value, or of each item
# in it, or None to keep the value whole.
RESULT = dict.fromkeys(
    ["winner", "winners", "loser", "order", "finished", "reason", "moves", "scores"]
)
MEMORY = {
    **dict.fromkeys(["attacker", "bid", "bidder", "bombs", "called"]),
    **dict.fromkeys(["caught", "claim", "colour", "defender", "draw-four"]),
    **dict.fromkeys(["due", "given-up", "landlord", "landlord-plays", "last-order"]),
    **dict.fromkeys(["locked", "lowest-up", "may-stop", "owed", "partners-plays"]),
    **dict.fromkeys(["passed", "passes", "remade", "revolution", "room"]),
    **dict.fromkeys(["skipped", "suit", "trump", "uncalled", "winning"]),
}
POSITION = {
    **dict.fromkeys(["pile", "stock", "discard", "beaten", "drawn"]),
    **dict.fromkeys(["clubs", "diamonds", "hearts", "spades"]),
    **dict.fromkeys(["turn", "direction", "stage", "resume", "out", "resigned"]),
    **dict.fromkeys(["move_number", "max_moves", "seed", "shuffles"]),
    "seats": dict.fromkeys(["hand", "up", "down"]),
    "pending": dict.fromkeys(["phase", "seats"]),
    "memory": MEMORY,
    "result": RESULT,
}

PLACE = dict.fromkeys(["zone", "seat"])
EVENT = dict.fromkeys(["type", "seat"])
CARDS_MOVED = EVENT | {"cards": None, "source": PLACE, "target": PLACE}
EVENTS = {
    **dict.fromkeys(["dealt", "played", "flipped", "drew", "refilled"], CARDS_MOVED),
    **dict.fromkeys(["picked-up", "burned", "shuffled", "transferred"], CARDS_MOVED),
    **dict.fromkeys(["started", "extra-turn", "skipped", "reversed"], EVENT),
    **dict.fromkeys(["went-out", "resigned", "announced"], EVENT),
    "revealed": EVENT | {"cards": None, "place": PLACE, "to": None},
    "remembered": EVENT | {"key": None, "value": None},
    "turn-began": EVENT | {"phase": None, "waiting": None},
    "ended": EVENT | {"result": RESULT},
}


def cut(data, shape):
    """Keep only the keys that a shape names."""
    if shape is None or data is None:
        return data
    if isinstance(data, list):
        return [cut(item, shape) for item in data]
    return {key: cut(data[key], inner) for key, inner in shape.items() if key in data}


def released_events(events):
    """Return the events that the release knew, as data."""
    return [
        cut(event.to_dict(), EVENTS[event.type])
        for event in events
        if event.type in EVENTS and (event.type != "remembered" or event.key in MEMORY)
    ]


def released_position(game):
    return cut(game.position(), POSITION)


def digest(data):
    text = json.dumps(data, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:8]
