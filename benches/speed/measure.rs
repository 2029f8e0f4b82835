//! Running the two programs, and reading their time, memory and population.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

use crate::Outcome;
use crate::workload::{Algorithm, Source, Workload};

/// GNU time, which tells a process's peak memory.
const TIME: &str = "/usr/bin/time";
/// The exit status of `timeout` when the time is up.
const TIMED_OUT: i32 = 124;
/// Golly's slowest runs are steady enough to take once.
const SECONDS_TO_REPEAT: f64 = 8.0;
/// A short command is repeated for this long, or one busy moment of the machine could spoil all its runs.
const SECONDS_TO_SPAN: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Measurement {
    pub seconds: f64,
    /// `None` without GNU time.
    pub megabytes: Option<f64>,
    pub population: u128,
}

/// How to run Biosphere.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub engine: &'a str,
    pub threads: usize,
    /// Seconds after which the run is given up.
    pub patience: Option<f64>,
}

impl<'a> Setup<'a> {
    pub const fn one_thread(engine: &'a str) -> Self {
        Self { engine, threads: 1, patience: None }
    }
}

pub struct Bench {
    binary: PathBuf,
    patterns: PathBuf,
    scratch: TempDir,
    runs: usize,
    pub has_golly: bool,
    has_time: bool,
    pub has_timeout: bool,
}

impl Bench {
    pub fn new() -> Outcome<Self> {
        let path = |variable, default: &str| env::var_os(variable).map_or(default.into(), PathBuf::from);
        let succeeds = |program| {
            Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
        };
        Ok(Self {
            binary: path("BIOSPHERE_BINARY", env!("CARGO_BIN_EXE_biosphere")),
            patterns: path("GOLLY_PATTERNS", "/usr/share/golly/Patterns"),
            scratch: TempDir::new()?,
            runs: env::var("BENCH_RUNS").map_or(Ok(3), |runs| runs.parse())?.max(1),
            has_golly: Command::new("bgolly").output().is_ok(),
            has_time: succeeds(TIME),
            has_timeout: succeeds("timeout"),
        })
    }

    /// The workload's file, or `None` if it is one of Golly's and they are not installed.
    pub fn file(&self, workload: &Workload) -> Outcome<Option<PathBuf>> {
        match workload.source {
            Source::Golly(path, _) => Ok(Some(self.patterns.join(path)).filter(|path| path.exists())),
            Source::Soup(soup) => {
                let path = self.scratch.path().join(format!("soup-{}.rle", soup.side));
                soup.save(&path)?;
                Ok(Some(path))
            }
        }
    }

    /// `None` if the patience or the memory budget ran out.
    pub fn try_ours(
        &self,
        workload: &Workload,
        file: &Path,
        setup: Setup<'_>,
    ) -> Outcome<Option<Measurement>> {
        let mut command: Vec<OsString> = Vec::new();
        if let Some(seconds) = setup.patience {
            command.extend(["timeout".into(), format!("{seconds:.2}").into()]);
        }
        command.extend([self.binary.clone().into(), "run".into(), file.into()]);
        let Setup { engine, threads, .. } = setup;
        command.extend(words(&format!("-g {} --engine {engine} --threads {threads}", workload.generations)));
        let population = |output: &str| {
            let digits = output.split_once("\"population\":")?.1.split(',').next()?;
            digits.trim().parse().ok()
        };

        command.extend(words("--to summary"));
        self.fastest(&command, setup.patience.is_some(), population)
    }

    pub fn ours(&self, workload: &Workload, file: &Path, setup: Setup<'_>) -> Outcome<Measurement> {
        let measurement = self.try_ours(workload, file, setup)?.ok_or("the run was given up")?;
        if let Source::Golly(_, population) = workload.source {
            check_population(workload, measurement.population, population)?;
        }
        Ok(measurement)
    }

    /// The seconds that two runs on one thread take side by side, which shows what the machine's two cores can do.
    pub fn side_by_side(&self, workload: &Workload, file: &Path) -> Outcome<f64> {
        let mut command = Command::new(&self.binary);
        command
            .arg("run")
            .arg(file)
            .args(words(&format!("-g {} --threads 1 --to summary", workload.generations)));
        let mut fastest = f64::INFINITY;
        for _ in 0..self.runs {
            let began = Instant::now();
            let mut first = command.stdout(Stdio::null()).spawn()?;
            if !(command.status()?.success() & first.wait()?.success()) {
                return Err(format!("{command:?} failed").into());
            }
            fastest = fastest.min(began.elapsed().as_secs_f64());
        }
        Ok(fastest)
    }

    pub fn golly(&self, workload: &Workload, file: &Path) -> Outcome<Measurement> {
        let mut command = words(&format!("bgolly -m {}", workload.generations));
        if !workload.is_torus() {
            command.extend(words(&format!("-i {}", workload.generations)));
        }
        match workload.algorithm {
            Algorithm::QuickLife => {}
            Algorithm::HashLife => command.extend(words("-a HashLife -M 2000")),
            Algorithm::Generations => command.extend(words("-a Generations -M 2000")),
            Algorithm::LargerThanLife => command.extend(["-a".into(), "Larger than Life".into()]),
            Algorithm::RuleLoader => {
                command.extend(words("-a RuleLoader -M 2000 -s"));
                command.push(match workload.source {
                    Source::Soup(_) => concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/golly/").into(),
                    Source::Golly(..) => self.patterns.join("../Rules/").into(),
                });
            }
        }
        command.push(file.into());
        // Its last line is like `8,192: 98,383`.
        let population =
            |output: &str| output.lines().last()?.split_once(": ")?.1.replace(',', "").parse().ok();
        Ok(self.fastest(&command, false, population)?.ok_or("the run was given up")?)
    }

    fn fastest(
        &self,
        command: &[OsString],
        may_give_up: bool,
        population: impl Fn(&str) -> Option<u128>,
    ) -> Outcome<Option<Measurement>> {
        let timer = [TIME, "-f", "%M"].map(OsString::from);
        let whole = [if self.has_time { &timer[..] } else { &[] }, command].concat();
        let (mut runs, first_began) = (Vec::new(), Instant::now());
        while runs.len() < self.runs || first_began.elapsed().as_secs_f64() < SECONDS_TO_SPAN {
            let began = Instant::now();
            let output = Command::new(&whole[0]).args(&whole[1..]).stdin(Stdio::null()).output()?;
            let seconds = began.elapsed().as_secs_f64();
            let (printed, errors) =
                (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
            if may_give_up && (output.status.code() == Some(TIMED_OUT) || errors.contains("memory budget")) {
                break;
            }
            let population = population(&printed).filter(|_| output.status.success());
            let population = population.ok_or_else(|| format!("{command:?} failed: {printed}{errors}"))?;
            let kibibytes = errors.lines().last().and_then(|line| line.parse::<f64>().ok());
            runs.push(Measurement {
                seconds,
                megabytes: kibibytes.map(|size| size * 1024.0 / 1e6),
                population,
            });
            if seconds > SECONDS_TO_REPEAT {
                break;
            }
        }
        Ok(runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
    }
}

pub fn check_population(workload: &Workload, found: u128, expected: u128) -> Outcome<()> {
    if found == expected {
        return Ok(());
    }
    Err(format!("{}: the population is {found}, not {expected}", workload.name).into())
}

fn words(text: &str) -> Vec<OsString> {
    text.split(' ').map(OsString::from).collect()
}
