"""The one judge of what is legal. Listing moves and refusing them both ask it."""

import itertools
import operator
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

import attrs

from shedding._engine import reading
from shedding._engine.draft import Draft
from shedding._model.cards import Cards
from shedding._model.listing import Listing, Lookalikes, ManyMoves, Offer, Part
from shedding._model.moves import (
    PLAY,
    Move,
    PlainSet,
    Play,
    Shape,
    as_written,
    shape_of,
)
from shedding._model.table import Table
from shedding._model.zones import HAND, PILE
from shedding._plugins.dispatch import Answer, Hook
from shedding._plugins.facts import About, Facts, facts_about
from shedding._plugins.setup import PLAY_SHAPE, OwnedKind
from shedding._plugins.vetting import fault

_SIZES, _SUITS = facts_about(About.SIZE), facts_about(About.SUIT)
_HEIGHTS, _RANKS = facts_about(About.HEIGHT), facts_about(About.RANK)
_VERB = operator.attrgetter("verb")

#: The hooks that judge a play.
PLAY_HOOKS = "allows_set", "follows", "fits", "veto_play"


class Objection(NamedTuple):
    """The hook at which a move failed, and the answer, unless it was the default."""

    hook: str
    answers: tuple[Answer[Any], ...] = ()


class Judge(Facts):
    """One seat's facts, and what the rules make of them."""

    board: Draft

    def __init__(self, draft: Draft, seat: int) -> None:
        Facts.__init__(self, draft.setup.ranking, draft, seat)
        self.setup, self.hooks = draft.setup, draft.setup.hooks

    @property
    def table(self) -> Table:
        return Table(self.board, self.seat, self.ranking, self._would_fit)

    def seat_named_by(self, hook: Hook[int], default: int) -> int:
        """Return the seat that a hook's answer names, which must be a real one."""
        for seat, rule, name, _ in hook.answers(self):
            if not 0 <= seat < self.players:
                raise fault(rule, name, f"there is no seat {seat}. Seats count from 0.")
            return seat
        return default

    def legal_moves(self) -> Listing:
        """List the seat's legal moves: plays first, and then the others."""
        kinds = self.open_kinds()
        parts: list[Part] = []
        if kinds or self.may_cut_in():
            self.find_zone()
        if PLAY_SHAPE in kinds or self.may_cut_in():
            parts += self.legal_plays()
        if kinds:
            self.can_play = bool(parts) and not self.jumped
            parts += self.other_moves()
        types = set(map(type, parts))
        if types <= {Move}:
            return cast(tuple[Move, ...], tuple(parts))
        lazy = self.hooks.combinations.answered or Offer in types
        return ManyMoves(parts) if lazy else tuple(iter(ManyMoves(parts)))

    # Which moves is the seat in a position to make, and from which cards?

    def open_kinds(self) -> Mapping[Shape, OwnedKind]:
        flow = self.board.flow
        if self.seat in flow.waiting:
            return self.setup.kinds_in[flow.question]
        playing = self.seat in flow.seating.active and not flow.result
        return self.setup.any_time if playing else {}

    def may_cut_in(self) -> bool:
        flow = self.board.flow
        return (
            self.hooks.out_of_turn.answered
            and flow.phase == "play"
            and self.seat in flow.seating.active
            and not flow.result
        )

    def find_zone(self) -> int:
        """Set ``zone`` and ``blind``, and return the slot that the seat plays from."""
        board, layout = self.board, self.board.layout
        if board.flow.pending or board.size(HAND + self.seat, 1):
            return HAND + self.seat
        for zone, rule, hook, _ in self.hooks.fallback_zone.answers(self):
            if zone not in layout.zones:
                raise fault(rule, hook, f"there is no zone {zone!r}. Add it in zones.")
            self.zone = zone
        slot = layout.slots[self.zone][self.seat]
        if not layout.sees[self.seat][slot]:
            self.blind = board.size(slot, len(self.setup.deck))
        return slot

    def playable_cards(self) -> Cards:
        """Return the cards that the seat may choose among, sorted."""
        if self.drawn and self.zone == "hand":
            return self.board.drawn
        slot = self.board.layout.slots[self.zone][self.seat]
        cards = () if self.blind else self.board.cards(slot)
        return cards if self.board.layout.sorted[slot] else tuple(sorted(cards))

    # Is a play legal?

    def is_formed(self, play: Play) -> bool:
        """Take up a play, and tell whether its cards may go together at all."""
        self.play = play
        if type(play) is PlainSet and len(play.cards) > 1:
            return self.hooks.allows_set.latest(self, False)
        return True

    def objection(self, play: Play) -> Objection | None:
        """Find what stands against a play of cards that the seat holds."""
        hooks = self.hooks
        if not self.is_formed(play):
            return Objection("allows_set", hooks.allows_set.answers(self))
        fit = self._fit() if self.top_card and not self.wild else ()
        if self.last_play and not (fit and fit[0].facts & _SIZES):
            follows = hooks.follows.answers(self)
            if follows and not follows[0].value:
                return Objection("follows", follows)
        if fit and not fit[0].value:
            return Objection("fits", fit)
        if vetoes := hooks.veto_play.answers(self):
            return Objection("veto_play", vetoes)
        return None

    def _fit(self) -> tuple[Answer[bool], ...]:
        fit = self.hooks.fits.answers(self)
        if (
            fit
            and fit[0].value
            and fit[0].facts & _HEIGHTS
            and not fit[0].facts & _SUITS
        ):
            # Being higher or lower is no excuse for being of the wrong suit.
            return self.hooks.fits_by_suit.answers(self) or fit
        return fit

    def allows(self, play: Play) -> bool:
        """Tell whether the seat may make a play now, in turn or out of it."""
        if self.objection(play):
            return False
        return not self.jumped or self.hooks.out_of_turn.latest(self, False)

    def legal_plays(self) -> list[Part]:
        setup, held = self.setup, self.playable_cards()
        plays, open_ended = reading.candidates(setup, self, held)
        offers = []
        for play in open_ended:
            if self._tells_choices_apart(play):
                plays += reading.spelled_out(setup, play)
            elif offer := self._offer_of(play):
                offers.append(offer)
        moves: dict[object, Move] = {}
        for play in filter(self.allows, self._following(plays)):
            key = play.cards if play.ordered else reading.class_of(setup, play.cards)
            moves.setdefault(key, reading.move_of(play))
        apart = list(moves.values())
        for offer in offers:
            apart = [move for move in apart if move not in offer]
        if setup.suits_matter:
            return [*apart, *offers]
        return [
            *(m if m.ordered else Lookalikes(m, held, setup.faces) for m in apart),
            *offers,
        ]

    def _following(self, plays: list[Play]) -> list[Play]:
        """Drop at a stroke each kind and size that does not follow the last play."""
        if not self.last_play or self.hooks.fits.facts & _SIZES:
            return plays
        forms = [(play.kind, len(play.cards)) for play in plays]
        follows = {}
        for form, play in dict(zip(forms, plays, strict=True)).items():
            self.play = play
            follows[form] = self.hooks.follows.latest(self, True)
        return list(itertools.compress(plays, map(follows.get, forms)))

    def _tells_choices_apart(self, play: Play) -> bool:
        """Tell whether the rules could judge two choices of one size differently."""
        taken = self.hooks.facts(*PLAY_HOOKS, "out_of_turn")
        ranks_tell = self.top_card or taken & _RANKS
        return bool(taken & _SUITS or (ranks_tell and not play.counts_as))

    def _offer_of(self, play: Play) -> Offer:
        every = Offer(PLAY.verb, play.cards, play.sizes or ())
        sizes = [
            size
            for size in every.sizes
            if self.allows(attrs.evolve(play, cards=every.cards[:size], sizes=None))
        ]
        return Offer(PLAY.verb, every.cards, sizes)

    def readings(self, move: Move) -> list[Play]:
        return reading.readings(self.setup, self, move)

    def fitting(self, cards: Cards) -> Play | None:
        """Return the play that some cards would make on the pile, if they fit."""
        plays = self.readings(Move(PLAY.verb, cards)) if cards else []
        return next((play for play in plays if not self.objection(play)), None)

    def _would_fit(self, cards: Cards, seat: int) -> bool:
        self.board.rest_on(PILE)
        return Judge(self.board, seat).fitting(cards) is not None

    # Is any other move legal?

    def offers(self) -> list[Move | Offer]:
        """List what the rules offer the seat now, before any veto."""
        kinds = self.open_kinds()
        offered: dict[object, Move | Offer] = {}
        for given, rule, hook, _ in self.hooks.offer_moves.answers(self):
            for shape, group in itertools.groupby(filter(None, given), shape_of):
                offers = list(group)
                if shape not in self.setup.shapes or shape == PLAY_SHAPE:
                    problem = f"'{offers[0]}' is of no kind that a rule has added."
                    raise fault(
                        rule, hook, f"{problem} Return its kind from move_kinds."
                    )
                if shape not in kinds:
                    continue
                for offer in offers:
                    if isinstance(offer, Move):
                        move = in_order(offer, kinds[shape].kind.ordered)
                        offered[shape, move.cards, move.choice] = move
                    else:
                        offered[offer] = offer
        return list(offered.values())

    def vetoes(self, move: Move) -> tuple[Answer[Any], ...]:
        self.asked_move = move
        return self.hooks.veto_move.answers(self)

    def other_moves(self) -> list[Move | Offer]:
        # Unless a rule looks at the move itself, one verdict serves a whole verb.
        by_verb = "move" not in self.hooks.veto_move.facts
        legal: list[Move | Offer] = []
        for _, group in itertools.groupby(self.offers(), _VERB):
            offers = list(group)
            if not by_verb:
                legal += [move for move in ManyMoves(offers) if not self.vetoes(move)]
            elif not self.vetoes(
                offers[0] if isinstance(offers[0], Move) else offers[0][0]
            ):
                legal += offers
        return legal


def in_order(move: Move, ordered: bool) -> Move:
    """Return a move with the order of its cards kept, or else free."""
    if move.ordered == ordered:
        return move
    return Move(move.verb, as_written(move), move.choice, ordered=ordered)
