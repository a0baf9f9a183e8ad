"""Asking the rules."""

import functools
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import attrs
import pluggy

from shedding import effects, hooks
from shedding._model.cards import AnyRank, Card, Rank
from shedding._model.checks import MAX_CARDS, MAX_DECKS, MAX_PLAYERS
from shedding._model.errors import NotationError, SheddingError
from shedding._model.flow import Scoring
from shedding._model.listing import Offer
from shedding._model.messages import Message
from shedding._model.moves import Move, MoveKind, Play, Refusal
from shedding._model.zones import Zone
from shedding._plugins.facts import About, facts_about
from shedding._plugins.rule import Rule
from shedding._plugins.vetting import fault, manager_of
from shedding._words import printable, quote
from shedding.effects import Effect

T = TypeVar("T")


class Answer(NamedTuple, Generic[T]):
    """What a rule said to a hook, and which facts it took to say it."""

    value: T
    rule: Rule
    hook: str
    facts: frozenset[str]


_as_set = functools.cache(frozenset[str])


def key_of(names: Iterable[str]) -> Callable[[Any], Hashable]:
    """Make a function that reads the named facts into a cache key."""
    ordered = sorted(names)
    return operator.attrgetter(*ordered) if ordered else lambda facts: None


@attrs.define(eq=False)
class Hook(Generic[T]):
    """One hook of one ruleset.

    Pluggy checks and orders the implementations. They are called from here, as a call
    through pluggy would not tell who answered or who raised.
    """

    name: str
    #: In the order in which they are asked.
    _impls: Sequence[pluggy.HookImpl]
    _first_wins: bool
    #: Checks what a rule has returned.
    _read: Callable[[Any], T]
    #: How many answers are kept. A full cache starts afresh, which is safe in threads.
    _room: int

    answered: bool = attrs.field(init=False)
    #: The facts on which the answers can depend, apart from the table.
    facts: frozenset[str] = attrs.field(init=False)
    takes_table: bool = attrs.field(init=False)
    _key: Callable[[Any], Hashable] = attrs.field(init=False)
    _cache: dict[Hashable, tuple[Answer[T], ...]] = attrs.field(
        init=False, factory=dict
    )

    def __attrs_post_init__(self) -> None:
        taken = frozenset(name for impl in self._impls for name in impl.argnames)
        self.answered, self.takes_table = bool(self._impls), "table" in taken
        self.facts = taken - {"table"}
        self._key = key_of(self.facts)

    def narrowed(self, keep: Callable[[frozenset[str]], object]) -> "Hook[T]":
        """Return the hook with only the rules whose arguments pass a test."""
        impls = [impl for impl in self._impls if keep(frozenset(impl.argnames))]
        return attrs.evolve(self, impls=impls)

    def takes(self, rule: Rule, fact: str) -> bool:
        """Tell whether one rule's answer takes a fact."""
        return any(i.plugin is rule and fact in i.argnames for i in self._impls)

    def answers(self, facts: Any) -> tuple[Answer[T], ...]:
        """Ask the rules. ``facts`` has the hook's arguments as attributes."""
        if not self.answered:
            return ()
        key = self._key(facts)
        answers = self._cache.get(key)
        if answers is None:
            looks = self.takes_table and facts.board.looks
            answers = self.ask(facts)
            if self._room and looks == (self.takes_table and facts.board.looks):
                if len(self._cache) >= self._room:
                    self._cache.clear()
                self._cache[key] = answers
        return answers

    def latest(self, facts: Any, default: T) -> T:
        """Return the answer that wins, or the default if all abstain."""
        answers = self.answers(facts) if self.answered else None
        return answers[0].value if answers else default

    def ask(self, facts: Any) -> tuple[Answer[T], ...]:
        """Ask the rules afresh, with no cache."""
        answers, fact = [], facts.__getattribute__
        for impl in self._impls:
            rule: Any = impl.plugin
            try:
                given = impl.function(*map(fact, impl.argnames))
                if given is None:
                    continue
                taken = _as_set(impl.argnames)
                answers.append(Answer(self._read(given), rule, self.name, taken))
            except Exception as error:
                raise fault(rule, self.name, _explain(error)) from error
            if self._first_wins:
                break
        return tuple(answers)


