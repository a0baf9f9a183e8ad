"""Writing moves for a person, and reading them as one types: ``7 7``, ``r5``."""

import contextlib
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from shedding import (
    Card,
    Message,
    Move,
    MoveKind,
    NotationError,
    Rank,
    Ruleset,
    Suit,
    View,
)
from shedding._cli.output import Narrator
from shedding._model.checks import MAX_MOVE_TEXT
from shedding._words import quote

#: The cards of the deck that one typed word may mean, such as all the sevens.
Pattern: TypeAlias = frozenset[Card]
Choice: TypeAlias = int | str

_AMOUNTS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs")
_MAX_WORDS_IN_A_CARD = 3
_MAX_EXAMPLES = 6


def fold(word: str) -> str:
    """Drop what a typist may vary: case, accents, and the marks that join words."""
    letters = unicodedata.normalize("NFKD", word.lower().translate(_SUIT_SIGNS))
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    # A hyphen between two digits stays, so that 3-5 is not read as 35.
    return re.sub(r"(?<!\d)-|-(?!\d)|[:\s]", "", bare)


def _amount(rank: str) -> str | None:
    """Write a rank that ends in an amount, such as ``take-three``, as ``+3``."""
    action, _, amount = rank.rpartition("-")
    if amount in _AMOUNTS:
        amount = str(_AMOUNTS.index(amount) + 1)
    return f"+{amount}" if action and amount.isdigit() else None


def _prefixes(words: Iterable[str]) -> list[str]:
    return [word[:end] for word in words for end in range(1, len(word) + 1)]


def rank_named(word: Choice | None) -> Rank | None:
    """Return the standard rank that a word such as ``K`` or ``jokers`` names."""
    try:
        return Rank(word.removesuffix("s")) if isinstance(word, str) else None
    except NotationError:
        return None


