"""Making a legal move: the reference path, from top to bottom."""

from shedding import events
from shedding._engine import ending, turns
from shedding._engine.applying import apply, landed
from shedding._engine.draft import Draft
from shedding._engine.judge import Judge
from shedding._engine.turns import Role
from shedding._model.errors import RulesError, SheddingError
from shedding._model.flow import Question
from shedding._model.messages import Message
from shedding._model.moves import PLAY, RESIGN, LastPlay, Move, shape_of
from shedding._model.zones import HAND, PILE, STOCK

#: No more cards of a pile are tried as its last play.
_LONGEST_GUESS = 20


def make(draft: Draft, seat: int, move: Move) -> None:
    """Make a move, or a resignation."""
    draft.number += 1
    role = _take_part(draft, seat, move)
    if move is RESIGN:
        draft.flow = draft.flow._replace(seating=draft.flow.seating.with_resigned(seat))
        draft.events.append(events.Resigned(seat))
    elif move.verb == PLAY.verb:
        _play(draft, seat, move)
    else:
        _perform(draft, seat, move, role)
    if role is Role.TURN and not draft.drawn:
        _refill(draft, seat)
    ending.note_who_is_out(draft)
    if draft.setup.hooks.after_move.answered:
        _after_move(draft, seat, move)
        ending.note_who_is_out(draft)
    conclude(draft, seat, role, "resignation" if move is RESIGN else "out")


def conclude(draft: Draft, seat: int, role: Role, reason: str) -> None:
    """End the game or pass the turn, and say what the game now waits for."""
    seating = draft.flow.seating
    someone_left = seating.active != draft.start.flow.seating.active
    if draft.end or (someone_left and ending.is_over(draft)):
        ending.finish(draft, reason)
    elif draft.number == draft.start.max_moves:
        ending.cut_short(draft)
    else:
        turns.pass_turn(draft, seat, role)
    guess_last_play(draft)
    draft.events.append(turns.closing_event(draft.flow))


def _take_part(draft: Draft, seat: int, move: Move) -> Role:
    """Find what part a move has in the flow, and cross an answer off its question."""
    if move is RESIGN:
        return Role.ASIDE
    kind = draft.setup.kinds_in[draft.flow.question][shape_of(move)].kind
    if kind.any_time:
        return Role.ASIDE
    if not draft.questions:
        return Role.TURN
    (phase, seats), *later = draft.questions
    others = () if kind.closes else tuple([other for other in seats if other != seat])
    draft.questions = (Question(phase, others), *later)
    return Role.ANSWER


def _play(draft: Draft, seat: int, move: Move) -> None:
    judge = Judge(draft, seat)
    source = judge.find_zone()
    plays = judge.readings(move)
    if len(plays) > 1:
        plays = list(filter(judge.allows, plays))
    try:
        play, draft.drawn = plays[0], ()
        target = draft.layout.find(play.target, seat)
        draft.lay(events.Played, seat, play.cards, source, target)
    except (IndexError, ValueError, SheddingError) as error:
        raise RulesError(
            f"The hook combinations listed '{move}', which cannot be made. A play must "
            "be made of the cards in by_rank, whatever others are there, and land on a "
            "zone of the game."
        ) from error
    landed(judge, play)


def _perform(draft: Draft, seat: int, move: Move, role: Role) -> None:
    judge = Judge(draft, seat)
    judge.asked_move = move
    effects = draft.setup.hooks.perform.answers(judge)
    if role is not Role.ASIDE:
        draft.drawn = ()
    apply(draft, seat, effects)
    if all(type(event) is events.Remembered for event in draft.events):
        chose = Message("chose", "chose '{verb}'", verb=move.verb)
        draft.events.insert(0, events.Announced(seat, chose))


def _refill(draft: Draft, seat: int) -> None:
    size = draft.setup.refill
    lacking = (
        size - draft.size(HAND + seat, size) if size and draft.size(STOCK, 1) else 0
    )
    if lacking:
        draft.shift(events.Refilled, seat, STOCK, HAND + seat, lacking)


def _after_move(draft: Draft, seat: int, move: Move) -> None:
    judge = Judge(draft, seat)
    judge.asked_move = move
    if draft.questions:
        judge.asked = tuple([s for q in draft.open_questions() for s in q.seats])
    apply(draft, seat, draft.setup.hooks.after_move.answers(judge))


def guess_last_play(draft: Draft) -> None:
    """Take the top of a pile that nobody played, as in a position, for a play."""
    if draft.last_play or not draft.setup.keeps_last_play:
        return
    if not (draft.layout.public[PILE] and draft.size(PILE, 1)):
        return
    seat = draft.flow.seating.reversed().after[draft.flow.turn]
    judge, pile = Judge(draft, seat), draft.cards(PILE)
    solid = [card for card in pile if card.rank not in judge.ranking.transparent]
    cards = (solid or pile)[-_LONGEST_GUESS:]
    for start in range(len(cards)):
        for play in judge.readings(Move(PLAY.verb, cards[start:])):
            if judge.is_formed(play):
                draft.last_play = LastPlay(seat, play.kind, judge.count, judge.strength)
                return
