"""Reading a move as a person types it: ``7 7``, ``33344``, ``r5``, ``hearts``."""

import contextlib
from collections.abc import Sequence

from shedding import Card, Message, Move, MoveKind, NotationError, View
from shedding._cli.terminal import options
from shedding._cli.terminal.spelling import Meaning, Spelling, fold
from shedding._model.checks import MAX_MOVE_TEXT


def read(view: View, spelling: Spelling, text: str) -> list[Move]:
    """Return each legal move that text may mean, or else one for the game to refuse."""
    if len(text) > MAX_MOVE_TEXT:
        raise NotationError(Message("too-long", "That is too long to be a move."))
    words = text.lower().replace(",", " ").split()
    verb, words = _verb(view, spelling, words)
    kinds = options.open_kinds(view)
    if verb:
        every = view.rules.move_kinds(view.players)
        kinds = [kind for kind in (*kinds, *every) if kind.verb == verb]
    if verb and not words:
        return _bare(view, spelling, kinds)
    if chosen := _with_choice(view, spelling, kinds, words):
        return chosen
    try:
        meanings = spelling.read(words, options.held(view))
    except NotationError:
        if not verb and (begun := _begun(view, spelling, text)):
            return begun
        raise
    verbs = [kind.verb for kind in kinds if kind.cards]
    if not meanings or (verb and not verbs):
        raise _misspelt(spelling, kinds)
    return _with_cards(view, spelling, verbs[0] if verbs else "play", meanings)


def split_call(view: View, spelling: Spelling, text: str) -> tuple[list[Move], str]:
    """Take off the front or the end of a line a call that uses no turn."""
    words = text.split()
    for kind in view.rules.move_kinds(view.players) if words[1:] else ():
        if kind.any_time and not (kind.cards or kind.choices):
            for call, rest in (words[0], words[1:]), (words[-1], words[:-1]):
                if fold(call.strip(",!")) in map(fold, spelling.voice.typed(kind.verb)):
                    return [Move(kind.verb)], " ".join(rest)
    return [], text


def split_answer(view: View, spelling: Spelling, text: str) -> tuple[str, list[Move]]:
    """Take off the end of a line the answer to a question that its cards will raise."""
    words = text.lower().split()
    if _verb(view, spelling, words)[1][1:] and spelling.phrase_length(words[-2:]) == 1:
        later = [
            kind
            for kind in view.rules.move_kinds(view.players)
            if kind.phase not in (None, view.phase)
        ]
        answers = _choices(spelling, later, words[-1])
        if len(answers) == 1 and isinstance(answers[0].choice, str):
            return " ".join(words[:-1]), answers
    return text, []


def _verb(
    view: View, spelling: Spelling, words: list[str]
) -> tuple[str | None, list[str]]:
    """Take a verb off the front. Where one word serves two, the open one is meant."""
    kinds = *options.open_kinds(view), *view.rules.move_kinds(view.players)
    if spelling.phrase_length(words) == 1:  # A card's name may begin with a verb.
        for size in 2, 1:  # As in "pick up".
            for kind in kinds:
                typed = map(fold, spelling.voice.typed(kind.verb))
                if fold("".join(words[:size])) in typed:
                    return kind.verb, words[size:]
    return None, words


def _bare(view: View, spelling: Spelling, kinds: list[MoveKind]) -> list[Move]:
    verb = kinds[0].verb
    moves = [move for move in options.listed(view) if move.verb == verb]
    if moves and Move(verb) not in moves:
        return moves
    if all(kind.cards or kind.choices for kind in kinds):
        raise _misspelt(spelling, kinds)
    return [Move(verb)]


def _begun(view: View, spelling: Spelling, text: str) -> list[Move]:
    """Find the one-word moves that begin with the text."""
    return [
        move
        for move in options.listed(view)
        if move == Move(move.verb)
        and any(fold(w).startswith(fold(text)) for w in spelling.voice.typed(move.verb))
    ]


