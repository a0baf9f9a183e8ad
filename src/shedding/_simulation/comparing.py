"""Playing two rulesets on the same deals."""

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor

import attrs

import shedding
from shedding import Ruleset, SheddingError, Variant
from shedding._model.checks import check_function
from shedding._simulation.comparison import Comparison
from shedding._simulation.pairs import Pairs, Ratio
from shedding._simulation.plan import Plan
from shedding._simulation.running import report_of, trial_of
from shedding._simulation.tally import Tally
from shedding._simulation.trial import Trial
from shedding._words import span
from shedding.bots import Bot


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
    plan = Plan.checked(games, jobs, executor)
    check_function(progress, "progress")
    table_a, table_b = _table(rules_a), _table(rules_b)
    players = _common_players(table_a, table_b) if players is None else players
    table_b.deal(players)  # Refuses a number that cannot play.
    a = trial_of(table_a, players, bots, seed, max_moves)
    both = _Both(a, attrs.evolve(a, rules=table_b))

    total = _Findings()
    with contextlib.closing(plan.results(both.run, a.rotations)) as batches:
        for findings in batches:
            total.add(findings)
            if progress:
                progress(total.a.games)
    return Comparison(
        a=report_of(both.a, total.a),
        b=report_of(both.b, total.b),
        length=total.length.difference(share=False),
        starter_edge=total.starter_edge.difference(share=True),
        unfinished=total.unfinished.difference(share=True),
    )


@attrs.define
class _Findings:
    a: Tally = attrs.Factory(Tally)
    b: Tally = attrs.Factory(Tally)
    length: Pairs = attrs.Factory(Pairs)
    starter_edge: Pairs = attrs.Factory(Pairs)
    unfinished: Pairs = attrs.Factory(Pairs)

    def add(self, other: "_Findings") -> None:
        for name in attrs.fields_dict(_Findings):
            getattr(self, name).add(getattr(other, name))


@attrs.frozen
class _Both:
    a: Trial
    b: Trial

    def run(self, numbers: range) -> _Findings:
        found, rotations, seats = _Findings(), self.a.rotations, len(self.a.seating)
        for at in range(0, len(numbers), rotations):
            deal = numbers[at : at + rotations]
            a, b = both = self.a.run(deal), self.b.run(deal)
            found.a.add(a)
            found.b.add(b)
            found.length.add_deal(*(Ratio(t.moves, t.finished) for t in both))
            edges = (Ratio(t.starter_lead, t.finished * seats) for t in both)
            found.starter_edge.add_deal(*edges)
            capped = (Ratio(t.games - t.finished, t.games) for t in both)
            found.unfinished.add_deal(*capped)
        return found


def _table(rules: Ruleset | Variant | str | os.PathLike[str]) -> Ruleset:
    if isinstance(rules, os.PathLike) or (
        isinstance(rules, str) and rules.lower().endswith(".toml")
    ):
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
