//! What `--to` and `--like` ask for.

use std::io::Write;
use std::path::PathBuf;

use super::options::one_of;
use super::terminal::notice;
use super::{Failure, summary};
use crate::engine::{Biosphere, StepOptions};
use crate::files::{self, Format, NamedLayout, Pattern, Symbols, TextFormat, WriteError};
use crate::life::Progress;
use crate::study::{NoApgcode, apgcode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FormatName {
    Pattern(Format),
    Grid(NamedLayout),
    Summary,
    Apgcode,
}

fn format_names() -> Vec<(&'static str, FormatName)> {
    let patterns = [
        ("critters", Format::Critters),
        ("dashes", Format::Dashes),
        ("rle", Format::Rle),
        ("cells", Format::Cells),
        ("life106", Format::Life106),
        ("mc", Format::Macrocell),
    ];
    let patterns = patterns.into_iter().map(|(name, format)| (name, FormatName::Pattern(format)));
    let grids = NamedLayout::NUMERIC
        .into_iter()
        .chain([NamedLayout::Dots])
        .map(|layout| (layout.keyword(), FormatName::Grid(layout)));
    patterns
        .chain([("summary", FormatName::Summary), ("apgcode", FormatName::Apgcode)])
        .chain(grids)
        .collect()
}

#[derive(clap::Args)]
pub(super) struct FormatArgs {
    /// What to write: a pattern format, a summary, an apgcode, rows of 0 and 1, or a literal to paste into a program
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(format_names()))]
    to: Option<FormatName>,

    /// Write the board in the layout of this grid file: its symbols, separators and size header
    #[arg(long, value_name = "FILE", conflicts_with = "to")]
    like: Option<PathBuf>,
}

impl FormatArgs {
    /// What was asked for, if anything. `symbols` serve for a sample that does not settle its own.
    pub fn choice(&self, symbols: Option<&Symbols>) -> Result<Option<TextOutput>, Failure> {
        if let Some(sample) = &self.like {
            return Ok(Some(TextOutput::Board(
                TextFormat::grid(files::read_layout(sample, symbols)?),
                "txt",
            )));
        }
        Ok(self.to.map(|name| match name {
            FormatName::Pattern(format) => format.into(),
            FormatName::Grid(layout) => TextOutput::Board(TextFormat::grid(layout), layout.extension()),
            FormatName::Summary => TextOutput::Summary,
            FormatName::Apgcode => TextOutput::Apgcode,
        }))
    }
}

/// A generation as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TextOutput {
    /// With the extension for its files.
    Board(TextFormat, &'static str),
    Summary,
    Apgcode,
}

impl From<Format> for TextOutput {
    fn from(format: Format) -> Self {
        Self::Board(TextFormat::Pattern(format), format.extension())
    }
}

impl TextOutput {
    pub fn usual(biosphere: &Biosphere) -> Self {
        let fits_a_grid = biosphere.world().size().is_some()
            && biosphere.world().edges().is_plain()
            && biosphere.rule().unmarked().is_life_like();
        if fits_a_grid { Format::Critters } else { Format::Rle }.into()
    }

    pub fn write(
        &self,
        pattern: &Pattern,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        match self {
            Self::Board(format, _) => format.write(pattern, out, progress),
            Self::Summary => Ok(summary::write(pattern, out)?),
            Self::Apgcode => match apgcode(&pattern.biosphere, StepOptions::default(), progress) {
                Ok(code) => Ok(writeln!(out, "{code}")?),
                Err(NoApgcode::Halted(halt)) => Err(halt.into()),
                Err(refusal) => Err(WriteError::Refused(refusal.to_string())),
            },
        }
    }

    /// Says what the text will not hold of `pattern`.
    pub fn note_losses(&self, pattern: &Pattern, is_saved: bool) {
        if let Self::Board(format, _) = self {
            format.remarks(pattern, is_saved).iter().for_each(|remark| notice(&format!("note: {remark}")));
        }
    }

    pub const fn extension(&self) -> &'static str {
        match self {
            Self::Board(_, extension) => extension,
            Self::Summary => "json",
            Self::Apgcode => "txt",
        }
    }
}
