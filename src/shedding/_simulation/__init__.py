"""Many games between bots, and their statistics."""

from shedding._simulation.comparing import compare
from shedding._simulation.comparison import Comparison, Difference
from shedding._simulation.report import Report, WinRate
from shedding._simulation.running import simulate
from shedding._simulation.trial import SimulationError

__all__ = [
    "Comparison",
    "Difference",
    "Report",
    "SimulationError",
    "WinRate",
    "compare",
    "simulate",
]
