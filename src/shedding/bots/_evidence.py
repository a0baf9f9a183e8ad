"""Weighing how a move has done in playouts against the one that looked best."""

import math

import attrs

#: Before any playout, a move's true gain is in this much doubt.
_DOUBT = 0.1
#: A few playouts that happen to agree must not pass for certainty.
_USUAL_VARIANCE = 0.25


@attrs.define
class Evidence:
    """What a move has gained over the favourite, in the same sampled games."""

    #: The gain that was expected at first sight, which is below 0.
    _expected: float
    _samples: int = 0
    _total: float = 0
    _squares: float = 0
    #: The best guess at its true gain, and the standard error of that.
    lead: float = attrs.field(init=False, default=-math.inf)
    doubt: float = attrs.field(init=False, default=_DOUBT)

    def add(self, gain: float) -> None:
        self._samples += 1
        self._total += gain
        self._squares += gain * gain
        spread = self._squares - self._total**2 / self._samples
        variance = (spread + 2 * _USUAL_VARIANCE) / (self._samples + 1)
        precision = 1 / _DOUBT**2 + self._samples / variance
        self.lead = (self._expected / _DOUBT**2 + self._total / variance) / precision
        self.doubt = precision**-0.5
