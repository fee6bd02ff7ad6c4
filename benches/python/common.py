"""The maps and the clock that the Python benchmarks share."""

import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import gridwave
import numpy as np


def maps(folder: Path | None) -> Iterator[tuple[str, np.ndarray]]:
    if folder:
        yield from (
            (path.stem, gridwave.load(path).to_array()) for path in sorted(folder.glob("*.map"))
        )
    else:
        noise = np.random.default_rng(1).random((512, 512))
        yield from ((f"{walls:.0%} walls", noise >= walls) for walls in (0, 0.1, 0.3))


def best(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """Each one's least seconds. They take turns, so that the machine's load falls on all alike."""
    times = [[timeit.timeit(run, number=1) for run in contenders] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def picks(floor: np.ndarray, count: int) -> list[tuple[int, ...]]:
    """Seeded cells of the largest region."""
    regions = gridwave.Grid(floor).regions()
    cells = np.argwhere(regions.labels == regions.areas.argmax() + 1)
    return list(map(tuple, np.random.default_rng(1).choice(cells, count, replace=False).tolist()))
