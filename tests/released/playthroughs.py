"""Playing a table's game, and noting what a program can see of it.

To see why a digest differs, print its stretch with each version and compare the two:

    PYTHONPATH=tests python -m released.playthroughs TABLE ASPECT FIRST_MOVE
"""

import json
import sys
import zlib
from collections import defaultdict

import shedding
from released.dice import Dice
from released.formats import digest, released_events, released_position

STRETCH = 10

# Each table is a ruleset, a number of players, and a number that picks the deal. None
# has a ruling that was corrected after the recording.
PLAIN = {
    "mukava": (2, 3, 6),
    "china-hand": (2, 4),
    "piina": (2, 3),
    "shithead": (2, 5),
    "paskahousu": (3, 5),
    "crazy-eights": (2, 4, 6),
    "president": (4, 7),
    "big-two": (2, 3, 4),
    "dou-dizhu": (3, 3, 3),
    "durak": (2, 3, 6),
    "cheat": (2, 4),
    "uno": (2, 3, 6),
    "ristiseiska": (3, 6),
}
HOUSE_RULES = {
    "mukava +transparent +skip +reverse": (4,),
    "mukava +lower-than +jokers +jump-in": (5,),
    "mukava +court-on-anything +open-lowest +try-stock": (2,),
    "china-hand +four-burns +up-sets +must-play +last-loses": (3,),
    "crazy-eights +skip:rank=J +reverse +draw-two": (4,),
    "president +revolution +equal-skips +pass-locks": (5,),
}
TABLES = [
    f"{rules}/{players}/{deal}"
    for rules, sizes in (PLAIN | HOUSE_RULES).items()
    for deal, players in enumerate(sizes)
]
WRONG_MOVES = "pickup", "pass", "draw", "flip 9", "keep", "dance", "play AS", "play 1X"


def stretches(table, rules=None):
    """Play the game. For every few moves, yield what was seen, by aspect."""
    name, players, _ = table.split("/")
    rules = rules or name
    seed = zlib.crc32(table.encode())
    game, dice = shedding.Game(rules, int(players), seed, max_moves=400), Dice(seed)
    while not game.over:
        seen, start = defaultdict(list), game.move_number
        seen["refusals"].append(refusals(game))
        while not game.over and game.move_number < start + STRETCH:
            seat = dice.pick(game.movers)
            seen["movers"].append([game.turn, game.phase, game.movers])
            seen["legal-moves"].append(legal_moves(game, seat))
            events = game.play(dice.move(game, seat), seat)
            seen["events"].append(released_events(events))
        view = game.view(seat)
        seen["events"].append(released_events(view.events_since(start)))
        seen["history"] = [f"{seat}: {move}" for seat, move in game.history[start:]]
        seen["position"].append(released_position(game))
        yield seen


def legal_moves(game, seat):
    """Return the number of moves, and the moves in order, or a sample of very many."""
    moves = game.legal_moves(seat)
    step = len(moves) // 50 + 1
    return [len(moves), *(str(moves[n]) for n in range(0, len(moves), step))]


def refusals(game):
    """Try some moves, most of them wrong, and return the code of each refusal."""
    hand = game.view(game.turn).hand
    plays = [f"play {card}" for card in hand[:4]]
    pair = ["play " + " ".join(map(str, hand[-2:]))] if hand else []
    answers = {move: game.why_not(move) for move in (*WRONG_MOVES, *plays, *pair)}
    codes = {move: refusal and refusal.code for move, refusal in answers.items()}
    # A verb that the game lacks is unreadable. In 0.2.0 Mukava's had another code.
    verbs = {kind.verb for kind in game.rules.move_kinds(game.players)}
    for move in "pickup", "draw", "flip 9", "keep":
        if move.split()[0] not in verbs and codes[move] == "unreadable":
            codes[move] = "no-such-move"
    return codes


def record(table):
    """Return, for each aspect, the digests of its stretches in one string."""
    played = list(stretches(table))
    return {
        aspect: " ".join(digest(seen[aspect]) for seen in played)
        for aspect in sorted(played[0])
    }


def show(table, aspect, move):
    for index, seen in enumerate(stretches(table)):
        if index == int(move) // STRETCH:
            print(*map(json.dumps, seen[aspect]), sep="\n")
            return


if __name__ == "__main__":
    show(*sys.argv[1:])
