//! Time and peak memory of opening a file, as a whole process. Both should grow in step with the file.
//!
//! `BIOSPHERE_BINARY` names another program to measure.

use std::error::Error;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 9;

/// A square soup with 35% of its squares alive. `letters` stand for empty, regular and fertile.
fn soup(side: usize, rule: &str, letters: [char; 3]) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = format!("x = {side}, y = {side}, rule = {rule}:T{side},{side}\n");
    for _ in 0..side {
        let kind = |share: f64| usize::from(share < 0.35) + usize::from(share < 0.035);
        let row: Vec<char> = (0..side).map(|_| letters[kind(random.f64())]).collect();
        for (index, run) in row.chunk_by(char::eq).enumerate() {
            if run.len() > 1 {
                text += &run.len().to_string();
            }
            text.push(run[0]);
            text.extend((index % 40 == 39).then_some('\n'));
        }
        text.push('$');
    }
    text + "!\n"
}

fn run(file: &Path, options: &[&str]) -> Command {
    let binary = std::env::var_os("BIOSPHERE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_biosphere").into());
    let mut command = Command::new(binary);
    command.arg("run").arg(file).args(options);
    command
}

fn succeed(command: &mut Command) -> Outcome<()> {
    let output = command.output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn best_time(file: &Path) -> Outcome<Duration> {
    (0..RUNS).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        succeed(&mut run(file, &["--to", "summary"]))?;
        Ok(best.min(start.elapsed()))
    })
}

/// In MB, on Linux. It is read once the file is loaded and the process waits on a full pipe.
fn peak_memory(file: &Path) -> Outcome<Option<f64>> {
    let mut child = run(file, &["--to", "dashes"]).stdout(Stdio::piped()).spawn()?;
    child.stdout.as_mut().ok_or("no pipe")?.read_exact(&mut [0])?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    child.kill()?;
    child.wait()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    Ok(peak.map(|kibibytes| kibibytes * 1024.0 / 1e6))
}

fn measure(label: &str, file: &Path) -> Outcome<()> {
    let (megabytes, time) = (fs::metadata(file)?.len() as f64 / 1e6, best_time(file)?.as_secs_f64());
    let peak = peak_memory(file)?.map_or("-".to_owned(), |peak| format!("{peak:.0} MB"));
    println!(
        "| {label} | {megabytes:.1} MB | {:.1} ms | {:.0} MB/s | {peak} |",
        time * 1e3,
        megabytes / time
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let [rle, macrocell] = ["soup.rle", "soup.mc"].map(|name| folder.path().join(name));
    println!("| Soup | File | Time | Rate | Peak memory |\n| --- | --- | --- | --- | --- |");
    for side in [2048, 6528] {
        fs::write(&rle, soup(side, "LifeFertile", ['.', 'A', 'B']))?;
        measure(&format!("{side}x{side}, fertile RLE"), &rle)?;
        fs::write(&rle, soup(side, "B3/S23", ['b', 'o', 'o']))?;
        measure(&format!("{side}x{side}, RLE"), &rle)?;
        succeed(run(&rle, &["-o"]).arg(&macrocell))?;
        measure(&format!("{side}x{side}, macrocell"), &macrocell)?;
    }
    Ok(())
}
