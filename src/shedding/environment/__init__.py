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

import gymnasium

from shedding.environment._environments import Environment, SoloEnvironment

__all__ = ["Environment", "SoloEnvironment"]

gymnasium.register("Shedding-v0", entry_point="shedding.environment:SoloEnvironment")
