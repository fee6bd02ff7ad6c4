"""Sixty people leave a hall through one door. They queue, and no two ever share a cell."""

import gridwave
import numpy as np

HALL = """
    ################
    #..............#
    #..~~~~...##...#
    #..~~~~...##....
    #..~~~~........#
    #..............#
    ################
"""
door = (3, 15)
grid = gridwave.Grid.parse(HALL, costs={"~": 3})  # they would rather go round the seats
flow = grid.flow(door)

people = np.argwhere(grid.to_array())[:60]
ticks = 0
while len(people):
    people = flow.advance(people[(people != door).any(axis=1)])
    ticks += 1
print("the hall is empty after", ticks, "ticks")
