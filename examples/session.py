"""People and bots at one table, answering the front end with data ready for JSON.

The web host and the manual's playground both use it. It has no rules code.
"""

import functools
import json
import time
from typing import Any, Self

import attrs

import shedding
from shedding import Match, Message, Move, SheddingError, bots
from shedding.events import tell

# A bot's name can also be "module:name", which imports code, so allow only these.
BOTS = None, "random", "greedy", "search"
LONGEST_NAME = 30
POLL_SECONDS = 1.0


def lobby(variant: str, house_rules: list[str], language: str) -> dict[str, Any]:
    """Describe a game, the house rules on offer, and those chosen so far."""
    plain, chosen = shedding.rules(variant), shedding.rules(variant, *house_rules)
    added = [rule for rule in chosen.rules if rule not in plain.rules]
    return {
        "variants": shedding.variants(),
        "languages": shedding.languages(),
        "rules": chosen.to_dict(language=language),
        "catalog": shedding.catalog(plain, language=language),
        "sentences": [shedding.say(r.describe(), language=language) for r in added],
        "problems": chosen.problems(),
    }


def read_list(asked: dict[str, Any], key: str) -> list[Any]:
    found = asked.get(key, [])
    if not isinstance(found, list):
        raise SheddingError(f"{key} must be a list.")
    return found


def read_seconds(asked: dict[str, Any], key: str, default: float) -> float:
    found = asked.get(key, default)
    if type(found) not in (int, float) or not 0 <= found <= 86_400:
        raise SheddingError(f"{key} must be a number of seconds, from 0 to 86400.")
    return found


@functools.lru_cache(256)
def load_match(save: str) -> Match:
    """Replay a save once, however often its players ask for news."""
    return Match.from_json(save)


