"""Finds lakes and travel costs on a chunked raster, which no worker ever holds whole."""

import dask.array as da
import gridwave.dask
from dask.distributed import Client, LocalCluster

if __name__ == "__main__":
    # A real raster would come from da.from_zarr or rioxarray, in chunks of 2048 or more a side.
    land = da.random.default_rng(1).uniform(0, 10, (600, 600), chunks=300)
    is_water = land < 3
    is_town = land > 9.999

    with LocalCluster(n_workers=2, dashboard_address=None) as cluster, Client(cluster):
        lakes = gridwave.dask.label(is_water, "8")
        print(lakes.max().compute(), "lakes")

        costs = da.where(is_water, float("nan"), land)
        travel = gridwave.dask.cost_distances(costs, is_town, spacing=30)
        reached = travel[da.isfinite(travel)]
        print(f"the remotest place costs {reached.max().compute():.0f} to reach")
