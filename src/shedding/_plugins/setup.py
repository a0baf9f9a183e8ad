"""What the rules say of a table of one size, before a card is dealt."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import NamedTuple

from shedding._model.cards import face_order
from shedding._model.checks import MAX_CARDS
from shedding._model.layout import Layout
from shedding._model.memory import FrozenMap
from shedding._model.moves import PLAY, RESIGN, MoveKind, Shape
from shedding._plugins.answers import Hooks
from shedding._plugins.basics import Basics
from shedding._plugins.vetting import conflict, fault

PLAY_SHAPE = Shape(PLAY.verb, True, False)


class OwnedKind(NamedTuple):
    """A kind of move, and the name of the rule that added it."""

    kind: MoveKind
    owner: str


class Setup:
    """The answers for a table of one size."""

    def __init__(self, basics: Basics, players: int) -> None:
        self.basics, self.hooks, self.ranking = basics, basics.hooks, basics.ranking
        self.faces, self.face = basics.faces, basics.faces.face
        facts = SimpleNamespace(players=players)
        decks = self.hooks.deck_count.latest(facts, 1)
        self.deck = tuple(sorted(basics.deck * decks, key=face_order))
        self.layout = Layout(basics.zones, players, self.deck)
        facts.deck_size = len(self.deck)
        #: How many cards each slot is dealt when the last seat deals.
        self.sizes = []
        for place in self.layout.places:
            facts.zone, facts.seat = place.zone, place.seat
            owned = place.seat is not None
            self.sizes.append(self.hooks.deal_size.latest(facts, 0) if owned else 0)
        #: The most that any seat is dealt, by zone.
        self.dealt = facts.dealt = FrozenMap(
            {
                name: max(self.sizes[slot] for slot in slots)
                for name, slots in self.layout.slots.items()
                if not self.layout.zones[name].shared
            }
        )
        self.refill = self.hooks.refill_size.latest(facts, 0)
        self.kinds = self._kinds(facts)
        #: A kind of each shape, whatever its phase.
        self.shapes = _by_shape(self.kinds)
        #: The kinds of move that any seat may make, whoever is waited for.
        self.any_time = _by_shape(k for k in self.kinds if k.kind.any_time)
        self.moves_out_of_turn = self.hooks.out_of_turn.answered or bool(self.any_time)
        self.phases = {owned.kind.phase for owned in self.kinds if owned.kind.phase}
        #: The kinds open to a seat that is waited for, by the question that is open.
        self.kinds_in = {
            phase: self.any_time
            | _by_shape(k for k in self.kinds if k.kind.phase == phase)
            for phase in (None, *self.phases)
        }
        #: Why this table cannot be dealt, if it cannot.
        self.obstacle = self._obstacle()

    def _kinds(self, facts: SimpleNamespace) -> list[OwnedKind]:
        kinds = [OwnedKind(_play_kind(self.hooks), "core")]
        for added, rule, hook, _ in self.hooks.move_kinds.answers(facts):
            for kind in added:
                if problem := _problem_of(kind):
                    raise fault(rule, hook, problem)
                alike = [k for k in kinds if _shape(k.kind) == _shape(kind)]
                same = [k for k in alike if k.kind.phase == kind.phase]
                if same:
                    kinds[kinds.index(same[0])] = OwnedKind(kind, rule.name)
                    continue
                # The later rule performs first, so it must tell the phases apart.
                rivals = [k.owner for k in alike if k.owner not in (rule.name, "core")]
                if rivals and not self.hooks.perform.takes(rule, "phase"):
                    reason = f"they use the move {kind} in different phases."
                    raise conflict(rivals[0], rule, reason)
                kinds.append(OwnedKind(kind, rule.name))
        return kinds

    def _obstacle(self) -> str | None:
        needed, players = sum(self.sizes), self.layout.players
        if len(self.deck) > MAX_CARDS:
            return f"a game is limited to {MAX_CARDS} cards"
        if needed > len(self.deck):
            return (
                f"the deal for {players} players takes {needed} cards, "
                f"and there are {len(self.deck)}"
            )
        if not all(any(self.sizes[s] for s in slots) for slots in self.layout.owned):
            return "a seat would be dealt no cards"
        return None


def _play_kind(hooks: Hooks) -> MoveKind:
    """Return the core's play, with help that is true of these rules."""
    if hooks.combinations.answered:
        text = "Put a card, or cards that go together, on the pile."
    elif hooks.allows_set.answered:
        return PLAY
    else:
        text = "Put a card on the pile."
    return MoveKind(PLAY.verb, text, cards=True)


def _shape(kind: MoveKind) -> Shape:
    return Shape(kind.verb, kind.cards, bool(kind.choices))


def _by_shape(kinds: Iterable[OwnedKind]) -> dict[Shape, OwnedKind]:
    return {_shape(owned.kind): owned for owned in kinds}


def _problem_of(kind: MoveKind) -> str | None:
    odd_play = _shape(kind) != PLAY_SHAPE or kind.any_time or kind.ordered
    if kind.verb == RESIGN.verb or (kind.verb == PLAY.verb and odd_play):
        return f"{kind.verb} is taken. Use another verb."
    if kind.phase in ("deal", "opening", "play"):
        return (
            f"the phase {kind.phase} is the core's. "
            "For an ordinary turn, give no phase."
        )
    if kind.any_time and kind.phase:
        return f"{kind} cannot both have a phase and be made at any time."
    if kind.closes and not kind.phase:
        return f"{kind} closes no question. Give it a phase."
    return None
