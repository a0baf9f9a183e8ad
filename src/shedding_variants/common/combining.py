"""Finding combinations in a hand."""

from collections.abc import Iterable, Iterator, Mapping

from shedding import Rank


def chains(
    ranks: Iterable[Rank], order: Mapping[Rank, int], shortest: int
) -> Iterator[list[Rank]]:
    """Give every row of consecutive ranks that is long enough, each from its lowest."""
    row: list[Rank] = []
    for rank in sorted(ranks, key=order.__getitem__):
        if row and order[rank] != order[row[-1]] + 1:
            row = []
        row.append(rank)
        for start in range(len(row) - shortest + 1):
            yield row[start:]
