"""The conformance kit, and helpers for short tests of a rule.

It needs no test framework: a failed check is an :class:`AssertionError`.
"""

from shedding.testing._kit import CHECKS, ConformanceError, check
from shedding.testing._positions import after, moves, position

__all__ = ["CHECKS", "ConformanceError", "after", "check", "moves", "position"]
