"""Reading maps, and working in metres."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import IO, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Frame, Grid, read_map
from ._types import Cell, Cells, Moves

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
Names: TypeAlias = str | float | Iterable[float]
Costs: TypeAlias = Mapping[Any, int] | Literal["values"] | None


@dataclass(frozen=True, eq=False, repr=False)
class Site:
    """A map with all that its file says. Made by `read`."""

    grid: Grid
    unknown: NDArray[np.bool_]
    """True where a ROS map or a raster has no data."""
    values: NDArray[Any]
    """What each cell holds: float64 numbers, text, or RGBA bytes along one more axis."""
    sources: NDArray[np.int64]
    """The cells that are marked as sources, a row for each."""
    goals: NDArray[np.int64]
    hazards: NDArray[np.int64]
    gaps: NDArray[np.int64] | None
    """The cells of a drawn maze at a gap in its outer wall. The grid does not hold that wall, so
    give these to `escape` as its exits."""
    resolution: float | None
    """A cell's side in metres, if the file gives one and its cells are square."""
    origin: tuple[float, float] | None
    """The x and y of the bottom left corner."""
    _place: Frame | None = None

    @property
    def spacing(self) -> tuple[float, float | NDArray[np.float64]] | None:
        """A cell's height and width in metres, as `Surface` takes them, if the file gives them.

        In degrees the width is an array, with one for each row.
        """
        return self._frame().spacing

    @property
    def transform(self) -> tuple[float, float, float, float, float, float] | None:
        """The six numbers that lead from column and row to x and y, as `rasterio.Affine` takes."""
        return self._frame().transform

    @property
    def crs(self) -> str | None:
        """The coordinate system: "EPSG:32612", or else its well-known text, or else its name."""
        return self._frame().crs

    def write(self, path: str | os.PathLike[str], array: ArrayLike) -> None:
        """Writes a number for each cell as a .tif or an .asc file that lies where this map does.

        NaN, the infinities, `UNREACHED` and masked cells become no data. An old file is replaced
        only once the new one is complete.
        """
        self._frame().write(os.fsdecode(path), array)

    def require_aligned(self, other: "Site") -> None:
        """Raises a ValueError that says how two maps differ, unless their cells lie together."""
        self._frame().require_aligned(other._frame())

    def to_cell(self, x: float, y: float) -> tuple[int, int]:
        """The cell that holds a point in the map's own coordinates; IndexError if none does."""
        return self._frame().to_cell(x, y)

    def to_world(self, cells: Cells) -> NDArray[np.float64]:
        """The x and y of each cell's centre, a row for each; for one cell, just those."""
        points = self._frame().to_world(cells)
        is_one_cell = len(points) == 1 and np.shape(cells) == (2,)  # type: ignore[arg-type]
        return points.reshape(2) if is_one_cell else points

    def wall_distance(self) -> NDArray[np.float64]:
        """Each cell's straight-line distance to the nearest wall. Unknown cells are no walls.

        It is in metres, or in cells on a map without those. The cells must be square.
        """
        return self._known_walls().wall_distance() * self._side()

    def with_clearance(self, radius: float, way_out: Cell | None = None) -> Grid:
        """The grid without the cells within `radius` of a wall, measured as by `wall_distance`.

        Unknown cells stay as they are, and push nothing away. If the cell `way_out` would be
        closed, the shortest way from there to clear ground stays open, so that a robot that
        stands too near a wall can leave.
        """
        # 0.3 / 0.05 falls just short of 6, and would leave the cells at exactly 0.3 m open.
        cells = round(radius / self._side(), 9)
        grid = self._known_walls().with_clearance(cells)
        is_clear, was_open = grid.to_array(), self.grid.to_array()
        if way_out is not None and (way := self.grid.path(way_out, is_clear)) is not None:
            is_on_way = np.zeros_like(is_clear)
            is_on_way[tuple(way.T)] = True
            # A diagonal step may need the two cells beside it.
            for axis in range(way.shape[1]):
                beside = way[:-1].copy()
                beside[:, axis] = way[1:, axis]
                is_on_way[tuple(beside.T)] = True
            grid.set_open(is_on_way & was_open, True)
        grid.set_open(self.unknown & ~was_open, False)
        return grid

    def frontier(self) -> NDArray[np.bool_]:
        """True for each open, known cell that shares a side with an unknown one."""
        is_near = Grid(np.ones(self.grid.shape, bool)).fill(self.unknown, max=1)
        return is_near & ~self.unknown & self.grid.to_array()

    def _known_walls(self) -> Grid:
        grid = self.grid.copy()
        grid.set_open(self.unknown, True)
        return grid

    def _frame(self) -> Frame:
        return self._place or Frame(self.grid.shape, self.resolution, self.origin)

    def _side(self) -> float:
        if self.resolution is None and self.spacing is not None:
            raise ValueError("the map's cells are not square; its grid can measure in cells")
        return self.resolution or 1.0

    def _repr_png_(self) -> bytes:
        return self.grid.picture(sources=self.sources, goals=self.goals, cell_size=self.resolution)

    def __repr__(self) -> str:
        scale = f", {self.resolution} m a cell" if self.resolution else ""
        return f"<Site {'x'.join(map(str, self.grid.shape))}{scale}, {self.unknown.sum()} unknown>"


