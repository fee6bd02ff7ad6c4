//! What a scene shows, in text and in pictures.

use gridwave_io::{Colours, Grid, Scene};
use insta::assert_snapshot;

const NONE: u32 = u32::MAX;

/// A thin wall on each axis, a ledge on each, and a portal.
fn level() -> Grid {
    let grid = Grid::open((3, 4)).unwrap();
    let grid = grid.with_thin_walls([((0, 0), (0, 1)), ((1, 1), (2, 1))]).unwrap();
    let grid = grid.without_steps([((0, 3), (0, 2)), ((2, 3), (1, 3))]).unwrap();
    grid.with_portals([((2, 0), (0, 3), 1)]).unwrap()
}

#[test]
fn text_shows_thin_walls_ledges_and_portals() {
    assert_snapshot!(Scene::new(&level()), @"
    .|. .>.

    . . . .
      -   v
    . . . .
    portal from 2,0 to 0,3
    ");
}

#[test]
fn a_maze_too_large_for_numbers_keeps_its_thin_walls_on_a_terminal() {
    let open = Grid::open((16, 16)).unwrap();
    let drawn = |wall: ((usize, usize), (usize, usize))| {
        let maze = open.clone().with_thin_walls([wall]).unwrap();
        Scene::new(&maze).on_terminal(20, 80, Colours::True).to_string()
    };
    let across = drawn(((4, 4), (4, 5)));
    assert_eq!(across.lines().count(), 16);
    assert!(across.lines().all(|line| line.matches('▀').count() == 31));
    assert_ne!(across, drawn(((4, 4), (5, 4))));
}

#[test]
fn a_terminals_legend_names_what_is_there_and_fits() {
    let grid: Grid = "...#.".parse().unwrap();
    let ticks = [None, Some(0), Some(4), None, Some(NONE)];
    let scene = Scene::new(&grid).safety(&ticks).unit(0.5, "s\x1b[2J").with_legend();
    let text = scene.on_terminal(8, 50, Colours::Indexed).to_string();
    for words in ["no way out", "always safe", "wall", "time to leave by"] {
        assert!(text.contains(words), "{words}");
    }
    assert!(!text.contains("path") && !text.contains("\x1b[2J") && text.lines().count() <= 8);
}

#[cfg(feature = "pictures")]
mod pictures {
    use std::io::Cursor;

    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, RgbImage};

    use super::*;

    fn png(scene: Scene<'_>) -> RgbImage {
        let mut bytes = Vec::new();
        scene.write_png(&mut bytes).unwrap();
        image::load_from_memory(&bytes).unwrap().to_rgb8()
    }

    /// The colours of a scene of one row.
    fn row(scene: Scene<'_>) -> Vec<[u8; 3]> {
        png(scene.bare()).pixels().map(|pixel| pixel.0).collect()
    }

    /// Every two differ even for an eye that cannot tell red from green.
    fn assert_apart(colours: &[[u8; 3]]) {
        let seen = |[red, green, blue]: [u8; 3]| [red / 3 + green / 3 * 2, blue];
        for (number, &first) in colours.iter().enumerate() {
            for &second in &colours[..number] {
                let apart = |axis: usize| seen(first)[axis].abs_diff(seen(second)[axis]);
                assert!(apart(0).max(apart(1)) >= 35, "{first:?} and {second:?}");
            }
        }
    }

    #[test]
    fn a_bare_picture_has_a_pixel_for_each_cell() {
        assert_eq!(png(Scene::new(&level()).title("Ignored").bare()).dimensions(), (4, 3));
    }

    #[test]
    fn doomed_cells_are_warm_and_safe_ones_blue() {
        let grid: Grid = "....#".parse().unwrap();
        let colours = row(Scene::new(&grid).safety(&[None, Some(0), Some(9), Some(NONE), None]));
        assert_apart(&colours);
        let is_warm = colours.iter().map(|[red, _, blue]| red > blue);
        assert!(is_warm.take(4).eq([true, true, false, false]));
    }

    #[test]
    fn a_lost_race_shows_the_origin_and_how_far_the_walker_got() {
        let grid: Grid = "....#.#.".parse().unwrap();
        let fire = [0, 1, 2, 3, NONE, NONE, NONE, NONE];
        let walker = [NONE, NONE, NONE, 0, NONE, 1, NONE, NONE];
        let origin = [(0, 0).into()];
        let colours = row(Scene::new(&grid).race(&fire, 0).reach(&walker).hazards(&origin));
        assert_apart(&[0, 2, 3, 4, 5, 7].map(|col| colours[col]));
    }

    #[test]
    fn lines_are_drawn_where_they_belong() {
        let open = Grid::open((3, 4)).unwrap();
        let plain = png(Scene::new(&open));
        // In half cells, of 16 pixels each.
        let is_drawn = |picture: &RgbImage, (down, across): (u32, u32)| {
            picture[(16 * across, 16 * down)] != plain[(16 * across, 16 * down)]
        };
        let picture = png(Scene::new(&level()));
        assert!([(1, 2), (4, 3), (1, 6), (4, 7), (3, 4)].iter().all(|&at| is_drawn(&picture, at)));
        assert!(![(1, 4), (2, 1), (5, 6)].iter().any(|&at| is_drawn(&picture, at)));

        let smoothed = png(Scene::new(&open).smoothed(&[(0, 0).into(), (2, 3).into()]));
        assert!(is_drawn(&smoothed, (3, 4)) && !is_drawn(&smoothed, (5, 1)));
    }

    #[test]
    fn a_legend_fits_any_shape_and_any_words() {
        let title = "é漢\n".repeat(300) + &"x".repeat(300);
        for shape in
            [(1, 1).into(), (1, 3000).into(), (900, 1).into(), gridwave_io::Shape::new_3d(3, 2, 2)]
        {
            let grid = Grid::open(shape).unwrap();
            let values = Vec::from_iter((0..shape.cell_count()).map(|index| index as f64 * 1e300));
            let scene = Scene::new(&grid).real_distances(&values).title(&title).cell_size(1e-300);
            let (width, height) = png(scene).dimensions();
            let framed = png(scene.with_legend());
            assert!(framed.width() > width && framed.height() > height, "{shape}");
        }
    }

    #[test]
    fn a_walker_moves_along_its_path_ahead_of_the_fire() {
        let grid = Grid::open((1, 5)).unwrap();
        let path = [(0, 1), (0, 2), (0, 3)].map(Into::into);
        let scene = Scene::new(&grid).race(&[0, 2, 4, 6, 8], 0).path_ticks(&[0, 3, 5]);
        let mut bytes = Vec::new();
        scene.path(&path).sources(&path[..1]).write_gif(&mut bytes).unwrap();
        let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
        // Of all that is blue, only the walker's disc covers both of these pixels of its cell.
        let walker = |frame: image::Frame| {
            let is_blue = |col: u32, y| frame.buffer()[(32 * col + 16, y)].0 == [10, 80, 230, 255];
            (0..5).rfind(|&col| is_blue(col, 16) && is_blue(col, 23))
        };
        assert_eq!(
            Vec::from_iter(frames.map(|frame| walker(frame.unwrap()))),
            [1, 1, 2, 2, 3, 3].map(Some)
        );
    }

    #[test]
    fn a_small_map_has_its_numbers() {
        // Two distances that get the same shade.
        let differ = |cols: usize| {
            let grid = Grid::open((1, cols)).unwrap();
            let [first, second] = [10, 11].map(|value| {
                let mut values = vec![999; cols];
                values[0] = value;
                png(Scene::new(&grid).distances(&values).with_legend())
            });
            first != second
        };
        assert_eq!([5, 30, 100].map(differ), [true, true, false]);
    }

    #[test]
    fn an_animations_clock_runs() {
        let grid = Grid::open((1, 4)).unwrap();
        let mut bytes = Vec::new();
        Scene::new(&grid).distances(&[0, 1, 2, 3]).with_legend().write_gif(&mut bytes).unwrap();
        let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
        let above_the_map = |frame: image::Frame| {
            let picture = frame.into_buffer();
            picture.as_raw()[..4 * 30 * picture.width() as usize].to_vec()
        };
        let mut clocks = Vec::from_iter(frames.map(|frame| above_the_map(frame.unwrap())));
        clocks.dedup();
        assert_eq!(clocks.len(), 4);
    }
}
