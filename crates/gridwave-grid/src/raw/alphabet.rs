//! The characters of a map in text.

/// Walls.
pub const WALLS: &[char] = &['#', '0', '█'];
/// Open cells with no further meaning.
pub const FLOORS: &[char] = &['.', '1'];
/// Open cells on which a search starts.
pub const SOURCES: &[char] = &['S', '@'];
/// Open cells on which it ends.
pub const GOALS: &[char] = &['E', 'G'];
/// Open cells from which a hazard spreads.
pub const HAZARDS: &[char] = &['*', 'F'];
