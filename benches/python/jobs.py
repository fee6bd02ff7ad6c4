"""Each job yields a case's name, and how many times as fast as its rival gridwave was there."""

# ruff: noqa: B023 - each closure is used before its loop moves on

import statistics
import subprocess
import tempfile
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cc3d
import cv2
import gridwave
import numpy as np
import skfmm
from common import best, maps, picks
from skimage.graph import MCP_Geometric

Ratios = Iterator[tuple[str, float]]


@dataclass(frozen=True)
class Setting:
    folder: Path | None
    baselines: Path

    def baseline(
        self, job: str, floor: np.ndarray, cells: list[tuple[int, ...]]
    ) -> tuple[float, int]:
        """The seconds and the answer of a baseline in Rust, which are timed without its set-up."""
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            np.save(file.name, floor)
            places = [f"{row},{col}" for row, col in cells]
            output = subprocess.check_output([self.baselines, job, file.name, *places])
        nanoseconds, answer = map(int, output.split())
        return nanoseconds / 1e9, answer


def patches(shape: tuple[int, ...], width: int, values: range) -> np.ndarray:
    """Blocks of uneven sides, about `width` each, with one of the values in each block."""
    random = np.random.default_rng(1)
    blocks = [np.cumsum(random.random(side) < 1 / width) for side in shape]
    return random.choice(values, [block[-1] + 1 for block in blocks])[np.ix_(*blocks)]


def reached(distances: np.ndarray) -> np.ndarray:
    return distances[distances != gridwave.UNREACHED]


def surface(_: Setting) -> Ratios:
    shape, source = (1000, 1000), (500, 500)
    cases = {
        "patches": patches(shape, 30, range(10, 90)) / 10,
        "noise": np.random.default_rng(1).uniform(1, 9, shape),
    }
    for name, costs in cases.items():
        found = {}

        def ours() -> None:
            found["ours"] = gridwave.Surface(costs).distances(source)

        def theirs() -> None:
            found["theirs"] = MCP_Geometric(costs).find_costs([source])[0]

        yield name, best(2, theirs)[0] / best(7, ours)[0]
        np.testing.assert_allclose(found["ours"], found["theirs"], rtol=1e-9)


def any_angle(setting: Setting) -> Ratios:
    """On each map, and on patches of costs. scikit-fmm runs at its default, the second order."""
    cases = {name: np.where(floor, 1.0, np.nan) for name, floor in maps(setting.folder)}
    cases["patches"] = patches((1000, 1000), 30, range(10, 90)) / 10
    for name, costs in cases.items():
        (source,) = picks(costs > 0, 1)
        front, speed = np.ma.masked_array(np.ones(costs.shape), np.isnan(costs)), 1 / costs
        front[source] = 0
        speed[np.isnan(costs)] = 1
        found = {}

        def ours() -> None:
            found["ours"] = gridwave.Surface(costs, "any").distances(source)

        def theirs() -> None:
            found["theirs"] = skfmm.travel_time(front, speed)

        yield name, best(2, theirs)[0] / best(7, ours)[0]
        is_far = np.ma.filled(found["theirs"], 0) > 50
        # Among many walls, the peer's stencil of four neighbours finds longer ways.
        assert 0.75 < np.median(found["ours"][is_far] / np.asarray(found["theirs"])[is_far]) < 1.02


def derived(method: str, setting: Setting) -> Ratios:
    for name, floor in maps(setting.folder):
        sources = picks(floor, 8)
        seconds, total = setting.baseline("queue", floor, sources)
        assert reached(gridwave.Grid(floor).distances(sources)).sum() == total

        def ours() -> object:
            return getattr(gridwave.Grid(floor), method)(sources)

        yield name, seconds / best(7, ours)[0]


def live(setting: Setting) -> Ratios:
    """The median edit, among closing a cell, opening it again and changing its cost."""
    for name, floor in maps(setting.folder):
        grid = gridwave.Grid(floor, costs=patches(floor.shape, 30, range(1, 10)), octile=True)
        source, *cells = picks(floor, 21)
        live = grid.live(source)
        seconds = []
        for number, cell in enumerate(cells):
            for edit, value in (
                (live.set_open, 0),
                (live.set_open, 1),
                (live.set_cost, 1 + number % 9),
            ):
                seconds.append(timeit.timeit(partial(edit, cell, value), number=1))
        fresh = partial(live.grid.distances, source)
        assert np.array_equal(live.distances(), fresh())
        yield name, best(3, fresh)[0] / statistics.median(seconds)


