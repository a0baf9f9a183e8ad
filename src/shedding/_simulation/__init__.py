"""Many games between bots, and their statistics."""

from shedding._simulation.reports import Comparison, Difference, Report, WinRate
from shedding._simulation.runs import SimulationError, compare, simulate

__all__ = [
    "Comparison",
    "Difference",
    "Report",
    "SimulationError",
    "WinRate",
    "compare",
    "simulate",
]
