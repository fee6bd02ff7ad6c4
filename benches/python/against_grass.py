"""Compares slope and 16 moves with GRASS's r.walk and r.cost, in results and in time.

grass --tmp-location XY --exec "$(which python)" benches/python/against_grass.py

GRASS's time is that of its command, which reads and writes its own rasters.
"""

import subprocess
import tempfile
from functools import partial

import gridwave
import numpy as np
from common import best
from scipy.ndimage import gaussian_filter

SIDE, CELL, SOURCE = 1000, 30, (500, 500)
# The default rule of r.walk, in seconds a metre. It jumps where a way down becomes steep.
STEEP = -0.2125
SLOPES = np.array([-10, STEEP - 1e-12, STEEP, 0, 10])
NAISMITH = SLOPES, 0.72 + SLOPES * [-1.9998, -1.9998, 1.9998, 0, 6]


def grass(command: str) -> None:
    subprocess.run([*command.split(), "--quiet", "--overwrite"], check=True)


def store(name: str, values: np.ndarray) -> None:
    with tempfile.NamedTemporaryFile() as file:
        values.tofile(file.name)
        extent = f"north={SIDE * CELL} south=0 east={SIDE * CELL} west=0 rows={SIDE} cols={SIDE}"
        grass(f"r.in.bin -d input={file.name} output={name} {extent}")
    grass(f"g.region raster={name}")


def result() -> np.ndarray:
    with tempfile.NamedTemporaryFile() as file:
        grass(f"r.out.bin -f input=result output={file.name} bytes=8")
        return np.fromfile(file.name).reshape(SIDE, SIDE)


def main() -> None:
    random = np.random.default_rng(1)
    hills = gaussian_filter(random.normal(size=(SIDE, SIDE)), 20)
    heights = 1000 + 120 * hills / hills.std()
    costs = np.kron(random.uniform(1, 9, (40, 40)), np.ones((25, 25)))
    ones = np.ones_like(costs)
    store("heights", heights)
    store("costs", costs)
    store("none", 0 * ones)

    def walk(moves: int, slope: object) -> np.ndarray:
        return gridwave.Surface(ones, moves, CELL).with_slope(heights, slope).distances(SOURCE)

    def cost(moves: int) -> np.ndarray:
        return gridwave.Surface(costs, moves).distances(SOURCE)

    r_walk = "r.walk elevation=heights friction=none"
    cases = [
        ("slope, GRASS's rule as a table", r_walk, partial(walk, 8, NAISMITH), True),
        ("slope, Tobler's rule", r_walk, partial(walk, 8, "tobler"), False),
        ("the table with 16 moves", f"{r_walk} -k", partial(walk, 16, NAISMITH), True),
        ("8 moves", "r.cost input=costs", partial(cost, 8), True),
        ("16 moves", "r.cost input=costs -k", partial(cost, 16), True),
    ]
    start = f"{(SOURCE[1] + 0.5) * CELL},{(SIDE - SOURCE[0] - 0.5) * CELL}"
    print("| Case | GRASS, s | gridwave, s | Times as fast | Largest difference |")
    print("|---|---|---|---|---|")
    for name, command, ours, is_same_rule in cases:
        command += f" output=result start_coordinates={start} memory=2000"
        (theirs,), (own,) = best(2, partial(grass, command)), best(7, ours)
        expected = result()
        difference = (abs(ours() - expected) / np.maximum(expected, 1e-9)).max()
        shown = f"{difference:.1e}" if is_same_rule else ""
        print(f"| {name} | {theirs:.2f} | {own:.3f} | {theirs / own:.1f} | {shown} |", flush=True)


if __name__ == "__main__":
    main()
