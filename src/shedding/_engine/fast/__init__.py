"""The accelerator: an engine that replays what the reference engine has done before.

It restates no rule. The reference lists or makes each move the first time, on a draft
that records what was read. If only public facts and the sizes of zones were read, the
outcome holds wherever those are the same, and is replayed there.
"""

from shedding._engine.fast.accelerator import Accelerator

__all__ = ["Accelerator"]
