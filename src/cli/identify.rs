//! `biosphere identify`: say what a pattern becomes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::Failure;
use super::options::{StepArgs, WorldOptions};
use super::terminal::{notice, print_json, with_progress};
use crate::life::parse_generations;
use crate::study::{
    DEFAULT_LIMIT, Identity, IdentityKind, LongRun, Profile, ProfileError, identify, profile,
};

#[derive(clap::Args)]
pub(super) struct IdentifyArgs {
    /// The pattern, in any format; - for standard input
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Also print the apgcode, size, population, heat and volatility of what repeats
    #[arg(long, conflicts_with = "json")]
    details: bool,
    /// Generations to search, such as 1000 or 1e6. A large pattern gets fewer; raise this for more
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = parse_generations, allow_negative_numbers = true)]
    limit: u64,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    stepping: StepArgs,
}

pub(super) fn run(args: IdentifyArgs) -> Result<ExitCode, Failure> {
    let options = args.stepping.options();
    let start = args.world.open(&args.file, options)?.biosphere;
    let identity = with_progress("Searching", |progress| identify(&start, args.limit, options, progress))?;
    let measure = || match with_progress("Measuring", |progress| profile(&identity, options, progress)) {
        Err(ProfileError::Halted(halt)) => Err(halt),
        measured => Ok(measured.inspect_err(|cause| notice(&format!("note: {cause}"))).ok().flatten()),
    };
    if args.json {
        print_json(&Answer::new(&identity, measure()?))?;
    } else {
        writeln!(io::stdout(), "{identity}")?;
    }
    if args.details {
        for (label, value) in measure()?.into_iter().flat_map(|profile| {
            profile.rows().into_iter().chain(profile.apgcode.map(|code| ("apgcode", code)))
        }) {
            writeln!(io::stdout(), "{label:<13} {value}")?;
        }
    }
    if identity.is_open() && identity.searched.is_some_and(|searched| searched < args.limit) {
        notice(
            "note: the search ended early because the pattern is large; a higher --limit allows more work",
        );
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Answer {
    kind: IdentityKind,
    period: Option<u64>,
    since: Option<u64>,
    dx: i64,
    dy: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    searched: Option<u64>,
    apgcode: Option<String>,
    heat: Option<f64>,
    volatility: Option<f64>,
    long_run: Option<LongRunAnswer>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum LongRunAnswer {
    Settles { since: u64, population: u64 },
    Gun { period: u64 },
    Puffer { period: u64, dx: i64, dy: i64 },
}

impl Answer {
    fn new(identity: &Identity, profile: Option<Profile>) -> Self {
        let long_run = identity.long_run.as_ref().and_then(|long_run| match long_run {
            LongRun::Settles { first, .. } => Some(LongRunAnswer::Settles {
                since: first.generation(),
                population: first.population().total() as u64,
            }),
            LongRun::Grows(sources) => sources.first().map(|source| match source.cycle {
                cycle if source.is_gun() => LongRunAnswer::Gun { period: cycle.period },
                cycle => {
                    LongRunAnswer::Puffer { period: cycle.period, dx: cycle.shift.dx, dy: cycle.shift.dy }
                }
            }),
        });
        Self {
            kind: identity.kind,
            period: identity.period,
            since: identity.since,
            dx: identity.shift.dx,
            dy: identity.shift.dy,
            searched: identity.searched,
            heat: profile.as_ref().map(|profile| profile.heat),
            volatility: profile.as_ref().and_then(|profile| profile.volatility),
            apgcode: profile.and_then(|profile| profile.apgcode),
            long_run,
        }
    }
}
