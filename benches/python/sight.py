"""Times fields of view against tcod's symmetric shadowcasting.

python benches/python/sight.py [FOLDER OF .map FILES]
"""

import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import gridwave
import numpy as np
import tcod.constants
import tcod.map
from common import best, maps, picks

VIEWERS = 10
SYMMETRIC = tcod.constants.FOV_SYMMETRIC_SHADOWCAST


def with_tcod(
    floor: np.ndarray, cell: tuple[int, ...], radius: int | None, is_list: bool
) -> np.ndarray:
    """An expert hands tcod only the square that the radius reaches."""
    top, left = (max(cell[0] - radius, 0), max(cell[1] - radius, 0)) if radius else (0, 0)
    part = np.s_[top : cell[0] + radius + 1, left : cell[1] + radius + 1] if radius else np.s_[:]
    viewer = (cell[0] - top, cell[1] - left)
    seen = tcod.map.compute_fov(floor[part], viewer, radius or 0, algorithm=SYMMETRIC)
    if is_list:
        return np.argwhere(seen) + (top, left)
    if not radius:
        return seen
    whole = np.zeros(floor.shape, bool)
    whole[part] = seen
    return whole


def race(floor: np.ndarray, radius: int | None) -> tuple[float, float]:
    """tcod's time over ours on a grid that is kept: for an array, and for a list of cells."""
    grid, cells = gridwave.Grid(floor), picks(floor, VIEWERS)

    def each(look: Callable[[tuple[int, ...]], np.ndarray]) -> Callable[[], int]:
        return lambda: sum(len(look(cell)) for cell in cells)

    times = best(
        5,
        each(lambda cell: with_tcod(floor, cell, radius, False)),
        each(lambda cell: grid.field_of_view(cell, radius)),
        each(lambda cell: with_tcod(floor, cell, radius, True)),
        each(lambda cell: grid.visible_cells(cell, radius)),
    )
    return times[0] / times[1], times[2] / times[3]


def main(folder: Path | None) -> None:
    whole = [floor for _, floor in maps(folder)]
    screens = [floor[len(floor) // 2 :, floor.shape[1] // 3 :][:50, :80].copy() for floor in whole]
    print("Times as fast as tcod: geometric mean (least)")
    print(f"{'maps':8}{'radius':8}{'array':16}cells")
    for name, floors in [("whole", whole), ("80x50", [s for s in screens if s.sum() > 1000])]:
        for radius in [None, 30, 8]:
            columns = zip(*(race(floor, radius) for floor in floors), strict=True)
            words = (f"{statistics.geometric_mean(each):.2f} ({min(each):.2f})" for each in columns)
            print(f"{name:8}{radius or 'none':<8}" + "".join(f"{word:16}" for word in words))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
