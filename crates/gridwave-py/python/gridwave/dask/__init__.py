"""Regions and distances over chunked Dask arrays, for rasters and volumes larger than memory.

Each function reads its input a chunk at a time on Dask's current scheduler, and keeps only the
chunks' borders. It returns a lazy array that equals the result in memory. Computing that array
reads the input once more, so the input must give the same values each time.
"""

import importlib.util

if importlib.util.find_spec("dask") is None:
    raise ImportError("gridwave.dask needs Dask: pip install 'gridwave[dask]'")

from ._distances import cost_distances, distances
from ._label import label

__all__ = ["cost_distances", "distances", "label"]
