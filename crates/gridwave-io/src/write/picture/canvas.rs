//! Pixels, and the few things that are drawn with them.

use std::convert::Infallible;
use std::io;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Size};
use embedded_graphics::text::{Baseline, Text};

use crate::write::palette::{self, Ink};

const FONT: MonoFont<'_> = iso_8859_1::FONT_8X13;
pub(super) const LETTER_WIDTH: f64 = FONT.character_size.width as f64;
pub(super) const LETTER_HEIGHT: f64 = FONT.character_size.height as f64;

/// Pixels from the left, and from the top.
pub(super) type Point = [f64; 2];

/// Whether a point lies in a shape that reaches 1 from its middle.
pub(super) type Outline = fn(f64, f64) -> bool;

pub(super) const DISC: Outline = |x, y| x * x + y * y <= 1.0;

/// Whatever is drawn outside it is cut off.
pub(super) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Ink>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> io::Result<Self> {
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(width.saturating_mul(height))?;
        pixels.resize(width * height, palette::PAPER);
        Ok(Self { width, height, pixels })
    }

    pub(super) fn rectangle(&mut self, [left, top]: Point, [width, height]: Point, ink: Ink) {
        let cols = (left as usize).min(self.width)..((left + width) as usize).min(self.width);
        for row in top as usize..((top + height) as usize).min(self.height) {
            self.pixels[row * self.width..][cols.clone()].fill(ink);
        }
    }

    pub(super) fn shape(&mut self, [x, y]: Point, radius: f64, outline: Outline, ink: Ink) {
        let span = |middle: f64, len: usize| {
            (middle - radius) as usize..((middle + radius).ceil() as usize).min(len)
        };
        let across = |pixel: usize, middle: f64| (pixel as f64 + 0.5 - middle) / radius;
        for row in span(y, self.height) {
            for col in span(x, self.width).filter(|&col| outline(across(col, x), across(row, y))) {
                self.pixels[row * self.width + col] = ink;
            }
        }
    }

    /// A line with round ends, which reaches `radius` to each side.
    pub(super) fn line(&mut self, from: Point, to: Point, radius: f64, ink: Ink) {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil().max(1.0);
        for step in 0..=steps as usize {
            self.shape(between(from, to, step as f64 / steps), radius, DISC, ink);
        }
    }

    /// One line of text from its top left corner, with each of the font's pixels `scale` wide.
    pub(super) fn text(&mut self, corner: Point, scale: f64, text: &str) {
        Pen { canvas: self, corner, scale, ink: palette::WALL }.write(&FONT, text);
    }

    /// A short text on a plate of `ink`.
    pub(super) fn label(&mut self, middle: Point, font: &MonoFont<'_>, text: &str, ink: Ink) {
        let Size { width, height } = font.character_size;
        let size = [f64::from(width) * text.len() as f64, height.into()];
        let corner = [0, 1].map(|axis| (middle[axis] - size[axis] / 2.0).round());
        self.rectangle([corner[0] - 1.0, corner[1]], [size[0] + 2.0, size[1]], ink);
        Pen { canvas: self, corner, scale: 1.0, ink: palette::letters_on(ink) }.write(font, text);
    }
}

/// The larger font in which so many digits fit in a cell with this side, if either does.
pub(super) fn font_for(digits: usize, side: usize) -> Option<&'static MonoFont<'static>> {
    [&FONT, &ascii::FONT_6X10].into_iter().find(|font| {
        let Size { width, height } = font.character_size;
        5 * (digits * width as usize).max(height as usize) <= 4 * side
    })
}

/// The point that lies `share` of the way from one to another.
pub(super) fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Takes a font's pixels to a canvas.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    corner: Point,
    scale: f64,
    ink: Ink,
}

impl Pen<'_> {
    fn write(mut self, font: &MonoFont<'_>, text: &str) {
        let style = MonoTextStyle::new(font, BinaryColor::On);
        let Ok(_) =
            Text::with_baseline(text, Default::default(), style, Baseline::Top).draw(&mut self);
    }
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.canvas.width as u32, self.canvas.height as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(at, _) in pixels {
            let left = self.corner[0] + f64::from(at.x) * self.scale;
            let top = self.corner[1] + f64::from(at.y) * self.scale;
            self.canvas.rectangle([left, top], [self.scale; 2], self.ink);
        }
        Ok(())
    }
}
