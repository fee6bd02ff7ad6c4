from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._picture import Picture
from ._types import Cell, Cells, Moves

__all__ = [
    "UNREACHED",
    "Escape",
    "Flow",
    "Frame",
    "Grid",
    "Layered",
    "LiveMap",
    "Regions",
    "Rules",
    "Surface",
    "SurfaceFlow",
    "Table",
    "__version__",
    "cells_in",
    "label",
    "read_map",
    "save",
]

_Pairs: TypeAlias = Iterable[Sequence[Cell]] | NDArray[np.integer]

UNREACHED: Final[int]
__version__: Final[str]

def label(values: ArrayLike, moves: Moves = None, background: float | None = 0) -> Regions: ...
def cells_in(sides: Sequence[int], value: Cells) -> NDArray[np.int64]: ...
def save(path: str | PathLike[str], content: bytes) -> None: ...
def read_map(
    path: str,
    content: bytes | None,
    moves: Moves,
    wrap: str | None,
    octile: bool,
    options: dict[str, object],
) -> dict[str, Any]: ...

@final
class Grid:
    def __new__(
        cls,
        array: ArrayLike,
        moves: Moves = None,
        wrap: str | None = None,
        costs: ArrayLike | None = None,
        octile: bool = False,
    ) -> Grid: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def unit(self) -> int: ...
    @overload
    def to_cells(self, distances: int | np.integer | None) -> float: ...
    @overload
    def to_cells(self, distances: NDArray[np.integer] | Sequence[Any]) -> NDArray[np.float64]: ...
    @overload
    def from_cells(self, cells: float | np.number) -> int: ...
    @overload
    def from_cells(self, cells: NDArray[np.number] | Sequence[Any]) -> NDArray[np.uint32]: ...
    def to_array(self) -> NDArray[np.bool_]: ...
    def with_clearance(self, radius: float) -> Grid: ...
    def with_agent(self, side: int) -> Grid: ...
    def distances(
        self,
        sources: Cells,
        max: int | None = None,
        out: NDArray[np.uint32] | None = None,
        *,
        starts: ArrayLike | None = None,
        blocked: Cells | None = None,
    ) -> NDArray[np.uint32]: ...
    def nearest(
        self,
        sources: Cells,
        max: int | None = None,
        *,
        starts: ArrayLike | None = None,
        blocked: Cells | None = None,
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]: ...
    def path(
        self,
        start: Cells,
        goal: Cells,
        *,
        max: int | None = None,
        starts: ArrayLike | None = None,
        blocked: Cells | None = None,
        closest: bool = False,
        straight: bool = False,
    ) -> NDArray[np.int64] | None: ...
    def fill(
        self, sources: Cells, max: int | None = None, *, blocked: Cells | None = None
    ) -> NDArray[np.bool_]: ...
    def flow(
        self,
        goals: Cells,
        max: int | None = None,
        *,
        starts: ArrayLike | None = None,
        blocked: Cells | None = None,
    ) -> Flow: ...
    def flee(
        self, threats: Cells, max: int | None = None, *, blocked: Cells | None = None
    ) -> Flow: ...
    def regions(self) -> Regions: ...
    def escape(
        self,
        start: Cells,
        fires: Cells,
        *,
        exits: Cells | None = None,
        fire_ticks: ArrayLike | None = None,
        fire_every: float | None = None,
        fire_grid: Grid | None = None,
        obstacles: Iterable[Cells] | None = None,
    ) -> Escape | None: ...
    def safety(
        self,
        fires: Cells,
        *,
        exits: Cells | None = None,
        fire_ticks: ArrayLike | None = None,
        fire_every: float | None = None,
        fire_grid: Grid | None = None,
    ) -> NDArray[np.int64]: ...
    def matrix(
        self, sources: Cells, goals: Cells | None = None, threads: int | None = None
    ) -> NDArray[np.uint32]: ...
    def table(self, goals: Cells, threads: int | None = None) -> Table: ...
    def live(self, sources: Cells) -> LiveMap: ...
    @staticmethod
    def parse(
        text: str,
        moves: Moves = None,
        wrap: str | None = None,
        octile: bool = False,
        **options: object,
    ) -> Grid: ...
    @property
    def moves(self) -> NDArray[np.int64]: ...
    @property
    def costs(self) -> NDArray[np.uint32] | None: ...
    @property
    def thin_walls(self) -> NDArray[np.int64]: ...
    @property
    def removed_steps(self) -> NDArray[np.int64]: ...
    @property
    def portals(self) -> list[tuple[tuple[int, ...], tuple[int, ...], int]]: ...
    def is_open(self, cell: Cell) -> bool: ...
    def wall_distance(self) -> NDArray[np.float64]: ...
    def copy(self) -> Grid: ...
    def with_costs(self, costs: ArrayLike) -> Grid: ...
    def with_thin_walls(self, pairs: _Pairs) -> Grid: ...
    def without_steps(self, pairs: _Pairs) -> Grid: ...
    def with_heights(
        self, values: ArrayLike, up: float | None = None, down: float | None = None
    ) -> Grid: ...
    def with_portals(
        self, portals: Iterable[tuple[Cell, Cell, int] | tuple[Cell, Cell]]
    ) -> Grid: ...
    def with_states(self, rules: Rules, kinds: ArrayLike | None = None) -> Layered: ...
    def through_walls(self, most: int) -> Layered: ...
    def set_open(self, cell: Cells, open: bool | np.bool_) -> None: ...
    def set_cost(self, cell: Cells, cost: ArrayLike) -> None: ...
    def set_thin_wall(self, a: Cell, b: Cell, present: bool | np.bool_) -> None: ...
    def set_step(self, a: Cell, b: Cell, allowed: bool | np.bool_) -> None: ...
    def set_portal(self, a: Cell, b: Cell, cost: int | None) -> None: ...
    def paths(
        self,
        starts: Cells,
        goals: Cells,
        threads: int | None = None,
        *,
        max: int | None = None,
        blocked: Cells | None = None,
    ) -> list[NDArray[np.int64] | None]: ...
    def line_of_sight(self, a: Cell, b: Cell) -> bool: ...
    def smooth(self, path: Cells) -> NDArray[np.int64]: ...
    def path_cost(self, path: Cells) -> int: ...
    def path_length(self, path: Cells) -> float: ...
    def escape_each(
        self,
        starts: Cells,
        fires: Cells,
        *,
        exits: Cells | None = None,
        fire_ticks: ArrayLike | None = None,
        fire_every: float | None = None,
        fire_grid: Grid | None = None,
    ) -> NDArray[np.int64]: ...
    def picture(
        self,
        distances: ArrayLike | None = None,
        *,
        labels: ArrayLike | None = None,
        path: Cells | None = None,
        waypoints: Cells | None = None,
        sources: Cells | None = None,
        goals: Cells | None = None,
        title: str = "",
        cell_size: float | None = None,
        bare: bool = False,
        animated: bool = False,
        top: float | None = None,
        contours: float | None = None,
    ) -> Picture: ...
    def __setstate__(self, state: object) -> None: ...

