"""Any ruleset as a PettingZoo environment. It needs the extra ``pettingzoo``."""

try:
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "shedding.environment needs the extra shedding-games[pettingzoo]. "
        "Run: pip install pettingzoo",
        name=error.name,
    ) from error

from shedding.environment._environment import Environment

__all__ = ["Environment"]
