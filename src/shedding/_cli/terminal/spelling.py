"""How the cards of any deck are written for a person, and may be typed by one."""

import contextlib
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from shedding import Card, Message, Move, NotationError, Rank, Ruleset, Suit
from shedding._cli.voice import Voice
from shedding._words import quote

#: The cards of the deck that one typed word may mean.
Meaning: TypeAlias = frozenset[Card]

_AMOUNTS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs")
_MOST_WORDS_IN_A_CARD = 3
_MOST_EXAMPLES = 6


def fold(word: str) -> str:
    """Drop what a typist may vary: case, accents, and the marks that join words."""
    letters = unicodedata.normalize("NFKD", word.lower().translate(_SIGNS))
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub(r"(?<!\d)-|-(?!\d)|[:\s]", "", bare)


def _amount(rank: str) -> str | None:
    """Write a rank that ends in an amount, such as ``take-three``, as ``+3``."""
    deed, _, amount = rank.rpartition("-")
    if amount in _AMOUNTS:
        amount = str(_AMOUNTS.index(amount) + 1)
    return f"+{amount}" if deed and amount.isdigit() else None


def _beginnings(words: Iterable[str]) -> list[str]:
    return [word[:end] for word in words for end in range(1, len(word) + 1)]


class Spelling:
    """The words for one table's cards and moves, in one language."""

    def __init__(self, rules: Ruleset, players: int, voice: Voice) -> None:
        self.rules, self.voice = rules, voice
        self._verbs = {kind.verb for kind in rules.move_kinds(players)}
        deck = tuple(dict.fromkeys(rules.deck(players)))
        # Where suits have an order, the cards of any one rank show it.
        alike = [card for card in deck if card.rank == deck[0].rank]
        plays = rules.combinations(alike) if rules.suits_matter else ()
        self._heights = {p.cards[0].suit: p.strength for p in plays if not p.cards[1:]}
        #: Whether cards go one at a time and by suit, so that a hand is held by suit.
        self.follows_suits = bool(plays) and all(
            len(play.cards) == 1 or play.ordered for play in plays
        )
        self.deck = self.by_rank(deck)
        #: The cards of each suit that is a plugin's own, from low to high.
        self.own_suits: dict[str, list[Card]] = {}
        for card in self.deck:
            if card.suit and not isinstance(card.suit, Suit):
                self.own_suits.setdefault(card.suit, []).append(card)
        self._meanings = defaultdict[str, set[Card]](set)
        self._plurals: set[str] = set()
        #: The spellings that may be typed with spaces in them.
        self._phrases: set[str] = set()
        for card in self.deck:
            self._learn(card)

    def by_rank(self, cards: Iterable[Card]) -> list[Card]:
        """Sort cards from low to high."""
        order, heights = self.rules.order, self._heights
        return sorted(cards, key=lambda c: (order[c.rank], heights.get(c.suit, ()), c))

    def names(self, card: Card) -> tuple[str, str]:
        """Name a plugin's own card: as a menu does, and as a story does."""
        suit, rank = self.suit_name(str(card.suit)), str(card.rank)
        if rank == "any":  # Such a rank adds nothing to the suit.
            return suit, suit
        spoken = self.voice.word(rank.replace("-", " "))
        return f"{suit} {_amount(rank) or spoken}", f"{suit} {spoken}"

    def suit_name(self, suit: str) -> str:
        """Write a suit that is a plugin's own."""
        return self.voice.typed(suit)[0]

    def label(self, move: Move) -> str:
        """Write a move as it can be typed. Suits that do not matter are left out."""
        words = [self.voice.typed(move.verb)[0]]
        cards = move.cards if move.ordered else self.by_rank(move.cards)
        for card in cards:
            own = card.suit in self.own_suits
            words.append(str(card) if own else self.rules.face(card))
        if move.choice is not None:
            words.append(self.voice.typed(str(move.choice))[0])
        return " ".join(words)

    def with_own_verbs(self, text: str) -> str:
        """Put the moves that a text quotes into the words that the person types."""

        def typed(word: re.Match[str]) -> str:
            return self.voice.typed(word[0])[0]

        def move(quoted: re.Match[str]) -> str:
            return re.sub(r"(?<![\w:-])[a-z][a-z-]*(?![\w:-])", typed, quoted[0])

        verbs = "|".join(self._verbs)
        return re.sub(rf"'(?:{verbs})\b[^']*'", move, text)

    def examples(self) -> list[str]:
        """Show the short ways to type cards: a plain one, and each unusual rank."""
        plain = self.deck[len(self.deck) // 3]
        own = [card for card in self.deck if not card.rank.isdigit()]
        unusual = {card.rank: card for card in own if card.suit in self.own_suits}
        cards = dict.fromkeys([plain, *unusual.values()][:_MOST_EXAMPLES])
        return [f"{self._shortest(card)} ({card})" for card in cards]

    def _shortest(self, card: Card) -> str:
        if self.rules.face(card) != str(card):
            return str(card.rank)
        if amount := _amount(card.rank):
            return amount
        exact = [word for word, cards in self._meanings.items() if cards == {card}]
        return min(exact, key=len, default=str(card))

    def read(self, words: Sequence[str], held: Sequence[Card]) -> list[Meaning]:
        """Read words as cards. A plural stands for all such cards that are held."""
        rest, found = [word for word in words if word != "of"], list[Meaning]()
        while rest:
            size = self.phrase_length(rest)
            typed, rest = " ".join(rest[:size]), rest[size:]
            if meaning := frozenset(self._meanings.get(fold(typed), ())):
                plural = fold(typed) in self._plurals
                count = sum(card in meaning for card in held) if plural else 1
                found += [meaning] * max(count, 1)
            else:
                found += self._unusual(typed)
        return found

    def phrase_length(self, words: Sequence[str]) -> int:
        """Count the first words that make one card together, as ``red 5`` does."""
        sizes = range(min(len(words), _MOST_WORDS_IN_A_CARD), 1, -1)
        return next((n for n in sizes if fold("".join(words[:n])) in self._phrases), 1)

    def _unusual(self, word: str) -> list[Meaning]:
        """Read ranks that are run together, or other text that the library reads."""
        ranks = re.findall("10|.", fold(word))
        if all(re.fullmatch("[0-9tjqka]+", r) and r in self._meanings for r in ranks):
            return [frozenset(self._meanings[rank]) for rank in ranks]
        with contextlib.suppress(NotationError):
            if Card(word) in self.deck:
                return [frozenset([Card(word)])]
        template = "{text} is no card or move of this game. Type 'help' for help."
        raise NotationError(Message("unreadable", template, text=quote(word)))

    def _learn(self, card: Card) -> None:
        ranks, suits = self._rank_words(card), self._suit_words(card)
        alone = list(ranks)
        if not isinstance(card.rank, Rank):
            self._phrases.update(word for word in ranks if len(word) > 2)
            alone += [word for word in _beginnings(ranks) if len(word) > 2]
            ranks += [word for word in _beginnings(ranks) if word.isalpha()]
        pairs = [(rank + suit, suit + rank) for rank in ranks for suit in suits]
        if fellows := self.own_suits.get(card.suit or ""):
            pairs = [pair[::-1] for pair in pairs]
            # Alone, a suit with no numbers is its lowest card.
            if card == fellows[0] or any(other.rank.isdigit() for other in fellows):
                alone += suits
        plurals = [fold(word) for word in self._plural_words(card)]
        self._plurals.update(set(plurals) - set(ranks))
        self._phrases.update(itertools.chain(*pairs))
        for word in itertools.chain(alone, plurals, *pairs):
            self._meanings[word].add(card)

    def _rank_words(self, card: Card) -> list[str]:
        words = [*self.voice.typed(card.rank.lower()), _amount(card.rank) or ""]
        words.append(self.voice.word(card.rank.replace("-", " ")))
        with contextlib.suppress(NotationError):
            rank = Rank(card.rank)
            words += [rank, *self.voice.typed(rank.name.lower())]
            words += ["t"] if rank == Rank.TEN else []
        return [fold(word) for word in words if word]

    def _plural_words(self, card: Card) -> Iterator[str]:
        with contextlib.suppress(NotationError):
            name = Rank(card.rank).name.lower()
            yield from self.voice.typed(name + ("es" if name.endswith("x") else "s"))

    def _suit_words(self, card: Card) -> list[str]:
        if isinstance(card.suit, Suit):
            name = card.suit.name.lower()
            return [*map(fold, [card.suit, name[:-1], *self.voice.typed(name)])]
        return _beginnings(map(fold, self.voice.typed(card.suit))) if card.suit else []
