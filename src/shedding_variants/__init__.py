"""The built-in games, the rules that they are made of, and the house rules.

They use only the public API, and arrive through entry points as any plugin does.
"""

from shedding_variants.common.beating import (
    Beat,
    CourtBar,
    FourBurns,
    Order,
    Pickup,
    Sets,
    Stock,
    Ten,
    Two,
)
from shedding_variants.common.dealing import (
    Deal,
    DealAll,
    DealHands,
    Deck,
    FirstSeatStarts,
    LowestStarts,
    OpenOne,
    Players,
    Refill,
)
from shedding_variants.common.ending import FirstWins, LastLoses
from shedding_variants.common.table_cards import DownCards, Swap, UpCards, UpSingly
from shedding_variants.common.tricks import Climb, Tricks, chains
from shedding_variants.games.big_two import BIG_TWO
from shedding_variants.games.cheat import CHEAT
from shedding_variants.games.china_hand import CHINA_HAND
from shedding_variants.games.crazy_eights import CRAZY_EIGHTS
from shedding_variants.games.dou_dizhu import DOU_DIZHU
from shedding_variants.games.durak import DURAK
from shedding_variants.games.mukava import MUKAVA
from shedding_variants.games.paskahousu import PASKAHOUSU
from shedding_variants.games.piina import PIINA
from shedding_variants.games.president import PRESIDENT
from shedding_variants.games.ristiseiska import RISTISEISKA
from shedding_variants.games.shithead import SHITHEAD
from shedding_variants.games.uno import UNO
from shedding_variants.house.combinations import OrderedSets, Runs, WildJokers
from shedding_variants.house.drawing import DrawTwo, DrawUntilFit, PlayDrawn
from shedding_variants.house.duties import MustPlay, NoSpecialFinish, OpenLowest
from shedding_variants.house.fitting import (
    CourtOnAnything,
    Jokers,
    LowerThan,
    Transparent,
    Wild,
)
from shedding_variants.house.freedoms import TryStock, UpSets
from shedding_variants.house.tricks import EqualSkips, PassLocks, Revolution
from shedding_variants.house.turns import Again, Burn, JumpIn, Reverse, Skip

__all__ = [
    "BIG_TWO",
    "CHEAT",
    "CHINA_HAND",
    "CRAZY_EIGHTS",
    "DOU_DIZHU",
    "DURAK",
    "MUKAVA",
    "PASKAHOUSU",
    "PIINA",
    "PRESIDENT",
    "RISTISEISKA",
    "SHITHEAD",
    "UNO",
    "Again",
    "Beat",
    "Burn",
    "Climb",
    "CourtBar",
    "CourtOnAnything",
    "Deal",
    "DealAll",
    "DealHands",
    "Deck",
    "DownCards",
    "DrawTwo",
    "DrawUntilFit",
    "EqualSkips",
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
    "OrderedSets",
    "PassLocks",
    "Pickup",
    "PlayDrawn",
    "Players",
    "Refill",
    "Reverse",
    "Revolution",
    "Runs",
    "Sets",
    "Skip",
    "Stock",
    "Swap",
    "Ten",
    "Transparent",
    "Tricks",
    "TryStock",
    "Two",
    "UpCards",
    "UpSets",
    "UpSingly",
    "Wild",
    "WildJokers",
    "chains",
]
