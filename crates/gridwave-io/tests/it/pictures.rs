use std::io::Cursor;

use gridwave_grid::{Cell, Grid};
use gridwave_io::{Reader, Scene};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageFormat, RgbaImage};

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
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif] {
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
            .contains("no text map")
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
