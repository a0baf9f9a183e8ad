"""Running a simulation or a comparison: checking the arguments, and playing games."""

import contextlib
import functools
import hashlib
import itertools
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any, Self

import attrs

import shedding
from shedding import Game, Ruleset, SheddingError, Variant
from shedding._model.checks import (
    MAX_GAMES,
    MAX_JOBS,
    check_function,
    checked_seed,
    whole_number,
)
from shedding._simulation.reports import Comparison, Report
from shedding._simulation.tally import PairedTally, PlayedGame, Tally
from shedding._simulation.workers import run_batches
from shedding._words import printable, span
from shedding.bots import Bot
from shedding.bots._play import play, reseeded, to_bot

_MOST_DEALS_IN_A_BATCH = 50


class SimulationError(SheddingError):
    """A bot or a plugin failed in one game of a simulation."""

    def __init__(self, message: str, seed: int, moves: tuple[tuple[int, str], ...]):
        super().__init__(message)
        #: The seed of that game, as :class:`Game` takes it.
        self.seed: int = seed
        #: The seats and moves that led to the failure.
        self.moves: tuple[tuple[int, str], ...] = moves

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.seed, self.moves)


def simulate(
    rules: Ruleset | Variant | str,
    games: int,
    *,
    players: int | None = None,
    bots: str | Bot | Iterable[str | Bot] | Mapping[str, str | Bot] = "greedy",
    seed: int | None = None,
    max_moves: int = 5_000,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Have bots play many games, and report who wins, how fast, and what happens.

    Each deal is played once for each different rotation of the bots round the table.
    The same seed gives the same report, however the work is split.

    :param players: The number of seats; by default the allowed number nearest to four.
    :param bots: Bots or their names, repeated until the seats are full. A mapping
        gives them labels. One with a ``seeded(seed)`` method is remade for each game.
    :param seed: Fixes every deal and every built-in bot; by default a new one.
    :param max_moves: The cap past which a game counts as unfinished.
    :param jobs: How many processes play.
    :param executor: Plays the games in place of ``jobs``. It is not shut down.
    :param progress: Called now and then with the number of games played so far.
    :raises SimulationError: if a bot or a plugin fails. It names the game's seed.
    :raises SheddingError: if an argument is wrong, or a worker process dies.

    >>> report = shedding.simulate(
    ...     "mukava", games=100, players=2, bots=["greedy", "random"], seed=1
    ... )
    >>> report.by_bot["greedy"].rate > 0.9
    True
    """
    games = _check_work(games, jobs, executor, progress)
    simulation = Simulation.checked(
        shedding.rules(rules), players, bots, seed, max_moves
    )

    total = Tally()
    tallies = run_batches(simulation.tally, simulation.batches(games), jobs, executor)
    with contextlib.closing(tallies):
        for tally in tallies:
            total.add(tally)
            if progress:
                progress(total.games)
    return simulation.report(total)


def compare(
    rules_a: Ruleset | Variant | str | os.PathLike[str],
    rules_b: Ruleset | Variant | str | os.PathLike[str],
    games: int,
    *,
    players: int | None = None,
    bots: str | Bot | Iterable[str | Bot] | Mapping[str, str | Bot] = "greedy",
    seed: int | None = None,
    max_moves: int = 5_000,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Have bots play two rulesets on the same deals, and report how they differ.

    A ruleset is what :func:`simulate` takes, or the path of a rule file. The other
    arguments and the errors are those of :func:`simulate`.

    :param games: How many games are played with each ruleset.
    :param players: By default the number nearest to four that both rulesets allow.

    >>> found = shedding.compare("mukava", "mukava -court-bar", games=20, seed=1)
    >>> found.length.low < found.length.change < found.length.high
    True
    """
    games = _check_work(games, jobs, executor, progress)
    ruleset_a, ruleset_b = _ruleset(rules_a), _ruleset(rules_b)
    if players is None:
        players = _common_players(ruleset_a, ruleset_b)
    a = Simulation.checked(ruleset_a, players, bots, seed, max_moves)
    Game(ruleset_b, players, a.seed)  # Refuses what cannot be played.
    b = attrs.evolve(a, rules=ruleset_b)

    total = PairedTally()
    tally_both = functools.partial(_tally_both, a, b)
    tallies = run_batches(tally_both, a.batches(games), jobs, executor)
    with contextlib.closing(tallies):
        for tally in tallies:
            total.add(tally)
            if progress:
                progress(total.a.games)
    return Comparison(
        a=a.report(total.a),
        b=b.report(total.b),
        length=total.length.difference(share=False),
        starter_edge=total.starter_edge.difference(share=True),
        unfinished=total.unfinished.difference(share=True),
    )


@attrs.frozen
class Simulation:
    """All that a worker needs to play any game of a simulation.

    Games are numbered from 0, and each depends on the seed and its number alone. So it
    makes no difference which worker plays it.
    """

    rules: Ruleset
    #: The label and the bot at each seat, before any rotation.
    seating: tuple[tuple[str, Bot], ...]
    seed: int
    max_moves: int

    @classmethod
    def checked(
        cls,
        rules: Ruleset,
        players: int | None,
        bots: object,
        seed: int | None,
        max_moves: int,
    ) -> Self:
        """Set a simulation up from a caller's arguments."""
        max_moves = whole_number(max_moves, "max_moves", 1, MAX_GAMES)
        seed = secrets.randbits(32) if seed is None else checked_seed(seed)
        players = rules.default_players if players is None else players
        # What a new game would refuse is refused now, and not by every worker.
        players = Game(rules, players, seed).players
        return cls(rules, _seating(bots, players), seed, max_moves)

    @property
    def labels(self) -> list[str]:
        return [label for label, _ in self.seating]

    @property
    def rotations(self) -> int:
        """How many games share a deal: one for each different seating."""
        labels, shift = self.labels, 1
        while labels[shift:] + labels[:shift] != labels:
            shift += 1
        return shift

    def batches(self, games: int) -> Iterator[range]:
        """Split the games' numbers into some 200 batches of whole deals, or more."""
        deals = min(games // self.rotations // 200 + 1, _MOST_DEALS_IN_A_BATCH)
        return _split(range(games), deals * self.rotations)

    def tally(self, numbers: range) -> Tally:
        """Play a batch of games, and count what happened."""
        tally = Tally()
        for deal in _split(numbers, self.rotations):
            tally.add_deal([self._play(number, deal.start) for number in deal])
        return tally

    def report(self, total: Tally) -> Report:
        """Turn the counts of all the games into figures."""
        labels, seats = self.labels, range(len(self.seating))
        scored_labels, scored_seats = (labels, seats) if total.scored else ((), ())
        return Report(
            rules=str(self.rules),
            players=len(seats),
            bots=tuple(labels),
            seed=self.seed,
            games=total.games,
            max_moves=self.max_moves,
            unfinished=total.games - total.finished,
            by_bot={label: total.share_of_wins(label) for label in labels},
            per_seat={
                label: total.rate(total.wins[label], labels.count(label))
                for label in labels
            },
            by_seat=tuple(total.rate(total.wins[seat]) for seat in seats),
            from_starter=tuple(total.rate(total.wins_from_starter[n]) for n in seats),
            lengths=dict(sorted(total.lengths.items())),
            events={k: n / total.finished for k, n in sorted(total.events.items())},
            losses_by_bot={label: total.rate(total.losses[label]) for label in labels},
            losses_by_seat=tuple(total.rate(total.losses[seat]) for seat in seats),
            scores_by_bot={label: total.mean_score(label) for label in scored_labels},
            scores_by_seat=tuple(total.mean_score(seat) for seat in scored_seats),
        )

    def _play(self, number: int, first_of_deal: int) -> PlayedGame:
        shift = number - first_of_deal
        seating = self.seating[shift:] + self.seating[:shift]
        labels = [label for label, _ in seating]
        seed, game = self._seed_for("deal", first_of_deal), None
        try:
            game = Game(self.rules, len(seating), seed, self.max_moves)
            bots = [
                reseeded(bot, self._seed_for("bot", number, seat))
                for seat, (_, bot) in enumerate(seating)
            ]
            events = list(game.view(None).events)
            for latest in play(game, bots):
                events += latest
        except Exception as error:
            moves = tuple((s, str(move)) for s, move in game.history) if game else ()
            message = (
                f"The game with seed {seed} failed after {len(moves)} moves, played by "
                f"{', '.join(labels)}. {type(error).__name__}: {error}"
            )
            raise SimulationError(printable(message), seed, moves) from error
        return PlayedGame(labels, game.result, events)

    def _seed_for(self, *purpose: object) -> int:
        # Six bytes, so that a seed survives JavaScript's numbers.
        text = ":".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(hashlib.shake_128(text.encode()).digest(6))


def _tally_both(a: Simulation, b: Simulation, numbers: range) -> PairedTally:
    tally = PairedTally()
    for deal in _split(numbers, a.rotations):
        tally.add_deal(a.tally(deal), b.tally(deal), seats=len(a.seating))
    return tally


def _split(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _check_work(games: int, jobs: int, executor: object, progress: object) -> int:
    """Check the arguments that say how much to play and where. Return ``games``."""
    games = whole_number(games, "The number of games", 1, MAX_GAMES)
    jobs = whole_number(jobs, "The number of jobs", 1, MAX_JOBS)
    if executor is not None and (jobs > 1 or not hasattr(executor, "submit")):
        raise SheddingError("Give either jobs or a concurrent.futures.Executor.")
    check_function(progress, "progress")
    return games


def _seating(bots: object, players: int) -> tuple[tuple[str, Bot], ...]:
    """Label the bots that a caller has given, and repeat them to fill the seats."""
    if isinstance(bots, Mapping):
        labels, given = [str(label) for label in bots], list(bots.values())
    else:
        if isinstance(bots, str):
            bots = bots.split(",")
        given = list(bots) if isinstance(bots, Iterable) else [bots]
        labels = _labels(given)
    if not 1 <= len(given) <= players:
        raise SheddingError(f"Give 1 to {players} bots, not {len(given)}.")
    labelled = zip(labels, map(to_bot, given), strict=True)
    return tuple(itertools.islice(itertools.cycle(labelled), players))


def _labels(bots: list[object]) -> list[str]:
    """Name each bot. Different bots of the same name are numbered from the second."""
    labels = []
    by_name: dict[str, list[object]] = {}
    for bot in bots:
        if isinstance(bot, str):
            bot = name = bot.strip().lower()
        else:
            name = getattr(bot, "__name__", type(bot).__name__).lower()
        namesakes = by_name.setdefault(name, [])
        if bot not in namesakes:
            namesakes.append(bot)
        number = namesakes.index(bot) + 1
        labels.append(name if number == 1 else f"{name} {number}")
    return labels


def _ruleset(rules: Ruleset | Variant | str | os.PathLike[str]) -> Ruleset:
    if isinstance(rules, os.PathLike):
        return shedding.load_rules(rules)
    if isinstance(rules, str) and rules.lower().endswith(".toml"):
        return shedding.load_rules(rules)
    return shedding.rules(rules)


def _common_players(a: Ruleset, b: Ruleset) -> int:
    counts = [count for count in a.player_counts if count in b.player_counts]
    if not counts:
        raise SheddingError(
            f"The rulesets have no number of players in common: {a.name} takes "
            f"{span(a.player_counts)}, and {b.name} takes {span(b.player_counts)}."
        )
    return min(counts, key=lambda count: abs(count - 4))
