use std::io::Cursor;

use gridwave_grid::{Cell, Grid};
use gridwave_io::{Reader, Scene};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageFormat, RgbaImage};
use tiff::encoder::colortype::{ColorType, Gray8, Gray32Float, GrayI16};
use tiff::encoder::{TiffEncoder, TiffValue};

use crate::{error, read};

pub(crate) fn encoded(picture: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn light_is_open_and_clear_is_light() {
    let pixels = [
        [128, 128, 128, 255],
        [127, 127, 127, 255],
        [0, 255, 0, 255],
        [255, 0, 255, 255],
        [0, 0, 0, 0],
    ];
    let picture = DynamicImage::from(RgbaImage::from_raw(5, 1, pixels.concat()).unwrap());
    for format in
        [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Tiff, ImageFormat::WebP]
    {
        assert_eq!(
            read(encoded(picture.clone(), format)).grid.to_string(),
            ".#.#.\n",
            "{format:?}"
        );
    }
    assert_eq!(
        read(encoded(picture.to_rgba16().into(), ImageFormat::Png)).grid.to_string(),
        ".#.#.\n"
    );
}

/// Blocks of black, white, and a red, a green and a blue as people pick them.
fn plan() -> DynamicImage {
    let colours = [[0, 0, 0], [255, 255, 255], [237, 28, 36], [34, 177, 76], [63, 72, 204]];
    image::RgbImage::from_fn(80, 16, |x, _| colours[x as usize / 16].into()).into()
}

#[test]
fn a_colour_names_the_shades_near_it() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let reader = Reader::new().source("Blue").goal("green").hazard("#ff0000");
        let map = reader.read(&encoded(plan(), format)[..]).unwrap();
        for (cells, block) in [(&map.hazards, 2), (&map.goals, 3), (&map.sources, 4)] {
            assert_eq!(cells.len(), 256, "{format:?}");
            assert!(cells.iter().all(|cell| cell.col / 16 == block));
        }
        assert_eq!(map.grid.open_count(), 4 * 256);
        assert!(map.warnings.is_empty());
    }
    let warnings = read(encoded(plan(), ImageFormat::Png)).warnings;
    assert!(warnings[0].starts_with("the picture has colours (red, green, blue)"));
}

#[test]
fn greys_are_numbers() {
    let greys = image::GrayImage::from_raw(3, 1, vec![0, 205, 255]).unwrap();
    let file = encoded(DynamicImage::from(greys).to_rgb8().into(), ImageFormat::Png);
    for walls in ["0,205", "black,grey"] {
        assert_eq!(
            Reader::new().wall_chars(walls).read(&file[..]).unwrap().grid.to_string(),
            "##.\n"
        );
    }
}

#[test]
fn a_jpeg_is_whole_and_upright() {
    let jpeg = encoded(plan(), ImageFormat::Jpeg);
    assert_eq!(error(&jpeg[..jpeg.len() - 20]), "JPEG: the file ends within the picture");
    for turn in 1..=8 {
        let exif = [
            b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[turn; 1][..],
            &[0; 6],
        ]
        .concat();
        let mut upright = plan();
        upright.apply_orientation(image::metadata::Orientation::from_exif(turn).unwrap());
        assert_eq!(
            read([&jpeg[..2], &exif, &jpeg[2..]].concat()).grid,
            read(encoded(upright, ImageFormat::Png)).grid,
            "{turn}"
        );
    }
}

#[test]
fn a_size_is_checked_before_the_pixels() {
    let gif = |side: u16| {
        let mut bytes = encoded(RgbaImage::new(1, 1).into(), ImageFormat::Gif);
        bytes[6..10].copy_from_slice(&[side.to_le_bytes(); 2].concat());
        bytes
    };
    assert!(error(gif(60_000)).contains("limit"));
    assert_eq!(error(gif(16_000)), "GIF: the file is too short for a 16000x16000 picture");
    assert!(
        Reader::new()
            .wall_chars("1")
            .read(&gif(1)[..])
            .unwrap_err()
            .to_string()
            .contains("the picture holds colours")
    );
}

#[test]
fn a_png_is_enlarged_and_each_thing_has_its_colour() {
    let (grid, mut bytes): (Grid, _) = ("..#..".parse().unwrap(), Vec::new());
    let scene = Scene::new(&grid).distances(&[0, 1, u32::MAX, u32::MAX, 9]);
    scene.sources(&[Cell::new(0, 0)]).write_png(&mut bytes).unwrap();
    let picture = image::load_from_memory(&bytes).unwrap().to_rgb8();
    assert_eq!(picture.dimensions(), (160, 32));
    let colours: std::collections::BTreeSet<_> =
        (0..5).map(|col| picture.get_pixel(32 * col + 16, 16).0).collect();
    assert_eq!(colours.len(), 5);
}

