import pytest
from support import swapping

import shedding
from shedding import Move, MoveKind, Rule, RulesError, bots, hookimpl
from shedding.effects import End, Transfer
from shedding.testing import after, position


def greedy(game, seat=None):
    return str(bots.Greedy(1)(game.view(game.turn if seat is None else seat)))


class Hoard(Rule):
    @hookimpl
    def advise(self, move, view):
        return -0.25 * (move.verb == "pickup") * len(view.pile)


def test_advice_is_added_up_and_changes_nothing_else():
    rules = shedding.rules("mukava", Hoard())
    view = position(rules, "9C", "5S", pile="4H 6H").view(0)
    assert (view.advice("pickup"), view.advice("play 9C")) == (-1, 0)
    assert not rules.suits_matter


@pytest.mark.parametrize("answer", [True, "high", float("nan")])
def test_advice_must_be_a_number(answer):
    class Vague(Rule):
        @hookimpl
        def advise(self):
            return answer

    view = position(shedding.rules("mukava", Vague()), "9C", "5S").view(0)
    with pytest.raises(RulesError, match="Rule vague, hook advise"):
        view.advice("play 9C")


class Shortcuts(Rule):
    """Moves on which nobody advises."""

    @hookimpl
    def move_kinds(self):
        yield MoveKind("dump", "Discard your hand but for one card.")
        yield MoveKind("claim", "Win, with a king.")
        yield MoveKind("hum", "Do nothing.", any_time=True)

    @hookimpl
    def offer_moves(self, table):
        yield from (Move("hum"), Move("dump"))
        if any(card.rank == "K" for card in table.cards("hand")):
            yield Move("claim")

    @hookimpl
    def perform(self, verb, seat, table):
        if verb == "dump":
            return [Transfer("hand", "discard", table.cards("hand")[1:])]
        return [End("claimed", seat)] if verb == "claim" else None


def test_greedy_tries_a_strangers_moves():
    rules = shedding.rules("mukava", Shortcuts())
    assert greedy(position(rules, "4C KC", "5S")) == "claim"
    assert greedy(position(rules, "4C 6C 7C 9C", "5S")) == "dump"
    assert greedy(position(rules, "4C", "5S")) == "play 4C"
    assert greedy(position(rules, "4C", "5S"), seat=1) == "None"


def test_greedy_takes_a_win():
    game = position("big-two", "4C 5D 6H 7S 8C", "3S 9S")
    assert greedy(game) == "play 4C 5D 6H 7S 8C"


def landlord_leads(lead, *hands):
    return after(position("dou-dizhu", *hands), f"play {lead}")


def test_greedy_keeps_chains_and_bombs_together():
    landlord, other = "3C 3D 9D 10D JD QD KD AD", "3H 3S 9H 10H JH QH KH"
    for hand in "4C 5C 6C 7C 8C KC", "4C 4D 4H 4S 5D KC KS":
        move = greedy(landlord_leads("3C", landlord, hand, other))
        assert move == ("play 5D" if "5D" in hand else "play KC")


def test_greedy_beats_a_partner_only_to_win():
    for hand, move in ("9C KC", "pass"), ("9C", "play 9C"):
        game = after(landlord_leads("3C", "3C 4D 4H", "5C 6D", hand), "play 5C")
        assert (game.view(2).partners, greedy(game)) == ((1,), move)


def test_sides_that_may_be_secret_are_not_told():
    class SecretPartners(Rule):
        @hookimpl
        def side(self, seat, table):
            return table.cards("hand", seat)[0].suit.name

    game = position(shedding.rules("mukava", SecretPartners()), "4C", "5C")
    assert game.view(0).partners == ()


def test_greedy_bids_by_its_hand():
    games = [shedding.Game("dou-dizhu", seed=seed) for seed in range(40)]
    tops = {}
    for game in games:
        hand = game.view(game.turn).hand
        count = sum(card.rank in ("2", "joker") for card in hand)
        tops.setdefault(greedy(game), []).append(count)
    assert max(tops["pass"]) < min(tops["bid 3"])


def test_greedy_keeps_its_trumps():
    game = position("durak", "6S 9C", "AC 7S 10C", memory={"trump": "S"})
    assert greedy(game) == "play 9C"
    game.play("play 9C")
    assert greedy(game) == str(game.default_move()) == "beat 9C 10C"


def test_greedy_calls_uno_and_catches():
    game = position("uno", "red:1 red:2", "blue:1 blue:2 blue:3", pile="red:5")
    assert greedy(game) == "uno"
    assert greedy(after(game, "play red:1")) == "catch"


def test_greedy_challenges_a_claim_that_its_cards_disprove():
    game = position("cheat", "4C 5C 6C", "AC AD AH", "AS 9C")
    game.play("play 4C 5C")
    assert (greedy(game, 1), greedy(game, 2)) == ("challenge", "pass")


def test_a_claim_is_honest_if_it_can_be():
    game = position("cheat", "2C 4C AD AS", "5C")
    assert (greedy(game), str(game.default_move())) == ("play AD AS", "play AD")


def test_a_default_names_the_longest_suit_and_keeps_the_deal():
    game = after(position("crazy-eights", "8C 4H 5H 6S", "5C", pile="9D"), "play 8C")
    assert str(game.default_move()) == "suit hearts"
    game = swapping("mukava", {"hand": "2C 10D 4S", "up": "3C 5H KS"}, "6C")
    assert str(game.default_move()) == "keep"


def test_search_plays_for_its_side():
    # The landlord would go out on a pair, and the partner goes out on a single.
    hands = "AC AD", "4C 4D 5C 5D 7C 7D", "red:joker"
    deck = map(str, shedding.rules("dou-dizhu").deck(3))
    discard = " ".join(card for card in deck if card not in " ".join(hands).split())
    game = position("dou-dizhu", *hands, turn=1, discard=discard)
    assert len(bots.Search(1, budget=60)(game.view(1)).cards) == 1


def test_search_does_not_challenge_on_the_strength_of_its_samples():
    game = position("cheat", "AC AD 6C 7C 8C", "4D 5D 9D", "4S 9C")
    game.play("play AC AD")
    assert str(bots.Search(1, budget=60)(game.view(1))) == "pass"
