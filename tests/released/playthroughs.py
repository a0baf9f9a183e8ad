"""Playing a table's game, and noting all that a program can see of it.

To see why a digest differs, print its stretch with each version and compare the two:

    PYTHONPATH=tests python -m released.playthroughs TABLE ASPECT FIRST_MOVE
"""

import json
import sys
from collections import defaultdict

from released.dice import Dice
from released.formats import VIEW, cut, digest, released_events, released_position
from released.tables import TABLES

STRETCH = 10

WRONG_MOVES = [
    *("pickup", "pass", "draw", "flip", "keep", "resign", "play", "dance", ""),
    *("draw 1", "flip 2", "flip 9", "suit hearts", "suit purple", "play 1X"),
    *("play AS", "play 7C 7D", "give 4C", "pickup 7C", "up 2C 3C 4C"),
]


def stretches(table):
    """Play the game. For every few moves, yield what was seen, by aspect."""
    game, dice = table.deal(), Dice(table.seed)
    viewers, shuffles = [None, *range(game.players)], game.position()["shuffles"]
    while not game.over:
        seen, start = defaultdict(list), game.move_number
        while not game.over and game.move_number < start + STRETCH:
            look(game, viewers[game.move_number % len(viewers)], seen)
            seen["refusals"].append(refusals(game))
            seen["events"].append(released_events(advance(game, table, dice)))
        for viewer in viewers:
            view = game.view(viewer)
            events = view.events_since(start) if start else view.events
            seen["events"].append(released_events(events))
        if game.over:
            look(game, 0, seen)
            seen["refusals"].append(refusals(game))
        seen["history"] = [f"{seat}: {move}" for seat, move in game.history[start:]]
        seen["position"] = [released_position(game)]
        if seen["position"][0]["shuffles"] > shuffles:
            seen["known"] = []  # The release forgot what a remade stock holds.
        yield seen


def advance(game, table, dice):
    if game.move_number in table.resignations:
        view = game.view(None)
        left = view.out + view.resigned
        return game.resign(dice.pick([s for s in range(game.players) if s not in left]))
    seat = dice.pick(game.movers)
    return game.play(dice.move(game, seat), seat)


def look(game, viewer, seen):
    seats, view = range(game.players), game.view(viewer)
    seen["movers"].append([game.turn, game.phase, game.movers])
    seen["legal-moves"].append([list(map(str, game.legal_moves(s))) for s in seats])
    defaults = [game.default_move(seat) for seat in game.movers]
    seen["default-move"].append([str(m) for m in defaults if m.verb == "play"])
    data = cut(view.to_dict(), VIEW)
    seen["views"].append(data)
    places = [(zone, seat) for seat in seats for zone in data["seats"][seat]]
    places += [("pile", None), ("stock", None), ("discard", None)]
    seen["known"].append([list(map(str, view.known(*place))) for place in places])


def refusals(game):
    """Try some moves, most of them wrong, and return the code and rule of each."""
    dice, turn, number = Dice(game.move_number), game.turn, game.move_number
    zones = game.view(turn).to_dict()["seats"][turn]
    held = zones["hand"] + zones.get("up", []) or ["AS"]
    first, second = dice.pick(held), dice.pick(held)
    alike = " ".join(card for card in held if card[:-1] == first[:-1])
    other = dice.pick(range(game.players + 1))
    other_hand = game.view(other).hand if other < game.players else ()
    tries = [
        (f"play {second}", turn, number),
        (f"play {alike}", turn, None),
        (f"play {first} {second}", turn, None),
        (dice.pick(WRONG_MOVES), turn, None),
        (f"play {dice.pick(other_hand or held)}", other, None),
        (dice.pick(WRONG_MOVES), other, dice.pick([None, None, number + 1])),
    ]
    answers = [game.why_not(*attempt) for attempt in tries]
    return [
        [*attempt, answer and [answer.code, answer.rule]]
        for attempt, answer in zip(tries, answers, strict=True)
    ]


def record(table):
    """Return, for each aspect, the digests of its stretches in one string."""
    played = list(stretches(table))
    return {
        aspect: " ".join(digest(seen[aspect]) for seen in played)
        for aspect in sorted(played[0])
    }


def show(name, aspect, move):
    for index, seen in enumerate(stretches(TABLES[name])):
        if index == int(move) // STRETCH:
            print(*map(json.dumps, seen[aspect]), sep="\n")
            return


if __name__ == "__main__":
    show(*sys.argv[1:])
