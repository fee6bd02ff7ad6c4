"""Reading maps, the robot's job, and pictures."""

import io
import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from gridwave import Grid, Surface, label, load, read
from matplotlib.image import imread

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_load(tmp_path):
    (tmp_path / "map.txt").write_text("Level one\n001\n100\n")
    with pytest.warns(UserWarning, match="title"):
        assert load(tmp_path / "map.txt", wall="1").to_array().tolist() == [[1, 1, 0], [0, 1, 1]]
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "other.txt")


def test_text():
    grid = Grid.parse(
        """
        .~.
        .#
        """,
        costs={"~": 5},
        pad=True,
    )
    assert grid.to_array().tolist() == [[1, 1, 1], [1, 0, 0]]
    assert grid.distances((0, 0))[0, 2] == 6
    assert Grid.parse("0,255,12", wall=[255, 12]).to_array().tolist() == [[1, 0, 0]]
    assert Grid.parse("191", costs="values").costs.tolist() == [[1, 9, 1]]
    with pytest.raises(ValueError, match="Surface"):
        Grid.parse(".~", costs={"~": 0.5})


def test_markers_and_values():
    site = read(io.StringIO("A.#\n*1E"), source="A")
    assert [site.sources.tolist(), site.hazards.tolist(), site.goals.tolist()] == [
        [[0, 0]],
        [[1, 0]],
        [[1, 2]],
    ]
    assert site.values.tolist() == [list("A.#"), list("*1E")]
    assert (site.resolution, site.unknown.any()) == (None, False)
    with pytest.raises(ValueError, match="no metres"):
        site.to_cell(0, 0)


def test_a_drawn_maze_tells_its_gaps():
    maze = read(io.StringIO("+--+--+\n|S     \n+--+--+"))
    assert maze.gaps.tolist() == [[0, 1]]
    assert maze.grid.escape(maze.sources, [], exits=maze.gaps).path.tolist() == [[0, 0], [0, 1]]
    assert read(io.StringIO("S.")).gaps is None


@pytest.fixture
def site(tmp_path):
    """Cells of 0.1 m, with a wall on the left and unknown space on the right."""
    pixels = np.full((4, 9), 254, np.uint8)
    pixels[:, 0], pixels[:, -1] = 0, 205
    (tmp_path / "map.pgm").write_bytes(b"P5 9 4 255\n" + pixels.tobytes())
    (tmp_path / "map.yaml").write_text(
        "image: map.pgm\nresolution: 0.1\norigin: [-1, 2, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    return pickle.loads(pickle.dumps(read(tmp_path / "map.yaml", octile=True)))


def test_metres(site):
    assert site.to_cell(-0.75, 2.05) == (3, 2)
    assert site.to_world((3, 2)).tolist() == pytest.approx([-0.75, 2.05])
    assert np.allclose(site.to_world([(0, 0)]), [[-0.95, 2.35]])
    assert site.to_world([(0, 0)]).shape == (1, 2)
    with pytest.raises(IndexError, match="outside the map"):
        site.to_cell(0, 0)


def test_unknown_space_is_not_inflated(site):
    assert site.unknown[0].tolist() == [0] * 8 + [1]
    assert site.wall_distance()[0] == pytest.approx(np.arange(9) / 10)
    assert site.with_clearance(0.3).to_array()[0].tolist() == [0, 0, 0, 0, 1, 1, 1, 1, 0]
    assert np.argwhere(site.frontier()).tolist() == [[row, 7] for row in range(4)]


def test_a_start_near_a_wall_has_a_way_out(site):
    grid = site.with_clearance(0.3, way_out=(1, 1))
    assert grid.path((1, 1), site.frontier()).tolist() == [[1, col] for col in range(1, 8)]
    assert grid.to_array()[:, :4].sum() == 3


def test_the_robots_job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    job = runpy.run_path(str(EXAMPLES / "robot.py"))
    site, plan, detour = job["site"], job["plan"], job["detour"]
    clearance = site.wall_distance()[tuple(plan.T)]
    assert clearance[0] <= 0.3 < clearance[3:].min()
    assert job["box"][tuple(plan.T)].any()
    assert not job["box"][tuple(detour.T)].any()
    assert site.frontier()[tuple(job["explore"][-1])]


def test_pictures(tmp_path):
    grid = Grid.parse("....\n.#..\n....")
    surface = Surface(grid.to_array())
    results = [
        grid,
        grid.regions(),
        label([[1, 2, 3, 4]] * 3),
        grid.flow((0, 0)),
        grid.live((0, 0)),
        grid.escape((1, 2), (0, 0)),
        surface.flow((0, 0)),
    ]
    for result in results:
        assert imread(io.BytesIO(result._repr_png_())).shape[0] > 100
        assert imread(io.BytesIO(result.picture(bare=True))).shape[:2] == (3, 4)
    pictures = [
        grid.picture(),
        grid.picture(grid.distances((0, 0))),
        grid.picture(path=grid.path((0, 0), (2, 3))),
        grid.picture(labels=grid.regions().labels),
        surface.picture(surface.distances((0, 0)), title="Costs"),
    ]
    assert len(set(pictures)) == len(pictures)
    film = grid.flow((0, 0)).picture(animated=True)
    film.save(tmp_path / "flow.gif")
    assert (tmp_path / "flow.gif").read_bytes().startswith(b"GIF")
    with pytest.raises(ValueError, match="end in .gif"):
        film.save(tmp_path / "flow.png")
    with pytest.raises(ValueError, match="shape"):
        grid.picture(np.zeros((4, 3)))


@pytest.mark.skipif(sys.platform == "win32", reason="the limit is Unix's")
def test_a_failed_save_leaves_the_old_file(tmp_path):
    import resource

    picture = Grid([[1, 0]]).picture()
    file = tmp_path / "map.png"
    file.write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="map.png"):
            picture.save(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    picture.save(str(file))
    assert file.read_bytes() == picture
    with pytest.raises(FileNotFoundError):
        picture.save(tmp_path / "nowhere" / "map.png")
