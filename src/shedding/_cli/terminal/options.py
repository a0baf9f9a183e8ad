"""What is open to the person at one moment."""

from shedding import Card, Move, MoveKind, View


def open_kinds(view: View) -> list[MoveKind]:
    """List the kinds of move that belong to the present phase."""
    kinds = view.rules.move_kinds(view.players)
    asked = [kind for kind in kinds if kind.phase == view.phase]
    return asked or [kind for kind in kinds if kind.phase is None]


def listed(view: View) -> list[Move]:
    """List the distinct moves, but for those of an offer, which may be very many."""
    return list(view.distinct_moves(offers=False))


def held(view: View) -> list[Card]:
    """List the person's cards that they can see, those that go first at the front."""
    zones = [zone.name for zone in view.rules.zones if not zone.shared]
    cards = [card for zone in zones for card in view.cards(zone) if card]
    return sorted(cards, key=lambda card: card not in view.drawn)


def is_race(view: View) -> bool:
    """Tell whether a question is open that one answer would close."""
    return any(kind.closes for kind in open_kinds(view))


def quiet_answer(view: View) -> Move | None:
    """Return the move that lets such a question go by, if there is one."""
    quiet = {kind.verb for kind in open_kinds(view) if not kind.closes}
    moves = listed(view) if is_race(view) else []
    return next((move for move in moves if move.verb in quiet and not move.cards), None)


def has_no_say(view: View) -> bool:
    """Tell whether the person can only let a question go by."""
    return quiet_answer(view) is not None and len(view.distinct_moves()) == 1
