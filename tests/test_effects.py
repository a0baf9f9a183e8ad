"""Effects and paths that no built-in game takes."""

import pytest
from support import cards, kinds

from shedding import Move, MoveKind, Rule, RulesError, Zone, hookimpl, rules
from shedding.effects import Ask, End, Flip, GiveTurn, Remember, Shuffle, Transfer
from shedding.events import tell
from shedding.testing import after, check, moves, position


def on_an_ace(*effects):
    class OnAce(Rule):
        @hookimpl
        def zones(self):
            return [Zone("kitty", "nobody", shared=True, ordered=True)]

        @hookimpl
        def move_kinds(self):
            return [MoveKind("nod", "Agree.", phase="vote")]

        @hookimpl
        def offer_moves(self):
            return [Move("nod")]

        @hookimpl
        def after_play(self, rank):
            return effects if rank == "A" else None

    return rules("mukava", OnAce())


def ace(*effects, **rest):
    game = position(on_an_ace(*effects), "AC 4C", "5C 6C", "7C", **rest)
    return after(game, "play AC")


def test_a_card_taken_from_a_hand_is_seen_by_the_two_seats_alone():
    game = ace(Transfer("hand", "hand", 1, seat=1, to=0))
    seen = [game.view(seat).events_since(0)[1].cards for seat in (0, 1, 2, None)]
    assert seen[0] == seen[1] != (None,)
    assert seen[2] == seen[3] == (None,)


def test_a_transfer_can_put_another_seat_out():
    assert ace(Transfer("hand", "kitty", seat=2)).result.winner == 2


def test_a_transfer_takes_as_many_as_there_are():
    assert cards(ace(Transfer("stock", "kitty", 5), stock="3D 4D"), "kitty") == "3D 4D"


def test_give_turn_and_end():
    assert ace(GiveTurn(2)).turn == 2
    result = ace(End("sudden", winner=1)).result
    assert (result.winner, result.reason, result.finished) == (1, "sudden", True)


def test_an_ask_holds_up_play_until_all_have_answered():
    game = ace(Ask("vote", [2, 0]))
    assert (game.movers, moves(game, 0), moves(game, 1)) == ((2, 0), ["nod"], [])
    game.play("nod", 0)
    game.play("nod", 2)
    assert (game.phase, game.turn) == ("play", 1)


def test_remembering_nothing_new_is_no_event():
    game = ace(Remember("x", (1, ["a"])), Remember("x", (1, ("a",))))
    assert kinds(game.view(0).events_since(0)).count("remembered") == 1


def test_the_kit_passes_on_many_effects_together():
    table = on_an_ace(
        Transfer("hand", "kitty", 1, seat=1),
        Transfer("kitty", "stock"),
        Shuffle(),
        Ask("vote", [1, 0]),
    )
    assert check(table, games=2, players=3) > 50


def test_a_drawn_card_that_is_taken_away_is_drawn_no_more():
    class Snatch(Rule):
        @hookimpl
        def after_move(self, verb):
            return [Transfer("hand", "discard", "KD")] if verb == "draw" else None

    game = position(rules("mukava", Snatch()), "4C", "5C", pile="9H", stock="KD")
    assert after(game, "draw").view(0).drawn == ()


def test_a_veto_on_the_run_is_cached_by_the_run():
    class NoThird(Rule):
        @hookimpl
        def veto_play(self, run, seat):
            return "No third." if run == 3 else None

    table = rules("mukava", NoThird())
    assert moves(position(table, "9C", "5C", pile="9D")) == ["play 9C", "pickup"]
    assert moves(position(table, "9C", "5C", pile="9D 9H")) == ["pickup"]


def test_a_move_with_no_effects_is_still_told():
    assert tell(ace(Ask("vote")).play("nod")) == ["Seat 0 chose 'nod'."]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Transfer("pile", "hand", -1),
        lambda: Ask("vote", 1),
        lambda: Remember(5, 5),
        lambda: Remember("x", {}),
        lambda: Flip(otherwise=Shuffle()),
        lambda: Zone("Row 1", "all"),
        lambda: Zone("row1", "everyone"),
        lambda: Zone("row1", "owner", shared=True),
        lambda: ace(Shuffle("hand")),
    ],
)
def test_a_mistake_is_a_rules_error(make):
    with pytest.raises(RulesError):
        make()
