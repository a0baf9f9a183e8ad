"""RLCard's rule-based agents, as bots at our tables."""

import numpy as np
from dou_dizhu_agreement import action, letters
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1
from rlcard.models.uno_rule_models import UNORuleAgentV1

COLOURS = {colour[0]: colour for colour in ("red", "yellow", "green", "blue")}
SIGNS = {"draw-two": "draw_2", "any": "wild", "draw-four": "wild_draw_4"}


def seed_rlcard(seed):
    """Its agents draw on NumPy's global generator."""
    np.random.seed(seed)


def doudizhu_rule_v1(view):
    """It cannot bid, so it is seated after the auction."""
    moves = {action(move): move for move in view.distinct_moves()}
    trace = []
    if last := view.last_play:
        trace = [(last.seat, letters(view.pile[-last.count :]))]
        trace += [(seat, "pass") for seat in view.memory.get("passed", ())]
    state = {
        "trace": trace,
        "current_hand": letters(view.hand),
        "actions": list(moves),
        "landlord": view.memory["landlord"],
        "self": view.seat,
    }
    return moves[DouDizhuRuleAgentV1().step({"raw_obs": state})]


class UnoRuleV1:
    """RLCard's Uno has no calls or challenges. Here it always calls, and accepts."""

    def __call__(self, view):
        others = {m.verb: m for m in view.distinct_moves() if m.verb != "play"}
        for verb in "uno", "catch", "accept":
            if verb in others:
                return others[verb]
        if view.phase == "colour":
            return f"colour {self.colour}"
        plays = {
            name: move
            for move in view.distinct_moves()
            if move.verb == "play"
            for name in names(move.cards[0])
        }
        if not plays:
            return others.get("draw") or others["pass"]
        hand = [names(card)[0] for card in view.hand]
        state = {"raw_legal_actions": list(plays), "raw_obs": {"hand": hand}}
        chosen = UNORuleAgentV1().step(state)
        self.colour = COLOURS[chosen[0]]
        return plays[chosen]


def names(card):
    """Give RLCard's actions for a card: for a wild one, one in each colour."""
    colours = COLOURS if card.suit == "wild" else card.suit[0]
    return [f"{colour}-{SIGNS.get(card.rank, card.rank)}" for colour in colours]
