from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Final, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "UNREACHED",
    "Escape",
    "Flow",
    "Grid",
    "LiveMap",
    "Regions",
    "Table",
    "__version__",
    "load",
]

_Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer]
_Cells: TypeAlias = _Cell | Iterable[_Cell] | NDArray[np.bool_]
_Moves: TypeAlias = str | int | Sequence[Sequence[int]] | None

UNREACHED: Final[int]
__version__: Final[str]

def load(
    path: str | PathLike[str],
    moves: _Moves = None,
    wrap: str | None = None,
    octile: bool = False,
    *,
    open: str = "",
    wall: str | None = None,
    unknown_open: bool = False,
    max_cells: int | None = None,
) -> Grid: ...

@final
class Grid:
    def __new__(
        cls,
        array: ArrayLike,
        moves: _Moves = None,
        wrap: str | None = None,
        costs: ArrayLike | None = None,
        octile: bool = False,
    ) -> Grid: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def unit(self) -> int: ...
    def to_array(self) -> NDArray[np.bool_]: ...
    def with_clearance(self, radius: float) -> Grid: ...
    def with_agent(self, side: int) -> Grid: ...
    def distances(
        self,
        sources: _Cells,
        max: int | None = None,
        out: NDArray[np.uint32] | None = None,
        *,
        starts: ArrayLike | None = None,
        blocked: _Cells | None = None,
    ) -> NDArray[np.uint32]: ...
    def nearest(
        self,
        sources: _Cells,
        max: int | None = None,
        *,
        starts: ArrayLike | None = None,
        blocked: _Cells | None = None,
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]: ...
    def path(
        self,
        start: _Cells,
        goal: _Cells,
        *,
        max: int | None = None,
        starts: ArrayLike | None = None,
        blocked: _Cells | None = None,
        closest: bool = False,
        straight: bool = False,
    ) -> NDArray[np.int64] | None: ...
    def fill(
        self, sources: _Cells, max: int | None = None, *, blocked: _Cells | None = None
    ) -> NDArray[np.bool_]: ...
    def flow(
        self,
        goals: _Cells,
        max: int | None = None,
        *,
        starts: ArrayLike | None = None,
        blocked: _Cells | None = None,
    ) -> Flow: ...
    def flee(
        self, threats: _Cells, max: int | None = None, *, blocked: _Cells | None = None
    ) -> Flow: ...
    def regions(self) -> Regions: ...
    def escape(
        self,
        start: _Cells,
        fires: _Cells,
        *,
        exits: _Cells | None = None,
        fire_ticks: ArrayLike | None = None,
        fire_every: int | None = None,
        fire_grid: Grid | None = None,
        obstacles: Iterable[_Cells] | None = None,
    ) -> Escape | None: ...
    def safety(
        self,
        fires: _Cells,
        *,
        exits: _Cells | None = None,
        fire_ticks: ArrayLike | None = None,
        fire_every: int | None = None,
        fire_grid: Grid | None = None,
    ) -> NDArray[np.int64]: ...
    def matrix(
        self, sources: _Cells, goals: _Cells | None = None, threads: int | None = None
    ) -> NDArray[np.uint32]: ...
    def table(self, goals: _Cells, threads: int | None = None) -> Table: ...
    def live(self, sources: _Cells) -> LiveMap: ...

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

@final
class Escape:
    @property
    def ticks(self) -> int: ...
    @property
    def path(self) -> NDArray[np.int64]: ...

@final
class Flow:
    def next_step(self, cell: _Cell) -> tuple[int, ...] | None: ...
    def walk(self, cell: _Cell) -> NDArray[np.int64]: ...
    def next_steps(self) -> NDArray[np.int64]: ...
    def distances(self) -> NDArray[np.uint32]: ...

@final
class Table:
    def __len__(self) -> int: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def goals(self) -> NDArray[np.int64]: ...
    def add_goals(self, goals: _Cells, threads: int | None = None) -> None: ...
    def next_step(self, i: SupportsIndex, cell: _Cell) -> tuple[int, ...] | None: ...
    def compare(self, i: SupportsIndex, cell: _Cell, neighbour: _Cell) -> int | None: ...
    def distance(self, i: SupportsIndex, cell: _Cell) -> int | None: ...
    def path(self, i: SupportsIndex, cell: _Cell) -> NDArray[np.int64] | None: ...

@final
class LiveMap:
    def set_open(self, cell: _Cells, open: bool | np.bool_) -> None: ...
    def set_source(self, cell: _Cells, source: bool | np.bool_) -> None: ...
    def apply(
        self,
        *,
        open: _Cells | None = None,
        close: _Cells | None = None,
        add_sources: _Cells | None = None,
        remove_sources: _Cells | None = None,
    ) -> None: ...
    def distances(self) -> NDArray[np.uint32]: ...
    def distance(self, cell: _Cell) -> int | None: ...
    def changed(self) -> NDArray[np.int64]: ...
    def would_cut_off(self, cell: _Cell, targets: _Cells) -> bool: ...
