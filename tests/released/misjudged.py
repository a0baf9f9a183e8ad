"""Games in which release 0.1.0 ruled wrongly. Only that release can play them."""

import shedding
from released.dice import Dice
from shedding import Game, Move, Rank
from shedding.testing import after, position


def games():
    """Return the games by the names of their saves."""
    return wrong_count() | wrong_suit() | wrong_end() | wrong_setup()


def wrong_count():
    """President: a house rule let any number of cards follow, or miscounted them."""
    others = "4D 8D QD", "5H 9H KH", "6S 9S AS"

    def on_a_pair(house_rule, hand, move):
        rules = shedding.rules("president", house_rule)
        game = position(rules, "7C 7D 3C", hand, *others[1:])
        return after(game, "play 7C 7D", move)

    def dealt(house_rule):
        return found(shedding.rules("president", house_rule), 4, breaks_the_count)

    courts = shedding.rules("president", "court-on-anything")
    singles = position(courts, "JC 3C", "JD 4D", "2C 2D 5H", "6S 9S")
    return {
        "president-lower-than": on_a_pair("lower-than", "5C 8D", "play 5C"),
        "president-lower-than-dealt": played_on(dealt("lower-than"), 8),
        "president-jokers": played_on(on_a_pair("jokers", "JK 8D", "play JK"), 3),
        "president-jokers-dealt-finished": played_on(dealt("jokers")),
        "president-court-finished": played_on(
            on_a_pair("court-on-anything", "JC 8D", "play JC")
        ),
        "president-transparent-dealt": dealt("transparent"),
        "president-pair-on-two-singles": after(
            singles, "play JC", "play JD", "play 2C 2D"
        ),
    }


def breaks_the_count(game, move):
    plays = [made for _, made in game.history if made.verb == "play"]
    following = move.cards and game.view(None).pile
    return following and len(move.cards) != len(plays[-1].cards)


def wrong_suit():
    """Crazy Eights: a house rule let the suit go, or forgot the one that was named."""
    lower = shedding.rules("crazy-eights", "lower-than")
    jokers = shedding.rules("crazy-eights", "jokers")
    transparent = shedding.rules("crazy-eights", "transparent")
    rest = {"pile": "7S", "stock": "2D 9C QH 6S 10D AC 4H JS"}
    off_suit = position(lower, "5H KD", "9H 3C 4S", **rest)
    named = position(jokers, "8C 5C 6H KD", "JK 9H 4C", **rest)
    covered = after(named, "play 8C", "suit hearts", "play JK")
    return {
        "eights-lower-than": after(off_suit, "play 5H"),
        "eights-lower-than-finished": after(
            position(lower, "5H", "9H 3C", **rest), "play 5H"
        ),
        "eights-lower-than-dealt": played_on(found(lower, 3, leaves_the_suit), 6),
        "eights-joker-on-a-named-suit": covered,
        "eights-joker-then-the-old-suit": after(covered, "play 5C", "play 4C", "draw"),
        "eights-jokers-dealt-finished": played_on(found(jokers, 3, covers_a_suit)),
        "eights-transparent-dealt": played_on(found(transparent, 4, covers_a_suit), 5),
    }


def leaves_the_suit(game, move):
    top = game.view(None).top
    return top.rank == Rank.SEVEN and any(
        card.rank in "3456" and card.suit != top.suit for card in move.cards
    )


def covers_a_suit(game, move):
    view = game.view(None)
    named = view.memory.get("suit")
    see_through = game.rules.wild_ranks - {Rank.EIGHT}
    covers = any(card.rank in see_through for card in move.cards)
    return covers and named and named != view.top.suit


def wrong_end():
    """A game ended that should have gone on, or could never end."""
    left = after(position("crazy-eights", "3C", "4C", "KH", pile="9H"), "pass")
    left.resign(0)
    no_twos = shedding.rules("shithead", "no-special-finish")
    endless = position(no_twos, "2D", "2H")
    capped = position(no_twos, "2D", "2H", max_moves=6)
    return {
        "eights-passed-and-resigned": left,
        "eights-blocked-finished": after(left, "pass"),
        "shithead-endless": after(endless, *["play 2D", "play 2H"] * 2),
        "shithead-endless-cut-short": played_on(capped),
    }


def wrong_setup():
    """An earlier setting beat a later one, or a rule was missed in silence."""
    five = shedding.rules(shedding.rules("mukava", hand=5), "deal:hand=4")
    no_down = shedding.rules("shithead", without="down-cards")
    no_pickup = shedding.rules("mukava", without="pickup")
    return {
        "mukava-later-setting-dealt": played_on(Game(five, 3, seed=1), 12),
        "mukava-later-setting-no-moves": Game(five, 2, seed=2),
        "shithead-without-down-cards-dealt": played_on(Game(no_down, 2, seed=1), 20),
        "mukava-without-pickup": after(
            position(no_pickup, "5C 9D", "7H 8S", pile="4S"), "play 5C", "play 7H"
        ),
    }


def found(rules, players, is_wrong):
    """Play deal after deal until a wrong move is allowed, and stop after making it."""
    for seed in range(1000):
        game, dice = Game(rules, players, seed), Dice(seed)
        while not game.over and game.move_number < 30:
            seat = dice.pick(game.movers)
            move = Move.parse(dice.move(game, seat))
            wrong = is_wrong(game, move)
            game.play(move, seat)
            if wrong and not game.over:
                return game
    raise LookupError(f"No game of {rules} has such a move.")


def played_on(game, moves=1000):
    dice = Dice(0)
    for _ in range(moves):
        if not game.over:
            game.play(dice.move(game))
    return game
