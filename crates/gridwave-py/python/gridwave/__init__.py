"""Breadth-first search on grids. Start with `Grid`, `Surface`, `label`, `load` or `read`.

A cell is `(row, col)`, or `(layer, row, col)` in 3-D. Wherever many are taken, one cell, a list of
them, an `(n, 2)` array, the tuple of arrays that `np.where` gives, or a mask of the grid's shape
will do. `gridwave.dask` works on arrays that are larger than memory.
"""

import importlib
from typing import TYPE_CHECKING

from ._native import (
    UNREACHED,
    Escape,
    Fleet,
    Flow,
    Grid,
    Layered,
    LiveMap,
    Regions,
    Rules,
    Surface,
    SurfaceEscape,
    SurfaceFlow,
    Table,
    TileMap,
    __version__,
    generate,
    label,
)
from ._picture import Picture
from ._site import Site, load, read

__all__ = [
    "UNREACHED",
    "Escape",
    "Fleet",
    "Flow",
    "Grid",
    "Layered",
    "LiveMap",
    "Picture",
    "Regions",
    "Rules",
    "Site",
    "Surface",
    "SurfaceEscape",
    "SurfaceFlow",
    "Table",
    "TileMap",
    "__version__",
    "generate",
    "label",
    "load",
    "read",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports `gridwave.dask` when it is first used, since Dask is optional and slow to load."""
        if name == "dask":
            return importlib.import_module(".dask", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
