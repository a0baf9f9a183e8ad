"""Dou Dizhu against RLCard's: python benchmarks/dou_dizhu_agreement.py

Both engines play the same deals with the same random moves. Before every move, our
distinct_moves() must be RLCard's legal actions, each once. RLCard has no auction, so
our first seat bids three and is the landlord.
"""

import argparse
import random
from collections import Counter

from rlcard.games.base import Card
from rlcard.games.doudizhu import Judger
from rlcard.games.doudizhu.game import DoudizhuGame

import shedding

# RLCard writes a play as its ranks, from low to high, with one letter for each.
ORDER = "3456789TJQKA2BR"
JOKERS = {"black:joker": "B", "red:joker": "R"}


def letters(cards):
    ranks = (JOKERS.get(str(c)) or str(c)[:-1].replace("10", "T") for c in cards)
    return "".join(sorted(ranks, key=ORDER.index))


def action(move):
    return letters(move.cards) if move.verb == "play" else str(move)


def rlcard_game(hands):
    """Start RLCard's game from three hands of letters, the landlord's first."""
    game = DoudizhuGame()
    game.init_game()
    for player, hand in zip(game.players, hands, strict=True):
        cards = [Card(f"{r}J", "") if r in "BR" else Card("S", r) for r in hand]
        player.set_current_hand(cards)
        player.initial_hand = hand
    game.judger = Judger(game.players, game.np_random)
    game.state = game.get_state(0)
    return game


def compare(seed):
    """Play one deal in both engines, and return how many lists were compared."""
    ours, rng = shedding.Game("dou-dizhu", seed=seed), random.Random(seed)
    seats = [(ours.turn + offset) % 3 for offset in range(3)]
    ours.play("bid 3")
    theirs = rlcard_game([letters(ours.view(seat).hand) for seat in seats])

    def disagree(about):
        history = ", ".join(f"{seat}: {move}" for seat, move in ours.history)
        raise SystemExit(f"Seed {seed}, after {history}\n{about}")

    while not ours.over and not theirs.is_over():
        if ours.turn != seats[theirs.get_player_id()]:
            disagree(f"It is not the turn of seat {ours.turn} in RLCard.")
        moves = ours.distinct_moves()
        listed, expected = Counter(map(action, moves)), Counter(theirs.state["actions"])
        if listed != expected:
            disagree(
                f"With {theirs.state['current_hand']}, only we list "
                f"{sorted(listed - expected)}; only RLCard {sorted(expected - listed)}."
            )
        move = rng.choice(moves)
        ours.play(move)
        theirs.step(action(move))
    if ours.over != theirs.is_over():
        disagree("Only one of the games is over.")
    won = seats[:1] if theirs.winner_id == 0 else seats[1:]
    if set(ours.result.winners) != set(won):
        disagree(f"Our winners are {ours.result.winners}, and RLCard's {won}.")
    return ours.move_number - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="default: 1000")
    deals = parser.parse_args().deals
    lists = sum(map(compare, range(deals)))
    print(f"All {lists:,} lists of moves in {deals:,} deals agree with RLCard's.")


if __name__ == "__main__":
    main()
