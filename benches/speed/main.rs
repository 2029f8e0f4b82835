//! Times `biosphere run` beside Golly's `bgolly`, as whole processes, and prints Markdown tables.
//!
//! `cargo bench --bench speed -- [NAME...]` runs the workloads whose names contain any `NAME`.
//! It fails if a population is wrong; a missed target is only marked. It reads these variables:
//!
//! - `BIOSPHERE_BINARY`: the program to measure, in place of the one just built.
//! - `GOLLY_PATTERNS`: Golly's pattern folder, if it is not `/usr/share/golly/Patterns`.
//! - `BENCH_RUNS`: how often each command runs at least, 3 by default. The fastest run counts.

mod measure;
mod report;
mod soup;
mod workload;

use std::process::ExitCode;

use measure::Bench;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    // `cargo test --benches` runs this too, without the flag and without optimization.
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if !arguments.iter().any(|argument| argument == "--bench") {
        println!("Nothing is measured without --bench, which `cargo bench` passes.");
        return ExitCode::SUCCESS;
    }
    let names = arguments.iter().filter(|argument| !argument.starts_with('-'));
    let names: Vec<String> = names.map(|name| name.to_lowercase()).collect();
    let is_wanted =
        |name: &str| names.is_empty() || names.iter().any(|part| name.to_lowercase().contains(part));
    match Bench::new().and_then(|bench| report::print(&bench, &is_wanted)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
