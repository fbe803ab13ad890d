//! Times a program and finds its peak memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// What one run took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// Seconds by the clock.
    pub wall: f64,
    /// Seconds of CPU, user and system, on all cores.
    pub cpu: f64,
    /// Peak resident memory.
    pub megabytes: f64,
}

/// Runs `program` in `folder` with the words of `line`, and gives the run of median time.
pub fn measure(folder: &Path, runs: usize, program: &str, line: &str) -> Result<Cost, String> {
    let mut costs = (0..runs).map(|_| once(folder, program, line)).collect::<Result<Vec<Cost>, String>>()?;
    costs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
    Ok(costs[runs / 2])
}

fn once(folder: &Path, program: &str, line: &str) -> Result<Cost, String> {
    let mut command = Command::new("time");
    command.current_dir(folder).args(["--format", "%U %S %M", program]).args(line.split(' ')).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output().map_err(|error| format!("GNU time: {error}"))?;
    let wall = start.elapsed().as_secs_f64();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let figures: Vec<f64> =
        stderr.lines().last().unwrap_or("").split(' ').filter_map(|word| word.parse().ok()).collect();
    match figures[..] {
        [user, system, kibibytes] if output.status.success() => {
            Ok(Cost { wall, cpu: user + system, megabytes: kibibytes * 1024.0 / 1e6 })
        }
        _ => Err(stderr.lines().rev().take(4).collect::<Vec<_>>().join("; ")),
    }
}
