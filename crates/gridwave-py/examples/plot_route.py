"""Plots a distance map and a route, and saves the figure: plot_route.py [FILE]."""

import sys

import gridwave
import matplotlib.pyplot as plt
import numpy as np

floor = np.random.default_rng(1).random((60, 100)) > 0.25
floor[:3, :3] = floor[-3:, -3:] = True
grid = gridwave.Grid(floor, octile=True)
distances = grid.to_cells(grid.distances((0, 0)))
route = grid.path((0, 0), (59, 99), straight=True)
assert route is not None

plt.colorbar(plt.imshow(distances), label="cells from the start")
plt.plot(route[:, 1], route[:, 0], color="red")
plt.savefig(sys.argv[1] if len(sys.argv) > 1 else "route.png")
