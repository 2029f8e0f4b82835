//! How long `identify` takes on each pattern of the library, and how many soups `search` runs in a second.
//! Both are timed as whole processes. The tests verify the answers.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 3;
const SLOWEST_SHOWN: usize = 12;
const SOUPS: u32 = 20_000;

/// The shortest time of several runs, and the first line that the command prints.
fn timed(arguments: &[&str]) -> Outcome<(Duration, String)> {
    let (mut best, mut line) = (Duration::MAX, String::new());
    for _ in 0..RUNS {
        let start = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_biosphere")).args(arguments).output()?;
        best = best.min(start.elapsed());
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        line = String::from_utf8(output.stdout)?.lines().next().unwrap_or_default().to_owned();
    }
    Ok((best, line))
}

fn main() -> Outcome<()> {
    let mut rows = Vec::new();
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns"))? {
        for file in fs::read_dir(folder?.path()).into_iter().flatten() {
            let file = file?;
            if let Some(name) = file.file_name().to_string_lossy().strip_suffix(".rle") {
                let (time, answer) = timed(&["identify", &file.path().to_string_lossy()])?;
                rows.push((time, name.to_owned(), answer));
            }
        }
    }
    rows.sort_unstable_by(|a, b| b.cmp(a));
    println!("| The slowest of {} patterns | Time | Answer |\n| --- | --- | --- |", rows.len());
    for (time, name, answer) in rows.iter().take(SLOWEST_SHOWN) {
        println!("| {name} | {} ms | {answer} |", time.as_millis());
    }
    println!("| The median | {:.1} ms | |", rows[rows.len() / 2].0.as_secs_f64() * 1e3);

    println!("\n| Threads | Soups a second | Result |\n| --- | --- | --- |");
    for threads in ["1", "2"] {
        let (time, answer) = timed(&["search", "--soups", &SOUPS.to_string(), "--threads", threads])?;
        println!("| {threads} | {:.0} | {answer} |", f64::from(SOUPS) / time.as_secs_f64());
    }
    Ok(())
}
