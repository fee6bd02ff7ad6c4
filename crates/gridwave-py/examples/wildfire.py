"""A wildfire in a west wind: who can still get out, and each cell's last moment to leave."""

from pathlib import Path

import gridwave
import numpy as np

maps = Path(__file__).parents[3] / "maps"
heights, cover = gridwave.read(maps / "heights.tif"), gridwave.read(maps / "cover.tif")
kinds = [cover.values == kind for kind in (1, 2, 3)]  # Road, grass and forest. Water is a wall.

# Down the wind, the fire takes so many seconds for a metre.
fuel = gridwave.Surface(np.select(kinds, [6, 0.6, 1], np.nan), 16, cover.spacing)
arrival = fuel.with_wind(towards=90, ratio=1.5).distances((55, 35))

walk = gridwave.Surface(np.select(kinds, [1, 1.5, 2], np.nan), 16, cover.spacing)
walk = walk.with_slope(heights.values, "tobler")
exits = [(0, 22), (104, 0)]
people = {"farm": (80, 60), "summit": (45, 80), "camp": (85, 130), "hut": (30, 30)}
for name, cell in people.items():
    way = walk.escape(cell, arrival, exits, margin=300, leave=600)
    print(
        name, f"is out {way.time / 60:.0f} minutes after the fire starts" if way else "is trapped"
    )

minutes = walk.safety(arrival, exits, margin=300) / 60
# An infinity would be stored as no data, so 0 stands for no way out, and 180 for that or more.
cover.write("leave.tif", np.where(np.isnan(walk.costs), np.nan, minutes.clip(0, 180)))
look = {"sources": list(people.values()), "goals": exits, "cell_size": 30}
walk.picture(safety=minutes, title="The last minute to leave", **look).save("leave.png")
