"""Plans in metres on a ROS map, plans again round an obstacle, and goes exploring."""

from pathlib import Path

import gridwave
import numpy as np

site = gridwave.read(Path(__file__).with_name("lab.yaml"), octile=True)
start, goal = site.to_cell(-1.75, -0.75), site.to_cell(3.0, 2.0)

# Inflate the walls by 0.3 m, and prefer to keep 0.6 m away. The robot is parked by a wall.
grid = site.with_clearance(0.3, way_out=start)
grid = grid.with_costs(np.where(site.wall_distance() < 0.6, 3, 1))
live = grid.live(start)
plan = live.path(goal)
print("waypoints in metres:", site.to_world(grid.smooth(plan)).round(2).tolist())

# A box appears in the doorway. Close all that lies within 0.3 m of it, and mend the plan.
seen = gridwave.Grid(np.ones(grid.shape))
seen.set_open(site.to_cell(1.05, 0.0), False)
box = seen.wall_distance() * site.resolution <= 0.3
live.set_open(box, False)
detour = live.path(goal)
print("round the box:", site.to_world(live.grid.smooth(detour)).round(2).tolist())

explore = live.grid.path(goal, site.frontier())
print("nearest frontier:", site.to_world(explore[-1]).round(2).tolist())
live.grid.picture(path=detour, goals=goal, cell_size=site.resolution).save("robot.png")
