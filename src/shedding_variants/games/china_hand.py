"""China hand: Mukava with five changes."""

from shedding_variants.common.beating import Two
from shedding_variants.common.dealing import Deal, FirstSeatStarts
from shedding_variants.games.mukava import MUKAVA

CHINA_HAND = MUKAVA.derive(
    "china-hand",
    Deal(hand=4, up=4, down=4),
    FirstSeatStarts(),
    Two(again=False),
    without=["court-bar", "four-burns"],
    summary="Mukava with four cards in each place, and fewer special cases.",
)
