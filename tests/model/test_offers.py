import itertools
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import shedding
from shedding import STANDARD_DECK, Move, MoveKind, Offer, Rule, effects, hookimpl
from shedding.testing import position

hands = st.lists(st.sampled_from(STANDARD_DECK[:6]), max_size=7)


@given(hands, st.sets(st.integers(0, 5)))
def test_an_offer_is_the_moves_that_it_stands_for(cards, sizes):
    offer = Offer("give", cards, sizes)
    spelled = [
        Move("give", chosen)
        for size in sorted(sizes - {0})
        for chosen in sorted(set(itertools.combinations(sorted(cards), size)))
    ]
    assert (list(offer), len(offer), bool(offer)) == (
        spelled,
        len(spelled),
        bool(spelled),
    )
    assert offer[-2:] == tuple(spelled[-2:])
    for size in range(4):
        for chosen in itertools.combinations_with_replacement(STANDARD_DECK[:4], size):
            assert (Move("give", chosen) in offer) == (Move("give", chosen) in spelled)


def test_a_huge_offer_is_not_spelled_out():
    offer = Offer("give", STANDARD_DECK, range(53))
    assert len(offer) == 2**52 - 1
    assert offer[-1] == Move("give", STANDARD_DECK)
    assert random.Random(1).choice(offer) in offer
    assert Move("take", "7C") not in offer
    with pytest.raises(IndexError):
        offer[2**52]


class Dump(Rule):
    @hookimpl
    def move_kinds(self):
        return [MoveKind("dump", "Throw cards away.", cards=True)]

    @hookimpl
    def offer_moves(self, table):
        return [Offer("dump", table.cards("hand"), range(2, 6))]

    @hookimpl
    def perform(self, move):
        if move.verb == "dump":
            return [effects.Transfer("hand", "discard", move.cards)]
        return None


def test_a_rule_offers_more_than_can_be_listed():
    hand = {"hand": [str(card) for card in STANDARD_DECK[:40]]}
    game = position(shedding.rules("mukava", Dump()), hand, "AS")
    moves, view = game.legal_moves(), game.view(0)
    assert len(moves) == 10 * 15 + 780 + 9_880 + 91_390 + 658_008
    assert Move("dump", "2C 9H") in moves
    assert game.why_not("dump 2C").code == "not-offered"
    assert view.to_dict()["move_offers"][0]["sizes"] == [2, 3, 4, 5]
    assert len(view.to_dict()["legal_moves"]) < 100
    assert pickle.loads(pickle.dumps(view)).legal_moves() == moves
    others = view.distinct_moves(offers=False)
    assert (len(others), {move.verb for move in others}) == (10 * 4, {"play"})
    assert others == view.distinct_moves()[:40]
    game.play(moves[-1])
    assert len(game.view(0).hand) == 35


def test_distinct_moves_ignore_only_the_suits_that_do_not_matter():
    def distinct(variant, *seats):
        return [str(move) for move in position(variant, *seats).distinct_moves()]

    assert distinct("mukava", "5C 5D", "7H") == ["play 5C", "play 5C 5D"]
    assert distinct("crazy-eights", "5C 5D", "7H") == ["play 5C", "play 5D"]
    assert distinct("cheat", "5C 5D", "7H") == ["play 5C", "play 5C 5D"]
    assert len(distinct("dou-dizhu", "black:joker red:joker", "3C", "4C")) == 3


def test_distinct_moves_are_not_equal_to_all_the_moves():
    game = position("cheat", "2C 2D 2H 3C 3D 3H 4C 4D 4H", "5C")
    assert game.legal_moves() != game.distinct_moves()
