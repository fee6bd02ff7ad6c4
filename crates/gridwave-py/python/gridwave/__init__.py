"""Breadth-first search on grids. Start with `Grid` or `load`.

A cell is `(row, col)`, or `(layer, row, col)` in 3-D. Wherever many are taken, one cell, a list of
them, an `(n, 2)` array or a mask of the grid's shape will do.
"""

from ._native import UNREACHED, Escape, Flow, Grid, LiveMap, Regions, Table, __version__, load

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
