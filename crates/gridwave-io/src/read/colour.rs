//! Colours as people name them.

use std::fmt;

pub(super) const HUES: [&str; 8] =
    ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta"];
const GREYS: [&str; 3] = ["black", "grey", "white"];

/// Where each of the hues ends on the colour wheel, in degrees. Red takes the rest too.
const HUE_ENDS: [f64; 8] = [15.0, 45.0, 70.0, 165.0, 195.0, 260.0, 290.0, 335.0];
/// Channels that differ by less than this make a grey, as on a scan or in a JPEG.
const LEAST_CHROMA: u8 = 48;
/// How far a shade may be from a colour that is given by its channels.
const NEAR: f64 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Colour {
    Word(&'static str),
    Channels([u8; 3]),
}

impl Colour {
    /// `green` or `#00ff00`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase().replace("gray", "grey");
        match text.strip_prefix('#') {
            Some(hex) if hex.len() == 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                let [_, channels @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
                Some(Self::Channels(channels))
            }
            _ => HUES.into_iter().chain(GREYS).find(|&word| word == text).map(Self::Word),
        }
    }

    pub(super) fn choices() -> String {
        [&HUES[..], &GREYS].concat().join(", ") + " or #rrggbb"
    }

    /// `None` unless the pixel is a shade of this colour. Any match by channels beats a word.
    pub(super) fn distance(self, pixel: [u8; 4]) -> Option<f64> {
        match self {
            Self::Word(word) => (word == hue(pixel).unwrap_or_else(|| grey(pixel))).then_some(NEAR),
            Self::Channels(channels) => {
                let gaps = channels.into_iter().zip(over_white(pixel)).map(|(a, b)| a.abs_diff(b));
                let distance = gaps.map(|gap| f64::from(gap).powi(2)).sum::<f64>().sqrt();
                (distance < NEAR).then_some(distance)
            }
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Channels([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

/// BT.601, from 0 to 1. It is summed in integers, so that a grey is exactly itself.
pub(super) fn luma([red, green, blue, _]: [u8; 4]) -> f64 {
    f64::from(299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 255_000.0
}

/// The luma when laid over white.
pub(super) fn lightness(pixel: [u8; 4]) -> f64 {
    let opacity = f64::from(pixel[3]) / 255.0;
    luma(pixel) * opacity + (1.0 - opacity)
}

/// The pixel's word, unless it is a grey.
pub(super) fn hue(pixel: [u8; 4]) -> Option<&'static str> {
    let [red, green, blue] = over_white(pixel);
    let most = red.max(green).max(blue);
    let chroma = most - red.min(green).min(blue);
    if chroma < LEAST_CHROMA {
        return None;
    }
    let lead = |a: u8, b: u8| 60.0 * (f64::from(a) - f64::from(b)) / f64::from(chroma);
    let degrees = match most {
        _ if most == red => lead(green, blue).rem_euclid(360.0),
        _ if most == green => 120.0 + lead(blue, red),
        _ => 240.0 + lead(red, green),
    };
    Some(match HUES[HUE_ENDS.iter().position(|&end| degrees < end).unwrap_or(0)] {
        // What most palettes call purple is a dark magenta.
        "magenta" if most < 192 => "purple",
        word => word,
    })
}

fn grey(pixel: [u8; 4]) -> &'static str {
    match lightness(pixel) {
        ..0.25 => GREYS[0],
        ..0.85 => GREYS[1],
        _ => GREYS[2],
    }
}

fn over_white([red, green, blue, opacity]: [u8; 4]) -> [u8; 3] {
    [red, green, blue]
        .map(|channel| 255 - (u32::from(255 - channel) * u32::from(opacity) / 255) as u8)
}
