//! Reads the map in a file once. Prints the seconds that took, its open cells, and on Linux the
//! peak memory in KiB.

use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give a map's file")?;
    let start = Instant::now();
    let map = gridwave_io::Reader::new().keep_values().load(path)?;
    let seconds = start.elapsed().as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    println!("{seconds} {} {}", map.grid.open_count(), peak.unwrap_or("nan"));
    Ok(())
}
