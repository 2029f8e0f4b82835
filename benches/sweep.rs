//! Times `auto` against both engines on every pattern in some folders, as whole processes.
//!
//! `cargo bench --bench sweep -- [FOLDER...]` takes Golly's collection if no folder is named. Each pattern is run
//! for the first power of two found that takes the better engine 0.3 s or more. It fails if the engines disagree;
//! a missed target is only marked. It reads these variables:
//!
//! - `BIOSPHERE_BINARY`: the program to measure, in place of the one just built.
//! - `GOLLY_PATTERNS`: Golly's pattern folder, if it is not `/usr/share/golly/Patterns`.
//! - `BENCH_RUNS`: how often the better engine and `auto` run, 2 by default. The fastest run counts.
//! - `BENCH_THREADS`: the threads of every run, 1 by default.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use walkdir::WalkDir;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const SHORTEST_SECONDS: f64 = 0.3;
const LONGEST_SECONDS: f64 = 10.0;
const LAST_EXPONENT: u32 = 56;
const MEAN_TARGET: f64 = 1.25;
const WORST_TARGET: f64 = 1.5;

struct Run {
    seconds: f64,
    summary: String,
}

struct Sweep {
    binary: PathBuf,
    runs: usize,
    threads: String,
}

impl Sweep {
    /// `None` if the run fails, or takes more than `patience` seconds.
    fn run(&self, file: &Path, engine: &str, exponent: u32, patience: f64) -> Outcome<Option<Run>> {
        let began = Instant::now();
        let mut child = Command::new(&self.binary)
            .arg("run")
            .arg(file)
            .args(["-g", &(1u64 << exponent).to_string(), "--engine", engine, "--threads", &self.threads])
            .args(["--to", "summary"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        while child.try_wait()?.is_none() && began.elapsed().as_secs_f64() < patience {
            std::thread::sleep(Duration::from_millis(1));
        }
        let seconds = began.elapsed().as_secs_f64();
        child.kill()?;
        let output = child.wait_with_output()?;
        Ok(output.status.success().then_some(Run { seconds, summary: String::from_utf8(output.stdout)? }))
    }

    /// Boards and Larger than Life have one engine only.
    fn has_two_engines(&self, file: &Path) -> Outcome<bool> {
        let Some(run) = self.run(file, "auto", 0, LONGEST_SECONDS)? else { return Ok(false) };
        let summary: Value = serde_json::from_str(&run.summary)?;
        let is_ranged =
            summary["rule"].as_str().is_some_and(|rule| rule.starts_with('R') && rule.contains(','));
        Ok(summary["edges"] == "open" && !is_ranged)
    }

    /// The exponent of a length that takes the better engine long enough, with that engine and its run.
    fn find_length(&self, file: &Path) -> Outcome<Option<(u32, &'static str, Run)>> {
        let (mut exponent, mut engines) = (4, ["hashlife", "tiles"]);
        while exponent <= LAST_EXPONENT {
            let mut best = self.run(file, engines[0], exponent, LONGEST_SECONDS)?;
            let patience = best.as_ref().map_or(LONGEST_SECONDS, |run| run.seconds);
            if patience >= SHORTEST_SECONDS
                && let Some(faster) = self.run(file, engines[1], exponent, patience)?
            {
                check_agreement(file, best.iter().chain([&faster]))?;
                engines.reverse();
                best = Some(faster);
            }
            let Some(best) = best else { break };
            if best.seconds >= SHORTEST_SECONDS {
                return Ok(Some((exponent, engines[0], best)));
            }
            // A pattern that fills space takes eight times as long for twice the generations.
            exponent += if best.seconds < SHORTEST_SECONDS / 16.0 { 2 } else { 1 };
        }
        Ok(None)
    }

    /// Prints the pattern's row, and returns the time of `auto` over that of the better engine.
    fn measure(&self, file: &Path, name: &Path) -> Outcome<Option<f64>> {
        let length = if self.has_two_engines(file)? { self.find_length(file)? } else { None };
        let Some((exponent, engine, first)) = length else { return Ok(None) };
        let patience = 20.0 * first.seconds;
        let (mut better, mut auto) = (vec![first], Vec::new());
        for run in 1..=self.runs {
            auto.extend(self.run(file, "auto", exponent, patience)?);
            if run < self.runs {
                better.extend(self.run(file, engine, exponent, patience)?);
            }
        }
        check_agreement(file, better.iter().chain(&auto))?;
        let [better, auto] =
            [better, auto].map(|runs| runs.iter().map(|run| run.seconds).fold(patience, f64::min));
        let (name, ratio) = (name.display(), auto / better);
        println!(
            "| {name} | 2^{exponent} | {engine} | {better:.2} s | {auto:.2} s | {} |",
            judged(ratio, WORST_TARGET)
        );
        Ok(Some(ratio))
    }
}

fn check_agreement<'a>(file: &Path, runs: impl Iterator<Item = &'a Run>) -> Outcome<()> {
    let summaries: Vec<&str> = runs.map(|run| run.summary.as_str()).collect();
    match summaries.iter().all(|summary| *summary == summaries[0]) {
        true => Ok(()),
        false => Err(format!("the engines disagree on {}: {summaries:?}", file.display()).into()),
    }
}

fn judged(ratio: f64, target: f64) -> String {
    format!("{ratio:.2}x{}", if ratio > target { " **missed**" } else { "" })
}

fn main() -> Outcome<()> {
    // `cargo test --benches` runs this too, without the flag and without optimization.
    let (flags, mut folders): (Vec<String>, _) =
        env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if !flags.iter().any(|flag| flag == "--bench") {
        println!("Nothing is measured without --bench, which `cargo bench` passes.");
        return Ok(());
    }
    let variable = |name, default: &str| env::var(name).unwrap_or_else(|_| default.to_owned());
    if folders.is_empty() {
        folders.push(variable("GOLLY_PATTERNS", "/usr/share/golly/Patterns"));
    }
    let sweep = Sweep {
        binary: variable("BIOSPHERE_BINARY", env!("CARGO_BIN_EXE_biosphere")).into(),
        runs: variable("BENCH_RUNS", "2").parse::<usize>()?.max(1),
        threads: variable("BENCH_THREADS", "1"),
    };
    println!("| Pattern | Generations | Better engine | Its time | Auto | Auto over it |");
    println!("| --- | ---: | --- | ---: | ---: | ---: |");
    let (mut ratios, mut files) = (Vec::new(), 0);
    for folder in &folders {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        for entry in entries.filter(|entry| entry.path().is_file()) {
            files += 1;
            ratios.extend(sweep.measure(entry.path(), entry.path().strip_prefix(folder)?)?);
        }
    }
    println!(
        "\n{} of {files} files have two engines and a length that takes both long enough.",
        ratios.len()
    );
    if let Some(worst) = ratios.iter().copied().reduce(f64::max) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("Geometric mean {}, at worst {}.", judged(mean, MEAN_TARGET), judged(worst, WORST_TARGET));
    }
    Ok(())
}
