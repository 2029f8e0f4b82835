//! The options that several subcommands share, and opening the pattern that they name.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Failure;
use super::terminal::{notice, with_progress};
use crate::engine::{Biosphere, Engine, StepOptions};
use crate::files::{
    self, LineRange, ListReading, Opened, Pattern, ReadError, ReadOptions, Reading, RuleFolders, Symbols,
    TypedRule,
};
use crate::life::{DEFAULT_MEMORY, Edges, MEBIBYTE, Region, Size, World, cores, counted};

/// What overrides the file.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct WorldOptions {
    /// Use this rule, such as B36/S23, HighLife, B2-a/S12, 345/2/4, LifeHistory, WireWorld or the path of a .rule file
    #[arg(long)]
    pub rule: Option<String>,
    /// Use these edges
    #[arg(long, ignore_case = true, value_parser = one_of([Edges::Dead, Edges::Wrap, Edges::Open].map(|edges| (edges.to_string(), edges))))]
    pub edges: Option<Edges>,

    /// Use a board of this size. A board keeps its top left; an open pattern is centered
    #[arg(long, value_name = "COLUMNSxROWS")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

/// What a file may leave open about how it is to be read.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct ReadingOptions {
    /// How to read a list of coordinates: whether it starts with the size, the order, and the base
    #[arg(long, value_name = "READING", value_parser = one_of(ListReading::all().map(|reading| (reading.keyword(), reading))))]
    pub list: Option<ListReading>,
    /// The symbols for empty, regular and, if there is one, fertile, such as '.*!' [default: detected]
    #[arg(long, allow_hyphen_values = true)]
    pub symbols: Option<Symbols>,
    /// The lines of the pattern's file that hold the board, such as 3-12 [default: detected]
    #[arg(long, value_name = "FIRST-LAST")]
    pub lines: Option<LineRange>,

    /// Another place to look for .rule files; may be given more than once
    #[arg(long, value_name = "FOLDER", value_parser = existing_folder)]
    pub rules: Vec<PathBuf>,
}

impl ReadingOptions {
    fn for_reading(
        &self,
        symbols: Option<Symbols>,
        StepOptions { memory, threads, .. }: StepOptions,
    ) -> ReadOptions {
        let reading = Reading { list: self.list, symbols, lines: self.lines };
        let threads = threads.map(|limit| limit.min(cores::all()));
        ReadOptions { memory, threads, reading, rule_folders: RuleFolders::First(self.rules.clone()) }
    }

    /// Opens the start of a checked program in its own world. The symbols are those of the program's
    /// output, so they serve for the start only if that does not settle its own.
    pub fn open_start(&self, path: &Path) -> Result<Pattern, Failure> {
        let with = |symbols| read(path, &self.for_reading(symbols, StepOptions::default()));
        let start = with_notices(match with(None) {
            Err(error) if error.grid_question().is_some() && self.symbols.is_some() && path.is_file() => {
                with(self.symbols.clone())
            }
            outcome => outcome,
        }?);
        start.biosphere.world().check_plain_for("the checker").map_err(Failure::new)?;
        Ok(Pattern { biosphere: start.biosphere.unmarked_unless_walled(), ..start })
    }
}

impl WorldOptions {
    /// Opens a file, or standard input for `-`, prints its notices and applies the options.
    pub fn open(&self, path: &Path, limits: StepOptions) -> Result<Pattern, Failure> {
        let rule = self.rule(path)?;
        let pattern =
            with_notices(read(path, &self.reading.for_reading(self.reading.symbols.clone(), limits))?);
        Ok(Pattern { biosphere: self.apply(&pattern.biosphere, rule)?, ..pattern })
    }

    /// The rule that was asked for. Its file may lie beside the pattern at `path`.
    pub fn rule(&self, path: &Path) -> Result<Option<TypedRule>, Failure> {
        let folders = RuleFolders::First(self.reading.rules.clone()).beside(path);
        let refusal = |cause| Failure::new(format!("--rule: {cause}"));
        self.rule.as_deref().map(|text| folders.typed(text)).transpose().map_err(refusal)
    }

    /// Refuses a board that critters would fall off.
    pub fn apply(&self, biosphere: &Biosphere, typed: Option<TypedRule>) -> Result<Biosphere, Failure> {
        let (biosphere, loss) =
            biosphere.with_rule_and_loss(typed.map_or(biosphere.rule(), |typed| typed.rule));
        if let Some(loss) = loss {
            notice(&format!("note: {loss}"));
        }
        let (old, named) = (biosphere.world(), typed.and_then(|typed| typed.world));
        let base = named.unwrap_or(old);
        let edges = match (self.edges, self.size) {
            (None, None) if named.is_none() => return Ok(biosphere),
            (Some(Edges::Open), Some(_)) => {
                return Err(Failure::new("--size needs a board, but --edges open has none"));
            }
            (Some(edges), _) => edges,
            (None, Some(_)) if base == World::OPEN => Edges::Dead,
            (None, _) => base.edges(),
        };
        let size = self.size.unwrap_or(base.size_or(Size::DEFAULT));
        let (moved, cut_off) = biosphere.with_world(World::with_seam(size, edges, base.seam()));
        let Some(bounds) = biosphere.unmarked().bounds().filter(|_| cut_off > 0) else { return Ok(moved) };
        let needed = Region {
            left: old.columns().map_or(bounds.left, |_| 0),
            top: old.rows().map_or(bounds.top, |_| 0),
            ..bounds
        };
        let advice = match Size::new(needed.columns(), needed.rows()) {
            Ok(needed) => format!("--size {needed} or more would do"),
            Err(_) => "only --edges open can hold the pattern".to_owned(),
        };
        Err(Failure::new(format!("{} would fall off a {size} board; {advice}", counted(cut_off, "critter"))))
    }
}

fn read(path: &Path, options: &ReadOptions) -> Result<Opened, ReadError> {
    with_progress("Reading", |progress| match path == Path::new("-") {
        true => files::read_stream(io::stdin().lock(), "standard input", options, progress),
        false => files::open(path, options, progress),
    })
}

fn existing_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn with_notices(opened: Opened) -> Pattern {
    opened.notices.iter().for_each(|text| notice(&format!("note: {text}")));
    opened.pattern
}

/// How to step. Results never depend on it.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Stepping")]
pub(super) struct StepArgs {
    /// The way to step; boards and Larger than Life always take tiles
    #[arg(long, default_value = "auto", ignore_case = true,
          value_parser = one_of([("auto", Engine::Auto), ("tiles", Engine::Tiles), ("hashlife", Engine::HashLife)]))]
    engine: Engine,
    /// Use at most this many threads; 0 for one a core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// The memory budget
    #[arg(long, value_name = "MIB", default_value_t = (DEFAULT_MEMORY / MEBIBYTE) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl StepArgs {
    pub fn options(&self) -> StepOptions {
        StepOptions {
            engine: self.engine,
            threads: NonZero::new(self.threads),
            memory: (self.memory as usize).saturating_mul(MEBIBYTE),
        }
    }
}

/// Parses the name of one of `choices`, and lists them in the help and in completions.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (impl Into<String>, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<(&'static str, T)> =
        choices.into_iter().map(|(name, value)| (&*name.into().leak(), value)).collect();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| PossibleValue::new(name))).try_map(
        move |text| {
            choices
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(&text))
                .map(|&(_, value)| value)
                .ok_or("no such choice")
        },
    )
}
