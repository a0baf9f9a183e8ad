"""Finding the moves that a typed line means."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import attrs

from shedding import Card, Message, Move, MoveKind, NotationError, View
from shedding._cli.terminal.vocabulary import Choice, Pattern, Vocabulary, rank_named
from shedding._model.checks import MAX_MOVE_TEXT
from shedding._words import quote


def open_kinds(view: View) -> list[MoveKind]:
    """List the kinds of move that belong to the present phase."""
    kinds = view.rules.move_kinds(view.players)
    asked = [kind for kind in kinds if kind.phase == view.phase]
    return asked or [kind for kind in kinds if kind.phase is None]


def listed_moves(view: View) -> Sequence[Move]:
    """List the distinct moves, but for those of an offer, which may be very many."""
    return view.distinct_moves(offers=False)


def open_verbs(view: View) -> set[str]:
    """Return the verbs of the legal moves."""
    return {move.verb for move in listed_moves(view)} | {o.verb for o in view.offers}


def held_cards(view: View) -> list[Card]:
    """List the seat's own cards that it can see, with any that it has drawn first."""
    zones = [zone.name for zone in view.rules.zones if not zone.shared]
    cards = [card for zone in zones for card in view.cards(zone) if card]
    return sorted(cards, key=lambda card: card not in view.drawn)


class Line(NamedTuple):
    """What a typed line means."""

    #: A call that takes no turn, to be made first.
    calls: list[Move]
    #: Each legal move that may be meant, or else one for the game to refuse.
    moves: list[Move]
    #: The answer to a question that the move will raise.
    answers: list[Move]


