"""gridwave.dask on an array that is larger than its workers' memory, and against dask-image."""

import argparse
import resource
import sys
import time
from collections.abc import Callable

import dask.array as da
import gridwave.dask
import numpy as np
from dask.distributed import Client, LocalCluster
from dask_image import ndmeasure

PATCH = 16


def terrain(side: int, chunk: int) -> da.Array:
    """Costs from 1 to 9 in square patches, of which 30% are walls. Each chunk makes its own."""

    def patches(block_id: tuple[int, int]) -> np.ndarray:
        random = np.random.default_rng(block_id)
        shape = (chunk // PATCH, chunk // PATCH)
        costs = np.where(random.random(shape) < 0.3, np.nan, random.uniform(1, 9, shape))
        costs[:4, :4] = 1
        return costs.repeat(PATCH, axis=0).repeat(PATCH, axis=1)

    return da.map_blocks(patches, chunks=((chunk,) * (side // chunk),) * 2, meta=np.empty((0, 0)))


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(
    name: str, job: Callable[[], da.Array], workers: int, limit: int
) -> tuple[float, float]:
    """The seconds and the answer. Each job has new workers, so that the peak is its own."""
    options = {"threads_per_worker": 1, "memory_limit": limit * 10**6, "dashboard_address": None}
    with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
        start = time.perf_counter()
        answer = job().compute()
        seconds = time.perf_counter() - start
        peak = max(client.run(peak_megabytes).values())
    print(f"| {name} | {seconds:.1f} | {peak:.0f} | {answer:.0f} |", flush=True)
    return seconds, answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=24576, help="a multiple of the chunk")
    parser.add_argument("--chunk", type=int, default=2048, help=f"a multiple of {PATCH}")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--limit", type=int, default=600, help="each worker's megabytes")
    parser.add_argument("--only", choices=["labels", "distances"])
    parser.add_argument("--peer", action="store_true", help="time dask-image too, which is slow")
    arguments = parser.parse_args()
    costs = terrain(arguments.side, arguments.chunk)
    floor = da.isfinite(costs)
    cluster = arguments.workers, arguments.limit

    def farthest(distances: da.Array, unreached: float) -> da.Array:
        return da.where(distances == unreached, 0, distances).max()

    print(f"{costs.nbytes / 1e6:.0f} MB of costs; {cluster[0]} workers of {cluster[1]} MB\n")
    print("| Job | Seconds | A worker's peak, MB | Largest value |\n|---|---|---|---|")
    if arguments.only != "labels":
        steps = gridwave.dask.distances
        travel = gridwave.dask.cost_distances
        measure("distances", lambda: farthest(steps(floor, (0, 0)), gridwave.UNREACHED), *cluster)
        measure("cost_distances", lambda: farthest(travel(costs, (0, 0)), np.inf), *cluster)
    if arguments.only != "distances":
        ours, count = measure("label", lambda: gridwave.dask.label(floor).max(), *cluster)
        if not arguments.peer:
            return
        # It keeps every chunk's labels until they are joined, so it is given no limit.
        theirs, their_count = measure(
            "dask-image's label, with no limit",
            lambda: ndmeasure.label(floor)[0].max(),
            cluster[0],
            0,
        )
        assert count == their_count
        print(f"\nlabel is {theirs / ours:.2f} times as fast as dask-image's.")


if __name__ == "__main__":
    main()
