"""Simulate on a Dask cluster.

    python examples/cluster.py [GAMES] [SCHEDULER_ADDRESS]

With no address it starts a cluster on this machine. Every worker needs the same plugin
packages as this script.
"""

import sys

from dask.distributed import Client

import shedding


def main(games: str = "2000", address: str | None = None) -> None:
    rules = shedding.rules("mukava", "skip:rank=8")
    local = {} if address else {"n_workers": 2, "dashboard_address": None}
    with Client(address, **local) as client:
        executor = client.get_executor()
        print(shedding.simulate(rules, int(games), seed=1, executor=executor))


if __name__ == "__main__":
    main(*sys.argv[1:])
