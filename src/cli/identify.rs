//! `biosphere identify`: say what a pattern becomes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::Failure;
use super::options::{StepArgs, WorldOptions};
use super::terminal::{notice, with_progress};
use crate::life::parse_generations;
use crate::study::{DEFAULT_LIMIT, identify};

#[derive(clap::Args)]
pub(super) struct IdentifyArgs {
    /// The pattern, in any format; - for standard input
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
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
    let start = args.world.open(&args.file, options.memory)?.biosphere;
    let identity = with_progress("Searching", |progress| identify(&start, args.limit, options, progress))?;
    let answer = match args.json {
        true => serde_json::to_string(&identity).map_err(io::Error::from)?,
        false => identity.to_string(),
    };
    writeln!(io::stdout(), "{answer}")?;
    if identity.searched.is_some_and(|searched| searched < args.limit) {
        notice(
            "note: the search ended early because the pattern is large; a higher --limit allows more work",
        );
    }
    Ok(ExitCode::SUCCESS)
}
