"""The cards that lie in front of each seat, face up and face down."""

from collections.abc import Iterable, Mapping

import attrs

from shedding import Move, MoveKind, Rule, Zone, hookimpl
from shedding.effects import Draw, Effect, Flip, TakePile


class UpCards(Rule):
    """With the stock and the hand gone, a player uses the up cards. After a pickup,
    the hand must be emptied first again."""

    @hookimpl
    def zones(self) -> Iterable[Zone]:
        return [Zone("up", seen_by="all")]

    @hookimpl
    def fallback_zone(self, held: tuple[str, ...], has_stock: bool) -> str | None:
        return "up" if "up" in held and not has_stock else None


class UpSingly(Rule):
    """Up cards are played one at a time."""

    @hookimpl
    def allows_set(self, zone: str) -> bool | None:
        return False if zone == "up" else None


@attrs.frozen
class DownCards(Rule):
    """Last come the down cards, unseen: flipped or, with ``draw``, taken to hand."""

    draw: bool = True

    def describe(self) -> str:
        if self.draw:
            return (
                "Last come the down cards, unseen, one at a time: turned onto the "
                "pile, or taken to hand first. If the card does not fit, the player "
                "keeps it and takes the pile."
            )
        return (
            "Last come the down cards, unseen, one at a time: turned onto the pile. "
            "If the card does not fit, the player keeps it and takes the pile."
        )

    @hookimpl
    def zones(self) -> Iterable[Zone]:
        return [Zone("down", seen_by="nobody", ordered=True)]

    @hookimpl
    def fallback_zone(self, held: tuple[str, ...], has_stock: bool) -> str | None:
        return "down" if "down" in held and "up" not in held and not has_stock else None

    @hookimpl
    def move_kinds(self, dealt: Mapping[str, int]) -> Iterable[MoveKind]:
        places = range(1, max(dealt["down"], 1) + 1)
        text = "Turn over your Nth down card, once your other cards are gone."
        yield MoveKind("flip", text, choices=places)
        if self.draw:
            text = "Take your Nth down card to hand, once your other cards are gone."
            yield MoveKind("draw", text, choices=places)

    @hookimpl
    def offer_moves(self, zone: str, blind: int) -> Iterable[Move] | None:
        if zone != "down":
            return None
        verbs = ("flip", "draw") if self.draw else ("flip",)
        return [Move(verb, choice=n) for verb in verbs for n in range(1, blind + 1)]

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        if not isinstance(move.choice, int):
            return None
        if move.verb == "flip":
            return [Flip("down", move.choice - 1, otherwise=[TakePile()])]
        return [Draw("down", move.choice - 1)] if move.verb == "draw" else None
