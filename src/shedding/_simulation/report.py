"""What a simulation found."""

import bisect
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from shedding._words import counted, printable

_BARS = 8
_BAR_WIDTH = 40


@attrs.frozen(repr=False)
class WinRate:
    """A share of the finished games, with its 95% confidence interval.

    The interval is Wilson's, widened where games on the same deal tend to end alike.
    """

    #: How many games were won.
    wins: int
    #: The share of finished games that were won; 0 if none finished.
    rate: float
    #: The bottom of the interval.
    low: float
    #: The top of the interval.
    high: float

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"

    def __repr__(self) -> str:
        return f"<WinRate {self}>"


@attrs.frozen(repr=False)
class Report:
    """The statistics of many games, from :func:`simulate`. It prints as text."""

    #: The variant and its changes, in short.
    rules: str
    #: The number of seats.
    players: int
    #: The bot at each seat, before any rotation.
    bots: tuple[str, ...]
    #: The seed that repeats these figures.
    seed: int
    #: How many games were played.
    games: int
    #: The cap on a game's moves.
    max_moves: int
    #: How many games reached the cap. They count in no other figure.
    unfinished: int
    #: The wins of each bot, from all of its seats together.
    by_bot: Mapping[str, WinRate]
    #: The wins of each seat.
    by_seat: tuple[WinRate, ...]
    #: The wins of the seat that started, of the next one up, and so on.
    from_starter: tuple[WinRate, ...]
    #: How many games took each number of moves, from the shortest.
    lengths: Mapping[int, int]
    #: How often each type of event happens in a game, on average.
    events: Mapping[str, float]
    #: How often each bot came last. Here a rate's ``wins`` are the games lost.
    losses_by_bot: Mapping[str, WinRate] = attrs.Factory(dict)
    #: How often each seat came last.
    losses_by_seat: tuple[WinRate, ...] = ()
    #: The mean score of one seat of each bot; empty if the game keeps no score.
    scores_by_bot: Mapping[str, float] = attrs.Factory(dict)
    #: The mean score of each seat; empty if the game keeps no score.
    scores_by_seat: tuple[float, ...] = ()

    @property
    def mean_length(self) -> float:
        """The mean number of moves in a finished game; 0 if there is none."""
        moves = sum(length * games for length, games in self.lengths.items())
        return moves / max(self.games - self.unfinished, 1)

    @property
    def median_length(self) -> int:
        """The median number of moves in a finished game; 0 if there is none."""
        return self._quantile(0.5)

    def to_dict(self) -> dict[str, Any]:
        """Return the report as data ready for JSON.

        ``seed_text`` is the seed as text, since JavaScript rounds a large number.
        """
        return attrs.asdict(self) | {
            "seed_text": str(self.seed),
            "losses_by_seat": [attrs.asdict(rate) for rate in self.losses_by_seat],
            "scores_by_seat": list(self.scores_by_seat),
            "bots": list(self.bots),
            "by_seat": [attrs.asdict(rate) for rate in self.by_seat],
            "from_starter": [attrs.asdict(rate) for rate in self.from_starter],
            "lengths": {str(length): games for length, games in self.lengths.items()},
            "mean_length": self.mean_length,
            "median_length": self.median_length,
        }

    def __str__(self) -> str:
        lines = [
            f"{self.rules}, {self.players} players, seed {self.seed}",
            f"{self.games - self.unfinished:,} games finished; "
            f"{self.unfinished:,} did not within {self.max_moves:,} moves.",
        ]
        for heading, rows in self._sections() if self.lengths else ():
            lines += ["", heading, *(f"  {name:<17} {row}" for name, row in rows)]
        return "\n".join(printable(line).rstrip() for line in lines)

    def __repr__(self) -> str:
        return f"<Report of {self.games:,} games of {self.rules}>"

    def _sections(self) -> Iterator[tuple[str, list[tuple[str, object]]]]:
        yield (
            "Wins by bot, with 95% intervals",
            [
                (name, f"{rate} from {counted(self.bots.count(name), 'seat')}")
                for name, rate in self.by_bot.items()
            ],
        )
        yield "Wins by seat", [(f"seat {n}", r) for n, r in enumerate(self.by_seat)]
        places = enumerate(self.from_starter)
        yield (
            "Wins by place from the starter",
            [(f"starter + {n}" if n else "starter", rate) for n, rate in places],
        )
        if any(rate.wins for rate in self.losses_by_seat):
            yield "Losses", _rows(self.losses_by_bot, self.losses_by_seat, "")
        if self.scores_by_seat:
            yield "Mean scores", _rows(self.scores_by_bot, self.scores_by_seat, "8.2f")
        yield (
            f"Moves a game: mean {self.mean_length:.1f}, median {self.median_length}",
            self._histogram(),
        )
        yield "Events a game", [(k, f"{v:8.2f}") for k, v in self.events.items()]

    def _histogram(self) -> list[tuple[str, object]]:
        # The last bar gathers the long tail, which would otherwise flatten the rest.
        shortest = min(self.lengths)
        step = (self._quantile(0.97) - shortest) // (_BARS - 1) + 1
        bars = [0] * _BARS
        for length, games in self.lengths.items():
            bars[min((length - shortest) // step, _BARS - 1)] += games
        starts = [shortest + step * bar for bar in range(_BARS)]
        labels = [f"{start} to {start + step - 1}" for start in starts[:-1]]
        return [
            (label, f"{games:>7,} {'#' * round(_BAR_WIDTH * games / max(bars))}")
            for label, games in zip([*labels, f"{starts[-1]} up"], bars, strict=True)
        ]

    def _quantile(self, share: float) -> int:
        so_far = list(itertools.accumulate(self.lengths.values()))
        if not so_far:
            return 0
        return list(self.lengths)[bisect.bisect_left(so_far, share * so_far[-1])]


def _rows(
    by_bot: Mapping[str, object], by_seat: tuple[object, ...], form: str
) -> list[tuple[str, object]]:
    seats = [(f"seat {seat}", figure) for seat, figure in enumerate(by_seat)]
    return [(name, format(figure, form)) for name, figure in [*by_bot.items(), *seats]]
