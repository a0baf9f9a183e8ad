"""Any ruleset as a PettingZoo or a Gymnasium environment.

It needs the extra ``pettingzoo``.
"""

try:
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "shedding.environment needs the extra shedding-games[pettingzoo]. "
        "Run: pip install pettingzoo",
        name=error.name,
    ) from error

from shedding.environment._environment import Environment
from shedding.environment._solo import SoloEnvironment

__all__ = ["Environment", "SoloEnvironment"]
