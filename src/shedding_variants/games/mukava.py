"""Mukava, after the rules that Liisa Lautamatti and Oili Kokkonen sent to
korttipelit.net."""

from shedding import Variant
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
    Deck,
    LowestStarts,
    OpenOne,
    Players,
    Refill,
)
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.table_cards import DownCards, Swap, UpCards, UpSingly

MUKAVA = Variant(
    "mukava",
    [
        Players(2, 11),
        Deck(decks=None),
        Order(),
        Deal(hand=3, up=3, down=3),
        Swap(),
        LowestStarts(),
        OpenOne(),
        Refill(),
        Beat(),
        Sets(),
        CourtBar(),
        Two(again=True),
        Ten(),
        Pickup(),
        Stock(),
        FourBurns(),
        UpCards(),
        UpSingly(),
        DownCards(),
        FirstWins(),
    ],
    summary="The Finnish game of hand, up and down cards. First out wins.",
)
