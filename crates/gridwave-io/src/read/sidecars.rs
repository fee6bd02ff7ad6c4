//! The small files beside a raster that say what it does not say itself.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Crs, decode};
use crate::Error;

/// The files beside the one at this path. A stream has none.
#[derive(Clone, Copy)]
pub(super) struct Sidecars<'a>(pub(super) Option<&'a Path>);

impl Sidecars<'_> {
    /// An ending with a dot is added to the raster's name, and any other replaces its extension.
    pub(super) fn find(self, ending: &str) -> Option<PathBuf> {
        let path = self.0?;
        let name = |ending: String| match ending.starts_with('.') {
            true => PathBuf::from(OsString::from_iter([path.as_os_str(), ending.as_ref()])),
            false => path.with_extension(ending),
        };
        let names = [ending.to_owned(), ending.to_uppercase()].map(name);
        names.into_iter().find(|name| name != path && name.is_file())
    }

    pub(super) fn text(self, ending: &'static str) -> Result<Option<String>, Error> {
        let read = |path| decode::text(&mut File::open(path)?, 0);
        self.find(ending).map(read).transpose().map_err(|error| bad(ending, error))
    }

    /// The coordinate system in the `.prj` file.
    pub(super) fn crs(self) -> Result<Option<Crs>, Error> {
        let text = self.text("prj")?.filter(|text| !text.trim().is_empty());
        let unknown = || bad("prj", "it names no coordinate system with a unit");
        text.map(|text| Crs::from_wkt(&text).ok_or_else(unknown)).transpose()
    }

    /// A warning for each file that is empty, as a failed export leaves it.
    pub(super) fn warnings(self, endings: &[&'static str]) -> Vec<String> {
        let is_blank = |text: String| text.trim().is_empty();
        let empty =
            endings.iter().filter(|ending| self.text(ending).ok().flatten().is_some_and(is_blank));
        let name = |ending: &&str| ending.trim_matches('.').to_owned();
        empty
            .map(name)
            .map(|name| format!("the .{name} file beside it is empty, and ignored"))
            .collect()
    }

    /// The folder from which a file's names of other files start.
    pub(super) fn folder(&self) -> &Path {
        self.0.and_then(Path::parent).unwrap_or(Path::new(""))
    }
}

pub(super) fn bad(ending: &str, reason: impl std::fmt::Display) -> Error {
    Error::of("raster", format_args!("the .{} file beside it: {reason}", ending.trim_matches('.')))
}
