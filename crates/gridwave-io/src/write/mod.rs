//! Results to pictures.

mod scene;
mod text;

pub use self::scene::Scene;
