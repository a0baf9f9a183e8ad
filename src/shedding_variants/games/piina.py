"""Piina. Its source says only that it is practically China hand."""

from shedding_variants.games.china_hand import CHINA_HAND

PIINA = CHINA_HAND.derive(
    "piina", summary="As far as is known, the same as China hand."
)