@final
class Regions:
    @property
    def count(self) -> int: ...
    @property
    def areas(self) -> NDArray[np.int64]: ...
    @property
    def boxes(self) -> NDArray[np.int64]: ...
    @property
    def labels(self) -> NDArray[np.uint32]: ...
    @property
    def values(self) -> NDArray[Any]: ...
    @property
    def centroids(self) -> NDArray[np.float64]: ...
    @property
    def perimeters(self) -> NDArray[np.int64]: ...
    def picture(
        self, *, title: str = "", cell_size: float | None = None, bare: bool = False
    ) -> Picture: ...

@final
class Escape:
    @property
    def ticks(self) -> int: ...
    @property
    def path(self) -> NDArray[np.int64]: ...
    @property
    def arrivals(self) -> NDArray[np.uint32]: ...
    def picture(
        self,
        *,
        title: str = "",
        cell_size: float | None = None,
        bare: bool = False,
        animated: bool = False,
    ) -> Picture: ...

@final
class Flow:
    def next_step(self, cell: Cell) -> tuple[int, ...] | None: ...
    def walk(self, cell: Cell) -> NDArray[np.int64]: ...
    def next_steps(self) -> NDArray[np.int64]: ...
    def distances(self) -> NDArray[np.uint32]: ...
    def advance(self, cells: Cells) -> NDArray[np.int64]: ...
    def picture(
        self,
        *,
        title: str = "",
        cell_size: float | None = None,
        bare: bool = False,
        animated: bool = False,
    ) -> Picture: ...

@final
class Table:
    def __len__(self) -> int: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def goals(self) -> NDArray[np.int64]: ...
    def add_goals(self, goals: Cells, threads: int | None = None) -> None: ...
    def next_step(self, i: SupportsIndex, cell: Cell) -> tuple[int, ...] | None: ...
    def compare(self, i: SupportsIndex, cell: Cell, neighbour: Cell) -> int | None: ...
    def distance(self, i: SupportsIndex, cell: Cell) -> int | None: ...
    def path(self, i: SupportsIndex, cell: Cell) -> NDArray[np.int64] | None: ...