class WrongAnswerError(Exception):
    """A rule returned something that its hook cannot use."""

    def __init__(self, given: object, wanted: str) -> None:
        super().__init__(
            f"it returned {quote(given)}. Return {wanted}, or None to abstain."
        )


def _explain(error: Exception) -> str:
    if isinstance(error, WrongAnswerError | SheddingError):
        return str(error)
    if isinstance(error, attrs.exceptions.FrozenError):
        return "a rule cannot change. Keep game state with the Remember effect."
    return printable(f"it raised {type(error).__name__}: {error}")


@attrs.define(weakref_slot=False)
class _Question:
    verb: str
    move: Move
    view: object


class Advice:
    """Bots ask about every move, so what depends on the verb alone is asked once."""

    def __init__(self, hook: Hook[float]) -> None:
        self._by_verb = hook.narrowed(lambda facts: facts <= {"verb"})
        self._by_case = hook.narrowed(lambda facts: facts - {"verb"})
        self._totals: dict[str, float] = {}

    def about(self, move: Move, view: object) -> float:
        question = _Question(move.verb, move, view)
        total = self._totals.get(move.verb)
        if total is None:
            total = sum((answer.value for answer in self._by_verb.ask(question)), 0.0)
            self._totals[move.verb] = total
        for answer in self._by_case.ask(question):
            total += answer.value
        return total


_EFFECT_TYPES = {getattr(effects, name) for name in effects.__all__} - {Effect}
#: How many answers to one hook are kept: more than a game needs, as a rule.
_ROOM = 10_000
#: Lists of combinations are long, and a hand seldom comes back.
_ROOM_FOR_COMBINATIONS = 512
# The order of a set differs from run to run, and so would the game.
_NOT_LISTS = str, set, frozenset


def _one(kind: type[T], wanted: str) -> Callable[[Any], T]:
    def read(given: Any) -> T:
        if type(given) is not kind:
            raise WrongAnswerError(given, wanted)
        return given

    return read


def _several(kind: type[T], *exactly: type) -> Callable[[Any], tuple[T, ...]]:
    kinds = frozenset(exactly or [kind])

    def read(given: Any) -> tuple[T, ...]:
        listed = hasattr(given, "__iter__") and not isinstance(given, _NOT_LISTS)
        items = tuple(given) if listed else ()
        if not listed or not kinds.issuperset(map(type, items)):
            raise WrongAnswerError(items or given, f"a list of {kind.__name__} objects")
        return items

    return read


def _number(lowest: int, highest: int) -> Callable[[Any], int]:
    def read(given: Any) -> int:
        if type(given) is not int or not lowest <= given <= highest:
            raise WrongAnswerError(given, f"a whole number from {lowest} to {highest}")
        return given

    return read


def _advice(given: Any) -> float:
    if type(given) not in (int, float) or not -1e9 < given < 1e9:
        raise WrongAnswerError(given, "a number, as a rule from -1 to 1")
    return float(given)


def _counts(given: Any) -> tuple[int, ...]:
    return tuple(map(_number(2, MAX_PLAYERS), _several(int)(given)))


def _ranks(given: Any) -> tuple[AnyRank, ...]:
    words = given.replace(",", " ").split() if isinstance(given, str) else given
    ranks = tuple(map(_rank, words)) if isinstance(words, list | tuple) else ()
    if not ranks or len(set(ranks)) < len(ranks):
        raise WrongAnswerError(given, "the ranks from lowest to highest, each once")
    return ranks


def _rank(given: Any) -> AnyRank:
    """Read a rank. Whether the deck has one that is not ordinary is seen to later."""
    try:
        return Rank(given)
    except NotationError:
        return str(given).lower()


