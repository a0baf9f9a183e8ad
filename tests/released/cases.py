"""The games, matches and rule files that release 0.2.0 is asked to store.

Most hold a ruling that was corrected afterwards, so only that release can play them.
"""

import shedding
from released import SAVES, strangers
from released.dice import Dice
from shedding import Game, Match, bots
from shedding.testing import after, position

# These tables had a house rule that did not do what it says.
MISRULED = [
    "cheat +runs",
    "cheat +wild-jokers",
    "crazy-eights +wild-jokers",
    "durak +again",
    "durak +lower-than",
    "durak +no-special-finish",
    "durak +president/deck",
    "durak +revolution",
    "durak +skip",
    "durak +wild-jokers",
    "mukava +revolution",
    "president +draw-two",
    "president +try-stock",
    "ristiseiska +runs",
    "ristiseiska +sets",
    "uno +jump-in",
]
# The other house rules that release 0.2.0 offered in a game, and 0.3.0 does not.
WITHDRAWN = {
    "big-two": "draw-two open-lowest try-stock lower-than wild wild-jokers",
    "cheat": "court-on-anything draw-two jump-in no-special-finish transparent "
    "try-stock",
    "dou-dizhu": "draw-two last-loses lower-than wild",
    "durak": "burn court-on-anything equal-skips four-burns jump-in runs try-stock",
    "crazy-eights": "open-lowest",
    "paskahousu": "revolution",
    "ristiseiska": "burn draw-two jokers open-lowest try-stock wild-jokers",
    "uno": "wild-jokers equal-skips open-lowest",
}


def games():
    """Return the games by the names of their saves."""
    plain = {name: played(Game(name, seed=1), 25) for name in shedding.variants()}
    tables = {
        line.replace(" +", "-with-").replace("/", "-"): played(Game(line, seed=1), 30)
        for line in MISRULED
    }
    return plain | tables | wrong_result() | wrong_rule() | plugins() | saved_twice()


def wrong_result():
    eights = position("crazy-eights", "8C KD", "3H", pile="9S")
    durak = position("durak", "7C", "9C 10D", memory={"trump": "S"})
    bid = after(Game("dou-dizhu", seed=1), "bid 3")
    remade = position(
        "crazy-eights", "AD 2D", "KH", pile="9S 4H", memory={"remade": 19}
    )
    burning = position(
        "crazy-eights +burn", "2D", "5H", pile="KS 4C", memory={"remade": 19}
    )
    return {
        "eights-resigned": resigned(eights, 1),
        "eights-cut-off": after(remade, "draw"),
        "eights-blocked-by-a-draw": after(burning, "draw"),
        "durak-resigned-into-a-draw": resigned(after(durak, "play 7C"), 1),
        "dou-dizhu-two-resigned": resigned(bid, 1, 0),
    }


def wrong_rule():
    stock = "red:1 red:2 red:3 red:4 blue:1 blue:2"
    hands = "red:draw-two red:5 red:6", "green:5 green:6", "yellow:5 yellow:6"
    owing = position("uno +draw-two", *hands, pile="red:9", stock=stock)
    owing = resigned(after(owing, "play red:draw-two"), 1)
    hands = "red:1 blue:7 blue:8", "green:5 green:6", "yellow:1 yellow:6 yellow:7"
    fourth = position("uno +jump-in", *hands, pile="green:1 blue:1", stock="red:2")
    fourth.play("play red:1")
    fourth.play("play yellow:1", seat=2)
    hands = "wild:draw-four red:5 red:6", "blue:5 blue:6", "green:5 green:6"
    pile = " ".join(["wild:draw-four"] * 3)
    burning = position("uno +four-burns", *hands, pile=pile, stock=stock)
    others = "3D 4D", "5H 6H", "6S 7S"
    runs = "president +runs +no-special-finish"
    revolt = "president +wild-jokers +revolution"
    trick = position("president +draw-two", "2C 5C", *others)
    return {
        "uno-debt-of-a-resigned-seat": after(owing, "draw"),
        "uno-jump-in-on-three": fourth,
        "paskahousu-opened-with-a-run": after(
            position("paskahousu +runs", "3C 3D 3H 4H 5H", "KD", stage="opening"),
            "play 3C 4H 5H",
        ),
        "uno-victim-moves-after-a-burning-draw-four": after(
            burning, "play wild:draw-four", "colour red", "accept", "play blue:5"
        ),
        "president-out-on-a-run-to-ten": after(
            position(runs, "8C 9C 10C", *others), "play 8C 9C 10C"
        ),
        "president-punished-for-a-run-from-ten": after(
            position(runs, "10C JC QC", *others), "play 10C JC QC"
        ),
        "president-joker-beaten-in-a-revolution": after(
            position(revolt, "JK 9C", *others, memory={"revolution": True}),
            *["play JK", "play 3D"],
        ),
        "president-trick-left-open": after(trick, "play 2C", "pass", "pass", "pass"),
        "cheat-run-claimed-as-fours": after(
            position("cheat +runs", "4C 5D 6H KS", "7H 8H"), "play 4C 5D 6H"
        ),
        "ristiseiska-set-on-the-pile": after(
            position("ristiseiska +sets", "7C 7D 9C", "8C 3H", "6C 4H"), "play 7C 7D"
        ),
        "durak-skip-announced": after(
            position("durak +skip", "8C 7D", "9C 10D", "JH QH", memory={"trump": "S"}),
            *["play 8C", "beat 8C 9C", "pass", "pass"],
        ),
    }


