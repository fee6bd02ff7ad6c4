//! A band's samples in their own type, which takes a fraction of the memory of other values.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use bytemuck::Pod;
use gridwave_grid::raw::memory;
use gridwave_grid::{Grid, Shape};

use super::metadata::Meaning;
use super::page::{Kind, Page, Plane};
use crate::Error;
use crate::read::no_data;
use crate::read::values::{Band, Test, Values};

trait Sample: Pod + PartialEq + Send + Sync + std::panic::RefUnwindSafe {
    fn number(self) -> f64;

    /// The sample that this text stands for, if the type has one.
    fn parse(text: &str) -> Option<Self>;

    fn matches(self, no_data: Self) -> bool {
        self == no_data
    }

    fn is_nan(self) -> bool {
        false
    }

    fn is_finite(self) -> bool {
        true
    }
}

macro_rules! whole_samples {
    ($($type:ty)*) => {$(
        impl Sample for $type {
            fn number(self) -> f64 {
                self as f64
            }

            fn parse(text: &str) -> Option<Self> {
                let exact = |number: f64| Some(number as Self).filter(|&n| n as f64 == number);
                text.parse().ok().or_else(|| exact(no_data::number(text)?))
            }
        }
    )*};
}

whole_samples!(u8 u16 u32 u64 i8 i16 i32 i64);

macro_rules! real_samples {
    ($($type:ty: $matches:expr;)*) => {$(
        impl Sample for $type {
            fn number(self) -> f64 {
                self.into()
            }

            fn parse(text: &str) -> Option<Self> {
                no_data::number(text).map(|number| number as Self)
            }

            fn matches(self, no_data: Self) -> bool {
                $matches(self, no_data)
            }

            fn is_nan(self) -> bool {
                self.is_nan()
            }

            fn is_finite(self) -> bool {
                self.is_finite()
            }
        }
    )*};
}

real_samples! {
    f32: no_data::matches;
    // GDAL allows 64-bit floats the same share as 32-bit ones.
    f64: |a: f64, b: f64| (a == b) | ((a - b).abs() < f64::from(f32::EPSILON) * (a + b).abs() * 2.0);
}

struct Samples<T> {
    shape: Shape,
    samples: Vec<T>,
    no_data: Option<T>,
    scale: f64,
    offset: f64,
    /// Its walls are the cells that a mask hides, or that lie in a missing block. It is never
    /// changed, so a panic cannot leave it torn.
    shown: AssertUnwindSafe<Option<Grid>>,
}

/// One band of each page.
pub(super) fn read(
    pages: &[Page<'_>],
    shape: Shape,
    band: usize,
    meaning: &Meaning,
    shown: Option<Grid>,
) -> Result<Values, Error> {
    let read = match (pages[0].kind, pages[0].sample_size()) {
        (Kind::Unsigned, 1) => read_as::<u8>,
        (Kind::Unsigned, 2) => read_as::<u16>,
        (Kind::Unsigned, 4) => read_as::<u32>,
        (Kind::Unsigned, _) => read_as::<u64>,
        (Kind::Signed, 1) => read_as::<i8>,
        (Kind::Signed, 2) => read_as::<i16>,
        (Kind::Signed, 4) => read_as::<i32>,
        (Kind::Signed, _) => read_as::<i64>,
        (Kind::Float, 4) => read_as::<f32>,
        (Kind::Float, _) => read_as::<f64>,
    };
    read(pages, shape, band, meaning, shown)
}

fn read_as<T: Sample>(
    pages: &[Page<'_>],
    shape: Shape,
    band: usize,
    meaning: &Meaning,
    shown: Option<Grid>,
) -> Result<Values, Error> {
    let mut samples = memory::zeroed::<T>(shape.cell_count())?;
    for (page, layer) in pages.iter().zip(samples.chunks_mut(shape.rows() * shape.cols())) {
        page.read(Plane::Band(band), bytemuck::cast_slice_mut(layer), <[u8]>::copy_from_slice)?;
    }
    let no_data = meaning.no_data.as_deref().and_then(T::parse);
    let Meaning { scale, offset, .. } = *meaning;
    let band = Samples { shape, samples, no_data, scale, offset, shown: AssertUnwindSafe(shown) };
    Ok(Values::of_band(shape, Arc::new(band)))
}

impl<T: Sample> Samples<T> {
    #[inline]
    fn scaled(&self, sample: T) -> f64 {
        match self.no_data {
            Some(no_data) if sample.matches(no_data) => f64::NAN,
            _ => sample.number() * self.scale + self.offset,
        }
    }

    /// Each kind of test gets a loop without branches, which the compiler vectorises.
    fn cells(&self, passes: impl Fn(T) -> bool) -> Result<Grid, gridwave_grid::Error> {
        let Self { shape, samples, .. } = self;
        match self.no_data {
            Some(gap) => Grid::from_slice(*shape, samples, |&s| passes(s) & !s.matches(gap)),
            None => Grid::from_slice(*shape, samples, |&sample| passes(sample)),
        }
    }
}

impl<T: Sample> Band for Samples<T> {
    fn number(&self, index: usize) -> f64 {
        match &*self.shown {
            Some(shown) if !shown.is_open(self.shape.cell(index)) => f64::NAN,
            _ => self.scaled(self.samples[index]),
        }
    }

    fn copy_to(&self, numbers: &mut [f64]) {
        numbers.iter_mut().zip(&self.samples).for_each(|(to, &sample)| *to = self.scaled(sample));
        if let Some(shown) = &*self.shown {
            let cells = numbers.iter_mut().zip(self.shape.cells());
            cells.filter(|(_, cell)| !shown.is_open(*cell)).for_each(|(to, _)| *to = f64::NAN);
        }
    }

    fn grid(&self, test: Test) -> Result<Grid, Error> {
        let is_scaled = self.scale != 1.0 || self.offset != 0.0;
        let grid = match test {
            Test::HasData => self.cells(|sample| !sample.is_nan()),
            Test::Finite => self.cells(T::is_finite),
            Test::NotZero if is_scaled => self.cells(|s| s.is_finite() && self.scaled(s) != 0.0),
            Test::NotZero => self.cells(|sample| sample.is_finite() & (sample != T::zeroed())),
        }?;
        Ok(self.shown.iter().try_fold(grid, Grid::with_walls_of)?)
    }
}