def _plays(given: Any) -> tuple[Play, ...]:
    plays = _several(Play)(given)
    if not all(play.cards or play.sizes for play in plays):
        raise WrongAnswerError(plays, "plays that each have some cards")
    return plays


def _reason(given: Any) -> str | Refusal:
    if not isinstance(given, str | Refusal) or not given:
        raise WrongAnswerError(given, "the reason, as text or as a Refusal")
    return given


class Hooks:
    """Every hook of one ruleset."""

    def __init__(self, rules: Sequence[Rule], *, cached: bool) -> None:
        manager = manager_of(rules)

        def hook(name: str, read: Callable[[Any], T], room: int = _ROOM) -> Hook[T]:
            caller = getattr(manager.hook, name)
            latest_wins = caller.spec.opts["firstresult"]
            impls = caller.get_hookimpls()[:: -1 if latest_wins else 1]
            return Hook(name, impls, latest_wins, read, room if cached else 0)

        truth = _one(bool, "True or False")
        some_effects = _several(Effect, *_EFFECT_TYPES)

        self.rules, self.cached = tuple(rules), cached
        self.card_order = hook("card_order", _ranks)
        self.is_wild = hook("is_wild", truth)
        self.opens_pile = hook("opens_pile", truth)
        self.is_transparent = hook("is_transparent", truth)
        self.breaks_streak = hook("breaks_streak", truth)
        self.player_counts = hook("player_counts", _counts)
        self.deck_cards = hook("deck_cards", _several(Card))
        self.deck_count = hook("deck_count", _number(1, MAX_DECKS))
        self.zones = hook("zones", _several(Zone))
        self.deal_size = hook("deal_size", _number(0, MAX_CARDS))
        self.refill_size = hook("refill_size", _number(0, MAX_CARDS))
        self.move_kinds = hook("move_kinds", _several(MoveKind))
        self.scoring = hook("scoring", _one(Scoring, "a Scoring"))
        self.after_deal = hook("after_deal", some_effects)
        self.starter = hook("starter", _one(int, "a seat"))
        self.fallback_zone = hook("fallback_zone", _one(str, "a zone's name"))
        self.combinations = hook("combinations", _plays, _ROOM_FOR_COMBINATIONS)
        self.allows_set = hook("allows_set", truth)
        self.follows = hook("follows", truth)
        self.fits = hook("fits", truth)
        self.veto_play = hook("veto_play", _reason)
        self.out_of_turn = hook("out_of_turn", truth)
        self.offer_moves = hook("offer_moves", _several(Move, Move, Offer))
        self.veto_move = hook("veto_move", _reason)
        self.perform = hook("perform", some_effects)
        self.override_play = hook("override_play", some_effects)
        self.burns = hook("burns", truth)
        self.goes_again = hook("goes_again", truth)
        self.after_play = hook("after_play", some_effects)
        self.restock = hook("restock", some_effects)
        self.is_out = hook("is_out", truth)
        self.after_move = hook("after_move", some_effects)
        self.is_over = hook("is_over", truth)
        self.side = hook("side", _one(str, "a side's name"))
        self.score = hook("score", _one(int, "a whole number"))
        self.next_dealer = hook("next_dealer", _one(int, "a seat"))
        self.notes = hook("notes", _several(str, str, Message))
        self.advise = hook("advise", _advice)
        self.advice = Advice(self.advise)

        suits, heights = facts_about(About.SUIT), facts_about(About.HEIGHT)
        #: The rules that match suits, and do not compare ranks.
        self.fits_by_suit = self.fits.narrowed(lambda f: f & suits and not f & heights)
        #: The rules that would say why a move is not offered.
        self.veto_unoffered = self.veto_move.narrowed(lambda facts: "offered" in facts)

    def facts(self, *names: str) -> frozenset[str]:
        """Return the facts that the rules take in the named hooks, or in any."""
        # Advice settles nothing in a game, so what it takes is no part of a situation.
        names = names or tuple(name for name in hooks.__all__ if name != "advise")
        chosen = (getattr(self, name).facts for name in names)
        return frozenset().union(*chosen)
