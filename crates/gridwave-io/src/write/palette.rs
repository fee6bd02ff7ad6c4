//! One set of colours for terminals, pictures and animations.

use colorous::{TABLEAU10, VIRIDIS, YELLOW_ORANGE_RED};

/// A place in the palette.
pub(super) type Ink = u8;

pub(super) const WALL: Ink = 0;
pub(super) const FLOOR: Ink = 1;
pub(super) const PATH: Ink = 2;
pub(super) const SOURCE: Ink = 3;
pub(super) const GOAL: Ink = 4;
pub(super) const HAZARD: Ink = 5;
const KINDS: Ink = 6;
const FIRE: Ink = 16;
const HEAT: Ink = 56;

/// One of ten distinct colours.
pub(super) fn kind(number: u32) -> Ink {
    KINDS + (number % 10) as Ink
}

/// Viridis, which is perceptually even: bright at 0, and dark at `most`.
pub(super) fn heat(value: u32, most: u32) -> Ink {
    HEAT + share(value, most, Ink::MAX - HEAT)
}

/// Dark where the hazard began, and bright at `most`.
pub(super) fn fire(tick: u32, most: u32) -> Ink {
    FIRE + share(tick, most, HEAT - 1 - FIRE)
}

fn share(value: u32, most: u32, steps: Ink) -> Ink {
    (u64::from(value.min(most)) * u64::from(steps) / u64::from(most.max(1))) as Ink
}

pub(super) fn rgb(ink: Ink) -> [u8; 3] {
    let part = |first: Ink, last: Ink| f64::from(ink - first) / f64::from(last - first);
    match ink {
        WALL => [20, 20, 26],
        FLOOR => [228, 228, 222],
        PATH => [255, 60, 170],
        SOURCE => [30, 110, 255],
        GOAL => [0, 200, 80],
        HAZARD => [110, 0, 20],
        KINDS..FIRE => TABLEAU10[usize::from(ink - KINDS)].as_array(),
        FIRE..HEAT => {
            YELLOW_ORANGE_RED.eval_continuous(0.85 - 0.6 * part(FIRE, HEAT - 1)).as_array()
        }
        // Its darkest end would be lost among the walls.
        HEAT.. => VIRIDIS.eval_continuous(1.0 - 0.9 * part(HEAT, Ink::MAX)).as_array(),
    }
}
