"""rasterio writes rasters with options in combination. We read them, and it reads our results."""

import math
import pickle
import random

import gridwave
import numpy as np
import pytest
import rasterio
from rasterio import Affine
from rasterio.shutil import copy
from rasterio.transform import xy

FOOT = 1200 / 3937
OWN_PROJECTION = "+proj=aea +lat_0=21 +lon_0=-95 +lat_1=28 +lat_2=44 +datum=WGS84 +units=us-ft"
# A coordinate system, a transform, and the metres in its unit.
PLACES = [
    ("EPSG:32612", Affine(30, 0, 5e5, 0, -30, 41e5), 1),
    ("EPSG:32612", Affine(0.1, 0, 500000.3, 0, -0.25, 4100000.7), 1),
    ("EPSG:25833", Affine(10, 0, 3e5, 0, 10, 6e6), 1),
    ("EPSG:25833", Affine(8, 6, 3e5, 6, -8, 6e6), 1),
    ("EPSG:2263", Affine(10, 0, 1e6, 0, -10, 2e5), FOOT),
    (OWN_PROJECTION, Affine(100, 0, -2e6, 0, -100, 3e6), FOOT),
    ("EPSG:4326", Affine(1 / 1200, 0, 10, 0, -1 / 1200, 60), None),
    ("EPSG:4269", Affine(0.5, 0, -120, 0, -0.25, 49), None),
    (None, Affine(2, 0, 7, 0, -2, 9), 1),
]
TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "int64", "float32", "float64"]


def draw_options(draw, dtype):
    is_float = dtype.startswith("float")
    packings = ["none", "lzw", "deflate", "zstd", "packbits"]
    packings += ["lerc", "lerc_deflate", "lerc_zstd"] * (dtype != "int64")
    options = {
        "compress": draw.choice(packings),
        "interleave": draw.choice(["pixel", "band"]),
        "bigtiff": draw.choice(["yes", "no"]),
        "geotiff_version": draw.choice(["1.0", "1.1"]),
        "sparse_ok": draw.random() < 0.3,
        "photometric": "minisblack",
        "blockysize": draw.choice([1, 7, 16]),
    }
    if draw.random() < 0.5:
        options |= {"tiled": True, "blockxsize": draw.choice([16, 32]), "blockysize": 16}
    if options["compress"] in ["lzw", "deflate", "zstd"]:
        options["predictor"] = draw.choice([1, 2, 3 if is_float else 2])
    if not options["compress"].startswith("lerc"):
        options["endianness"] = draw.choice(["little", "big"])
    gaps = [math.nan, -9999.9, float(np.finfo("float32").min)] if is_float else [0, 100]
    options["nodata"] = draw.choice([None, *gaps])
    return options


def write(path, seed):
    """Writes a raster, and returns a band's number and the metres in its unit."""
    draw, numbers = random.Random(seed), np.random.default_rng(seed)
    dtype, count = draw.choice(TYPES), draw.choice([1, 1, 2, 3])
    rows, cols = draw.randint(1, 50), draw.randint(1, 70)
    crs, transform, unit = draw.choice(PLACES)
    options = draw_options(draw, dtype)
    cells = numbers.uniform(0 if dtype[0] == "u" else -20, 120, (count, rows, cols)).astype(dtype)
    if options["nodata"] is not None:
        cells[numbers.random(cells.shape) < 0.2] = options["nodata"]
        cells[:, :16, :32] = options["nodata"]
    else:
        # GDAL would leave out a block of zeros and read them back, which to us is no data.
        cells[(cells == 0) & options["sparse_ok"]] = 1
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=draw.random() < 0.7),
        rasterio.open(path, "w", "GTiff", cols, rows, count, crs, transform, dtype, **options) as f,
    ):
        if dtype == "uint8" and count == 1 and draw.random() < 0.5:
            f.write_colormap(1, {value: (value, 0, 9) for value in range(256)})
        if draw.random() < 0.3:
            f.scales = [draw.choice([0.01, -2]) for _ in range(count)]
            f.offsets = [draw.choice([0, 3.5]) for _ in range(count)]
        if draw.random() < 0.2:
            f.update_tags(AREA_OR_POINT="Point")
        f.write(cells)
        if options["nodata"] is None and draw.random() < 0.5:
            f.write_mask(numbers.random((rows, cols)) < 0.8)
        if draw.random() < 0.2 and min(rows, cols) > 4:
            f.build_overviews([2])
    if draw.random() < 0.2:
        plain = path.rename(path.with_name("plain.tif"))
        copy(plain, path, driver="COG")
    return draw.randint(1, count), unit


