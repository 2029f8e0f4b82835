//! `biosphere run`: step a pattern, then print or save it.

mod exports;

mod target;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use exports::ExportArgs;
use target::OutputTarget;

use super::Failure;
use super::options::{StepArgs, WorldOptions};
use super::terminal::with_progress;
use super::text_output::{FormatArgs, TextOutput};
use crate::engine::{StepOptions, Stepper};
use crate::files::{self, Pattern, TextFormat, WriteError};
use crate::life::{Halt, MAX_GENERATION, Progress, parse_generations};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The pattern, in any format; - for standard input
    file: PathBuf,
    /// Steps to take, such as 1000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_generations, allow_negative_numbers = true)]
    generations: u64,
    #[command(flatten)]
    format: FormatArgs,

    /// Save instead of printing: .rle, .mc, .cells, .lif, .txt, .json, .png, .gif, .csv, .svg or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write every generation, each under a "Generation N" line
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    step: StepArgs,
    #[command(flatten)]
    export: ExportArgs,
}

pub(super) fn run(args: RunArgs) -> Result<ExitCode, Failure> {
    let target =
        OutputTarget::new(args.output.as_deref(), args.format.choice(args.world.reading.symbols.as_ref())?)?;
    args.export.check_use(&target, args.all)?;
    let options = args.step.options();
    let pattern = args.world.open(&args.file, options)?;
    if pattern.biosphere.generation() + args.generations > MAX_GENERATION {
        return Err(Halt::Generations.into());
    }
    let run = PendingRun { pattern, steps: args.generations, options };
    let (text, path) = match target {
        OutputTarget::Export(kind, path) => {
            return args.export.save(kind, &path, run).map(|()| ExitCode::SUCCESS);
        }
        OutputTarget::File(text, path) => (text, Some(path)),
        OutputTarget::Print(text) => {
            (text.unwrap_or_else(|| TextOutput::usual(&run.pattern.biosphere)), None)
        }
    };
    // All generations stream out as they come; a single one is reached before any file is touched.
    let run = if args.all { run } else { PendingRun { pattern: run.finish()?, steps: 0, options } };
    text.note_losses(&run.pattern, path.is_some());
    let write = |out: &mut dyn Write, progress: &Progress| match text {
        _ if args.all => run.write_each(&text, out, progress),
        TextOutput::Board(TextFormat::Pattern(format), _) if path.is_some() => {
            text.write(&run.pattern.for_file(format), out, progress)
        }
        _ => text.write(&run.pattern, out, progress),
    };
    match &path {
        Some(path) => save(path, write)?,
        None => {
            let mut out = BufWriter::new(io::stdout().lock());
            // On a terminal, a progress bar would be drawn in among the boards.
            match io::stdout().is_terminal() {
                true => write(&mut out, &Progress::default()),
                false => with_progress("Writing", |progress| write(&mut out, progress)),
            }?;
            out.flush()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write, &Progress) -> Result<(), WriteError>,
) -> Result<(), Failure> {
    files::on_termination(|| {});
    Ok(with_progress("Saving", |progress| files::save_with(path, |out| write(out, progress)))?)
}

/// A pattern, and the steps that it has yet to take.
struct PendingRun {
    pattern: Pattern,
    steps: u64,
    options: StepOptions,
}

impl PendingRun {
    /// The last generation.
    fn finish(self) -> Result<Pattern, Halt> {
        if self.steps == 0 {
            return Ok(self.pattern);
        }
        let Pattern { biosphere, notes } = self.pattern;
        let mut stepper = Stepper::new(&biosphere, self.options);
        drop(biosphere);
        with_progress("Stepping", |progress| stepper.advance(self.steps, progress))?;
        Ok(Pattern { biosphere: stepper.snapshot(), notes })
    }

    fn write_each(
        &self,
        text: &TextOutput,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        let mut pattern = self.pattern.clone();
        let (mut stepper, unwatched) = (Stepper::new(&pattern.biosphere, self.options), Progress::default());
        for step in 0..=self.steps {
            progress.report(step, self.steps + 1);
            stepper.advance(step.min(1), &unwatched)?;
            pattern.biosphere = stepper.snapshot();
            writeln!(out, "Generation {}", stepper.generation())?;
            text.write(&pattern, out, &unwatched)?;
        }
        Ok(())
    }
}
