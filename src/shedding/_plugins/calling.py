"""Asking the rules one hook, and remembering their answers."""

import operator
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

import attrs
import pluggy

from shedding._model.errors import SheddingError
from shedding._plugins.rule import Rule
from shedding._plugins.vetting import fault
from shedding._words import printable, quote

T = TypeVar("T")
K = TypeVar("K")

#: Far more than a game needs, unless a rule keys on an ever-growing memory.
CACHE_SIZE = 20_000


class Answer(NamedTuple, Generic[T]):
    """What a rule said to a hook."""

    value: T
    rule: Rule
    hook: str


def store(cache: dict[K, T], key: K, value: T) -> None:
    """Add to a cache, which starts afresh when full. Each step is safe in threads."""
    if len(cache) >= CACHE_SIZE:
        cache.clear()
    cache[key] = value


def key_of(names: Iterable[str]) -> Callable[[Any], Hashable] | None:
    """Make a function that reads the named facts into a cache key, if any are named."""
    ordered = sorted(names)
    return operator.attrgetter(*ordered) if ordered else None


class Hook(Generic[T]):
    """One hook of one ruleset.

    Pluggy checks and orders the implementations. They are called from here, as a call
    through pluggy would not tell who answered or who raised.
    """

    def __init__(
        self, caller: pluggy.HookCaller, read: Callable[[Any], T], *, cached: bool
    ) -> None:
        assert caller.spec
        self._name = caller.name
        self._read = read
        self._latest_wins = caller.spec.opts["firstresult"]
        self._impls = caller.get_hookimpls()[:: -1 if self._latest_wins else 1]
        taken = {name for impl in self._impls for name in impl.argnames}
        #: The facts on which the answers can depend, apart from the table.
        self.facts = frozenset(taken - {"table"})
        self.answered = bool(self._impls)
        self._takes_table = "table" in taken
        self._key = key_of(self.facts)
        self._cached = cached
        self._cache: dict[Hashable, tuple[Answer[T], ...]] = {}

    def answers(self, facts: Any) -> tuple[Answer[T], ...]:
        """Ask the rules. ``facts`` has the hook's arguments as attributes."""
        if not self.answered:
            return ()
        key = self._key(facts) if self._key else None
        answers = self._cache.get(key)
        if answers is None:
            looks = self._takes_table and facts.table._looks
            answers = self._ask(facts)
            if self._cached and looks == (self._takes_table and facts.table._looks):
                store(self._cache, key, answers)
        return answers

    def latest(self, facts: Any, default: T) -> T:
        """Return the answer that wins, or the default if all abstain."""
        answers = self.answers(facts)
        return answers[0].value if answers else default

    def _ask(self, facts: Any) -> tuple[Answer[T], ...]:
        answers, fact = [], facts.__getattribute__
        for impl in self._impls:
            rule: Any = impl.plugin
            try:
                given = impl.function(*map(fact, impl.argnames))
                if given is None:
                    continue
                answers.append(Answer(self._read(given), rule, self._name))
            except Exception as error:
                raise fault(rule, self._name, _explain(error)) from error
            if self._latest_wins:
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
