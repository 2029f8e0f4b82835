//! The tables, in the Markdown of `docs/performance.md`.

use std::path::Path;

use crate::Outcome;
use crate::measure::{Bench, Measurement, Setup, check_population};
use crate::workload::{Algorithm, HUGE_FILE, LARGE_TORUS, RACES, SCALING, SMALL_TORUS, Workload};

/// A forced engine is given up once it has taken this many times as long as `auto`.
const PATIENCE: f64 = 3.0;

/// A figure that is held to a limit.
struct Limit {
    name: String,
    figure: String,
    target: String,
}

pub fn print(bench: &Bench, is_wanted: &dyn Fn(&str) -> bool) -> Outcome<()> {
    if !bench.has_golly {
        eprintln!(
            "bgolly is not installed, so there are no ratios, and the soups' populations go unchecked."
        );
    }
    let mut limits = Vec::new();
    let races: Vec<&Workload> = RACES.iter().filter(|workload| is_wanted(workload.name)).collect();
    if !races.is_empty() {
        limits.extend(print_races(bench, &races)?);
    }
    let scaled: Vec<&Workload> = SCALING.iter().filter(|workload| is_wanted(workload.name)).collect();
    if !scaled.is_empty() {
        print_scaling(bench, &scaled)?;
    }
    if is_wanted(LARGE_TORUS.name) {
        limits.extend(large_torus(bench)?);
    }
    if is_wanted(HUGE_FILE.name) {
        limits.extend(opening(bench)?);
    }
    if !limits.is_empty() {
        println!("\n| Measure | Figure | Target |\n| --- | --- | --- |");
    }
    for Limit { name, figure, target } in limits {
        println!("| {name} | {figure} | {target} |");
    }
    Ok(())
}

fn print_races(bench: &Bench, races: &[&Workload]) -> Outcome<Vec<Limit>> {
    println!(
        "| Workload | Generations | Biosphere | bgolly | Ratio | Target | Tiles | HashLife | Auto over the better |"
    );
    println!("| --- |{}", " ---: |".repeat(8));
    let mut long_runs = Vec::new();
    for &workload in races {
        let Some(file) = file_or_notice(bench, workload)? else { continue };
        let ours = bench.ours(workload, &file, Setup::one_thread(workload.engine))?;
        let golly = bench.has_golly.then(|| bench.golly(workload, &file)).transpose()?;
        let mut against_golly = "- | - | -".to_owned();
        if let Some(golly) = golly {
            check_population(workload, ours.population, golly.population)?;
            let ratio = golly.seconds / ours.seconds;
            let target = judged(&format!("{}x", workload.target), ratio >= workload.target);
            against_golly = format!("{} | {ratio:.1}x | {target}", cost(golly));
            if workload.algorithm == Algorithm::HashLife {
                long_runs
                    .push((ratio, ours.megabytes.zip(golly.megabytes).map(|(ours, golly)| ours / golly)));
            }
        }
        let (name, generations) = (workload.name, generations(workload));
        let engines = engines(bench, workload, &file, ours)?;
        println!("| {name} | {generations} | {} | {against_golly} | {engines} |", cost(ours));
    }
    let mut limits = Vec::new();
    if !long_runs.is_empty() {
        let count = long_runs.len();
        let mean = (long_runs.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / count as f64).exp();
        limits.push(at_least(&format!("Geometric mean of the ratios of {count} long runs"), mean, 3.0, "x"));
        let memory = long_runs.iter().filter_map(|(_, memory)| *memory).reduce(f64::max);
        limits.extend(memory.map(|memory| at_most("Their memory over bgolly's, at worst", memory, 1.0, "x")));
    }
    Ok(limits)
}

/// The cells that compare `auto` with each engine forced. A board has one engine only.
fn engines(bench: &Bench, workload: &Workload, file: &Path, raced: Measurement) -> Outcome<String> {
    if workload.is_torus() || !bench.has_timeout {
        return Ok("- | - | -".to_owned());
    }
    let auto = if workload.engine == "auto" {
        raced
    } else {
        bench.ours(workload, file, Setup::one_thread("auto"))?
    };
    let patience = (PATIENCE * auto.seconds).max(1.0);
    let (mut cells, mut best) = (Vec::new(), patience);
    for engine in ["tiles", "hashlife"] {
        let forced = bench.try_ours(
            workload,
            file,
            Setup { patience: Some(patience), ..Setup::one_thread(engine) },
        )?;
        if let Some(forced) = forced {
            check_population(workload, forced.population, auto.population)?;
            best = best.min(forced.seconds);
        }
        cells.push(forced.map_or_else(|| "given up".to_owned(), |forced| seconds(forced.seconds)));
    }
    let ratio = auto.seconds / best;
    Ok(format!("{} | {}", cells.join(" | "), judged(&format!("{ratio:.2}x"), ratio <= 1.5)))
}

