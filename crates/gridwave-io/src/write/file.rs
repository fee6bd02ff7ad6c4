use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwave_grid::raw::memory;

/// More than the tables and buffers of any encoder.
const ENCODER_BYTES: usize = 2 << 20;

/// Fails now where an encoder that also holds so many bytes would abort for lack of memory.
pub(super) fn require_room(bytes: usize) -> io::Result<()> {
    memory::require_room(bytes.saturating_add(ENCODER_BYTES), 1)
        .map_err(|error| io::Error::new(io::ErrorKind::OutOfMemory, error))
}

/// The temporary files that are being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes what [`replace_file`] has not finished, and calls `end` before it can start anew.
/// This is for a program that a signal is about to end.
pub fn abandon_files(end: impl FnOnce()) {
    let paths = unfinished();
    for path in paths.iter() {
        // It may have just been put in place.
        let _ = fs::remove_file(path);
    }
    end();
}

/// Writes a file, and puts it in place of any old one only once it is complete. After a failure
/// the old file is as it was, and nothing is left behind.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// gridwave_io::replace_file(folder.path().join("note.txt"), |out| writeln!(out, "whole"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn replace_file(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace(path.as_ref(), |out| write(out))
}

/// A GIS keeps statistics, a mask and overviews beside a raster, and would show the old ones for
/// the new cells.
pub(super) fn replace_raster(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&fs::File>) -> io::Result<()>,
) -> io::Result<()> {
    replace(path, write)?;
    let beside = ["aux.xml", "msk", "ovr"].map(|ending| path.with_added_extension(ending));
    beside.into_iter().filter(|path| path.is_file()).try_for_each(fs::remove_file)
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&fs::File>) -> io::Result<()>,
) -> io::Result<()> {
    require_room(0)?;
    // A link stays a link, and a pipe or a device is written to, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    let write_to = |file: &fs::File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|()| out.flush())
    };
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write_to(&fs::File::create(&path)?);
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let new = {
        let mut paths = unfinished();
        // Made this way, it has the usual permissions of a new file.
        let new = tempfile::Builder::new()
            .prefix(".gridwave")
            .make_in(folder, |path| fs::File::create_new(path))?;
        paths.push(new.path().to_owned());
        new
    };
    let temporary = new.path().to_owned();
    let finish = || {
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        write_to(new.as_file())?;
        new.as_file().sync_all()?;
        new.persist(&path)?;
        Ok(())
    };
    let result = finish();
    unfinished().retain(|path| *path != temporary);
    result
}
