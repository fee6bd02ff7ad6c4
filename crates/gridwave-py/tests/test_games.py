"""Tile maps, goals within reach, and fields of view."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from gridwave import Grid, TileMap

IDS = np.random.default_rng(0).choice(4, (12, 70), p=[0.8, 0.05, 0.1, 0.05])
IDS[:3, :3] = 0


def plain(ids, costs, size=1, **options):
    table = np.array([costs.get(tile, 1) for tile in range(4)])
    return Grid(np.isin(ids, list(costs)), costs=table[ids], **options).with_agent(size)


def test_movers_and_their_live_maps_follow_the_tiles():
    kinds = [({0: 1}, {}), ({0: 1, 2: 5}, {"size": 2}), ({0: 2, 1: 0, 3: 9}, {"octile": True})]
    ids, tiles, random = IDS.copy(), TileMap(IDS), np.random.default_rng(1)
    movers = [tiles.mover(costs, **options) for costs, options in kinds]
    lives = [mover.live((0, 0)) for mover in movers]
    apart, flow = movers[0].copy(), movers[0].flow((0, 0))
    for _ in range(40):
        cells, new = random.integers(3, 12, (3, 2)), random.integers(0, 4, 3)
        tiles.set_tile(cells, new)
        ids[tuple(cells.T)] = new
        for (costs, options), mover, live in zip(kinds, movers, lives, strict=True):
            expected = plain(ids, costs, **options).distances((0, 0))
            assert np.array_equal(mover.distances((0, 0)), expected)
            assert np.array_equal(live.distances(), expected)
    assert np.array_equal(tiles.to_array(), ids)
    assert (tiles.shape, tiles.tile((5, 6))) == (ids.shape, ids[5, 6])
    assert np.array_equal(apart.to_array(), IDS == 0)
    assert np.array_equal(flow.distances(), apart.distances((0, 0)))


def test_a_mover_that_is_dropped_is_forgotten():
    tiles = TileMap([[0, 0]])
    tiles.mover({0: 1}).live((0, 0))
    tiles.set_tile((0, 0), 1)
    assert repr(tiles) == "<TileMap 1x2, 0 movers>"


def test_a_refused_edit_changes_nothing():
    tiles = TileMap([[0, 0, 0]])
    mover = tiles.mover({0: 1})
    lives = [mover.live((0, 0)), mover.live((0, 2))]
    with pytest.raises(ValueError, match="cell 0,2 cannot be both a source and a wall"):
        tiles.set_tile([(0, 1), (0, 2)], 1)
    with pytest.raises(ValueError, match="cell 0,2 has the tile 65536"):
        tiles.set_tile([(0, 1), (0, 2)], [1, 65536])
    with pytest.raises(IndexError):
        tiles.set_tile([(0, 1), (0, 3)], 1)
    assert mover.to_array().all()
    assert not tiles.to_array().any()
    assert [live.distances().tolist() for live in lives] == [[[0, 1, 2]], [[2, 1, 0]]]


def test_threads_can_edit_and_search_at_once():
    tiles = TileMap(IDS)
    mover = tiles.mover({0: 1, 2: 3}, size=2)

    def work(seed):
        live = mover.live((0, 0))
        for cell in np.random.default_rng(seed).integers(3, 12, (50, 2)):
            tiles.set_tile(cell, seed % 4)
            live.distance(cell), mover.field_of_view(cell)
        return live

    with ThreadPoolExecutor(4) as pool:
        lives = list(pool.map(work, range(8)))
    expected = plain(tiles.to_array(), {0: 1, 2: 3}, 2).distances((0, 0))
    assert all(np.array_equal(live.distances(), expected) for live in lives)


def game():
    tiles = TileMap([[0, 2, 0, 0, 1], [0, 0, 0, 0, 0]])
    tank = tiles.mover({0: 1, 2: 1.5}, size=2)
    tank.set_portal((0, 2), (0, 0), 1)
    return tiles, tank, tank.live((0, 0)), tank.flow((0, 4), max=1, within=2)


STORED = Path(__file__).parent / "pickles/tiles-1.pickle"


@pytest.mark.parametrize("way", ["pickled", "copied", "stored"])
def test_what_is_saved_together_stays_together(way):
    original = game()
    if way == "stored":
        pytest.importorskip("numpy", "2")
    data = STORED.read_bytes() if way == "stored" else pickle.dumps(original)
    tiles, tank, live, flow = copy.deepcopy(original) if way == "copied" else pickle.loads(data)
    assert tank.to_cells(tank.distances((0, 0)))[0].tolist() == [0, 1.5, 2.5, np.inf, np.inf]
    assert tank.portals == [((0, 2), (0, 0), 1)]
    assert np.array_equal(flow.distances(), original[3].distances())
    tiles.set_tile((0, 4), 2)
    assert tank.to_cells(tank.distances((0, 0)))[0, 3] == tank.to_cells(live.distance((0, 3))) == 4
    assert not original[1].is_open((0, 3))


def test_goals_within_reach():
    grid = Grid.parse(".....#.")
    tree = ~grid.to_array()
    assert grid.path((0, 0), tree, within=1)[-1].tolist() == [0, 4]
    assert grid.path((0, 0), (0, 6), within=3)[-1].tolist() == [0, 3]
    assert grid.path((0, 0), (0, 3), within=1, blocked=(0, 3))[-1].tolist() == [0, 2]
    assert grid.path((0, 0), (0, 6), within=1) is None
    assert grid.flow(tree, within=2).distances()[0, :5].tolist() == [3, 2, 1, 0, 0]
    assert grid.flow((0, 3), within=1, blocked=(0, 3)).walk((0, 0))[-1].tolist() == [0, 2]


def test_the_way_out():
    assert Grid.parse("###.").way_out((0, 1)).tolist() == [[0, 1], [0, 2], [0, 3]]
    assert Grid.parse("##").way_out((0, 1)) is None


@pytest.mark.parametrize("radius", [None, 4.5])
def test_every_form_of_a_view_agrees(radius):
    grid = Grid(IDS == 0)
    outs = [np.ones(IDS.shape, bool, order) for order in "CF"]
    for cell in [(0, 0), (6, 63), (11, 69)]:
        seen = grid.field_of_view(cell, radius)
        assert (seen.dtype, seen[cell]) == (bool, True)
        assert np.array_equal(grid.visible_cells(cell, radius), np.argwhere(seen))
        for out in outs:
            assert grid.field_of_view(cell, radius, out) is out
            assert np.array_equal(out, seen)


ROW = Grid.parse(".#")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: TileMap([[0, 0], [0]]), ValueError, "row 1 has 1 tiles, but row 0 has 2"),
        (lambda: TileMap([[0, 0], [0, -1]]), ValueError, "cell 1,1 has the tile -1,"),
        (lambda: TileMap([[0.5]]), ValueError, "cell 0,0 has the tile 0.5,"),
        (lambda: TileMap(np.ma.masked_equal([[0, 9]], 9)), ValueError, "cell 0,1"),
        (lambda: TileMap([[0]]).mover([1]), TypeError, "costs maps each tile"),
        (lambda: TileMap([[0]]).mover({70000: 1}), ValueError, "tile 70000"),
        (lambda: TileMap([[0]]).mover({3: np.nan}), ValueError, "the cost of tile 3"),
        (lambda: TileMap([[0]]).mover({0: 1}, size=0), ValueError, "at least 1 cell wide"),
        (lambda: TileMap([[0]]).mover({0: 1}, size=2**70), ValueError, "size must be"),
        (lambda: ROW.path((0, 0), (0, 1)), ValueError, "cell 0,1 is a wall.*within"),
        (lambda: ROW.flow((0, 1)), ValueError, "cell 0,1 is a wall.*within"),
        (lambda: ROW.path((0, 1), (0, 0)), ValueError, "cell 0,1 is a wall.*way_out"),
        (lambda: ROW.path((0, 0), (0, 1), within=-1), ValueError, "within must be"),
        (lambda: ROW.field_of_view((0, 0), -1), ValueError, "radius"),
        (lambda: ROW.field_of_view((0, 0), out=np.ones((1, 2))), TypeError, "out must be"),
        (lambda: ROW.field_of_view((0, 0), out=np.ones((2, 1), bool)), ValueError, "shape"),
    ],
)
def test_errors(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
