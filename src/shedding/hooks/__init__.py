"""The questions that the core asks of rules.

A rule answers one with a method of the same name, marked ``@shedding.hookimpl``, that
takes whichever of the hook's arguments it needs. ``None`` abstains.
"""

from shedding.hooks._consequences import (
    after_deal,
    after_move,
    after_play,
    burns,
    goes_again,
    is_over,
    override_play,
    perform,
    score,
    starter,
)
from shedding.hooks._legality import (
    allows_set,
    fallback_zone,
    fits,
    offer_moves,
    out_of_turn,
    veto_move,
    veto_play,
)
from shedding.hooks._setup import (
    card_order,
    deal_size,
    deck_cards,
    deck_count,
    is_transparent,
    is_wild,
    move_kinds,
    player_counts,
    refill_size,
    zones,
)

__all__ = [  # noqa: RUF022 (the reference lists them in the order of a game)
    "card_order",
    "is_wild",
    "is_transparent",
    "player_counts",
    "deck_cards",
    "deck_count",
    "zones",
    "deal_size",
    "refill_size",
    "move_kinds",
    "after_deal",
    "starter",
    "fallback_zone",
    "allows_set",
    "fits",
    "veto_play",
    "out_of_turn",
    "offer_moves",
    "veto_move",
    "perform",
    "override_play",
    "burns",
    "goes_again",
    "after_play",
    "after_move",
    "is_over",
    "score",
]
