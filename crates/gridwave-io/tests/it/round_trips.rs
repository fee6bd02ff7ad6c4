//! A seeded grid, written in each format, reads back as itself.

use gridwave_grid::generate::random;
use gridwave_io::{Array, Element};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::read;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_format(rows in 1..20_usize, cols in 1..20_usize, seed: u64) {
        let grid = random((rows, cols), 40, seed)?;
        let (shape, text) = (grid.shape(), grid.to_string());
        let digits = |open: &str, wall: &str| text.replace('.', open).replace('#', wall);
        let bits = |row: &str| Vec::from_iter(row.as_bytes().chunks(8).map(|eight| {
            eight.iter().zip(0..).fold(0, |byte, (&cell, i)| byte | u8::from(cell == b'#') << (7 - i))
        }));
        let mut files = vec![
            text.clone().into_bytes(),
            format!("{rows} {cols}\n{text}").into_bytes(),
            format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{}", digits(".", "T")).into_bytes(),
            format!("[[{}]]", digits("1,", "0,").trim_end().replace('\n', "],\n[")).into_bytes(),
            format!("P1\n{cols} {rows}\n{}", digits("0", "1")).into_bytes(),
            format!("P2 {cols} {rows} 1000 {}", digits("500 ", "499 ")).into_bytes(),
            [format!("P4 {cols} {rows}\n").into_bytes(), text.lines().flat_map(bits).collect()].concat(),
            format!("P5 {cols} {rows} 300\n{}", digits("\x01\x00", "\x00\x7f").replace('\n', "")).into_bytes(),
        ];
        for element in [Element::Bool, Element::U32, Element::I64, Element::F64] {
            let array = Array::of_cells(shape, element, |i| Some(u8::from(grid.is_open(shape.cell(i))).into()));
            let [mut npy, mut csv, mut txt] = Default::default();
            array.write_npy(&mut npy).and(array.write_csv(&mut csv)).and(array.write_txt(&mut txt))?;
            files.extend::<[Vec<u8>; 3]>([npy, csv, txt]);
        }
        #[cfg(feature = "pictures")]
        for format in [image::ImageFormat::Png, image::ImageFormat::Bmp, image::ImageFormat::Gif] {
            let pixel = |x, y| image::Rgb([if grid.is_open((y as usize, x as usize)) { 255 } else { 0 }; 3]);
            files.push(crate::pictures::encoded(image::RgbImage::from_fn(cols as u32, rows as u32, pixel).into(), format));
        }
        for file in files {
            prop_assert_eq!(&read(&file).grid, &grid, "{}", file.escape_ascii());
        }
    }
}