def numbers_in(file, band):
    cells = file.read(band, masked=True).astype(float).filled(np.nan)
    return cells * file.scales[band - 1] + file.offsets[band - 1]


@pytest.mark.parametrize("seed", range(200))
def test_as_rasterio_reads_and_back_in_place(seed, tmp_path):
    band, unit = write(tmp_path / "in.tif", seed)
    site = pickle.loads(pickle.dumps(gridwave.read(tmp_path / "in.tif", band=band)))
    with rasterio.open(tmp_path / "in.tif") as file:
        wanted, transform, crs = numbers_in(file, band), file.transform, file.crs
        is_open = ~np.isnan(wanted) & ((wanted != 0) | (file.nodata is not None))
        sides = file.res[::-1]
    if site.crs is None and crs and crs.wkt.startswith('LOCAL_CS["unnamed"'):
        # GDAL makes this up for a file that says only that its cells are points.
        crs = None
    assert (site.crs is None) == (crs is None)
    np.testing.assert_array_equal(site.values, wanted)
    np.testing.assert_array_equal(site.unknown, np.isnan(wanted))
    np.testing.assert_array_equal(site.grid.to_array(), is_open)
    assert site.transform == pytest.approx(transform[:6], rel=1e-14)
    row, col = (side - 1 for side in wanted.shape)
    assert site.to_world((row, col)) == pytest.approx(xy(transform, row, col), rel=1e-14)
    assert site.to_cell(*xy(transform, row, col, offset="ul")) == (row, col)
    if unit:
        assert site.spacing == pytest.approx([side * unit for side in sides])
    else:
        latitudes = np.radians(transform.f + transform.e * (np.arange(row + 1) + 0.5))
        assert site.spacing[0] == pytest.approx(sides[0] * 111_200, rel=3e-3)
        assert site.spacing[1] == pytest.approx(sides[1] * 111_500 * np.cos(latitudes), rel=2e-3)

    sources = np.argwhere(is_open)[:1]
    result = [
        site.grid.distances(sources),
        gridwave.Surface(np.where(is_open, 0.5, np.nan), spacing=site.spacing).distances(sources),
        is_open,
        np.ma.masked_array(np.arange(wanted.size).reshape(wanted.shape) - 10_000, ~is_open),
    ][seed % 4]
    expected = np.ma.filled(result.astype(float), np.nan)
    expected[np.isinf(expected) | (expected == gridwave.UNREACHED)] = np.nan
    for name in ["out.tif", "out.asc"]:
        if name == "out.asc" and (transform.b or crs and not crs.to_epsg()):
            with pytest.raises(ValueError, match=r"write a \.tif"):
                site.write(tmp_path / name, result)
            continue
        site.write(tmp_path / name, result)
        with rasterio.open(tmp_path / name) as file:
            found = numbers_in(file, 1)
            assert file.nodata is not None
            assert file.crs == crs
            if name == "out.asc" and transform.e > 0:
                # An .asc file always has north up.
                a, _, c, _, e, f = transform[:6]
                assert file.transform == Affine(a, 0, c, 0, -e, f + e * (row + 1))
                found = found[::-1]
            else:
                assert file.transform[:6] == pytest.approx(transform[:6], rel=1e-14)
                site.require_aligned(gridwave.read(tmp_path / name))
        # GDAL holds the decimals of an .asc file in 32 bits.
        np.testing.assert_allclose(found, expected, rtol=1e-7 * (name == "out.asc"))


