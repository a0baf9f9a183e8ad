"""The commands that tell a game as a story."""

import secrets
from argparse import Namespace
from collections.abc import Iterable

from shedding import Game, Match, Message, bots
from shedding._cli import sittings, standings
from shedding._cli.voice import Voice
from shedding.events import Dealt, Event

#: A target that no seat nears must not keep a demo going for hours.
_MOST_HANDS = 100


def demo(arguments: Namespace) -> None:
    """Have greedy bots play a game or a match."""
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    voice = Voice.of(arguments)
    sitting = sittings.dealt(arguments, seed, sittings.MOST_BOT_MOVES)
    voice.check(sitting.players)
    template = (
        "A match of {rules} for {players} bots, seed {seed}."
        if isinstance(sitting, Match)
        else "A game of {rules} for {players} bots, seed {seed}."
    )
    rules, players = str(sitting.rules), sitting.players
    _say(voice, [Message("demo", template, rules=rules, players=players, seed=seed)])
    seated = [bots.Greedy(seed ^ seat) for seat in range(players)]
    if isinstance(sitting, Match):
        _play_match(sitting, seated, voice)
    else:
        _play_hand(sitting, seated, voice)


def _play_match(match: Match, seated: list[bots.Greedy], voice: Voice) -> None:
    while True:
        print(f"\n{voice.say(standings.heading(match))}")
        _play_hand(match.game, seated, voice)
        _say(voice, standings.of_match(match))
        if match.over:
            return
        if match.hands is None and len(match.results) == _MOST_HANDS:
            print(voice.say("Nobody has reached the target. For more, give --hands."))
            return
        match.deal()


def _play_hand(game: Game, seated: list[bots.Greedy], voice: Voice) -> None:
    view = game.view(None)
    print(f"\n{voice.table(view)}\n")
    _tell(voice, (event for event in view.events if not isinstance(event, Dealt)))
    for events in bots.play(game, seated):
        _tell(voice, events)
    _close(game, None, voice)


def replay(arguments: Namespace) -> None:
    """Check a saved game or match and tell it, as a spectator or one seat saw it."""
    voice = Voice.of(arguments)
    sitting = sittings.opened(arguments.file, stored=arguments.stored)
    voice.check(sitting.players)
    game = sittings.present(sitting)
    view = game.view(arguments.seat)
    template = (
        "A game of {rules} for {players} players."
        if view.seat is None
        else "A game of {rules} for {players} players, as {seat:seat} saw it."
    )
    rules, players, seat = str(game.rules), game.players, view.seat
    _say(voice, [Message("replay", template, rules=rules, players=players, seat=seat)])
    if isinstance(sitting, Match):
        _say(voice, [standings.heading(sitting)])
    if not arguments.stored:
        print()
        _tell(voice, view.events)
    _close(game, seat, voice)
    if isinstance(sitting, Match):
        _say(voice, standings.of_match(sitting))


def _say(voice: Voice, messages: Iterable[str]) -> None:
    for message in messages:
        print(voice.say(message))


def _tell(voice: Voice, events: Iterable[Event]) -> None:
    for line in voice.story(events):
        print(line)


def _close(game: Game, seat: int | None, voice: Voice) -> None:
    print(f"\n{voice.table(game.view(seat))}")
    _say(voice, standings.of_game(game.result) if game.result else ())