@attrs.define
class Session:
    """A match, who sits at it, and its clock."""

    match: Match
    names: list[str]
    #: For each seat a bot's name, or None for a person.
    bots: list[str | None]
    language: str
    #: The seconds that a person has for a move; 0 for no limit.
    time_limit: float
    #: The seconds that a bot waits before it moves, so that people can follow.
    pace: float
    #: When the last move was made; None until the first player has arrived.
    moved_at: float | None = None
    #: When the clock was last started, and at which move number.
    asked_at: float = 0
    asked_number: int = 0

    @classmethod
    def start(cls, asked: dict[str, Any], *own_rules: shedding.Rule) -> Self:
        """Deal the match that a lobby has asked for."""
        house_rules = read_list(asked, "with")
        rules = shedding.rules(asked.get("variant"), *house_rules, *own_rules)
        names, seated = read_list(asked, "names"), read_list(asked, "bots")
        players = asked.get("players", max(len(names), len(seated)) or None)
        match = Match(rules, players, hands=asked.get("hands"), max_moves=10_000)

        if max(len(names), len(seated)) > match.players:
            raise SheddingError(f"There are only {match.players} seats.")
        if any(not isinstance(n, str) or len(n) > LONGEST_NAME for n in names):
            raise SheddingError(f"A name is text of at most {LONGEST_NAME} characters.")
        if any(bot not in BOTS for bot in seated):
            raise SheddingError("A bot is random, greedy or search.")
        language = asked.get("language", "en")
        you = shedding.say(Message("you", "{you:word}", you="you"), language=language)
        if any(name.lower() in ("you", you) for name in names):
            raise SheddingError(f"The story calls each reader {you}. Use another name.")

        seated = seated + [None] * (match.players - len(seated))
        time_limit = read_seconds(asked, "time_limit", 0)
        pace = read_seconds(asked, "pace", 0.8)
        return cls(match, names, seated, language, time_limit, pace)

    def to_json(self) -> str:
        fields = attrs.asdict(self, recurse=False)
        return json.dumps(fields | {"match": self.match.to_json()})

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(**fields | {"match": load_match(fields["match"]).copy()})

    def setup(self) -> dict[str, Any]:
        """Return what a client needs only once."""
        rules = self.match.rules
        return {
            "rules": rules.to_dict(self.match.players, language=self.language),
            "sheet": rules.sheet(format="html", language=self.language),
            "names": self.names,
            "language": self.language,
        }

    def look(
        self, seat: int | None, since: int | None = None, hand: int | None = None
    ) -> dict[str, Any]:
        """Return what a seat sees, and what happened since a move of a hand."""
        match, words = self.match, self.words(seat)
        view = match.game.view(seat)
        this_hand = len(match.results) + (0 if view.result else 1)
        if hand not in (None, this_hand):
            since = None
        events = view.events if since is None else view.events_since(since)
        return {
            "view": view.to_dict(**words),
            "selection": view.selection([]).to_dict(),
            "events": view.event_dicts(since, **words),
            "story": tell(events, **words),
            "match": {
                "hand": this_hand,
                "totals": match.totals,
                "winners": match.winners,
                "over": match.over,
            },
            "seconds_left": self.seconds_left(),
            "poll_in": self.poll_in(),
        }

    def select(self, seat: int | None, cards: list[str]) -> dict[str, Any]:
        """Say what a seat can do with some cards, or why it can do nothing."""
        game = self.match.game
        selection = game.view(seat).selection(cards)
        answer = selection.to_dict()
        if seat is not None and not selection.moves and not selection.addable:
            refusal = game.why_not(Move("play", cards), seat)
            answer["refusal"] = refusal and refusal.to_dict(**self.words(seat))
        return answer

    def move(self, seat: int, move: str, move_number: int | None) -> None:
        """Make a person's move. It may also be "resign", or "deal" for a new hand."""
        game = self.match.game
        if move_number is not None and (
            type(move_number) is not int or move_number < 0
        ):
            raise SheddingError("move_number must be a whole number, from 0 up.")

        # A plugin may have a move of that name.
        if move == "deal" and not game.is_legal(move, seat):
            self.match.deal()
        elif move != "resign":
            game.play(move, seat, move_number)
        elif (move_number or 0) > game.move_number:
            raise SheddingError("That resignation was for an earlier hand.")
        else:
            game.resign(seat)
        self.note_move()

    def note_move(self) -> None:
        """Start the clock again, unless a person still has the same move to make."""
        game, first = self.match.game, self.moved_at is None
        self.moved_at = time.time()
        if not self.time_limit:
            return
        if first or all(
            game.why_not(game.default_move(seat), seat, self.asked_number)
            for seat in self.waiting_people()
        ):
            self.asked_at, self.asked_number = self.moved_at, game.move_number

    def advance(self, seat: int | None) -> None:
        """Make the move that is due, if any: a bot's, or that of a late person.

        It is called whenever a seat asks for news, so no timer has to run.
        """
        game = self.match.game
        if self.moved_at is None:
            if seat is not None or all(self.bots):
                self.note_move()
            return

        before = game.move_number
        if time.time() >= self.moved_at + self.pause():
            next(bots.play(game, self.bots), None)
        if game.move_number == before and self.seconds_left() == 0:
            for late in self.waiting_people():
                # One default answer may close the question for the rest.
                if late in self.waiting_people():
                    game.play(game.default_move(late), late)
        if game.move_number != before:
            self.note_move()

    def waiting_people(self) -> list[int]:
        return [s for s in self.match.game.view(None).waiting if not self.bots[s]]

    def pause(self) -> float:
        """Return how long the bots wait. A lone person gets time to cut in."""
        people = [seat for seat, bot in enumerate(self.bots) if not bot]
        # With several people, a longer pause would hint at somebody's cards.
        may_cut_in = len(people) == 1 and people[0] in self.match.game.movers
        return self.pace * 3 if may_cut_in and not self.waiting_people() else self.pace

    def seconds_left(self) -> float | None:
        if not self.time_limit or self.moved_at is None or not self.waiting_people():
            return None
        return max(self.asked_at + self.time_limit - time.time(), 0)

    def poll_in(self) -> float:
        """Return the seconds after which a client should ask for news."""
        waiting = self.match.game.view(None).waiting
        if self.moved_at is None or not any(self.bots[seat] for seat in waiting):
            return POLL_SECONDS
        return min(max(self.moved_at + self.pause() - time.time(), 0), POLL_SECONDS)

    def words(self, seat: int | None) -> dict[str, Any]:
        """Return the arguments with which the library speaks to a seat."""
        names = dict(enumerate(self.names))
        if seat is not None:
            names[seat] = "You"
        return {"names": names, "language": self.language}
