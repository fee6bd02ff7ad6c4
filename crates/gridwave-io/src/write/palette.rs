//! One set of colours for terminals, pictures and animations.
//!
//! Things that appear together differ in lightness or along the axis from blue to orange, so that
//! they stay apart with red-green colour blindness. Warm means danger, and blue the walker or safety.

/// A place in the palette.
pub(super) type Ink = u8;

pub(super) const WALL: Ink = 0;
pub(super) const FLOOR: Ink = 1;
pub(super) const PAPER: Ink = 2;
pub(super) const PATH: Ink = 3;
pub(super) const SOURCE: Ink = 4;
pub(super) const GOAL: Ink = 5;
pub(super) const HAZARD: Ink = 6;
/// Where a walker can get to.
pub(super) const REACHED: Ink = 7;
/// The same, once the hazard has followed.
pub(super) const OVERRUN: Ink = 8;
pub(super) const DOOMED: Ink = 9;
pub(super) const SAFE: Ink = 10;
pub(super) const PORTAL: Ink = 11;
pub(super) const ONE_WAY: Ink = 12;
/// A distance beyond the top of the ramp.
pub(super) const BEYOND: Ink = 13;
pub(super) const BLOCKED: Ink = 14;

/// The colour of each ink above.
const SOLIDS: [u32; 15] = [
    0x14141a, 0xe4e4de, 0xffffff, 0xe8380d, 0x0a50e6, 0x00f5c8, 0x9c1020, 0x8ccaf8, 0x7f8fd0,
    0xc4281c, 0x3f8fd2, 0xb0369a, 0x787880, 0x5c1a78, 0x50505a,
];

/// For regions and territories: the set of Okabe and Ito.
const KINDS: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7];

/// Viridis, from near to far, without the darkest end, which would be lost among the walls.
pub(super) const DISTANCE: Ramp = Ramp {
    first: 32,
    stops: &[0xfde725, 0xb5de2b, 0x6ece58, 0x35b779, 0x1f9e89, 0x26828e, 0x31688e, 0x3e4989],
};

/// From where the hazard began to where it has just arrived.
pub(super) const FIRE: Ramp = Ramp { first: 104, stops: &[0xdc4418, 0xf47820, 0xfdb040, 0xffe08a] };

/// From no time to spare to much. It runs from beside [`DOOMED`] to beside [`SAFE`].
pub(super) const SPARE: Ramp =
    Ramp { first: 176, stops: &[0xf58a3c, 0xfdc470, 0xfff3b0, 0xcfe9f0, 0x9ccbe6] };

/// Shades that blend evenly from each of some colours to the next.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    first: Ink,
    stops: &'static [u32],
}

impl Ramp {
    const SHADES: Ink = 72;

    /// The shade of `value`, when the last stands for `most`.
    pub(super) fn ink(self, value: f64, most: f64) -> Ink {
        self.first + ((value / most).clamp(0.0, 1.0) * f64::from(Self::SHADES - 1)) as Ink
    }

    fn rgb(self, ink: Ink) -> Option<[u8; 3]> {
        let shade = ink.checked_sub(self.first).filter(|&shade| shade < Self::SHADES)?;
        let at = f64::from(shade) / f64::from(Self::SHADES - 1) * (self.stops.len() - 1) as f64;
        let [from, to] = [at.floor(), at.ceil()].map(|stop| split(self.stops[stop as usize]));
        let blend = |from: f64, to: f64| (from + (to - from) * at.fract()).round() as u8;
        Some(std::array::from_fn(|part| blend(from[part].into(), to[part].into())))
    }
}

/// One of a few distinct colours.
pub(super) const fn kind(number: u32) -> Ink {
    (SOLIDS.len() + number as usize % KINDS.len()) as Ink
}

/// The ink for letters on this one.
pub(super) fn letters_on(ink: Ink) -> Ink {
    let [red, green, blue] = rgb(ink).map(f64::from);
    let is_dark = 0.21 * red + 0.72 * green + 0.07 * blue < 108.0;
    if ink != WALL && is_dark { FLOOR } else { WALL }
}

pub(super) fn rgb(ink: Ink) -> [u8; 3] {
    let solid = SOLIDS.iter().chain(&KINDS).nth(ink.into()).map(|&colour| split(colour));
    solid.or([DISTANCE, FIRE, SPARE].iter().find_map(|ramp| ramp.rgb(ink))).unwrap_or_default()
}

fn split(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
