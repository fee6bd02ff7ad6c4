//! A scene as a PNG or an animated GIF.

mod canvas;
mod contours;
mod map;
mod margins;
mod numbers;
mod symbols;

use std::io::{self, Write};

use gridwave_grid::Cell;

use self::canvas::Canvas;
use self::map::Map;
use self::margins::Margins;
use super::file::require_room;
use super::palette::{self, Ink};
use super::raster::Raster;
use super::scene::{Field, Scene, Style};

/// A larger map's animation is scaled down.
const LARGEST_GIF: usize = 1024;

/// The most frames of an animation, and the hundredths of a second that it should take.
const SPREAD: (f64, f64) = (60.0, 400.0);
/// Units can be followed only if they move little from one frame to the next.
const UNITS: (f64, f64) = (500.0, 1500.0);

struct Picture<'a> {
    map: Map<'a>,
    margins: Option<Margins>,
}

impl<'a> Picture<'a> {
    fn new(scene: &'a Scene<'a>, is_animated: bool) -> io::Result<Self> {
        scene.check().map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let most = if is_animated { LARGEST_GIF } else { i32::MAX as usize };
        // An animation that is scaled down keeps the cell that stands for each dot.
        let dots = if is_animated { scene.shape().cell_count().min(most * most) } else { 0 };
        require_room(dots * size_of::<Option<Cell>>())?;
        let mut map = Map::new(Raster::new(scene, [most; 2]), most);
        let margins =
            (scene.style == Style::WithLegend).then(|| Margins::around(&mut map, is_animated));
        Ok(Self { map, margins })
    }

    fn size(&self) -> [usize; 2] {
        self.margins.as_ref().map_or(self.map.size(), Margins::size)
    }

    fn at(&self, time: f64) -> io::Result<Canvas> {
        let [width, height] = self.size();
        let mut canvas = Canvas::new(width, height)?;
        self.map.draw(&mut canvas, time);
        if let Some(margins) = &self.margins {
            margins.draw(&mut canvas, &self.map, time);
        }
        Ok(canvas)
    }
}

fn colours() -> Vec<u8> {
    (0..=Ink::MAX).flat_map(palette::rgb).collect()
}

impl Scene<'_> {
    /// Writes a PNG with at least a pixel for each cell. Fails if the values do not fit the grid.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let picture = Picture::new(self, false)?;
        let canvas = picture.at(picture.map.raster.end)?;
        require_room(4 * canvas.width)?;
        let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours());
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        stream.write_all(&canvas.pixels)?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// Writes a GIF of the search spreading, or of the race, in at most 60 frames, or of units in at
    /// most 500. Fails if the values do not fit the grid.
    pub fn write_gif(&self, out: impl Write) -> io::Result<()> {
        let picture = Picture::new(self, true)?;
        let [width, height] = picture.size().map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(out, width, height, &colours()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let end = picture.map.raster.end;
        let is_real = matches!(self.field, Field::RealDistances(_)) && end > 0.0;
        let (frames, length) = if self.units.is_empty() { SPREAD } else { UNITS };
        let last = if is_real { frames - 1.0 } else { end.min(frames - 1.0) };
        for number in (0..=last as u32).map(f64::from) {
            // The delay is in hundredths of a second. The last frame is a pause.
            let (time, delay) = if number == last {
                (end, 200)
            } else {
                (end * number / last, (length / last).min(40.0) as u16)
            };
            let buffer = picture.at(if is_real { time } else { time.floor() })?.pixels.into();
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            // The encoder packs a whole frame before it writes any.
            require_room(3 * frame.buffer.len())?;
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
