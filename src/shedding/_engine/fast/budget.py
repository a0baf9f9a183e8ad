"""The bound on the memory that all the accelerators of a process keep together."""

import weakref
from typing import Protocol

#: Once about so many bytes have been learned, everything is forgotten.
MEMORY_BOUND = 100_000_000

#: What a thing costs, with the objects that it alone keeps.
SMALL, LARGE = 200, 1_000


class Forgetful(Protocol):
    def forget(self) -> None: ...


_learners = weakref.WeakSet[Forgetful]()
_spent = 0


def enrol(learner: Forgetful) -> None:
    _learners.add(learner)


def spend(size: int) -> None:
    """Count something that is about to be kept."""
    global _spent
    _spent += size
    if _spent > MEMORY_BOUND:
        _spent = 0
        for learner in list(_learners):
            learner.forget()