fn print_scaling(bench: &Bench, workloads: &[&Workload]) -> Outcome<()> {
    println!("\n| Workload | Generations | One thread | Two | Ratio | Target | Two processes |");
    println!("| --- |{}", " ---: |".repeat(6));
    for &workload in workloads {
        let Some(file) = file_or_notice(bench, workload)? else { continue };
        let setup = Setup::one_thread("auto");
        let (one, two) = (
            bench.ours(workload, &file, setup)?,
            bench.ours(workload, &file, Setup { threads: 2, ..setup })?,
        );
        check_population(workload, two.population, one.population)?;
        let (one, two) = (one.seconds, two.seconds);
        println!(
            "| {} | {} | {} | {} | {:.2}x | {} | {:.2}x |",
            workload.name,
            generations(workload),
            seconds(one),
            seconds(two),
            one / two,
            judged(&format!("{}x", workload.target), one / two >= workload.target),
            2.0 * one / bench.side_by_side(workload, &file)?,
        );
    }
    Ok(())
}

fn large_torus(bench: &Bench) -> Outcome<Vec<Limit>> {
    let run = |workload: &Workload| {
        bench.ours(workload, &bench.file(workload)?.ok_or("no soup was made")?, Setup::one_thread("auto"))
    };
    let (large, small) = (run(&LARGE_TORUS)?, run(&SMALL_TORUS)?);
    let name = "One thread on the 8192x8192 torus over a tenth of the squares";
    let mut limits = vec![at_most(name, large.seconds / small.seconds, 12.0, "x")];
    limits.extend(large.megabytes.map(|peak| at_most("Peak memory on that torus", peak, 100.0, " MB")));
    Ok(limits)
}

fn opening(bench: &Bench) -> Outcome<Vec<Limit>> {
    let Some(file) = file_or_notice(bench, &HUGE_FILE)? else { return Ok(Vec::new()) };
    let opened = bench.ours(&HUGE_FILE, &file, Setup::one_thread("auto"))?;
    let mut limits = vec![at_most(HUGE_FILE.name, 1000.0 * opened.seconds, 1000.0, " ms")];
    limits.extend(opened.megabytes.map(|peak| at_most("Its peak memory", peak, 200.0, " MB")));
    Ok(limits)
}

fn file_or_notice(bench: &Bench, workload: &Workload) -> Outcome<Option<std::path::PathBuf>> {
    let file = bench.file(workload)?;
    if file.is_none() {
        eprintln!("Skipped for want of Golly's patterns (see GOLLY_PATTERNS): {}", workload.name);
    }
    Ok(file)
}

fn at_least(name: &str, figure: f64, target: f64, unit: &str) -> Limit {
    limit(name, figure, unit, judged(&format!("at least {target}{unit}"), figure >= target))
}

fn at_most(name: &str, figure: f64, target: f64, unit: &str) -> Limit {
    limit(name, figure, unit, judged(&format!("at most {target}{unit}"), figure <= target))
}

fn limit(name: &str, figure: f64, unit: &str, target: String) -> Limit {
    let decimals = if unit == "x" { 2 } else { 0 };
    Limit { name: name.to_owned(), figure: format!("{figure:.decimals$}{unit}"), target }
}

fn judged(text: &str, is_met: bool) -> String {
    if is_met { text.to_owned() } else { format!("{text} **missed**") }
}

fn generations(&Workload { generations, .. }: &Workload) -> String {
    if generations > 1 << 16 { format!("2^{}", generations.ilog2()) } else { generations.to_string() }
}

fn cost(measurement: Measurement) -> String {
    let memory = measurement.megabytes.map_or_else(String::new, |size| format!(", {size:.0} MB"));
    seconds(measurement.seconds) + &memory
}

fn seconds(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}
