"""The tables whose games are recorded. None has a ruling that was later corrected."""

import zlib

import attrs

import shedding


@attrs.frozen
class Table:
    variant: str
    players: int
    house_rules: str = ""
    options: dict = attrs.field(factory=dict)
    without: tuple = ()
    resignations: tuple = ()  # The numbers of the moves at which some seat resigns.
    max_moves: int = 200
    redeals: int = 0  # Set where the first deal never calls on the house rule.

    def __str__(self):
        words = [self.variant, str(self.players), *self.house_rules.split()]
        words += [f"{key}={value}" for key, value in self.options.items()]
        words += [f"without:{name}" for name in self.without]
        words += [f"resign:{number}" for number in self.resignations]
        return "/".join(words).replace(" ", "_")

    @property
    def seed(self):
        return zlib.crc32(str(self).encode()) + self.redeals

    def deal(self):
        rules = shedding.rules(
            self.variant,
            *self.house_rules.split(),
            without=self.without,
            **self.options,
        )
        return shedding.Game(rules, self.players, self.seed, self.max_moves)


PLAIN = [
    Table("mukava", 2),
    Table("mukava", 6),
    Table("china-hand", 2),
    Table("china-hand", 4),
    Table("piina", 2),
    Table("piina", 4),
    Table("shithead", 2),
    Table("shithead", 5),
    Table("paskahousu", 3),
    Table("paskahousu", 5),
    Table("crazy-eights", 2),
    Table("crazy-eights", 6),
    Table("president", 4),
    Table("president", 7),
]
ONE_HOUSE_RULE = [
    Table("mukava", 3, "lower-than"),
    Table("shithead", 3, "lower-than:rank=9"),
    Table("mukava", 2, "transparent"),
    Table("china-hand", 3, "transparent:rank=8"),
    Table("piina", 3, "skip"),
    Table("president", 5, "skip:rank=6"),
    Table("crazy-eights", 4, "skip:rank=Q"),
    Table("paskahousu", 4, "reverse"),
    Table("crazy-eights", 3, "reverse:rank=A"),
    Table("president", 4, "reverse"),
    Table("mukava", 4, "jokers"),
    Table("shithead", 2, "jokers"),
    Table("china-hand", 2, "four-burns"),
    Table("mukava", 2, "court-on-anything"),
    Table("mukava", 3, "open-lowest"),
    Table("china-hand", 2, "up-sets"),
    Table("mukava", 2, "must-play"),
    Table("shithead", 3, "must-play"),
    Table("mukava", 2, "try-stock"),
    Table("mukava", 2, "no-special-finish", redeals=10),
    Table("mukava", 3, "last-loses"),
    Table("crazy-eights", 4, "last-loses"),
    Table("mukava", 6, "jump-in"),
    Table("shithead", 4, "jump-in", redeals=3),
]
COMBINED = [
    Table("mukava", 4, "transparent skip reverse"),
    Table("mukava", 5, "lower-than jokers jump-in"),
    Table("shithead", 4, "lower-than transparent:rank=8 skip:rank=4 reverse"),
    Table("china-hand", 3, "four-burns up-sets must-play last-loses"),
    Table("crazy-eights", 5, "skip:rank=J reverse"),
]
OPTIONS = [
    Table("mukava", 2, options={"hand": 5, "up": 2, "down": 1}),
    Table("mukava", 3, "jump-in", {"decks": 2}),
    Table("shithead", 3, options={"hand": 4}, without=("swap",)),
    Table("mukava", 2, without=("court-bar",)),
    Table("crazy-eights", 7, options={"hand": 7}),
    Table("president", 4, options={"last_order": "2 0 3 1"}),
    Table("president", 5, options={"last_order": "4 3 2 1 0"}),
    Table("piina", 3, max_moves=25),
]
RESIGNATIONS = [
    Table("mukava", 4, resignations=(1, 30)),
    Table("shithead", 4, "jump-in reverse", resignations=(20, 45)),
    Table("paskahousu", 3, resignations=(10, 25)),
    Table("crazy-eights", 4, resignations=(3, 9)),
    Table("president", 6, resignations=(7, 22, 40)),
]
TABLES = {
    str(table): table
    for table in PLAIN + ONE_HOUSE_RULE + COMBINED + OPTIONS + RESIGNATIONS
}