def plugins():
    twos, kings, fives, sevens = strangers.PLUGINS
    hands = "7C 7D 3C", "2H 4D", "5H 6H", "6S 9S"
    climbing = position(shedding.rules("president", twos), *hands)
    # A card that fits is played as soon as it is drawn, so the suit decides the draw.
    drawing = shedding.rules("crazy-eights", kings, "draw-until-fit")
    matching = position(drawing, "3C 9D", "5H 6H", pile="KS", stock="4D 2H 5S 7S")
    hands = "6C 5C 9D", "7H 5H 8H"
    mistaken = position(shedding.rules("mukava", fives.formerly()), *hands, pile="4S")
    corrected = Game.from_json(after(mistaken, "play 6C").to_json(), fives)
    hands, rest = ("7S 3C", "5H", "6H"), {"pile": "KS", "stock": "2D 3D 4D"}
    owing = position(shedding.rules("crazy-eights", sevens), *hands, **rest)
    return {
        "plugin-subclass": after(resigned(after(owing, "play 7S"), 1), "draw"),
        "plugin-overruling-the-size": after(climbing, "play 7C 7D", "play 2H"),
        "plugin-leaving-the-suit": after(matching, "draw"),
        "plugin-before-its-correction": after(mistaken, "play 6C"),
        "plugin-before-and-after-its-correction": after(corrected, "play 5C"),
    }


def saved_twice():
    """Saves of 0.1.0 that were played on in 0.2.0, and so have ``former_moves``."""
    names = "president-lower-than-dealt", "eights-transparent-dealt"
    loaded = {name: Game.load(SAVES / "0.1.0" / f"{name}.json") for name in names}
    return {f"{name}-played-on": played(game, 8) for name, game in loaded.items()}


def matches():
    """Return the matches by the names of their saves."""
    found = {name: in_second_hand(name) for name in shedding.variants()}
    found["durak-with-skip"] = in_second_hand("durak +skip")
    found["durak-with-president-deck"] = in_second_hand("durak +president/deck")

    match = found["big-two-won-by-resigning"] = Match("big-two", 2, seed=1, hands=1)
    starter = match.game.turn
    match.game.play(match.game.legal_moves()[0])
    match.game.resign(starter)

    for seed in range(100):  # Not every bot draws this deal.
        match = Match("durak", 4, seed=124, hands=1)
        list(bots.play(match.game, [bots.Greedy(seed)] * 4))
        if match.game.result.reason == "draw":
            return found | {"durak-drawn": match}
    raise AssertionError("No bot drew the deal.")


def withdrawn():
    """Return a short game with each house rule that is no longer offered in it."""
    return {
        f"{game} +{rule}": played(Game(f"{game} +{rule}", seed=1), 20)
        for game, rules in WITHDRAWN.items()
        for rule in rules.split()
    }


def in_second_hand(rules):
    match = Match(rules, seed=1, hands=3, max_moves=300)
    played(match.game, 300)
    played(match.deal(), 10)
    return match


def rule_files():
    """Return the text of a rule file for each game, and for each misruled table."""
    tables = [shedding.rules(line) for line in (*shedding.variants(), *MISRULED)]
    tables += [
        shedding.rules("mukava +ten -ten +draw-two +burn +reverse", hand=5, decks=2),
        shedding.rules("shithead +mukava/starter +lower-than:strict=yes +jokers"),
        shedding.rules("crazy-eights +sets +skip:rank=Q,K +play-drawn", hand=6),
        shedding.rules("uno +draw-two +sets -call", hand=5),
        shedding.rules("president +runs +equal-skips", last_order="2 0 3 1"),
    ]
    return {str(ruleset): ruleset.to_toml() for ruleset in tables}


def played(game, moves):
    dice = Dice(game.move_number)
    for _ in range(moves):
        if not game.over:
            game.play(dice.move(game))
    return game


def resigned(game, *seats):
    for seat in seats:
        game.resign(seat)
    return game
