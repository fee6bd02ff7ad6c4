//! Ending tidily.

/// From now on, Ctrl-C and `kill` delete a half-written file before they end the program.
#[cfg(unix)]
pub(crate) fn tidy_up_files() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let watch = move || {
        for signal in signals.forever() {
            gridwave_io::abandon_files(|| {
                drop(signal_hook::low_level::emulate_default_handler(signal))
            });
        }
    };
    std::thread::Builder::new().stack_size(1 << 16).spawn(watch).map(drop)
}

#[cfg(not(unix))]
pub(crate) fn tidy_up_files() -> std::io::Result<()> {
    ctrlc::set_handler(|| gridwave_io::abandon_files(|| std::process::exit(130)))
        .map_err(std::io::Error::other)
}