def load(
    path: File,
    moves: Moves = None,
    wrap: str | None = None,
    octile: bool = False,
    *,
    open: Names = "",
    wall: Names | None = None,
    costs: Costs = None,
    pad: bool = False,
    unknown_open: bool = False,
    max_cells: int | None = None,
    band: int | None = None,
) -> Grid:
    """Reads a grid from a path or an open file: text, a Moving AI map, a picture, a ROS map's
    YAML, a GeoTIFF, an Esri raster or a .npy file.

    `open` makes values open, and `wall` makes exactly those walls. They name characters as in
    "#X", numbers as in 255 or [12, 13], or a colour as in "green". `costs` maps such names to
    whole numbers, or is "values" if each cell's number is its cost. `pad` fills up short rows with
    walls. `unknown_open` opens the cells that have no data. More than `max_cells` are refused; the
    default is 2**28. `band` chooses among a TIFF's, and counts from 1.
    """
    options = _options(open, wall, costs, pad, unknown_open, max_cells) | {"band": band}
    grid: Grid = _parts(path, moves, wrap, octile, options)["grid"]
    return grid


def read(
    path: File,
    moves: Moves = None,
    wrap: str | None = None,
    octile: bool = False,
    *,
    open: Names = "",
    wall: Names | None = None,
    costs: Costs = None,
    pad: bool = False,
    unknown_open: bool = False,
    max_cells: int | None = None,
    source: str | None = None,
    goal: str | None = None,
    hazard: str | None = None,
    band: int | None = None,
) -> Site:
    """As `load`, but keeps the map's values, markers, unknown cells and place in the world.

    `source`, `goal` and `hazard` each name a character or a colour that marks such cells.
    """
    options = _options(open, wall, costs, pad, unknown_open, max_cells)
    options |= {"source": source, "goal": goal, "hazard": hazard, "band": band, "keep_values": True}
    return Site(**_parts(path, moves, wrap, octile, options))


def _options(
    open: Names, wall: Names | None, costs: Costs, pad: bool, unknown_open: bool, limit: int | None
) -> dict[str, object]:
    if not (costs is None or isinstance(costs, Mapping | str)) or (
        isinstance(costs, str) and costs != "values"
    ):
        raise TypeError('costs is a dict or "values"; for an array, use Grid.with_costs')
    named = costs.items() if isinstance(costs, Mapping) else []
    return {
        "open": _text(open),
        "wall": None if wall is None else _text(wall),
        "costs": [(_text(name), cost) for name, cost in named],
        "costs_are_values": costs == "values",
        "pad": pad,
        "unknown_open": unknown_open,
        "max_cells": limit,
        "keep_values": False,
    } | dict.fromkeys(["source", "goal", "hazard"])


def _text(names: Names) -> str:
    if isinstance(names, Iterable):
        return names if isinstance(names, str) else ",".join(map(str, names))
    return str(names)


def _parts(
    file: File, moves: Moves, wrap: str | None, octile: bool, options: dict[str, object]
) -> dict[str, Any]:
    if isinstance(file, str | bytes | os.PathLike):
        parts = read_map(os.fsdecode(file), None, moves, wrap, octile, options)
    elif hasattr(file, "read"):
        content = file.read()
        content = content.encode() if isinstance(content, str) else content
        parts = read_map(
            str(getattr(file, "name", "the map")), content, moves, wrap, octile, options
        )
    else:
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    for warning in parts.pop("warnings"):
        warnings.warn(warning, stacklevel=3)
    return parts
