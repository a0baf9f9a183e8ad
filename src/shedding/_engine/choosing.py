"""Choosing between the reference engine and the accelerator."""

import os

from shedding._engine.engine import Engine
from shedding._engine.fast import Accelerator
from shedding._plugins.setup import Setup


def engine_for(setup: Setup) -> Engine:
    """Make the engine of a table: the accelerator, unless it is switched off."""
    wanted = os.environ.get("SHEDDING_ACCELERATOR", "on").lower() not in ("off", "0")
    return Accelerator(setup) if wanted and setup.hooks.cached else Engine(setup)
