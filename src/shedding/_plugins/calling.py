"""Calling the rules that answer one hook, and remembering their answers."""

import functools
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import attrs
import pluggy

from shedding._model.errors import SheddingError
from shedding._plugins.rule import Rule
from shedding._plugins.vetting import fault
from shedding._words import printable, quote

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
