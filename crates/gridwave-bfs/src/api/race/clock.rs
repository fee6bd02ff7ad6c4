//! A race counts whole ticks. Its users count cells walked, or seconds.

use gridwave_grid::{Error, Grid};

use super::Race;

/// A ratio whose smaller part is larger than this is taken for a simpler one that was rounded.
const FINEST: u64 = 1_000_000;

impl Race {
    /// Lets the hazard take `ticks` for each step, as a multiple of the walker's time for the same
    /// step: 2.5, say. That is [`hazard_pace`](Self::hazard_pace) with the simplest ratio that the
    /// number stands for, so 0.1 is exactly a tenth.
    ///
    /// Fails unless `ticks` is from 1e-9 to `u32::MAX`.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let race = Race::default().hazards((0, 0)).hazard_every(1.5)?;
    /// assert_eq!(race.hazard_ticks(&Grid::open((1, 5))?)?.as_slice(), [0, 2, 3, 5, 6]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn hazard_every(self, ticks: f64) -> Result<Self, Error> {
        let (steps, ticks) = Self::pace_of(ticks)?;
        Ok(self.hazard_pace(steps, ticks))
    }

    /// The steps and the ticks of [`hazard_every`](Self::hazard_every).
    #[doc(hidden)]
    pub fn pace_of(every: f64) -> Result<(u32, u32), Error> {
        if !(1e-9..=u32::MAX.into()).contains(&every) {
            return Err(Error::unsupported("the ticks for a hazard's step are from 1e-9 to 4e9"));
        }
        // Each term of the continued fraction gives a nearer ratio of steps and ticks.
        let (mut before, mut best) = ([1_u64, 0], [0_u64, 1]);
        let mut rest = every;
        loop {
            let term = rest as u64;
            let next = [0, 1].map(|i| term.saturating_mul(best[i]).saturating_add(before[i]));
            if next[0].min(next[1]) > FINEST || next[0].max(next[1]) > u32::MAX.into() {
                return Ok((best[0] as u32, best[1] as u32));
            }
            (before, best, rest) = (best, next, rest.fract().recip());
        }
    }
}

/// Converts between a race's ticks and its user's time, in which a cell of plain floor takes 1 or,
/// with a speed, so many seconds.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    unit: u32,
    /// The seconds for a cell of plain floor.
    seconds: Option<f64>,
}

impl Clock {
    /// The clock of a race whose walker is on `grid`.
    pub fn new(grid: &Grid) -> Self {
        Self { unit: grid.unit(), seconds: None }
    }

    /// Counts seconds, for cells of so many metres and a walker of so many metres a second.
    pub fn with_speed(self, cell_size: f64, speed: f64) -> Result<Self, Error> {
        let seconds = Some(cell_size / speed).filter(|seconds| (1e-6..=1e6).contains(seconds));
        let reason = "at this speed a cell does not take from 1e-6 to 1e6 seconds";
        Ok(Self { seconds: Some(seconds.ok_or(Error::unsupported(reason))?), ..self })
    }

    /// The same clock without its speed.
    pub fn in_ticks(self) -> Self {
        Self { seconds: None, ..self }
    }

    /// Whether times are seconds.
    pub fn has_seconds(self) -> bool {
        self.seconds.is_some()
    }

    /// Whether times are the race's own ticks.
    pub fn is_whole(self) -> bool {
        self.unit == 1 && self.seconds.is_none()
    }

    /// The time that one tick stands for.
    pub fn tick_time(self) -> f64 {
        self.seconds.unwrap_or(1.0) / f64::from(self.unit)
    }

    /// The time of a tick, to six decimals.
    pub fn time(self, tick: u32) -> f64 {
        let cells = f64::from(tick) / f64::from(self.unit);
        (cells * self.seconds.unwrap_or(1.0) * 1e6).round() / 1e6
    }

    /// When a walker starts. Between two ticks, that is the later.
    pub fn walker_tick(self, time: f64) -> Result<u32, Error> {
        self.tick(time, f64::ceil)
    }

    /// When a hazard starts. Between two ticks, that is the earlier.
    pub fn hazard_tick(self, time: f64) -> Result<u32, Error> {
        self.tick(time, f64::floor)
    }

    fn tick(self, time: f64, round: fn(f64) -> f64) -> Result<u32, Error> {
        if time.is_nan() || time < 0.0 {
            return Err(Error::unsupported("a time is a number from 0"));
        }
        let exact = time / self.seconds.unwrap_or(1.0) * f64::from(self.unit);
        // Binary fractions must not push a whole tick over the line.
        let tick = if (exact - exact.round()).abs() < 1e-6 { exact.round() } else { round(exact) };
        u32::try_from(tick as u64).or(Err(Error::Overflow))
    }
}