#[test]
fn an_animation_is_bounded_and_moves() {
    let (grid, mut bytes) = (Grid::open((3, 5000)).unwrap(), Vec::new());
    let distances: Vec<u32> = grid.shape().cells().map(|cell| cell.col as u32).collect();
    Scene::new(&grid).distances(&distances).write_gif(&mut bytes).unwrap();
    let frames =
        GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].buffer().width()), (60, 1000));
    assert!(frames.windows(2).all(|pair| pair[0].buffer() != pair[1].buffer()));
}

#[test]
fn values_of_another_grid_are_not_drawn() {
    let grid = gridwave_io::Grid::open((3, 4)).unwrap();
    let scene = gridwave_io::Scene::new(&grid);
    for scene in [scene.distances(&[0, 1]), scene.spreading(&[0, 1]), scene.race(&[0, 1], 0)] {
        for written in [scene.write_png(Vec::new()), scene.write_gif(Vec::new())] {
            assert_eq!(written.unwrap_err().to_string(), "a 3x4 grid needs 12 values, not 2");
        }
    }
}

/// A TIFF of one row.
fn band<C: ColorType>(samples: &[C::Inner], no_data: Option<&str>) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<C>(samples.len() as u32, 1).unwrap();
    if let Some(text) = no_data {
        image.encoder().write_tag::<&str>(tiff::tags::Tag::GdalNodata, text).unwrap();
    }
    image.write_data(samples).unwrap();
    bytes.into_inner()
}

#[test]
fn a_tiff_of_measurements_is_a_raster() {
    let floats =
        band::<Gray32Float>(&[0.0, f32::MIN, 2.5, f32::NAN], Some("-3.40282346638529e+38"));
    let map = Reader::new().costs_from_values().read(&floats[..]).unwrap();
    assert_eq!(map.grid.to_string(), ".#.#\n");
    assert_eq!(map.real_costs.unwrap(), [0.0, 1.0, 2.5, 1.0]);
    assert_eq!(map.unknown.unwrap().len(), 2);

    let drawing = |bytes| read(bytes).grid.to_string();
    assert_eq!(drawing(band::<Gray8>(&[0, 7, 255], Some("255"))), "..#\n");
    assert_eq!(drawing(band::<Gray8>(&[0, 7, 255], None)), "##.\n");
    assert_eq!(drawing(band::<GrayI16>(&[0, 7, -3], None)), "#..\n");
    assert!(error(band::<Gray8>(&[0], Some("none"))).contains("no data must be a number"));
}

#[test]
fn a_png_and_a_webp_are_upright() {
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    fn turned(mut encoder: impl image::ImageEncoder, exif: &[u8]) {
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder.write_image(&[0, 255, 255], 3, 1, image::ExtendedColorType::L8).unwrap();
    }
    let (mut png, mut webp) = (Vec::new(), Vec::new());
    turned(image::codecs::png::PngEncoder::new(&mut png), exif);
    turned(image::codecs::webp::WebPEncoder::new_lossless(&mut webp), exif);
    for file in [png, webp] {
        assert_eq!(read(&file).grid.to_string(), "#\n.\n.\n");
        assert!(error(&file[..40]).ends_with(": the file is damaged, or ends within the picture"));
    }
}

/// The colours down the middle of a picture.
fn colours(scene: Scene<'_>) -> Vec<[u8; 3]> {
    let mut bytes = Vec::new();
    scene.write_png(&mut bytes).unwrap();
    let picture = image::load_from_memory(&bytes).unwrap().to_rgb8();
    (0..picture.height()).map(|y| picture.get_pixel(picture.width() / 2, y).0).collect()
}

#[test]
fn a_few_extreme_distances_leave_the_others_their_colours() {
    let grid = Grid::open((20, 2)).unwrap();
    let mut distances: Vec<f64> = grid.shape().cells().map(|cell| cell.row as f64).collect();
    distances[38..].fill(1e9);
    let scene = Scene::new(&grid).real_distances(&distances);
    let bands = |scene| colours(scene).chunk_by(|a, b| a == b).count();
    assert_eq!(bands(scene), 20);
    assert_eq!(bands(scene.top(1e9)), 2);
    assert_eq!(bands(scene.top(9.0)), 11);
    let legend = scene.with_legend().on_terminal(50, 200, gridwave_io::Colours::True).to_string();
    assert!(legend.contains("over 18, up to 1000000000"), "{legend}");

    // The lines at 5, 10 and 15 pass through the middles of those rows, of 32 pixels each.
    let lined = colours(scene.contours(5.0));
    let mut dark: Vec<_> =
        (0..640).filter(|&y| lined[y] == [0x14, 0x14, 0x1a]).map(|y| y / 32).collect();
    dark.dedup();
    assert_eq!(dark, [5, 10, 15]);
}
