//! GDAL 3.10 wrote the files in `tests/rasters`, but for `fax.tif`, which is from Pillow. Most hold
//! [`ramp`], with no data where that is 0.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use gridwave_io::{Array, Element, Error, Frame, Map, Reader, Shape, Value};
use insta::assert_snapshot;
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::{Gray8, RGB8};
use tiff::tags::Tag;

use crate::{error, read};

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "rasters", name].iter().collect()
}

fn load(name: &str) -> Map {
    Reader::new().keep_values().load(path(name)).unwrap()
}

fn ramp() -> impl Iterator<Item = usize> {
    Shape::new(18, 20).cells().map(|cell| (cell.row * 7 + cell.col * 3) % 50)
}

fn numbers(map: &Map) -> Vec<Option<f64>> {
    let values = map.values.as_ref().unwrap().iter();
    values.map(|value| value.number().filter(|number| !number.is_nan())).collect()
}

#[test]
fn every_way_to_store_a_band_reads_alike() {
    let wanted: Vec<_> = ramp().map(|number| (number != 0).then_some(number as f64)).collect();
    let names = ["lzw", "zstd", "lerc", "halves", "scaled", "palette", "masked", "alpha", "bands"];
    for name in names {
        let path = path(&format!("{name}.tif"));
        let reader = Reader::new().keep_values().band(if name == "bands" { 2 } else { 1 });
        let map = reader.load(&path).unwrap();
        assert_eq!(numbers(&map), wanted, "{name}");
        assert_eq!(map, reader.read(&fs::read(&path).unwrap()[..]).unwrap(), "{name}");
        let unknown = map.unknown.as_ref().unwrap();
        for (cell, number) in map.grid.shape().cells().zip(&wanted) {
            assert_eq!(map.grid.is_open(cell), number.is_some(), "{name} {cell}");
            assert_eq!(unknown.contains(cell), number.is_none(), "{name} {cell}");
        }
        assert_eq!(map.frame.unwrap().transform(), [30.0, 0.0, 5e5, 0.0, -30.0, 41e5]);
        assert_eq!(map.crs.unwrap().epsg(), Some(32612));

        let named = reader.wall_chars("7").cost_of("3", 5.0).unknown_open().load(&path).unwrap();
        assert_eq!(named.grid.open_count(), ramp().filter(|&number| number != 7).count());
        assert_eq!(named.grid.cost((0, 1)), Some(5));
    }
}

#[test]
fn a_missing_block_is_no_data() {
    let map = Reader::new().costs_from_values().load(path("sparse.tif")).unwrap();
    assert_eq!((map.grid.open_count(), map.unknown.unwrap().len()), (256, 18 * 20 - 256));
}

#[test]
fn a_scan_in_fax_code_is_a_picture() {
    let grid = load("fax.tif").grid;
    assert!(grid.shape().cells().map(|cell| grid.is_open(cell)).eq(ramp().map(|grey| grey >= 25)));
}