class Reader:
    """Reads what a person types at one moment of a game."""

    def __init__(self, view: View, vocabulary: Vocabulary) -> None:
        self._view = view
        self._vocabulary = vocabulary
        self._open_kinds = open_kinds(view)
        # Where one word serves two kinds, the open one wins.
        self._all_kinds = *self._open_kinds, *view.rules.move_kinds(view.players)
        self._listed = listed_moves(view)
        self._held = held_cards(view)

    def read(self, text: str, menu: Mapping[str, Move]) -> Line:
        """Read a line, which may pick a move from the menu by its number."""
        if len(text) > MAX_MOVE_TEXT:
            raise NotationError(Message("too-long", "That is too long to be a move."))
        words = self._vocabulary.split(text)
        if not words:
            raise self._wrong_form(self._open_kinds)
        calls = _take_from_either_end(words, self._calls)
        kinds = self._kinds_named(words[0])
        if kinds:
            del words[0]
        answers = _take_from_either_end(words, self._later_answers)

        if kinds:
            moves = self._moves(kinds, words)
        elif picked := menu.get(" ".join(words).rstrip(").")):
            moves = [picked]
        else:
            moves = self._moves_with_no_verb(words)
        legal = [move for move in moves if move in self._view.legal_moves()]
        return Line(calls, list(dict.fromkeys(legal or moves[:1])), answers)

    def _kinds_named(self, word: str) -> list[MoveKind]:
        for kind in self._all_kinds:
            if self._vocabulary.is_spelling(word, kind.verb):
                return [other for other in self._all_kinds if other.verb == kind.verb]
        return []

    def _calls(self, word: str) -> list[Move]:
        for kind in self._kinds_named(word):
            if kind.any_time and not (kind.cards or kind.choices):
                return [Move(kind.verb)]
        return []

    def _later_answers(self, word: str) -> list[Move]:
        """Read a word as the answer to a question that is not open yet."""
        later = [k for k in self._all_kinds if k.phase not in (None, self._view.phase)]
        answers = self._choice_alone(later, word)
        # It is more likely to be a card, or a choice that can be made now.
        now = self._named_choices(self._open_kinds, word)
        is_taken = word.isdigit() or rank_named(word) or now
        return answers if len(answers) == 1 and not is_taken else []

    # These return the moves that some words may mean, legal or not.

    def _moves_with_no_verb(self, words: list[str]) -> list[Move]:
        try:
            return self._moves(self._open_kinds, words)
        except NotationError:
            # It may be the first letters of a one-word move: p.
            verbs = [move.verb for move in self._listed if move == Move(move.verb)]
            if begun := self._vocabulary.choices("".join(words), verbs):
                return [Move(str(verb)) for verb in begun]
            raise

    def _moves(self, kinds: list[MoveKind], words: list[str]) -> list[Move]:
        if not words:
            return self._verb_alone(kinds)
        with_cards = [kind for kind in kinds if kind.cards]
        chosen = self._choice_alone(kinds, "".join(words))
        if chosen and (not with_cards or set(chosen) & set(self._listed)):
            return chosen
        if not with_cards:
            raise self._wrong_form(kinds)
        return self._cards_and_choice(with_cards, words)

    def _verb_alone(self, kinds: list[MoveKind]) -> list[Move]:
        bare = Move(kinds[0].verb)
        moves = [move for move in self._listed if move.verb == bare.verb]
        if moves and bare not in moves:
            return moves
        if all(kind.cards or kind.choices for kind in kinds):
            raise self._wrong_form(kinds)
        return [bare]

    def _choice_alone(self, kinds: list[MoveKind], word: str) -> list[Move]:
        return [
            Move(kind.verb, choice=choice)
            for kind in kinds
            if not kind.cards
            for choice in self._vocabulary.choices(word, kind.choices)
        ]

    def _cards_and_choice(self, kinds: list[MoveKind], words: list[str]) -> list[Move]:
        named = self._named_choices(kinds, words[-1]) if len(words) > 1 else []
        if named and len(words) > 2 and words[-2] == "as":  # 4 9 as k
            words = words[:-2]
        elif named and not self._ends_in_a_card(words):  # 4 9 king
            words = words[:-1]
        else:
            named = []

        if named:
            kinds = [kind for kind in kinds if kind.choices]
        elif "play" in open_verbs(self._view):  # Cards alone mean a play, if any can.
            kinds = [kind for kind in kinds if kind.verb == "play"] or kinds
        patterns = self._patterns(words)
        return [
            attrs.evolve(move, choice=choice)
            for kind in kinds
            for move in self._find_cards(kind, patterns)
            for choice in named or self._likely_choices(kind, move.cards)
        ]

    def _named_choices(self, kinds: list[MoveKind], word: str) -> list[Choice]:
        return self._vocabulary.choices(word, (c for k in kinds for c in k.choices))

    def _ends_in_a_card(self, words: list[str]) -> bool:
        """Tell '7 7' from a claim: its last word is short, and the cards are held."""
        last = words[-1]
        is_card = len(last) < 3 and self._vocabulary.patterns(last, self._held)
        return bool(is_card and _pick(self._patterns(words), self._held))

    def _patterns(self, words: list[str]) -> list[Pattern]:
        patterns = []
        for word in words:
            if not (found := self._vocabulary.patterns(word, self._held)):
                text = "{text} is no card or move of this game. Type 'help' for help."
                raise NotationError(Message("unreadable", text, text=quote(word)))
            patterns += found
        return patterns

    def _likely_choices(
        self, kind: MoveKind, cards: Sequence[Card]
    ) -> Sequence[Choice | None]:
        """With no choice named, cards of one rank are claimed as that, if they fit."""
        for choice in kind.choices:
            is_true = all(card.rank == rank_named(choice) for card in cards)
            if is_true and Move(kind.verb, cards, choice) in self._view.legal_moves():
                return [choice]
        return kind.choices or [None]

    def _find_cards(self, kind: MoveKind, patterns: list[Pattern]) -> list[Move]:
        """Find the moves of one verb whose cards the patterns may mean."""
        moves = [move for move in self._listed if move.verb == kind.verb]
        ordered = [move for move in moves if move.ordered]
        exact = [card for pattern in patterns if len(pattern) == 1 for card in pattern]

        if in_order := [move for move in ordered if _matches(patterns, move.cards)]:
            return in_order
        if len(exact) == len(patterns) and not kind.ordered:
            return [Move(kind.verb, exact, ordered=bool(ordered))]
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
        if cards := _pick(patterns, [*on_table, *self._held, *exact]):
            return [Move(kind.verb, cards, ordered=kind.ordered or bool(ordered))]
        template = "You do not hold {count|such a card|those cards}."
        raise NotationError(Message("not-held", template, count=len(patterns)))

    def _wrong_form(self, kinds: list[MoveKind]) -> NotationError:
        forms = dict.fromkeys(Message("form", "'{form:move}'", form=k) for k in kinds)
        return NotationError(Message("write", "Write {forms:or}.", forms=list(forms)))


def _take_from_either_end(
    words: list[str], read: Callable[[str], list[Move]]
) -> list[Move]:
    """Remove the last or the first of several words, if it reads as a move."""
    if len(words) > 1:
        for index in -1, 0:
            if moves := read(words[index]):
                del words[index]
                return moves
    return []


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