def path(setting: Setting) -> Ratios:
    for name, floor in maps(setting.folder):
        cells = picks(floor, 48)
        seconds, total = setting.baseline("a-star", floor, cells)
        grid = gridwave.Grid(floor, octile=True)

        def ours() -> list[np.ndarray]:
            return list(map(grid.path, cells[::2], cells[1::2]))

        assert sum(map(grid.path_cost, ours())) == total
        yield name, seconds / best(5, ours)[0]


def obstacles(setting: Setting) -> Ratios:
    """From corner to corner, while a third of the cells are blocked at each tick."""
    for side, period in (64, 48), (120, 600), (500, 48):
        masks = np.random.default_rng(1).random((period, side, side)) < 1 / 3
        masks[:, 0, 0] = False
        seconds, ticks = setting.baseline("time", ~masks, [])
        grid = gridwave.Grid(np.ones((side, side), bool))
        ours = partial(grid.escape, (0, 0), [], exits=(side - 1, side - 1), obstacles=masks)
        assert ours().ticks == ticks
        yield f"{side}x{side}, period {period}", seconds / best(7, ours)[0]


def crowd(setting: Setting) -> Ratios:
    """A new flow and one step for 200 units, on the middle 256x256 of each map, with costs."""
    for name, whole in maps(setting.folder):
        floor = whole[
            tuple(slice(max(0, side // 2 - 128), side // 2 + 128) for side in whole.shape)
        ]
        if gridwave.Grid(floor).regions().areas.max(initial=0) < 1000:
            continue
        costs = patches(floor.shape, 30, range(1, 10))
        goal, *units = picks(floor, 201)
        seconds, total = setting.baseline("buckets", np.where(floor, costs, -1), [goal])
        grid = gridwave.Grid(floor, costs=costs)
        assert reached(grid.distances(goal)).sum() == total
        units = np.array(units)
        yield name, seconds / best(15, lambda: grid.flow(goal).advance(units))[0]


def race_labels(*contenders: Callable[[], np.ndarray]) -> float:
    assert len({int(run().max()) for run in contenders}) == 1
    ours, *theirs = best(7, *contenders)
    return min(theirs) / ours


def binary_labels(setting: Setting) -> Ratios:
    cv2.setNumThreads(1)
    for name, floor in maps(setting.folder):
        ratio = race_labels(
            lambda: gridwave.Grid(floor).regions().labels,
            lambda: cv2.connectedComponents(floor.view(np.uint8), connectivity=4)[1],
            partial(cc3d.connected_components, floor, connectivity=4),
        )
        yield name, ratio


def class_labels(_: Setting) -> Ratios:
    for shape, all_moves in ((1024, 1024), (4, 8)), ((128, 128, 128), (6, 26)):
        for width, dtype in (1, np.uint8), (4, np.uint16), (20, np.uint8), (20, np.uint64):
            values = patches(shape, width, range(6)).astype(dtype)
            for moves in all_moves:
                ratio = race_labels(
                    lambda: gridwave.label(values, moves).labels,
                    partial(cc3d.connected_components, values, connectivity=moves),
                )
                yield f"{moves} moves, patches of {width}, {dtype.__name__}", ratio


JOBS: dict[str, tuple[str, Callable[[Setting], Ratios]]] = {
    "surface": ("scikit-image's MCP_Geometric", surface),
    "any-angle": ("scikit-fmm", any_angle),
    "distances": ("one search of the tuned queue", partial(derived, "distances")),
    "flow": ("one search of the tuned queue", partial(derived, "flow")),
    "nearest": ("one search of the tuned queue", partial(derived, "nearest")),
    "flee": ("one search of the tuned queue", partial(derived, "flee")),
    "live": ("a fresh search", live),
    "path": ("A* in Rust", path),
    "obstacles": ("the tuned queue", obstacles),
    "crowd": ("one search of the tuned buckets", crowd),
    "binary-labels": ("the faster of OpenCV and cc3d", binary_labels),
    "class-labels": ("cc3d", class_labels),
}


def report(names: list[str], setting: Setting, is_verbose: bool) -> None:
    print("| Job | Against | Geometric mean | Worst case |\n|---|---|---|---|")
    for name in names or JOBS:
        rival, job = JOBS[name]
        ratios = dict(job(setting))
        worst = min(ratios, key=ratios.__getitem__)
        mean = statistics.geometric_mean(ratios.values())
        print(f"| {name} | {rival} | {mean:.2f} | {ratios[worst]:.2f} ({worst}) |", flush=True)
        for case, ratio in ratios.items() if is_verbose else []:
            print(f"| | {case} | {ratio:.2f} | |")
