"""What the rules say of a game, however many play it."""

from collections.abc import Sequence
from types import SimpleNamespace

import attrs

from shedding._model.cards import AnyRank, Rank
from shedding._model.errors import RulesError
from shedding._model.faces import Faces
from shedding._model.memory import FrozenMap
from shedding._model.ranking import Ranking
from shedding._model.result import Scoring
from shedding._model.zones import CORE_ZONES, RESERVED_NAMES, Zone
from shedding._plugins.answers import Hooks
from shedding._plugins.calling import Hook
from shedding._plugins.facts import About, facts_about
from shedding._plugins.rule import Rule
from shedding._plugins.vetting import conflict, fault
from shedding._words import quote, series


class Basics:
    """The answers that do not depend on the number of players."""

    def __init__(self, rules: Sequence[Rule], *, cached: bool) -> None:
        self.hooks = hooks = Hooks(rules, cached=cached)
        self.deck = [card for a in hooks.deck_cards.answers(None) for card in a.value]
        self.ranking = self._ranking()
        self.zones = self._zones()
        self.scoring = hooks.scoring.latest(None, Scoring(rewarded=False))
        self.suits_matter = any(rule.reads_suits for rule in rules) or bool(
            hooks.facts() & facts_about(About.SUIT)
        )
        #: What is left of each card when suits are ignored.
        self.suitless = Faces(self.deck, suits_matter=False)
        #: What matters about each card: that, or else its whole text.
        self.faces = Faces(self.deck, suits_matter=self.suits_matter)
        for rule in rules:
            _check_ranks(rule, self.ranking)
        self.keeps_last_play = hooks.follows.answered or "last_play" in hooks.facts()

    def _ranking(self) -> Ranking:
        hooks = self.hooks
        known = dict.fromkeys([*Rank, *(card.rank for card in sorted(self.deck))])
        listed: list[AnyRank] = []
        for ranks, rule, hook, _ in hooks.card_order.answers(None):
            for rank in set(ranks) - known.keys():
                raise fault(rule, hook, f"{rank!r} is not a rank of the deck.")
            listed += ranks

        def saying(hook: Hook[bool], answer: bool) -> frozenset[AnyRank]:
            said = {r: hook.latest(SimpleNamespace(rank=r), not answer) for r in known}
            return frozenset(rank for rank in known if said[rank] is answer)

        order = enumerate(dict.fromkeys([*listed, *known]))
        transparent = saying(hooks.is_transparent, True)
        return Ranking(
            FrozenMap({rank: height for height, rank in order}),
            wild=saying(hooks.is_wild, True),
            transparent=transparent,
            opening=saying(hooks.opens_pile, True),
            unbreaking=transparent & saying(hooks.breaks_streak, False),
        )

    def _zones(self) -> tuple[Zone, ...]:
        core = {zone.name: zone for zone in CORE_ZONES}
        added: dict[str, Zone] = {}
        owners: dict[str, Rule] = {}
        for zones, rule, hook, _ in self.hooks.zones.answers(None):
            for zone in zones:
                name = zone.name
                alike = zone.shared and zone.ordered and name != "hand"
                if name in RESERVED_NAMES or (name in core and not alike):
                    raise fault(rule, hook, f"{name} is taken. Rename the zone.")
                owner = owners.setdefault(name, rule)
                if added.setdefault(name, zone) != zone:
                    raise conflict(owner, rule, f"they differ on the zone {name}.")
        return tuple((core | added).values())


def _check_ranks(rule: Rule, ranking: Ranking) -> None:
    """Refuse a parameter that names a rank which this game does not know."""
    for field in attrs.fields(type(rule)):
        if field.metadata.get("type") == "ranks":
            value = getattr(rule, field.name)
            for rank in value if isinstance(value, tuple) else [value]:
                if rank not in ranking.order:
                    raise RulesError(
                        f"Cannot set up the rule {rule.name}: {quote(rank)} is not a "
                        f"rank. Use {series(ranking.order, 'or')}."
                    )
