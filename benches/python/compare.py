"""gridwave against other Python libraries: array in, array out, one thread, preparation included."""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

import cc3d
import cv2
import gridwave
import jobs
import numpy as np
import tcod.path
from common import best, maps, picks
from skimage.graph import MCP

COLUMNS = [
    "ns/cell",
    "vs tcod",
    "vs MCP",
    "labels ns/cell",
    "vs OpenCV",
    "vs cc3d",
    "vs the faster",
    "out= / Rust",
]


def distances(floor: np.ndarray, source: tuple[int, ...]) -> list[float]:
    costs = np.where(floor, 1.0, -1.0)

    def ours() -> np.ndarray:
        return gridwave.Grid(floor).distances(source)

    def with_tcod() -> np.ndarray:
        found = tcod.path.maxarray(floor.shape, np.int32)
        found[source] = 0
        return tcod.path.dijkstra2d(found, floor, 1, None, out=found)

    def with_mcp() -> np.ndarray:
        return MCP(costs, fully_connected=False).find_costs([source])[0]

    expected = ours()
    is_reached = expected != gridwave.UNREACHED
    assert np.array_equal(with_tcod(), np.minimum(expected, np.iinfo(np.int32).max))
    assert np.array_equal(with_mcp()[is_reached] - 1, expected[is_reached])
    (time,), others = best(30, ours), best(2, with_tcod, with_mcp)
    return [time * 1e9 / is_reached.sum(), *(other / time for other in others)]


def labels(floor: np.ndarray) -> list[float]:
    image = floor.view(np.uint8)
    contenders = [
        lambda: gridwave.Grid(floor).regions().labels,
        lambda: cv2.connectedComponents(image, connectivity=4)[1],
        lambda: cc3d.connected_components(floor, connectivity=4),
    ]
    assert len({int(run().max()) for run in contenders}) == 1
    time, *others = best(30, *contenders)
    return [time * 1e9 / floor.size, *(other / time for other in [*others, min(others)])]


def overhead(floor: np.ndarray, source: tuple[int, ...], one_search: str) -> float:
    grid, out = gridwave.Grid(floor), np.empty(floor.shape, np.uint32)
    python, rust = [], []
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, floor)
        for _ in range(5):
            python += best(40, lambda: grid.distances([source], out=out))
            rust.append(int(subprocess.check_output([one_search, file.name, *map(str, source)])))
    return min(python) * 1e9 / min(rust)


def main() -> None:
    parser = argparse.ArgumentParser("cargo xtask bench --python", description=__doc__)
    parser.add_argument("one_search", help=argparse.SUPPRESS)
    parser.add_argument("--maps", type=Path, help="use the .map files in this folder")
    parser.add_argument(
        "--jobs", nargs="*", choices=list(jobs.JOBS), help="time these jobs instead; if none, all"
    )
    parser.add_argument("--verbose", action="store_true", help="give each case of a job")
    arguments = parser.parse_args()
    if arguments.jobs is not None:
        baselines = Path(arguments.one_search).with_name("baselines")
        jobs.report(arguments.jobs, jobs.Setting(arguments.maps, baselines), arguments.verbose)
        return
    cv2.setNumThreads(1)

    print("| Map |", " | ".join(COLUMNS), "|\n|" + "---|" * (len(COLUMNS) + 1))
    rows = []
    for name, floor in maps(arguments.maps):
        (source,) = picks(floor, 1)
        rows.append(
            [
                *distances(floor, source),
                *labels(floor),
                overhead(floor, source, arguments.one_search),
            ]
        )
        print(f"| {name} |", " | ".join(f"{value:.2f}" for value in rows[-1]), "|", flush=True)
    print(
        "| **mean** |",
        " | ".join(f"{geometric_mean(column):.2f}" for column in zip(*rows, strict=True)),
        "|",
    )


if __name__ == "__main__":
    main()
