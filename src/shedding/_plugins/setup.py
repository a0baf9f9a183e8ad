"""What the rules say before a card is dealt."""

from collections.abc import Iterable
from types import SimpleNamespace as Facts
from typing import TypeAlias

from shedding._model.cards import Card, Cards, Rank, face_order
from shedding._model.checks import MAX_CARDS
from shedding._model.layout import Layout
from shedding._model.memory import FrozenMap
from shedding._model.moves import PLAY, RESIGN, Move, MoveKind
from shedding._model.zones import CORE_ZONES, RESERVED_NAMES, Zone
from shedding._plugins.answers import Hooks
from shedding._plugins.rule import Rule
from shedding._plugins.vetting import conflict, fault

#: A verb, whether cards follow it, and whether a choice does.
Shape: TypeAlias = tuple[str, bool, bool]


def shape(move: Move) -> Shape:
    """Return what tells the kind of a move."""
    return move.verb, bool(move.cards), move.choice is not None


class Basics:
    """The answers that do not depend on the number of players."""

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks
        listed = hooks.card_order.latest(None, ())
        ranks = dict.fromkeys([*listed, *Rank])
        self.order = FrozenMap({rank: place for place, rank in enumerate(ranks)})
        self.wild, self.transparent = (
            frozenset(rank for rank in Rank if hook.latest(Facts(rank=rank), False))
            for hook in (hooks.is_wild, hooks.is_transparent)
        )
        self.deck = [card for a in hooks.deck_cards.answers(None) for card in a.value]
        self.zones = (*CORE_ZONES, *self._added_zones())

    def _added_zones(self) -> Iterable[Zone]:
        added: dict[str, tuple[Zone, Rule]] = {}
        taken = RESERVED_NAMES.union(zone.name for zone in CORE_ZONES)
        for zones, rule, hook in self.hooks.zones.answers(None):
            for zone in zones:
                if zone.name in taken:
                    raise fault(rule, hook, f"{zone.name} is taken. Rename the zone.")
                earlier, owner = added.setdefault(zone.name, (zone, rule))
                if earlier != zone:
                    raise conflict(owner, rule, f"they differ on the zone {zone.name}.")
        return [zone for zone, _ in added.values()]

    def top(self, pile: Cards) -> Card | None:
        """Return the card that counts as the top of a pile."""
        for card in reversed(pile):
            if card.rank not in self.transparent:
                return card
        return None


class Setup:
    """The answers for a table of one size."""

    def __init__(self, basics: Basics, players: int) -> None:
        hooks = basics.hooks
        self.basics = basics
        facts = Facts(players=players)
        decks = hooks.deck_count.latest(facts, 1)
        self.deck = tuple(sorted(basics.deck * decks, key=face_order))
        self.layout = Layout(basics.zones, players, self.deck)
        facts.deck_size = len(self.deck)
        #: How many cards each slot is dealt.
        self.sizes = []
        for place in self.layout.places:
            facts.zone, facts.seat = place.zone, place.seat
            owned = place.seat is not None
            self.sizes.append(hooks.deal_size.latest(facts, 0) if owned else 0)
        #: The most that any seat is dealt, by zone.
        self.dealt = facts.dealt = FrozenMap(
            {
                name: max(self.sizes[slot] for slot in slots)
                for name, slots in self.layout.slots.items()
                if not self.layout.zones[name].shared
            }
        )
        self.refill = hooks.refill_size.latest(facts, 0)
        self.kinds = self._kinds(facts)
        self.phases = {kind.phase for kind, _ in self.kinds.values() if kind.phase}
        #: Why this table cannot be dealt, if it cannot.
        self.obstacle = self._obstacle()

    def _kinds(self, facts: Facts) -> dict[Shape, tuple[MoveKind, str]]:
        kinds = {(PLAY.verb, True, False): (PLAY, "core")}
        for added, rule, hook in self.basics.hooks.move_kinds.answers(facts):
            for kind in added:
                if kind.verb in (PLAY.verb, RESIGN.verb):
                    raise fault(rule, hook, f"{kind.verb} is taken. Use another verb.")
                if kind.phase in ("deal", "opening", "play"):
                    problem = "is the core's. For an ordinary turn, give no phase."
                    raise fault(rule, hook, f"the phase {kind.phase} {problem}")
                key = kind.verb, kind.cards, bool(kind.choices)
                if key in kinds and kinds[key][0].phase != kind.phase:
                    reason = f"they use the move {kind} in different phases."
                    raise conflict(kinds[key][1], rule, reason)
                kinds[key] = kind, rule.name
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