class Vocabulary:
    """The words for one table's cards and moves, in one language."""

    def __init__(self, rules: Ruleset, players: int, language: str) -> None:
        self._rules = rules
        self._narrator = Narrator(language)
        deck = tuple(dict.fromkeys(rules.deck(players)))

        # The plays that the cards of one rank make show how this game treats suits.
        one_rank = [card for card in deck if card.rank == deck[0].rank]
        plays = rules.combinations(one_rank) if rules.suits_matter else ()
        singles = [play for play in plays if len(play.cards) == 1]
        self._suit_strength = {play.cards[0].suit: play.strength for play in singles}
        #: Whether cards are matched by suit, so that a hand is best sorted by suit.
        self.follows_suits = bool(plays) and all(
            len(play.cards) == 1 or play.ordered for play in plays
        )

        self.deck = self.sort(deck)
        #: The cards of each suit that is a plugin's own, from low to high.
        self.own_suits: dict[str, list[Card]] = {}
        for card in self.deck:
            if card.suit and not isinstance(card.suit, Suit):
                self.own_suits.setdefault(card.suit, []).append(card)

        self._cards_by_word = defaultdict[str, set[Card]](set)
        #: The words that mean all such cards in the hand.
        self._plurals: set[str] = set()
        #: The words that may be typed with spaces in them.
        self._phrases: set[str] = set()
        for card in self.deck:
            self._add_words_for(card)

    def sort(self, cards: Iterable[Card]) -> list[Card]:
        """Sort cards from low to high."""
        order, suits = self._rules.order, self._suit_strength
        return sorted(cards, key=lambda c: (order[c.rank], suits.get(c.suit, ()), c))

    # Writing

    def spellings(self, english: Choice) -> list[str]:
        """List what may be typed for a verb or a name. Menus show the first."""
        name = str(english)
        key = f"typed {name}"
        listed = self._narrator.word(key)
        translated = [] if listed == key else listed.split(", ")
        return [*translated, name]

    def is_spelling(self, typed: str, english: str) -> bool:
        """Tell whether a typed word is a verb, in its American spelling too."""
        known = [*self.spellings(english), english.replace("our", "or")]
        return fold(typed) in map(fold, known)

    def full_name(self, card: Card) -> str:
        """Name a card as the story does."""
        return self._narrator.say(card.name)

    def short_name(self, card: Card) -> str:
        """Name a card of a plugin's own deck as the table and the menu do."""
        if amount := _amount(card.rank):
            return f"{self._narrator.word(str(card.suit))} {amount}"
        return self.full_name(card)

    def write(self, move: Move) -> str:
        """Write a move as it can be typed. Suits that do not matter are left out."""
        words = [self.spellings(move.verb)[0]]
        for card in move.cards if move.ordered else self.sort(move.cards):
            is_own = card.suit in self.own_suits
            words.append(str(card) if is_own else self._rules.face(card))
        if move.choice is not None:
            words.append(self.spellings(move.choice)[0])
        return " ".join(words)

    def form(self, kind: MoveKind) -> str:
        """Write what a kind of move looks like, as in ``give CARDS``."""
        return self._narrator.say(Message("form", "{form:move}", form=str(kind)))

    def examples(self) -> list[str]:
        """Show the short ways to type cards: a plain one, and each unusual rank."""
        plain = self.deck[len(self.deck) // 3]
        unusual = {
            card.rank: card
            for card in self.deck
            if card.suit in self.own_suits and not card.rank.isdigit()
        }
        cards = dict.fromkeys([plain, *unusual.values()][:_MAX_EXAMPLES])
        return [f"{self._shortest_word(card)} ({card})" for card in cards]

    def _shortest_word(self, card: Card) -> str:
        if self._rules.face(card) != str(card):
            return str(card.rank)
        exact = [word for word, cards in self._cards_by_word.items() if cards == {card}]
        return _amount(card.rank) or min(exact, key=len, default=str(card))

    # Reading

    def patterns(self, words: Sequence[str], held: Sequence[Card]) -> list[Pattern]:
        """Read words as cards. A plural stands for all such cards that are held."""
        patterns: list[Pattern] = []
        rest = [word for word in words if word != "of"]
        while rest:
            length = self.phrase_length(rest)
            typed, rest = " ".join(rest[:length]), rest[length:]
            pattern = frozenset(self._cards_by_word.get(fold(typed), ()))
            if not pattern:
                patterns += self._unusual_patterns(typed)
            elif fold(typed) in self._plurals:
                patterns += [pattern] * max(sum(card in pattern for card in held), 1)
            else:
                patterns.append(pattern)
        return patterns

    def phrase_length(self, words: Sequence[str]) -> int:
        """Count the first words that make one card together, as ``red 5`` does."""
        for length in range(min(len(words), _MAX_WORDS_IN_A_CARD), 1, -1):
            if fold("".join(words[:length])) in self._phrases:
                return length
        return 1

    def choices(self, typed: str, choices: Iterable[Choice]) -> list[Choice]:
        """Find the choices that a word names, or else those that it begins."""
        word = fold(typed)
        names = {choice: self._choice_words(choice) for choice in choices}
        if exact := [choice for choice in names if word in names[choice]]:
            return exact
        words = [choice for choice in names if isinstance(choice, str)]
        return [choice for choice in words if word in _prefixes(names[choice])]

    def _choice_words(self, choice: Choice) -> list[str]:
        words = [*self.spellings(choice), self._narrator.word(str(choice))]
        if rank := rank_named(choice):
            words += [*self._rank_words(rank), *self._plural_words(rank)]
        return [fold(word) for word in words]

    def _unusual_patterns(self, word: str) -> list[Pattern]:
        """Read ranks that are run together, or other text that the library reads."""
        ranks = re.findall("10|[0-9tjqka]", fold(word))
        if "".join(ranks) == fold(word) and set(ranks) <= self._cards_by_word.keys():
            return [frozenset(self._cards_by_word[rank]) for rank in ranks]
        with contextlib.suppress(NotationError):
            if Card(word) in self.deck:
                return [frozenset([Card(word)])]
        template = "{text} is no card or move of this game. Type 'help' for help."
        raise NotationError(Message("unreadable", template, text=quote(word)))

    def _add_words_for(self, card: Card) -> None:
        ranks, suits = self._rank_words(card.rank), self._suit_words(card)
        words = list(ranks)

        # A plugin's own rank may be cut short: to three letters alone, one with a suit.
        if not isinstance(card.rank, Rank):
            self._phrases.update(word for word in ranks if len(word) > 2)
            words += [word for word in _prefixes(ranks) if len(word) > 2]
            ranks += [word for word in _prefixes(ranks) if word.isalpha()]

        # Rank and suit go in either order. A plugin's suit is best put first: r5.
        orders = [(rank + suit, suit + rank) for rank in ranks for suit in suits]
        if card.suit in self.own_suits:
            orders = [pair[::-1] for pair in orders]
            # A suit alone means any of its cards, or its lowest if it has no numbers.
            of_suit = self.own_suits[card.suit]
            if card == of_suit[0] or any(other.rank.isdigit() for other in of_suit):
                words += suits
        phrases = [*itertools.chain(*orders), fold(self.full_name(card))]
        self._phrases.update(phrases)

        plurals = self._plural_words(card.rank)
        self._plurals.update(set(plurals) - set(ranks))
        for word in *words, *plurals, *phrases:
            self._cards_by_word[word].add(card)

    def _rank_words(self, rank: str) -> list[str]:
        words = [*self.spellings(rank.lower()), _amount(rank)]
        words.append(self._narrator.word(rank.replace("-", " ")))
        if standard := rank_named(rank):
            words += [standard, *self.spellings(standard.name.lower())]
        if standard == Rank.TEN:
            words.append("t")
        return [fold(word) for word in words if word]

    def _plural_words(self, rank: str) -> list[str]:
        standard = rank_named(rank)
        if standard is None:
            return []
        english = Message("plural", "{rank:plural}", rank=standard)
        return [fold(word) for word in self.spellings(english)]

    def _suit_words(self, card: Card) -> list[str]:
        if card.suit is None:
            return []
        if isinstance(card.suit, Suit):
            name = card.suit.name.lower()
            words = [card.suit, name.removesuffix("s"), *self.spellings(name)]
            return [fold(word) for word in words]
        words = [self._narrator.word(card.suit), *self.spellings(card.suit)]
        return _prefixes(map(fold, words))


def open_kinds(view: View) -> list[MoveKind]:
    """List the kinds of move that belong to the present phase."""
    kinds = view.rules.move_kinds(view.players)
    asked = [kind for kind in kinds if kind.phase == view.phase]
    return asked or [kind for kind in kinds if kind.phase is None]


def listed_moves(view: View) -> list[Move]:
    """List the distinct moves, but for those of an offer, which may be very many."""
    return list(view.distinct_moves(offers=False))


def open_verbs(view: View) -> set[str]:
    """Return the verbs of the legal moves."""
    offered = {offer.verb for offer in view.offers}
    return offered | {move.verb for move in listed_moves(view)}


def held_cards(view: View) -> list[Card]:
    """List the seat's own cards that it can see, with any that it has drawn first."""
    zones = [zone.name for zone in view.rules.zones if not zone.shared]
    cards = [card for zone in zones for card in view.cards(zone) if card]
    return sorted(cards, key=lambda card: card not in view.drawn)


class Line(NamedTuple):
    """One way to take a typed line apart."""

    #: A call that takes no turn, to be made first.
    calls: list[Move]
    #: The text of the move itself.
    text: str
    #: The answer to a question that the move will raise.
    answers: list[Move]


class _Reading(NamedTuple):
    """One way to understand the words after a verb."""

    kinds: list[MoveKind]
    card_words: list[str]
    #: What the last word may name, if it is taken as a choice.
    choices: list[Choice]


class Reader:
    """Reads what a person types at one moment of a game."""

    def __init__(self, view: View, vocabulary: Vocabulary) -> None:
        self._view = view
        self._vocabulary = vocabulary
        self._all_kinds = view.rules.move_kinds(view.players)
        self._open_kinds = open_kinds(view)
        self._listed = listed_moves(view)
        self._held = held_cards(view)

    def split(self, text: str) -> Iterator[Line]:
        """Take a call and an answer off a line, in each way, the likeliest first."""
        calls, words = self._take_call(text.lower().split())
        _, after_verb = self._take_verb(words)
        if len(after_verb) < 2:
            yield Line(calls, " ".join(words), [])
            return
        answers = self._later_answers(words[-1])
        if answers and self._vocabulary.phrase_length(words[-2:]) == 1:
            yield Line(calls, " ".join(words[:-1]), answers)
        else:
            yield Line(calls, " ".join(words), [])
        if answers := self._later_answers(after_verb[0]):
            words.remove(after_verb[0])
            yield Line(calls, " ".join(words), answers)

    def read(self, text: str) -> list[Move]:
        """Return each legal move that text may mean, or one for the game to refuse."""
        if len(text) > MAX_MOVE_TEXT:
            raise NotationError(Message("too-long", "That is too long to be a move."))
        verb, words = self._take_verb(text.lower().replace(",", " ").split())
        if verb is None:
            kinds = self._open_kinds
        else:
            every = *self._open_kinds, *self._all_kinds
            kinds = [kind for kind in every if kind.verb == verb]
        takes_cards = any(kind.cards for kind in kinds)

        # A verb alone: pickup.
        if verb and not words:
            return self._verb_alone(kinds)

        # A choice with no cards: hearts, bid 2.
        chosen = self._choice_alone(kinds, "".join(words))
        if legal := [move for move in self._listed if move in chosen]:
            return legal
        if chosen and not takes_cards:
            return chosen[:1]
        if not words or (verb and not takes_cards):
            raise self._wrong_form(kinds)

        # Cards, perhaps with a choice: 7 7, 8s east.
        try:
            return self._cards_and_choice(kinds, words)
        except NotationError:
            # The first letters of a verb: p.
            if verb is None and (begun := self._begun_verbs(text)):
                return begun
            raise

    def _take_call(self, words: list[str]) -> tuple[list[Move], list[str]]:
        calls = [
            k for k in self._all_kinds if k.any_time and not (k.cards or k.choices)
        ]
        for kind in calls if len(words) > 1 else ():
            for word, rest in (words[0], words[1:]), (words[-1], words[:-1]):
                if self._vocabulary.is_spelling(word.strip(",!"), kind.verb):
                    return [Move(kind.verb)], rest
        return [], words

    def _later_answers(self, word: str) -> list[Move]:
        """Read a word as the answer to a question that is not open yet."""
        later = [k for k in self._all_kinds if k.phase not in (None, self._view.phase)]
        answers = self._choice_alone(later, word)
        # A number is more likely to be a card.
        is_clear = len(answers) == 1 and isinstance(answers[0].choice, str)
        return answers if is_clear else []

    def _take_verb(self, words: list[str]) -> tuple[str | None, list[str]]:
        """Take a verb off the front. Where one word serves two, the open one wins."""
        if self._vocabulary.phrase_length(words) > 1:  # A card, such as "draw two".
            return None, words
        for length in 2, 1:  # Two words, as in "pick up", or one.
            for kind in *self._open_kinds, *self._all_kinds:
                if self._vocabulary.is_spelling("".join(words[:length]), kind.verb):
                    return kind.verb, words[length:]
        return None, words

    def _verb_alone(self, kinds: list[MoveKind]) -> list[Move]:
        bare = Move(kinds[0].verb)
        moves = [move for move in self._listed if move.verb == bare.verb]
        if moves and bare not in moves:
            return moves
        if all(kind.cards or kind.choices for kind in kinds):
            raise self._wrong_form(kinds)
        return [bare]

    def _begun_verbs(self, text: str) -> list[Move]:
        bare = [move for move in self._listed if move == Move(move.verb)]
        verbs = self._vocabulary.choices(text, [move.verb for move in bare])
        return [move for move in bare if move.verb in verbs]

    def _choice_alone(self, kinds: list[MoveKind], word: str) -> list[Move]:
        return [
            Move(kind.verb, choice=choice)
            for kind in kinds
            if not kind.cards
            for choice in self._vocabulary.choices(word, kind.choices)
        ]

    def _cards_and_choice(self, kinds: list[MoveKind], words: list[str]) -> list[Move]:
        """Try each way to read the words, and return the first that is legal."""
        illegal: list[Move] = []
        errors: list[NotationError] = []
        for reading in self._readings(kinds, words):
            try:
                moves = self._with_cards(reading)
            except NotationError as error:
                errors.append(error)
                continue
            if legal := [move for move in moves if self._is_legal(move)]:
                return legal
            illegal += moves
        if not illegal:
            raise errors[0]
        return illegal[:1]

    def _readings(self, kinds: list[MoveKind], words: list[str]) -> list[_Reading]:
        """List the ways to take words as cards and a choice, the likeliest first."""
        kinds = [kind for kind in kinds if kind.cards]
        # Cards alone mean a play, while any play can be made.
        plays = [kind for kind in kinds or self._all_kinds if kind.verb == "play"]
        if kinds and not (plays and "play" in open_verbs(self._view)):
            plays = kinds
        all_cards = _Reading(plays, words, [])

        *card_words, last = words
        offered = [choice for kind in kinds for choice in kind.choices]
        choices = self._vocabulary.choices(last, offered)
        if not (card_words and choices):
            return [all_cards]
        with_choice = _Reading(kinds, [w for w in card_words if w != "as"], choices)
        # In '7 7' or '8 s', the last word is a card or a suit if it can be.
        if len(last) < 3 and card_words[-1] != "as":
            return [all_cards, with_choice]
        return [with_choice, all_cards]

    def _with_cards(self, reading: _Reading) -> list[Move]:
        """Make the moves that a reading may mean, legal or not."""
        patterns = self._vocabulary.patterns(reading.card_words, self._held)
        moves: list[Move] = []
        for kind in reading.kinds:
            if reading.choices and not kind.choices:
                continue
            for move in self._find_cards(kind, patterns):
                choices = reading.choices or self._likely_choices(kind, move.cards)
                moves += [attrs.evolve(move, choice=choice) for choice in choices]
        return list(dict.fromkeys(moves))

    def _likely_choices(
        self, kind: MoveKind, cards: Sequence[Card]
    ) -> Sequence[Choice | None]:
        """With no choice named, cards of one rank are claimed as that, if they fit."""
        for choice in kind.choices:
            is_true = all(card.rank == rank_named(choice) for card in cards)
            if is_true and self._is_legal(Move(kind.verb, cards, choice)):
                return [choice]
        return kind.choices or [None]

    def _find_cards(self, kind: MoveKind, patterns: list[Pattern]) -> list[Move]:
        """Find the moves of one verb whose cards the patterns may mean."""
        moves = [move for move in self._listed if move.verb == kind.verb]
        ordered = [move for move in moves if move.ordered]
        exact = [card for pattern in patterns if len(pattern) == 1 for card in pattern]
        all_exact = len(exact) == len(patterns)
        as_typed = kind.ordered or bool(ordered)

        if in_order := [move for move in ordered if _matches(patterns, move.cards)]:
            return in_order
        if all_exact and not kind.ordered:
            return [Move(kind.verb, exact, ordered=as_typed)]
        of_size = [move for move in moves if len(move.cards) == len(patterns)]
        if any_order := [move for move in of_size if _pick(patterns, move.cards)]:
            return any_order

        # A move that answers a card on the table can be given by one's own card.
        answers = [move for move in ordered if move.cards[0] not in self._held]
        if answered := [move for move in answers if _matches(patterns, move.cards[1:])]:
            return answered

        # No listed move fits. An offer may have it, or else the game will say why not.
        on_table = [card for card in self._view.pile if card] if kind.ordered else []
        if on_table and len(patterns) == 1:
            patterns = [frozenset(on_table[:1]), *patterns]
        if cards := _pick(patterns, [*on_table, *self._held]):
            return [Move(kind.verb, cards, ordered=as_typed)]
        if all_exact:
            return [Move(kind.verb, exact, ordered=as_typed)]
        template = "You do not hold {count|such a card|those cards}."
        raise NotationError(Message("not-held", template, count=len(patterns)))

    def _is_legal(self, move: Move) -> bool:
        return move in self._view.legal_moves()

    def _wrong_form(self, kinds: list[MoveKind]) -> NotationError:
        forms = list(dict.fromkeys(f"'{self._vocabulary.form(k)}'" for k in kinds))
        return NotationError(Message("write", "Write {forms:or}.", forms=forms))


def _matches(patterns: Sequence[Pattern], cards: Sequence[Card]) -> bool:
    return len(cards) == len(patterns) and all(
        card in pattern for card, pattern in zip(cards, patterns, strict=True)
    )


def _pick(patterns: Sequence[Pattern], cards: Sequence[Card]) -> list[Card]:
    """Give each pattern one of the cards, or return none if that cannot be done."""
    left = list(cards)
    picked: dict[int, Card] = {}
    # The narrowest pattern picks first, so that '5 5s' leaves the 5S to '5s'.
    for index in sorted(range(len(patterns)), key=lambda i: len(patterns[i])):
        card = next((card for card in left if card in patterns[index]), None)
        if card is None:
            return []
        left.remove(card)
        picked[index] = card
    return [picked[index] for index in range(len(patterns))]
