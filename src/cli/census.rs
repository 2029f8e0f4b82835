//! `biosphere census`: name and count the objects.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::Failure;
use super::options::{StepArgs, WorldOptions};
use super::terminal::{print_json, with_progress};
use crate::engine::Stepper;
use crate::life::{grouped, parse_generations};
use crate::study::{CensusError, DEFAULT_LIMIT, census, identify};

#[derive(clap::Args)]
pub(super) struct CensusArgs {
    /// The pattern, in any format; - for standard input
    file: PathBuf,
    /// Generations to step first, such as 1000 or 1e6
    #[arg(short, long, value_name = "N", default_value_t = 0, value_parser = parse_generations, allow_negative_numbers = true)]
    generations: u64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    stepping: StepArgs,
}

/// A line of a census, also that of a search.
#[derive(Serialize)]
pub(super) struct Counted<'a> {
    pub apgcode: Option<&'a str>,
    pub name: &'a str,
    pub count: u64,
    /// The first soup that left one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soup: Option<u64>,
}

pub(super) fn run(args: CensusArgs) -> Result<ExitCode, Failure> {
    #[derive(Serialize)]
    struct Answer<'a> {
        objects: Vec<Counted<'a>>,
    }
    let options = args.stepping.options();
    let mut stepper = Stepper::new(&args.world.open(&args.file, options)?.biosphere, options);
    with_progress("Stepping", |progress| stepper.advance(args.generations, progress))?;
    let biosphere = stepper.snapshot();
    let identity =
        with_progress("Searching", |progress| identify(&biosphere, DEFAULT_LIMIT, options, progress));
    let census =
        with_progress("Counting", |progress| census(&biosphere, identity.as_ref().ok(), options, progress));
    let census = census.map_err(|error| match error {
        CensusError::Halted(halt) => halt.into(),
        other => Failure::new(other.to_string()),
    })?;
    let objects = census.entries.iter().map(|entry| Counted {
        apgcode: entry.object.apgcode.as_deref(),
        name: &entry.object.name,
        count: entry.pieces.len() as u64,
        soup: None,
    });
    let objects: Vec<_> = objects.collect();
    match args.json {
        true => print_json(&Answer { objects })?,
        false if objects.is_empty() => writeln!(io::stdout(), "no objects")?,
        false => print_table(&objects)?,
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn print_table(objects: &[Counted<'_>]) -> io::Result<()> {
    let widest = |text: &dyn Fn(&Counted<'_>) -> String| {
        objects.iter().map(|object| text(object).chars().count()).max().unwrap_or(0)
    };
    let soup = |object: &Counted<'_>| object.soup.map_or(String::new(), |soup| format!("soup {soup}  "));
    let (counts, names, soups) =
        (widest(&|object| grouped(object.count)), widest(&|object| object.name.to_owned()), widest(&soup));
    objects.iter().try_for_each(|object| {
        let (count, apgcode) = (grouped(object.count), object.apgcode.unwrap_or_default());
        let line = format!("{count:>counts$}  {:<names$}  {:<soups$}{apgcode}", object.name, soup(object));
        writeln!(io::stdout(), "{}", crate::life::printable(line.trim_end()))
    })
}
