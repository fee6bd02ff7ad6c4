//! A raster's value for no data, spelled and compared as GDAL does.

/// A number as C programs print it. `null`, and Windows' `-1.#IND`, are NaN.
pub(super) fn number(word: &str) -> Option<f64> {
    let unusual = || {
        let word = word.to_ascii_lowercase();
        let size = word.trim_start_matches(['-', '+']);
        if size.starts_with("1.#inf") {
            return Some(if word.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY });
        }
        let is_nan =
            ["1.#ind", "1.#qnan", "1.#snan", "nan("].iter().any(|nan| size.starts_with(nan));
        (is_nan || word == "null").then_some(f64::NAN)
    };
    super::sheet::number(word).or_else(unusual)
}

/// Whether a 32-bit float stands for no data. The value is kept as decimal text, so it may be a
/// little off. The sum overflows beside the largest floats, which makes all of those match.
#[inline]
pub(super) fn matches(sample: f32, no_data: f32) -> bool {
    (sample == no_data) | ((sample - no_data).abs() < f32::EPSILON * (sample + no_data).abs() * 2.0)
}
