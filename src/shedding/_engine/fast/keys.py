"""Which games count as the same, given the facts that a table's rules take."""

from collections.abc import Hashable

from shedding._engine import reading
from shedding._engine.judge import PLAY_HOOKS, Judge
from shedding._engine.state import State
from shedding._model.cards import Cards
from shedding._model.moves import PLAY, Move
from shedding._model.zones import PILE, STOCK
from shedding._plugins.dispatch import key_of
from shedding._plugins.facts import About, facts_about
from shedding._plugins.setup import Setup

_AFTER_A_PLAY = "override_play", "burns", "goes_again", "after_play"
_AFTER_ANY_MOVE = "perform", "after_move", "is_out", "is_over"

_OF_THE_MOVE, _OF_THE_PILE = facts_about(About.MOVE), facts_about(About.PILE)
_OF_SUITS = facts_about(About.SUIT) & _OF_THE_MOVE | {"move"}


class Keys:
    """Makes the keys under which things are learned."""

    def __init__(self, setup: Setup) -> None:
        hooks, self._setup = setup.hooks, setup
        everything = hooks.facts()
        self._counts_runs = bool(everything & {"run", "top_count"})
        self._top_suit = "top_suit" in everything
        by_cards = setup.suits_matter or "move" in hooks.after_move.facts
        self._face = str if by_cards else setup.face

        judged = hooks.facts(*PLAY_HOOKS)
        pile = {"top", "last_play"}
        if "run" in judged:
            pile.add("surface")
        #: Gives all that the verdict on a play rests on, besides the play.
        self.verdicts = key_of(pile | (judged - _OF_THE_MOVE))

        made = hooks.facts(*_AFTER_A_PLAY, *_AFTER_ANY_MOVE)
        self._after_play = key_of(made & _OF_THE_PILE)
        self._after_move = key_of(hooks.facts(*_AFTER_ANY_MOVE) & _OF_THE_PILE)
        self._steps_by_rank = not made & _OF_SUITS

    def play(self, cards: Cards) -> Hashable:
        return " ".join(map(self._face, cards))

    def situation(self, state: State) -> Hashable:
        zones, ranking = state.zones, self._setup.ranking
        pile = zones[PILE] if self._setup.layout.public[PILE] else ()
        top = ranking.top(pile)
        return (
            self._flow(state),
            state.last_play,
            top if self._top_suit else top and top.rank,
            ranking.surface(pile) if self._counts_runs else None,
        )

    def step(self, judge: Judge, move: Move) -> Hashable:
        """Give all that a move's effects rest on. Many situations share one step."""
        state = judge.board.start
        flow = self._flow(state), state.last_play is None
        if move.verb != PLAY.verb:
            return flow, move, self._after_move(judge)
        judge.play = reading.plain_set(move.cards)
        cards = judge.ranks if self._steps_by_rank else move.cards
        return flow, cards, self._after_play(judge)

    def _flow(self, state: State) -> Hashable:
        zones = state.zones
        return state.flow, not state.drawn, not zones[STOCK], not zones[PILE]
