//! Which of the point and the comma starts a number's decimals, and which groups its thousands.

use super::sheet::number;
use crate::Error;

/// What the numbers of a file show of its marks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Marks {
    /// The file has only one of them, and that starts the decimals.
    #[default]
    One,
    /// Some number has this mark where it can only start the decimals, so the other one groups.
    Decimal(char),
    /// The file does not show which is which.
    Unclear,
}

impl Marks {
    pub(super) fn of<'a>(words: impl Iterator<Item = &'a str>, separator: char) -> Self {
        const MARKS: [char; 2] = ['.', ','];
        let (mut occurs, mut is_decimal) = ([false; 2], [false; 2]);
        for word in words.filter(|word| word.contains(|c: char| c.is_ascii_digit())) {
            let Some(last) = word.chars().rfind(|c| MARKS.contains(c)) else { continue };
            let own = usize::from(last == ',');
            occurs[own] = true;
            occurs[1 - own] |= word.contains(MARKS[1 - own]);
            match ungrouped(word, last) {
                None => is_decimal[own] = true,
                // No number has two decimal marks.
                Some(_) => is_decimal[1 - own] |= word.matches(last).count() > 1,
            }
        }
        match (occurs, is_decimal) {
            ([_, true], [true, false]) => Self::Decimal('.'),
            ([true, _], [false, true]) => Self::Decimal(','),
            ([true, true], _) => Self::Unclear,
            // Those who write commas between cells mostly write them between thousands too.
            ([false, true], [false, false]) if separator == ',' => Self::Unclear,
            _ => Self::One,
        }
    }

    /// Fails if a word may be one number as well as another.
    pub(super) fn require_clear(self, line: usize, word: &str) -> Result<(), Error> {
        if self == Self::Unclear && ['.', ','].iter().any(|&mark| ungrouped(word, mark).is_some()) {
            let doubt = "may have decimals or thousands, and the file does not show which";
            let advice = "save it without marks between thousands";
            return Err(Error::at(line, format!("{word:.24?} {doubt}; {advice}")));
        }
        Ok(())
    }

    pub(super) fn number(self, word: &str) -> Option<f64> {
        let Self::Decimal(mark) = self else { return number(word) };
        let (whole, decimals) = word.split_at(word.find(mark).unwrap_or(word.len()));
        match ungrouped(whole, if mark == '.' { ',' } else { '.' }) {
            Some(digits) => number(&(digits + decimals)),
            None => number(word),
        }
    }
}

/// A whole number without the marks between its thousands, if that is what they can be.
pub(super) fn ungrouped(word: &str, mark: char) -> Option<String> {
    let (first, rest) = word.trim_start_matches(['-', '+']).split_once(mark)?;
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_start = (1..=3).contains(&first.len()) && !first.starts_with('0') && is_digits(first);
    let are_threes = rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    (is_start && are_threes).then(|| word.replace(mark, ""))
}
