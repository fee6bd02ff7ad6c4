//! A scene as a PNG or an animated GIF.

use std::io::{self, Write};

use super::Scene;
use super::palette::{self, Ink};
use super::raster::Raster;

/// Small maps are enlarged up to this many pixels across, and this many for a cell.
const ROOMY: usize = 800;
const LARGEST_CELL: usize = 32;
/// A larger map's animation is scaled down.
const LARGEST_GIF: usize = 1024;
const MOST_FRAMES: u32 = 60;

/// A raster, enlarged.
struct Picture<'a> {
    raster: Raster<'a>,
    zoom: usize,
    /// The pixels by which odd rows are shifted.
    stagger: usize,
}

impl<'a> Picture<'a> {
    fn new(scene: &'a Scene<'a>, most: usize) -> io::Result<Self> {
        scene.check().map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let raster = Raster::new(scene, [most; 2]);
        let zoom = (ROOMY / raster.rows.max(raster.cols)).clamp(1, LARGEST_CELL);
        Ok(Self { raster, zoom, stagger: if scene.grid.moves().is_hex() { zoom / 2 } else { 0 } })
    }

    fn size(&self) -> (usize, usize) {
        (self.raster.cols * self.zoom + self.stagger, self.raster.rows * self.zoom)
    }

    fn write_pixels(&self, time: u32, out: &mut impl Write) -> io::Result<()> {
        // Markers are some pixels wide, and more in a large picture, so that they can be found.
        let inks = self
            .raster
            .inks(time, (self.raster.rows.min(self.raster.cols) / 160).max(4 / self.zoom));
        for (row, inks) in inks.chunks(self.raster.cols).enumerate() {
            let mut line = vec![palette::WALL; row % 2 * self.stagger];
            line.extend(inks.iter().flat_map(|&ink| std::iter::repeat_n(ink, self.zoom)));
            line.resize(self.size().0, palette::WALL);
            (0..self.zoom).try_for_each(|_| out.write_all(&line))?;
        }
        Ok(())
    }
}

fn colours() -> Vec<u8> {
    (0..=Ink::MAX).flat_map(palette::rgb).collect()
}

impl Scene<'_> {
    /// Writes a PNG with at least a pixel for each cell. Fails if the values do not fit the grid.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let picture = Picture::new(self, i32::MAX as usize)?;
        let (width, height) = picture.size();
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours());
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        picture.write_pixels(picture.raster.end, &mut stream)?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// Writes a GIF of the search spreading, or of the race, in at most 60 frames. Fails if the values
    /// do not fit the grid.
    pub fn write_gif(&self, out: impl Write) -> io::Result<()> {
        let picture = Picture::new(self, LARGEST_GIF)?;
        let (width, height, end) =
            (picture.size().0 as u16, picture.size().1 as u16, picture.raster.end);
        let mut encoder =
            gif::Encoder::new(out, width, height, &colours()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let last = end.min(MOST_FRAMES - 1);
        for number in 0..=last {
            let mut pixels = Vec::new();
            picture.write_pixels(
                (u64::from(end) * u64::from(number) / u64::from(last.max(1))) as u32,
                &mut pixels,
            )?;
            // In hundredths of a second: about four seconds in all, and then a pause.
            let delay = if number == last { 200 } else { (400 / last).min(40) as u16 };
            let frame =
                gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
