"""What the rules say about a game before a card is dealt."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import NamedTuple

from shedding._model.cards import AnyRank, Cards, Faces, Rank, Ranking, face_order
from shedding._model.checks import MAX_CARDS, MAX_PLAYERS
from shedding._model.flow import FrozenMap, Scoring
from shedding._model.moves import PLAY, RESIGN, MoveKind, Shape
from shedding._model.zones import CORE_ZONES, RESERVED_NAMES, Layout, Zone
from shedding._plugins.dispatch import Hook, Hooks
from shedding._plugins.facts import About, facts_about
from shedding._plugins.rule import Rule
from shedding._plugins.vetting import conflict, fault

PLAY_SHAPE = Shape(PLAY.verb, True, False)


class OwnedKind(NamedTuple):
    """A kind of move, and the name of the rule that added it."""

    kind: MoveKind
    owner: str


class Setup:
    """A ruleset, set for a number of players."""

    def __init__(self, hooks: Hooks, players: int) -> None:
        self.hooks, self.players = hooks, players
        self.scoring = hooks.scoring.latest(None, Scoring(rewarded=False))

        # The cards.
        self.deck = _deck(hooks, players)
        self.ranking = _ranking(hooks, self.deck)
        self.suits_matter = any(rule.reads_suits for rule in hooks.rules) or bool(
            hooks.facts() & facts_about(About.SUIT)
        )
        #: What is left of each card when suits are ignored.
        self.suitless = Faces(self.deck, suits_matter=False)
        #: What matters about each card: that, or else its whole text.
        self.faces = Faces(self.deck, self.suits_matter)
        self.face = self.faces.face

        # The zones and the deal.
        self.zones = _zones(hooks)
        self.layout = Layout(self.zones, players, self.deck)
        deal = _deal(hooks, self.zones, players, len(self.deck))
        #: How many cards each slot is dealt when the last seat deals.
        self.sizes = [
            0 if place.seat is None else deal[place.zone][place.seat]
            for place in self.layout.places
        ]
        #: The most that any seat is dealt, by zone.
        self.dealt = FrozenMap({zone: max(sizes) for zone, sizes in deal.items()})
        facts = SimpleNamespace(players=players, dealt=self.dealt)
        self.refill = hooks.refill_size.latest(facts, 0)
        self.keeps_last_play = hooks.follows.answered or "last_play" in hooks.facts()

        # The moves.
        self.kinds = _kinds(hooks, facts)
        #: A kind of each shape, whatever its phase.
        self.shapes = _by_shape(self.kinds)
        #: The kinds of move that any seat may make, whoever is waited for.
        self.any_time = _by_shape(k for k in self.kinds if k.kind.any_time)
        self.moves_out_of_turn = hooks.out_of_turn.answered or bool(self.any_time)
        self.phases = {owned.kind.phase for owned in self.kinds if owned.kind.phase}
        #: The kinds open to a seat that is waited for, by the question that is open.
        self.kinds_in = {
            phase: self.any_time
            | _by_shape(k for k in self.kinds if k.kind.phase == phase)
            for phase in (None, *self.phases)
        }


def table_sizes(hooks: Hooks) -> dict[int, str | None]:
    """Map each number of players that the rules allow to why it cannot be dealt.

    The reason is ``None`` where it can.
    """
    counts = hooks.player_counts.latest(None, tuple(range(2, MAX_PLAYERS + 1)))
    zones = _zones(hooks)
    return {n: _why_not_dealt(hooks, zones, n) for n in sorted(set(counts))}


def _why_not_dealt(hooks: Hooks, zones: Iterable[Zone], players: int) -> str | None:
    cards = len(_deck(hooks, players))
    deal = _deal(hooks, zones, players, cards)
    shares = [sum(sizes[seat] for sizes in deal.values()) for seat in range(players)]
    if cards > MAX_CARDS:
        return f"a game is limited to {MAX_CARDS} cards"
    if sum(shares) > cards:
        return (
            f"the deal for {players} players takes {sum(shares)} cards, "
            f"and there are {cards}"
        )
    if not all(shares):
        return "a seat would be dealt no cards"
    return None


def _deck(hooks: Hooks, players: int) -> Cards:
    one_deck = [card for a in hooks.deck_cards.answers(None) for card in a.value]
    decks = hooks.deck_count.latest(SimpleNamespace(players=players), 1)
    return tuple(sorted(one_deck * decks, key=face_order))


def _deal(
    hooks: Hooks, zones: Iterable[Zone], players: int, deck_size: int
) -> dict[str, list[int]]:
    """Ask how many cards each seat is dealt in each of its zones."""

    def size(zone: str, seat: int) -> int:
        facts = SimpleNamespace(
            zone=zone, seat=seat, players=players, deck_size=deck_size
        )
        return hooks.deal_size.latest(facts, 0)

    return {
        zone.name: [size(zone.name, seat) for seat in range(players)]
        for zone in zones
        if not zone.shared
    }


def _ranking(hooks: Hooks, deck: Cards) -> Ranking:
    known = dict.fromkeys([*Rank, *(card.rank for card in deck)])
    listed: list[AnyRank] = []
    for ranks, rule, hook, _ in hooks.card_order.answers(None):
        for rank in set(ranks) - known.keys():
            raise fault(rule, hook, f"{rank!r} is not a rank of the deck.")
        listed += ranks

    def ranks_with(hook: Hook[bool], answer: bool) -> frozenset[AnyRank]:
        said = {r: hook.latest(SimpleNamespace(rank=r), not answer) for r in known}
        return frozenset(rank for rank in known if said[rank] is answer)

    low_to_high = dict.fromkeys([*listed, *known])
    transparent = ranks_with(hooks.is_transparent, True)
    return Ranking(
        FrozenMap({rank: height for height, rank in enumerate(low_to_high)}),
        wild=ranks_with(hooks.is_wild, True),
        transparent=transparent,
        opening=ranks_with(hooks.opens_pile, True),
        unbreaking=transparent & ranks_with(hooks.breaks_streak, False),
    )


def _zones(hooks: Hooks) -> tuple[Zone, ...]:
    core = {zone.name: zone for zone in CORE_ZONES}
    added: dict[str, Zone] = {}
    owners: dict[str, Rule] = {}
    for zones, rule, hook, _ in hooks.zones.answers(None):
        for zone in zones:
            name = zone.name
            alike = zone.shared and zone.ordered and name != "hand"
            if name in RESERVED_NAMES or (name in core and not alike):
                raise fault(rule, hook, f"{name} is taken. Rename the zone.")
            owner = owners.setdefault(name, rule)
            if added.setdefault(name, zone) != zone:
                raise conflict(owner, rule, f"they differ on the zone {name}.")
    return tuple((core | added).values())


def _kinds(hooks: Hooks, facts: SimpleNamespace) -> list[OwnedKind]:
    kinds = [OwnedKind(_play_kind(hooks), "core")]
    for added, rule, hook, _ in hooks.move_kinds.answers(facts):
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
            if rivals and not hooks.perform.takes(rule, "phase"):
                reason = f"they use the move {kind} in different phases."
                raise conflict(rivals[0], rule, reason)
            kinds.append(OwnedKind(kind, rule.name))
    return kinds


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
