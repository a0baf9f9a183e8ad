"""Rating a seat's moves as a sensible beginner does.

A move's cost is in ranks: the lowest card costs 0 to play. The cheapest is the best.
"""

import functools
import random
from collections.abc import Sequence

from shedding import Move, Offer, Ruleset, View
from shedding.bots._asking import verbs_of
from shedding.bots._planning import MOST_CARDS, Plan
from shedding.bots._trying import gain, worths

#: The cost of a move that sheds nothing.
IDLE = 70
#: What the rules' firmest advice is worth.
ADVICE = 100
_WIN = -500
_MOST_TRIED = 40


def glance(rules: Ruleset, move: Move) -> float:
    """Give the cost of a play from its cards alone."""
    return _cost_of_set(rules, move.cards[0].rank, len(move.cards))


@functools.lru_cache(1024)
def _cost_of_set(rules: Ruleset, rank: str, count: int) -> float:
    # Wild cards are spent one at a time, and others all at once.
    return worths(rules)[rank] + (count if rank in rules.wild_ranks else -count) / 100


class Rater:
    """Rates moves, and keeps its plan for a hand from one turn to the next."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._plan: Plan | None = None

    def costs(self, view: View, moves: Sequence[Move]) -> list[tuple[float, Move]]:
        """Give the cost of each of a view's distinct moves that is worth a thought."""
        offers = () if type(moves) is tuple else view.offers
        if offers:
            moves = [*view.distinct_moves(offers=False), *_shortlist(view, offers)]
        plays = [move for move in moves if move.verb == "play"]
        rated = self._of_others(view, [move for move in moves if move.verb != "play"])
        if offers:  # What such cards count as is the rules' to say, and to advise on.
            own = [glance(view.rules, play) / 10 for play in plays]
        else:
            own = self._of_plays(view, plays) if plays else []
        for cost, play in zip(own, plays, strict=True):
            rated.append((cost - ADVICE * view.advice(play), play))
        return rated

    def _of_plays(self, view: View, plays: list[Move]) -> list[float]:
        rules, hand, last = view.rules, view.hand, view.last_play
        combines, longest = last is not None, 0
        for play in plays:
            cards = play.cards
            longest = max(longest, len(cards))
            combines = combines or cards[0].rank != cards[-1].rank
        partners = view.partners if combines else ()
        if combines and 0 < len(hand) <= MOST_CARDS:
            costs = self._by_plan(view, plays, partners)
        else:
            costs = [glance(rules, play) for play in plays]
        if last and last.seat in partners:
            costs = [cost + ADVICE for cost in costs]
        if longest == len(hand) and _holds_only_a_hand(view):
            sure = combines or not view.cards("stock")  # Else the hand may be refilled.
            for at, play in enumerate(plays):
                if len(play.cards) == longest:
                    costs[at] = _WIN if sure else costs[at] - 1
        return costs

    def _by_plan(
        self, view: View, plays: list[Move], partners: tuple[int, ...]
    ) -> list[float]:
        """Keep combinations together, and hinder a rival that is nearly out."""
        rules, hand, worth = view.rules, view.hand, worths(view.rules)
        if not (self._plan and self._plan.follow(rules, hand)):
            self._plan = Plan(rules, hand)
        plan, friends = self._plan, (view.seat, *partners)
        rivals = [seat for seat in range(view.players) if seat not in friends]
        fewest = min([len(view.cards("hand", s)) or MOST_CARDS for s in rivals] or [0])
        leading = view.last_play is None

        def cost(move: Move) -> float:
            planned = plan.reading(move.cards)
            if planned is None:
                return glance(rules, move)
            play, damage = planned.play, plan.damage(planned)
            height, count = worth[play.cards[0].rank], len(play.cards)
            base = height + sum(play.strength) / 100 - count / 2
            if count == fewest <= 2:
                # A rival could go out on this: play something else, or else high.
                return (40 if leading else 0) - base + 4 * damage
            if height >= 11 and plan.is_last_but_one(planned):
                return -base  # It should win the lead, for the last play.
            urgent = fewest <= 4 and not leading
            return base + (4 * damage - 12 if urgent else 16 * damage)

        return list(map(cost, plays))

    def _of_others(self, view: View, moves: list[Move]) -> list[tuple[float, Move]]:
        advised = [(view.advice(move), move) for move in moves]
        rated = [(IDLE - ADVICE * advice, move) for advice, move in advised if advice]
        if len(rated) == len(moves):
            return rated
        strange = [move for advice, move in advised if not advice]
        if len(strange) > _MOST_TRIED:
            strange = self._rng.sample(strange, _MOST_TRIED)
        sample = view.sample(self._rng.getrandbits(64))
        any_time = verbs_of(view.rules, view.players).any_time
        for move in strange:
            gained = gain(view, sample, move)
            if gained > 0.5:  # It does what a play does, and so vies with the plays.
                rated.append((10 - 6 * gained, move))
            else:  # What takes no turn and gains nothing could be done for ever.
                rated.append((IDLE - gained + ADVICE * (move.verb in any_time), move))
        return rated


def _holds_only_a_hand(view: View) -> bool:
    own = [zone.name for zone in view.rules.zones if not zone.shared]
    return not any(view.cards(name) for name in own if name != "hand")


def _shortlist(view: View, offers: Sequence[Offer]) -> list[Move]:
    """Stand a few moves in for each offer: the best cards, in each allowed number."""
    found = []
    for offer in offers:
        size, worth = offer.sizes[0], worths(view.rules)
        cards = sorted(offer.cards, key=lambda card: worth[card.rank])
        # Each face is judged in the smallest move that has it, beside the lowest cards.
        trials = {
            view.rules.face(card): Move(
                offer.verb, [card, *(cards[:at] + cards[at + 1 :])[: size - 1]]
            )
            for at, card in enumerate(cards)
        }
        advice = {face: view.advice(move) for face, move in trials.items()}
        cards.sort(key=lambda card: -advice[view.rules.face(card)])
        found += [Move(offer.verb, cards[:count]) for count in offer.sizes]
    return found
