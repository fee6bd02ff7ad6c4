"""The kinds of argument that many functions take."""

from collections.abc import Iterable, Sequence
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer]
Cells: TypeAlias = Cell | Iterable[Cell] | NDArray[np.bool_]
Moves: TypeAlias = str | int | Sequence[Sequence[int]] | NDArray[np.integer] | None
Spacing: TypeAlias = Sequence[float] | tuple[float, ArrayLike] | float | None
Slope: TypeAlias = Literal["tobler"] | tuple[ArrayLike, ArrayLike] | None
