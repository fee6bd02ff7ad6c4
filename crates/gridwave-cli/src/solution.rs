//! Running someone's program. It reads and writes files, not pipes, so it cannot block us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridwave_problems::{Reply, Verdict};

/// No right answer is nearly this long.
const MOST_OUTPUT: u64 = 16 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) struct Solution {
    command: Vec<OsString>,
    timeout: Duration,
}

impl Solution {
    pub(crate) fn new(command: Vec<OsString>, timeout: Duration) -> Result<Self> {
        // The program is in a group of its own, which Ctrl-C does not reach: we must end it.
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Self { command, timeout })
    }

    pub(crate) fn run(&self, input: &str) -> Result<Reply> {
        let mut stdin = tempfile::tempfile()?;
        let stdout = tempfile::tempfile()?;
        let stderr = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command
            .spawn()
            .with_context(|| format!("could not start {}", self.command[0].display()))?;

        let mut family = Family(child);
        let start = Instant::now();
        let fault = loop {
            ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), "interrupted");
            // A solution may log as much as it likes, within reason.
            if stdout.metadata()?.len() > MOST_OUTPUT || stderr.metadata()?.len() > 16 * MOST_OUTPUT
            {
                break Some((Verdict::OutputLimit, "it printed without end".into()));
            } else if let Some(status) = family.0.try_wait()? {
                break (!status.success())
                    .then(|| (Verdict::Crash, format!("it ended with {status}")));
            } else if start.elapsed() > self.timeout {
                let seconds = self.timeout.as_secs_f64();
                break Some((Verdict::TimeOut, format!("it had not ended after {seconds} s")));
            }
            std::thread::sleep(
                (start.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        };
        drop(family);
        let has_ended = matches!(fault, None | Some((Verdict::Crash, _)));
        let output = start_of(stdout, if has_ended { MOST_OUTPUT } else { 1 << 10 })?;
        let reply = Reply::new(output).with_log(start_of(stderr, 1 << 12)?);
        Ok(fault.into_iter().fold(reply, |reply, (verdict, reason)| reply.failed(verdict, reason)))
    }
}

fn start_of(mut file: File, len: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(len).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A child and whatever it starts, all of which end when this is dropped.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = (self.0.kill(), self.0.wait());
        #[cfg(target_os = "linux")]
        end_orphans();
    }
}

/// A process that left the group becomes our child once its parent is gone.
#[cfg(target_os = "linux")]
fn end_orphans() {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    let list = format!("/proc/self/task/{}/children", std::process::id());
    while let Some(pids) =
        std::fs::read_to_string(&list).ok().filter(|pids| !pids.trim().is_empty())
    {
        for pid in pids.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)) {
            if kill_process(pid, Signal::KILL).is_err()
                || waitpid(Some(pid), WaitOptions::empty()).is_err()
            {
                return;
            }
        }
    }
}
