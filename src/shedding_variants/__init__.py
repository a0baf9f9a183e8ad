"""The built-in games, the rules that they are made of, and the house rules.

They use only the public API, and arrive through entry points as any plugin does.
"""

from shedding_variants.common.dealing import Deal, DealHands, Deck, Players, Refill
from shedding_variants.common.ending import FirstWins, LastLoses
from shedding_variants.common.playing import Beat, CourtBar, Order, Pickup, Sets
from shedding_variants.common.specials import FourBurns, Ten, Two
from shedding_variants.common.starting import FirstSeatStarts, LowestStarts, OpenOne
from shedding_variants.common.stock import Stock
from shedding_variants.common.swap import Swap
from shedding_variants.common.table_cards import DownCards, UpCards, UpSingly
from shedding_variants.games.china_hand import CHINA_HAND
from shedding_variants.games.crazy_eights import CRAZY_EIGHTS
from shedding_variants.games.mukava import MUKAVA
from shedding_variants.games.paskahousu import PASKAHOUSU
from shedding_variants.games.piina import PIINA
from shedding_variants.games.president import PRESIDENT
from shedding_variants.games.shithead import SHITHEAD
from shedding_variants.house.duties import MustPlay, NoSpecialFinish, OpenLowest
from shedding_variants.house.fitting import (
    CourtOnAnything,
    Jokers,
    LowerThan,
    Transparent,
)
from shedding_variants.house.freedoms import TryStock, UpSets
from shedding_variants.house.turns import JumpIn, Reverse, Skip

__all__ = [
    "CHINA_HAND",
    "CRAZY_EIGHTS",
    "MUKAVA",
    "PASKAHOUSU",
    "PIINA",
    "PRESIDENT",
    "SHITHEAD",
    "Beat",
    "CourtBar",
    "CourtOnAnything",
    "Deal",
    "DealHands",
    "Deck",
    "DownCards",
    "FirstSeatStarts",
    "FirstWins",
    "FourBurns",
    "Jokers",
    "JumpIn",
    "LastLoses",
    "LowerThan",
    "LowestStarts",
    "MustPlay",
    "NoSpecialFinish",
    "OpenLowest",
    "OpenOne",
    "Order",
    "Pickup",
    "Players",
    "Refill",
    "Reverse",
    "Sets",
    "Skip",
    "Stock",
    "Swap",
    "Ten",
    "Transparent",
    "TryStock",
    "Two",
    "UpCards",
    "UpSets",
    "UpSingly",
]
