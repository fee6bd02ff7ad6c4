"""Running out of memory is an exception, wherever in a call it happens."""

import subprocess
import sys

import pytest

SCRIPT = """
import ctypes, os, pickle, resource
import numpy as np
from gridwave import Grid, Rules, Surface, TileMap, generate, label, read

# Large blocks go back to the system and threads reserve none, so that the limit is what there is.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**16)
ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
floor = np.ones((600, 600), bool)
cells = np.argwhere(floor)
steps = np.stack([cells[:-600], cells[600:]], 1)
specks = np.indices(floor.shape).sum(0) % 2
grid = Grid(floor)
gates = grid.with_portals([((0, 0), cell) for cell in map(tuple, cells[1::4].tolist())])
flow = grid.flow((0, 0))
live = grid.live((0, 0))
surface = Surface(floor)
noise = np.random.default_rng(0).uniform(1, 2, floor.shape)
tiles = TileMap(specks)
site = read("map.asc")
site.write("old.tif", noise)
for call in {calls}:
    print(call, flush=True)
    failures = 0
    for room in range(2**18, 2**30, 2**20):
        with open("/proc/self/statm") as file:
            used = int(file.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + int(room * 1.2**failures), -1))
        try:
            eval(call)
            break
        except MemoryError:
            failures += 1
        finally:
            resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
    assert failures, "the call never ran out"
assert sorted(os.listdir()) == ["map.asc", "old.tif"] and (read("old.tif").values == noise).all()
"""

CALLS = {
    "searches": [
        *(f"grid.{name}((0, 0))" for name in ["distances", "nearest", "flow", "flee", "live"]),
        "grid.safety((0, 0))",
        "grid.fill(floor)",
        "grid.fill(iter(cells[::4]))",
        "grid.path((0, 0), floor)",
        "grid.escape_each(floor, (0, 0))",
        "grid.through_walls(2).distances((0, 0))",
        "surface.distances(floor)",
    ],
    "grids": [
        "grid.wall_distance()",
        "grid.with_clearance(1)",
        "grid.with_costs(floor).with_agent(2)",
        "grid.with_heights(specks, 0)",
        "grid.with_thin_walls(steps).thin_walls",
        "grid.copy().set_cost(floor, 2)",
        "grid.copy().set_open(floor, False)",
        "live.set_cost(floor, 2)",
        "live.apply(add_sources=floor)",
        "gates.portals",
        "pickle.loads(pickle.dumps(gates))",
        "Surface(floor)",
        "Grid.parse(('.' * 600 + chr(10)) * 600)",
    ],
    "results": [
        "flow.next_steps()",
        "flow.advance(cells)",
        "Grid(specks).regions().boxes",
        "label(specks).centroids",
    ],
    "terrain": [
        "surface.with_slope(noise).with_wind(noise, 2)",
        "surface.corridor((0, 0), (9, 9))",
        "surface.safety(noise, (0, 0))",
        "Surface(floor, 'any').trace((0, 0), (599, 599))",
    ],
    "games": [
        "pickle.loads(pickle.dumps(tiles.mover({0: 1, 1: 2.5}, size=2)))",
        "grid.flow((0, 0), within=600)",
        "grid.visible_cells((0, 0))",
        "generate('maze', (900, 900))",
    ],
    "fleets": [
        "(fleet := grid.fleet(cells[:60_000], 0 * cells[:60_000]))",
        "fleet.step()",
        "fleet.add((599, 599), (0, 0))",
        "grid.plan(cells[:20], cells[-20:])",
    ],
    "files": [
        "read('old.tif')",
        "site.write('old.tif', noise)",
        "surface.picture(noise)",
    ],
    "pools": [
        "grid.table(cells[:9], threads=1)",
        "grid.table(cells[:9])",
        "grid.matrix(cells[:2], cells)",
        "grid.paths(cells[:20_000], cells[1:20_001], max=1)",
    ],
}


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
@pytest.mark.parametrize("calls", CALLS.values(), ids=CALLS)
def test_running_out_of_memory_is_an_exception(calls, tmp_path):
    header = "ncols 600\nnrows 600\nxllcorner 0\nyllcorner 0\ncellsize 30\n"
    (tmp_path / "map.asc").write_text(header + ("1 " * 600 + "\n") * 600)
    command = [sys.executable, "-c", SCRIPT.format(calls=calls)]
    run = subprocess.run(
        command, capture_output=True, text=True, check=False, timeout=600, cwd=tmp_path
    )
    assert (run.returncode, run.stderr) == (0, ""), run.stdout.splitlines()[-1]
