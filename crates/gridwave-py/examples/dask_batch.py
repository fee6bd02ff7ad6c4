"""Measures a batch of maps on a local Dask cluster. A Grid pickles, so it travels as it is."""

import gridwave
import numpy as np
from dask.distributed import Client, LocalCluster


def largest_region(grid: gridwave.Grid) -> int:
    return int(grid.regions().areas.max())


if __name__ == "__main__":
    random = np.random.default_rng(1)
    walls = [0.30, 0.38, 0.42, 0.50]
    grids = [gridwave.Grid(random.random((256, 256)) > share) for share in walls]
    with LocalCluster(n_workers=2, dashboard_address=None) as cluster, Client(cluster) as client:
        areas = client.gather(client.map(largest_region, grids))
    for share, area in zip(walls, areas, strict=True):
        print(f"{share:.0%} walls: the largest region has {area} cells")