@final
class LiveMap:
    def set_open(self, cell: Cells, open: bool | np.bool_) -> None: ...
    def set_source(self, cell: Cells, source: bool | np.bool_) -> None: ...
    def apply(
        self,
        *,
        open: Cells | None = None,
        close: Cells | None = None,
        add_sources: Cells | None = None,
        remove_sources: Cells | None = None,
    ) -> None: ...
    def distances(self) -> NDArray[np.uint32]: ...
    def distance(self, cell: Cell) -> int | None: ...
    def changed(self) -> NDArray[np.int64]: ...
    def would_cut_off(self, cell: Cell, targets: Cells) -> bool: ...
    @property
    def grid(self) -> Grid: ...
    def set_cost(self, cell: Cells, cost: ArrayLike) -> None: ...
    def set_thin_wall(self, a: Cell, b: Cell, present: bool | np.bool_) -> None: ...
    def set_step(self, a: Cell, b: Cell, allowed: bool | np.bool_) -> None: ...
    def path(self, cell: Cell) -> NDArray[np.int64] | None: ...
    def picture(
        self,
        *,
        title: str = "",
        cell_size: float | None = None,
        bare: bool = False,
        animated: bool = False,
    ) -> Picture: ...

@final
class Surface:
    def __new__(
        cls,
        costs: ArrayLike,
        moves: Moves = None,
        spacing: ArrayLike | tuple[float, ArrayLike] | None = None,
        step: Literal["mean", "enter"] = "mean",
    ) -> Surface: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def moves(self) -> NDArray[np.int64]: ...
    @property
    def costs(self) -> NDArray[np.float64]: ...
    @property
    def grid(self) -> Grid: ...
    def distances(
        self,
        sources: Cells,
        max: float | None = None,
        out: NDArray[np.float64] | None = None,
        *,
        starts: ArrayLike | None = None,
    ) -> NDArray[np.float64]: ...
    def path(
        self,
        start: Cells,
        goal: Cells,
        *,
        max: float | None = None,
        starts: ArrayLike | None = None,
    ) -> NDArray[np.int64] | None: ...
    def path_cost(self, path: Cells) -> float: ...
    def smooth(self, path: Cells) -> NDArray[np.int64]: ...
    def nearest(
        self, sources: Cells, max: float | None = None, *, starts: ArrayLike | None = None
    ) -> tuple[NDArray[np.float64], NDArray[np.uint32]]: ...
    def flow(
        self, goals: Cells, max: float | None = None, *, starts: ArrayLike | None = None
    ) -> SurfaceFlow: ...
    def picture(self, distances: ArrayLike | None = None, **options: object) -> Picture: ...

@final
class SurfaceFlow:
    def next_step(self, cell: Cell) -> tuple[int, ...] | None: ...
    def walk(self, cell: Cell) -> NDArray[np.int64]: ...
    def advance(self, cells: Cells) -> NDArray[np.int64]: ...
    def next_steps(self) -> NDArray[np.int64]: ...
    def distances(self) -> NDArray[np.float64]: ...
    def picture(
        self,
        *,
        title: str = "",
        cell_size: float | None = None,
        bare: bool = False,
        animated: bool = False,
        top: float | None = None,
        contours: float | None = None,
    ) -> Picture: ...

@final
class Rules:
    def __new__(cls, after: ArrayLike, cost: ArrayLike | None = None) -> Rules: ...
    @staticmethod
    def keys_and_doors(keys: int) -> Rules: ...
    @staticmethod
    def breaking_walls(most: int) -> Rules: ...
    @staticmethod
    def turning(grid: Grid, cost: int) -> Rules: ...
    @staticmethod
    def straight_runs(grid: Grid, least: int, most: int) -> Rules: ...
    @property
    def after(self) -> NDArray[np.int64]: ...
    @property
    def cost(self) -> NDArray[np.int64]: ...

@final
class Layered:
    def distance(
        self,
        start: Cells,
        goal: Cells,
        state: int = 0,
        goal_states: Iterable[int] | int | None = None,
        *,
        max: int | None = None,
        blocked: Cells | None = None,
    ) -> int | None: ...
    def path(
        self,
        start: Cells,
        goal: Cells,
        state: int = 0,
        goal_states: Iterable[int] | int | None = None,
        *,
        max: int | None = None,
        blocked: Cells | None = None,
    ) -> NDArray[np.int64] | None: ...
    def distances(
        self,
        sources: Cells,
        state: int = 0,
        *,
        max: int | None = None,
        blocked: Cells | None = None,
    ) -> NDArray[np.uint32]: ...

@final
class Frame:
    def __new__(
        cls, shape: Sequence[int], resolution: float | None, origin: tuple[float, float] | None
    ) -> Frame: ...
    @property
    def transform(self) -> tuple[float, float, float, float, float, float] | None: ...
    @property
    def crs(self) -> str | None: ...
    @property
    def spacing(self) -> tuple[float, float | NDArray[np.float64]] | None: ...
    def require_aligned(self, other: Frame) -> None: ...
    def write(self, path: str, array: ArrayLike) -> None: ...
    def to_cell(self, x: float, y: float) -> tuple[int, int]: ...
    def to_world(self, cells: Cells) -> NDArray[np.float64]: ...
