"""Walking times, each hut's zone and a corridor between two huts, from heights and land cover."""

from pathlib import Path

import gridwave
import numpy as np

maps = Path(__file__).parents[3] / "maps"
heights, cover = gridwave.read(maps / "heights.tif"), gridwave.read(maps / "cover.tif")
heights.require_aligned(cover)

# Road, grass and forest slow a walker by these factors. Water is a wall.
costs = np.select([cover.values == kind for kind in (1, 2, 3)], [1, 1.5, 2], np.nan)
walk = gridwave.Surface(costs, 16, heights.spacing).with_slope(heights.values, "tobler")
huts = [heights.to_cell(x, y) for x, y in [(500915, 4099085), (504215, 4098485), (502115, 4096985)]]

seconds, zones = walk.nearest(huts, reverse=True)  # The way to a hut, and not from it.
corridor = walk.corridor(huts[0], huts[1])
detour = corridor - corridor.min()
heights.write("minutes.tif", seconds / 60)
heights.write("zones.tif", zones)
heights.write("corridor.tif", np.where(detour <= 300, corridor, np.nan))

look = {"sources": huts, "cell_size": 30}
walk.picture(seconds / 60, title="Minutes to a hut", contours=10, **look).save("minutes.png")
route = walk.path(huts[0], huts[1])
walk.picture(detour / 60, title="Detour in minutes", top=15, path=route, **look).save("detour.png")
print("Minutes from hut to hut:", (walk.matrix(huts) / 60).round(), sep="\n")