@pytest.mark.parametrize("place", [place for place in PLACES if place[1].b == 0 > place[1].e])
@pytest.mark.parametrize("no_data", [-9999.9, 1e20, math.nan, float(np.finfo("float32").min)])
def test_an_esri_raster_from_gdal(place, no_data, tmp_path):
    crs, transform, unit = place
    cells = np.array([[1.5, no_data, 0], [no_data, 7, -2]], "float32")
    path = tmp_path / "in.asc"
    with rasterio.open(path, "w", "AAIGrid", 3, 2, 1, crs, transform, "float32", no_data) as file:
        file.write(cells, 1)
    site = gridwave.read(path)
    np.testing.assert_array_equal(site.values, [[1.5, np.nan, 0], [np.nan, 7, -2]])
    assert site.spacing[0] == pytest.approx(-transform.e * (unit or 111_300), rel=2e-3)
    for name in ["out.tif", "out.asc"]:
        site.write(tmp_path / name, site.values)
        with rasterio.open(path) as given, rasterio.open(tmp_path / name) as written:
            assert written.transform[:6] == pytest.approx(given.transform[:6], rel=1e-14)
            assert (written.crs and written.crs.to_dict()) == (given.crs and given.crs.to_dict())
            np.testing.assert_array_equal(numbers_in(written, 1), site.values)


def raster(path, count=1, place=PLACES[0], shape=(2, 3)):
    with rasterio.open(path, "w", "GTiff", *shape[::-1], count, *place[:2], "float32") as file:
        file.write(np.ones((count, *shape), "float32"))
    return path


def test_mistakes_are_named(tmp_path):
    with pytest.raises(ValueError, match=r"two\.tif: the raster has 2 bands.*band=1"):
        gridwave.load(raster(tmp_path / "two.tif", count=2))
    site = gridwave.read(raster(tmp_path / "one.tif"))
    assert site.crs == "EPSG:32612"
    before = (tmp_path / "one.tif").read_bytes()
    with pytest.raises(ValueError, match="shape"):
        site.write(tmp_path / "one.tif", np.ones((3, 2)))
    assert (tmp_path / "one.tif").read_bytes() == before
    with pytest.raises(ValueError, match=r"must end in \.tif or \.asc"):
        site.write(tmp_path / "out.png", site.values)
    oblong = gridwave.read(raster(tmp_path / "oblong.tif", place=PLACES[1]))
    with pytest.raises(ValueError, match="one has cells 30 wide and 30 high"):
        site.require_aligned(oblong)
    with pytest.raises(ValueError, match="not square"):
        oblong.with_clearance(1)


def test_a_picture_takes_a_top_and_contours():
    flow = gridwave.Surface(np.ones((9, 9))).flow((0, 0))
    assert len({flow.picture(), flow.picture(top=3), flow.picture(contours=3)}) == 3
    with pytest.raises(ValueError, match="top must be above 0"):
        flow.picture(top=0)


def test_a_surface_in_degrees_travels_and_runs_in_chunks(tmp_path):
    site = gridwave.read(raster(tmp_path / "in.tif", place=PLACES[7], shape=(40, 12)))
    surface = pickle.loads(pickle.dumps(gridwave.Surface(site.values, spacing=site.spacing)))
    assert surface.path_cost([(39, 0), (39, 1)]) == pytest.approx(site.spacing[1][39])
    chunks = pytest.importorskip("dask.array").from_array(site.values, chunks=(9, 7))
    found = gridwave.dask.cost_distances(chunks, [(3, 3)], spacing=site.spacing)
    np.testing.assert_allclose(found.compute(), surface.distances((3, 3)))