#[test]
fn a_band_must_be_chosen_among_several() {
    assert!(matches!(gridwave_io::load(path("bands.tif")), Err(Error::Bands { count: 2, .. })));
    assert_eq!(load("alpha.tif").grid, load("lzw.tif").grid);
    let faults = [Reader::new().band(3).load(path("bands.tif")), Reader::new().band(2).parse("..")];
    assert_snapshot!(faults.map(|fault| fault.unwrap_err().to_string()).join("\n"), @r"
    TIFF: it has no band 3; its bands are 1 to 2
    options: there is no band 2; only a TIFF has several
    ");
}

#[test]
fn a_damaged_file_is_an_error_in_our_words() {
    let whole = fs::read(path("lzw.tif")).unwrap();
    for len in 8..whole.len() {
        assert!(error(&whole[..len]).starts_with("TIFF: the file ends"), "{len}");
    }
    let mut torn = whole.clone();
    torn[whole.len() - 30..].fill(0xff);
    assert_snapshot!(error(torn), @"TIFF: it is damaged: the cells from 16,16 on cannot be unpacked");
    let limited = Reader::new().max_cells(359).read(&whole[..]).unwrap_err();
    assert!(limited.to_string().contains("limit of 359"));
}

#[test]
fn a_huge_block_is_refused_before_it_is_allocated() {
    let mut file = fs::read(path("feet.tif")).unwrap();
    // The strip's tags become those of one tile with 65520 rows and columns.
    for (from, to, side) in
        [(273, 324, false), (279, 325, false), (278, 323, true), (284, 322, true)]
    {
        let entries = file[10..].as_chunks_mut::<12>().0;
        let entry = entries.iter_mut().find(|entry| entry[..2] == u16::to_le_bytes(from)).unwrap();
        entry[..2].copy_from_slice(&u16::to_le_bytes(to));
        if side {
            entry[8..10].copy_from_slice(&65520_u16.to_le_bytes());
        }
    }
    assert_eq!(error(file), "TIFF: its blocks of 65520x65520 cells are over the limit");
}

fn pages(sizes: &[u32]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    for (layer, &cols) in (0..).zip(sizes) {
        let row: Vec<u8> = (0..cols).map(|col| if col == layer { 0 } else { 255 }).collect();
        file.write_image::<Gray8>(cols, 1, &row).unwrap();
    }
    bytes.into_inner()
}

#[test]
fn pages_of_one_size_are_a_volume() {
    assert_eq!(read(pages(&[3, 3])).grid.to_string(), "#..\n\n.#.\n");
    let uneven = read(pages(&[3, 2]));
    assert_eq!(uneven.grid.to_string(), "#..\n");
    assert_eq!(uneven.warnings, ["only the first of its 2 pages is read"]);
}

#[test]
fn colours_may_have_no_data() {
    let mut bytes = Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<RGB8>(3, 1).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "255").unwrap();
    image.write_data(&[255, 255, 255, 255, 255, 0, 0, 0, 0]).unwrap();
    let map = Reader::new().goal("yellow").read(&bytes.get_ref()[..]).unwrap();
    assert_eq!(map.grid.to_string(), "#.#\n");
    assert_eq!(Vec::from_iter(map.unknown.unwrap().iter()), [(0, 0)]);
}

#[test]
fn the_files_beside_a_tiff_count() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let load = || Reader::new().keep_values().load(folder.path().join("a.tif"));
    write("a.tif", &pages(&[4]));
    write("a.tfw", b"10\r\n0\r\n0\r\n-20\r\n105\r\n190\r\n");
    write("a.prj", br#"LOCAL_CS["Yard",UNIT["foot",0.3048]]"#);
    let frame = load().unwrap().frame.unwrap();
    assert_eq!((frame.transform(), frame.width(0)), ([10.0, 0.0, 100.0, 0.0, -20.0, 200.0], 3.048));
    let band = r#"<PAMRasterBand band="1"><NoDataValue>0.0E+00</NoDataValue><Scale>2</Scale></PAMRasterBand>"#;
    write("a.tif.aux.xml", band.as_bytes());
    assert_eq!(numbers(&load().unwrap()), [None, Some(510.0), Some(510.0), Some(510.0)]);
    let is_shown = |index| Some(f64::from(index != 2));
    let mask = Array::of_cells(Shape::new(1, 4), Element::Bool, is_shown);
    mask.save_tiff(folder.path().join("a.tif.msk")).unwrap();
    assert_eq!(load().unwrap().grid.to_string(), "#.#.\n");
    // The old mask and scale do not pass to a new raster of that name.
    let twos = Array::of_cells(Shape::new(1, 4), Element::U32, |_| Some(2.0));
    twos.save_tiff(folder.path().join("a.tif")).unwrap();
    assert_eq!(numbers(&load().unwrap()), [Some(2.0); 4]);
    write("a.tfw", b"10 0 0");
    assert_snapshot!(load().unwrap_err(), @"raster: the .tfw file beside it: a transform has six numbers");
}

fn assert_near(found: f64, wanted: f64) {
    assert!((found / wanted - 1.0).abs() < 1e-5, "{found} is not {wanted}");
}

#[test]
fn feet_and_degrees_become_metres() {
    // This file gives its EPSG code, and no unit.
    let feet = load("feet.tif").frame.unwrap();
    assert_near(feet.resolution(), 3.048_006);
    assert_eq!(feet.cell_at(1e6, 2e5).unwrap(), (0, 0));
    assert_eq!(feet.cell_at(1e6 + 10.0, 2e5).unwrap(), (0, 1));

    let map = load("degrees.tif");
    let frame = map.frame.unwrap();
    // A degree of longitude at 60, 30 and 0 north on WGS 84.
    for (row, metres) in [55_800.0, 96_486.3, 111_319.5].into_iter().enumerate() {
        assert_near(frame.width(row), metres);
        assert_near(frame.path_length(&map.grid, &[(row, 0), (row, 1)]), metres);
    }
    assert_near(frame.resolution(), 30.0 * 110_852.4);
}