def _with_choice(
    view: View, spelling: Spelling, kinds: list[MoveKind], words: list[str]
) -> list[Move]:
    """Read the words as a closing number or word, or the beginning of one."""
    found = _choices(spelling, kinds, "".join(words))
    legal = [move for move in options.listed(view) if move in found]
    if legal or not any(kind.cards for kind in kinds):
        return legal or found[:1]
    # A move may have cards and then a choice. It is written out in full.
    with contextlib.suppress(NotationError):
        if kinds[0].cards and kinds[0].choices:
            return [Move.parse(" ".join([kinds[0].verb, *words]))]
    return []


def _choices(spelling: Spelling, kinds: list[MoveKind], word: str) -> list[Move]:
    typed, found = fold(word), list[Move]()
    for kind in kinds if typed else ():
        for choice in () if kind.cards else kind.choices:
            names = [fold(name) for name in spelling.voice.typed(str(choice))]
            begun = isinstance(choice, str) and any(n.startswith(typed) for n in names)
            if begun or typed in names:
                found.append(Move(kind.verb, choice=choice))
    return found


def _with_cards(
    view: View, spelling: Spelling, verb: str, meanings: list[Meaning]
) -> list[Move]:
    moves = [move for move in options.listed(view) if move.verb == verb]
    alike = [move for move in moves if len(move.cards) == len(meanings)]
    in_order = [move for move in alike if move.ordered and _match(meanings, move.cards)]
    exact = [card for meaning in meanings if len(meaning) == 1 for card in meaning]
    if in_order:
        return in_order
    if verb == "play" and len(exact) == len(meanings):
        return [Move(verb, exact)]  # The order in which they were typed is kept.
    if any_order := [move for move in alike if _pick(meanings, move.cards)]:
        return any_order
    held = options.held(view)
    # An answer to a card on the table can be given by one's own card alone.
    answers = [move for move in moves if move.ordered and move.cards[0] not in held]
    if answered := [move for move in answers if _match(meanings, move.cards[1:])]:
        return answered
    # An offer has this move, or the game will say why it is not legal.
    answering = any(k.ordered for k in options.open_kinds(view) if k.verb == verb)
    on_table = [card for card in view.pile if card] if answering else []
    if on_table and len(meanings) == 1:
        meanings = [frozenset(on_table[:1]), *meanings]
    if cards := _pick(meanings, [*on_table, *held]):
        return [Move(verb, cards)]
    if len(exact) == len(meanings):
        return [Move(verb, exact)]
    template = "You do not hold {count|such a card|those cards}."
    raise NotationError(Message("not-held", template, count=len(meanings)))


def _match(meanings: Sequence[Meaning], cards: Sequence[Card]) -> bool:
    return len(cards) == len(meanings) and all(
        card in meaning for card, meaning in zip(cards, meanings, strict=True)
    )


def _pick(meanings: Sequence[Meaning], cards: Sequence[Card]) -> list[Card]:
    """Give each meaning one of the cards, the narrowest first, or else give none."""
    left, picked = list(cards), dict[int, Card]()
    for place, meaning in sorted(enumerate(meanings), key=lambda pair: len(pair[1])):
        card = next((card for card in left if card in meaning), None)
        if card is None:
            return []
        left.remove(card)
        picked[place] = card
    return [picked[place] for place in range(len(meanings))]


def form(spelling: Spelling, kind: MoveKind) -> str:
    """Write what a kind of move looks like, as in ``give CARDS``."""
    voice = spelling.voice
    words = [voice.typed(kind.verb)[0]]
    if kind.cards:
        words.append(voice.word("CARDS"))
    if kind.choices:
        words.append("|".join(voice.typed(str(choice))[0] for choice in kind.choices))
    return " ".join(words)


def _misspelt(spelling: Spelling, kinds: list[MoveKind]) -> NotationError:
    forms = list(dict.fromkeys(f"'{form(spelling, kind)}'" for kind in kinds))
    return NotationError(Message("write", "Write {forms:or}.", forms=forms))
