"""A huge number or an array, in any argument, is refused with an error of ours."""

import contextlib
import inspect

import numpy as np
import pytest

import shedding
from shedding import Card, Game, Match, Move, MoveKind, Offer, SheddingError, effects
from shedding.testing import position

ODD = {"huge": 10**5000, "array": np.arange(3), "words": np.array(["7C", "8C"])}


def game():
    return position("mukava", "4C 9C", "5S", stock="3C")


def calls():
    """Give each function, with good values for the arguments that need them."""
    view = game().view(0)
    rules = view.rules
    yield from [(Card, "7", "C"), (shedding.Rank, "7"), (shedding.Suit, "C")]
    yield from [(shedding.parse_cards, "7C"), (Move, "play"), (Move.parse, "pickup")]
    yield from [(Move.combinations, "give", "7C", 1), (MoveKind, "nod", "Nod.")]
    yield from [(Offer, "give", "7C", [1]), (shedding.Zone, "box", "all")]
    yield from [(shedding.rules, "mukava"), (shedding.load_rules, "none.toml")]
    yield from [(shedding.Variant, "own", []), (Game, "mukava"), (Match, "mukava")]
    for kind in Game, Match:
        yield from [(kind.from_json, "{}"), (kind.load, "none.json")]
    yield Game.from_position, "mukava", {}
    for name in "legal_moves", "distinct_moves", "default_move", "last_move_showed":
        yield (getattr(game(), name),)
    yield from [(game().play, "play 4C"), (game().why_not, "play 4C")]
    yield from [(game().resign, 0), (game().view, 0), (game().playout,)]
    yield from [(game().save, "/"), (view.cards, "hand"), (view.known, "hand")]
    yield from [(view.events_since, 0), (view.sample,), (shedding.events.tell, [])]
    yield from [(rules.deck, 2), (rules.deal, 2), (rules.move_kinds, 2), (rules.sheet,)]
    yield from [(rules.face, Card("7C")), (rules.combinations, "7C")]
    yield from [
        (effects.Transfer, "hand", "pile"),
        (effects.TakeStock,),
        (effects.Draw,),
    ]
    yield from [(effects.Reveal,), (effects.Remember, "key", 1), (effects.Ask, "vote")]
    yield from [(shedding.simulate, "president", 1), (shedding.bots.named, "random")]


@pytest.mark.parametrize("odd", ODD)
def test_every_argument(odd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    escaped, tried = [], 0
    for function, *good in calls():
        is_enum = function in (shedding.Rank, shedding.Suit)
        names = ["value"] if is_enum else list(inspect.signature(function).parameters)
        for place, name in enumerate(names):
            args, keywords = list(good), {}
            if place < len(good):
                args[place] = ODD[odd]
            else:
                keywords[name] = ODD[odd]
            tried += 1
            try:
                with contextlib.suppress(SheddingError):
                    function(*args, **keywords)
            except Exception as error:
                escaped.append(f"{function.__qualname__}, {name}: {error!r:.60}")
    assert not escaped, "\n".join(escaped)
    assert tried > 90
