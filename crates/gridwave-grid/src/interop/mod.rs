//! Other crates' traits and types, each behind the feature of its name.

#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "ndarray")]
mod ndarray;
#[cfg(feature = "serde")]
mod serde;
