"""House rules on going out, on scores, and on the next hand of a match."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from shedding import (
    Message,
    Move,
    Rank,
    Result,
    Rule,
    RulesError,
    Ruleset,
    Scoring,
    Table,
    View,
    hookimpl,
)
from shedding.effects import Effect, Eliminate, End, Remember, TakePile
from shedding_variants import features
from shedding_variants.common.parameters import OfRank, Ranks, as_ranks, ranks_help
from shedding_variants.house.conditions import spoken

_MOST_PLACES, _MOST_POINTS = 32, 1000
_SIDES_WIN = Message("sides-win", "Seats win by sides, and not by their own places.")


@attrs.frozen
class NoSpecialFinish(OfRank):
    """Some cards cannot be a seat's last."""

    needs = (features.PILE,)

    rank: Ranks = attrs.field(
        default=(Rank.TWO, Rank.TEN),
        converter=as_ranks,
        metadata={"optional": True, **ranks_help("The card's ranks.")},
    )

    def describe(self) -> str:
        template = (
            "Nobody goes out on a play that has {rank:a_rank}: its player takes it "
            "back with the pile, and the turn passes. If only such cards are left, the "
            "game ends."
        )
        return Message(self.name, template, rank=spoken(self.rank))

    @hookimpl
    def override_play(
        self, ranks: tuple[Rank, ...], last: bool, table: Table
    ) -> Iterable[Effect] | None:
        if not last or not self.among(ranks):
            return None
        if all(card.rank in self.ranks for card in table.cards_in_play()):
            return [TakePile(), End("blocked")]
        return [TakePile()]

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        # Bots would keep these cards for last, as they are often the best.
        if verb != "play" or not self.among(card.rank for card in move.cards):
            return None
        own_zones = [zone.name for zone in view.rules.zones if not zone.shared]
        if any(view.cards(zone) for zone in own_zones if zone != "hand"):
            return None
        plain_ranks = {card.rank for card in view.hand} - set(self.ranks)
        return 0.4 if 1 <= len(plain_ranks) <= 2 else None


class Fall(Rule):
    """If another player goes out first, the winner of the last hand leaves this hand
    at once, in last place."""

    needs = (features.PLACES, features.PILE)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        provided = features.provided(ruleset)
        if features.CLAIMS in provided:
            return Message("out-waits", "Going out waits for a challenge.")
        return _SIDES_WIN if features.SIDES in provided else None

    @hookimpl
    def after_deal(self, previous: Result | None) -> Iterable[Effect]:
        if previous is not None:
            yield Remember("last-winner", previous.winner)

    @hookimpl
    def after_move(self, memory: Mapping[str, Any], table: Table) -> Iterable[Effect]:
        if "last-winner" not in memory or not table.out:
            return
        if memory["last-winner"] in table.active:
            yield Eliminate(memory["last-winner"])
        yield Remember("last-winner", None)

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if "last-winner" in memory:
            template = "Must go out first, or fall: {seat:seat}"
            yield Message("may-fall", template, seat=memory["last-winner"])


def _check_points(rule: Rule, field: object, points: tuple[int, ...]) -> None:
    if not 1 <= len(points) <= _MOST_PLACES:
        raise RulesError(f"points takes from 1 to {_MOST_PLACES} numbers.")
    if not all(0 <= each <= _MOST_POINTS for each in points) or not any(points):
        raise RulesError(f"points must be from 0 to {_MOST_POINTS}, and not all 0.")
    if list(points) != sorted(points, reverse=True):
        raise RulesError("points must not rise from one place to the next.")


@attrs.frozen
class PlacePoints(Rule):
    """Each place in a hand scores some points."""

    points: tuple[int, ...] = attrs.field(
        default=(5, 4, 2, 1),
        validator=_check_points,
        metadata={"type": "list", "help": "What each place scores, from the first."},
    )

    @property
    def needs(self) -> tuple[str, ...]:
        return (features.PLACES,) if len(self.points) > 1 else ()

    def describe(self) -> str:
        if len(self.points) == 1:
            template = "The winner of a hand scores {points}. The highest total wins."
        else:
            template = (
                "The places in a hand score {points:and}, from the first. Later places "
                "score nothing, and the highest total wins."
            )
        return Message(self.name, template, points=self.points)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return _SIDES_WIN if features.SIDES in features.provided(ruleset) else None

    def sheet_omits(self, other: Rule) -> bool:
        return other is not self and hasattr(other, "scoring")

    @hookimpl
    def score(self, seat: int, result: Result) -> int:
        if seat in result.order:
            place = result.order.index(seat)
        elif seat in result.resigned:
            return 0
        else:
            place = len(result.order)  # The seats that are left share the next place.
        return self.points[place] if place < len(self.points) else 0

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring()


@attrs.frozen
class NextDealer(Rule):
    """The loser or the winner of a hand deals the next."""

    who: Literal["loser", "winner"] = attrs.field(
        default="loser", metadata={"help": "Who deals: the loser or the winner."}
    )

    def describe(self) -> str:
        if self.who == "winner":
            return "The winner deals the next hand. If nobody won, the deal moves on."
        return "The loser deals the next hand. If nobody came last, the deal moves on."

    @hookimpl
    def next_dealer(self, previous: Result) -> int | None:
        return previous.winner if self.who == "winner" else previous.loser