#[test]
fn a_result_comes_back_in_place() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["lzw.tif", "feet.tif", "degrees.tif"] {
        let map = load(name);
        let shape = map.grid.shape();
        for (element, first) in [
            (Element::Bool, 1.0),
            (Element::U32, 4e9),
            (Element::I64, -9999.0),
            (Element::I64, 4_294_967_295.0),
            (Element::Real, 0.1),
        ] {
            let value = |index| [Some(first), None, Some(0.0)][index % 3];
            let mut from = map.clone();
            // Each format is written from the other's coordinate system too.
            for file in ["a.tif", "b.asc", "c.tif", "d.asc"].map(|file| folder.path().join(file)) {
                let array =
                    Array::of_cells(shape, element, value).placed(from.frame, from.crs.as_ref());
                match file.extension().unwrap() == "asc" {
                    true => array.save_asc(&file),
                    false => array.save_tiff(&file),
                }
                .unwrap();
                let back = Reader::new().keep_values().load(&file).unwrap();
                assert!(
                    numbers(&back).into_iter().eq((0..shape.cell_count()).map(value)),
                    "{file:?}"
                );
                back.require_aligned(&map).unwrap();
                assert_near(back.frame.unwrap().width(0), map.frame.unwrap().width(0));
                assert_eq!(back.crs.as_ref().unwrap().epsg(), map.crs.as_ref().unwrap().epsg());
                drop(array);
                from = back;
            }
        }
    }
}

#[test]
fn a_volume_is_written_as_pages() {
    let (shape, mut file) = (Shape::new_3d(3, 1, 3), Vec::new());
    let array = Array::of_cells(shape, Element::Bool, |index| Some(f64::from(index % 4 == 0)));
    array.write_tiff(Cursor::new(&mut file)).unwrap();
    let values = Reader::new().keep_values().read(&file[..]).unwrap().values.unwrap();
    assert_eq!(values.shape(), shape);
    assert!(values.iter().eq((0..9).map(|index| Value::Number(f64::from(index % 4 == 0)))));
}

#[test]
fn what_is_no_raster_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.asc");
    fs::write(&file, "old").unwrap();
    let cells = |shape| Array::of_cells(shape, Element::U32, |_| None);
    let frame = Frame::new((2, 2), 1.0, (0.0, 0.0)).ok();
    let arrays = [
        Array::new(&[2, 2], Element::U32, |_| None),
        cells(Shape::new_3d(2, 2, 2)),
        cells(Shape::new(1, 2)).placed(frame, None),
    ];
    assert_snapshot!(arrays.map(|array| array.save_asc(&file).unwrap_err().to_string()).join("\n"), @r"
    a raster needs a value for each cell of a map
    an .asc file has one layer; write a .tif
    the values have 1x2 cells, but the map has 2x2
    ");
    fs::write(file.with_extension("prj"), "another's").unwrap();
    assert!(cells(Shape::new(1, 2)).save_asc(&file).unwrap_err().to_string().contains("old.prj"));
    assert_eq!(fs::read_to_string(file).unwrap(), "old");
}

#[test]
fn rasters_that_do_not_line_up_say_how() {
    let esri = |x: f64, size: f64| {
        read(format!(
            "ncols 20 nrows 18 xllcorner {x} yllcorner 4099460 cellsize {size} {}",
            "1 ".repeat(360)
        ))
    };
    let map = load("lzw.tif");
    map.require_aligned(&esri(500_000.001, 30.0)).unwrap();
    let others = [load("feet.tif"), read(".."), esri(5e5, 10.0), esri(500_015.0, 30.0)];
    assert_snapshot!(others.map(|other| map.require_aligned(&other).unwrap_err().to_string()).join("\n"), @r"
    rasters: they do not line up: one is in EPSG:32612, and the other in EPSG:2263
    rasters: they do not line up: one has 18x20 cells, and the other 1x2
    rasters: they do not line up: one has cells 30 wide and 30 high, and the other 10 and 10
    rasters: they do not line up: a corner of one lies at 500000,4100000, and of the other at 500015,4100000
    ");
}
