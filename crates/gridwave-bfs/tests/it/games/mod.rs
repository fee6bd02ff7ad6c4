//! What a game needs round its searches.

mod collections;
mod reach;
#[cfg(feature = "serde")]
mod saves;
mod tiles;
mod views;
