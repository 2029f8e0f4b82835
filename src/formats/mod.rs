//! Pattern files: decoding, detection, and one module a format.
//!
//! Readers take text and feed a [`PatternSink`]; writers take a [`PatternSource`].

mod apgcode;
mod board_suffix;
mod dblife;
mod decode;
mod detect;
mod embedded_rule;
mod errors;
mod format;
pub(crate) mod grid;
mod json;
mod lexicon;
mod lifelist;
mod list;
mod macrocell;
mod mcell;
mod notes;
mod plaintext;
mod reading;
mod rle;
mod rulestring;
mod strip_writer;
mod typed_rule;
mod wrapping;

use std::io::{BufWriter, Write};
use std::num::NonZero;
use std::ops::ControlFlow;

pub(crate) use apgcode::apgcode_columns;
pub(crate) use decode::{MAX_FILE_BYTES, decode, decode_printed};
pub(crate) use errors::{Problem, WriteError};
pub(crate) use format::{Format, Loss};
pub(crate) use grid::{GridLayout, GridQuestion, NamedLayout};
pub(crate) use list::ListReading;
pub(crate) use notes::Notes;
pub(crate) use reading::{LineRange, Reading, Symbols, is_invisible};
pub(crate) use rulestring::FindRule;
pub(crate) use typed_rule::TypedRule;

use crate::life::{
    PatternSink, PatternSource, Population, Progress, Region, Rule, State, Strip, World, grouped,
};

/// The most critters in a file that spells each of them out, as all but macrocell do.
const MAX_CRITTERS: u64 = 500_000_000;

/// All that a file says besides its critters.
#[derive(Clone, Debug)]
pub(crate) struct PatternInfo {
    pub world: World,
    pub rule: Rule,
    pub generation: u64,
    pub notes: Notes,
}

/// What a reader found, once the critters have gone to its sink.
#[derive(Debug)]
pub(crate) struct ReadSummary {
    pub info: PatternInfo,
    /// The format that would save it back in the same form.
    pub format: Option<Format>,
    pub notices: Vec<String>,
    /// Whether the states are the rule's own. Otherwise they are regular and fertile critters.
    pub has_states_of_rule: bool,
}

impl ReadSummary {
    /// Life on the open plane, at generation 0.
    fn new(format: Option<Format>) -> Self {
        let info =
            PatternInfo { world: World::OPEN, rule: Rule::LIFE, generation: 0, notes: Notes::default() };
        Self { info, format, notices: Vec::new(), has_states_of_rule: false }
    }
}

/// A file's decoded text, or the part of it that holds the pattern, and what is known about it from outside.
#[derive(Clone, Copy)]
struct TextInput<'a> {
    text: &'a str,
    /// The file's name, for its extension.
    name: &'a str,
    /// The file's line on which the text starts.
    first_line: usize,
    /// How many layers of wrapping were taken off to reach the text.
    depth: usize,
    list: Option<ListReading>,
    symbols: Option<&'a Symbols>,
    find_rule: FindRule<'a>,
    /// The most threads that a reader may use; `None` for one a core.
    threads: Option<NonZero<usize>>,
}

/// Reads a pattern of any format. `name` is the file's, for its extension.
pub(crate) fn read(
    text: &str,
    name: &str,
    reading: &Reading,
    find_rule: FindRule<'_>,
    threads: Option<NonZero<usize>>,
    sink: &mut dyn PatternSink,
    progress: &Progress,
) -> Result<ReadSummary, Problem> {
    let embedded = embedded_rule::EmbeddedRule::find(text);
    let find_rule =
        &|name: &str| embedded.as_ref().and_then(|rule| rule.named(name)).unwrap_or_else(|| find_rule(name));
    let pattern = embedded.as_ref().map_or(text, |rule| rule.pattern);
    let first_line = 1 + errors::line_ends(&text[..errors::offset_of(pattern, text)]);
    let input = TextInput {
        text: pattern,
        name,
        first_line,
        find_rule,
        threads,
        depth: 0,
        list: reading.list,
        symbols: reading.symbols.as_ref(),
    };
    let mut writer: strip_writer::StripWriter<'_> = strip_writer::StripWriter::new(sink, progress);
    let found = match reading.lines {
        Some(lines) => detect::read_lines(input, lines, &mut writer),
        None => detect::read(input, &mut writer),
    };
    let found = found.and_then(|found| writer.flush().map(|()| found));
    let mut found = found.map_err(|problem| problem.located(text, 1, 0))?;
    found.notices.extend(found.info.notes.overflow_notice());
    Ok(found)
}

/// Critters on their way to a file.
#[derive(Clone, Copy)]
pub(crate) struct PatternOutput<'a> {
    pub critters: &'a dyn PatternSource,
    pub info: &'a PatternInfo,
}

impl PatternOutput<'_> {
    /// Writes nothing if the format's limits refuse the pattern.
    pub fn write(self, format: Format, out: &mut dyn Write, progress: &Progress) -> Result<(), WriteError> {
        let population = self.critters.counts().occupied;
        if format != Format::Macrocell && population > MAX_CRITTERS.into() {
            return Err(WriteError::refused(format!(
                "the pattern has {} critters, and this format takes up to {}; macrocell (.mc) has no such limit",
                grouped(population),
                grouped(MAX_CRITTERS)
            )));
        }
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match format {
            Format::Rle => rle::write(self, &mut out, progress),
            Format::Critters => grid::write(self, *b" *!", "", &mut out, progress),
            Format::Dashes => grid::write(self, *b"-X!", "", &mut out, progress),
            Format::Cells => plaintext::write(self, &mut out, progress),
            Format::Life106 => lifelist::write(self, &mut out, progress),
            Format::Macrocell => macrocell::write(self, &mut out, progress),
        }?;
        Ok(out.flush()?)
    }

    pub fn write_grid(
        self,
        layout: &GridLayout,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        layout.write(self, &mut out, progress)?;
        Ok(out.flush()?)
    }

    /// The board, or on the open plane the bounds.
    fn extent(self) -> Option<Region> {
        self.info.world.size().map(|size| size.region()).or_else(|| self.critters.bounds())
    }

    fn fertile_count(self) -> u128 {
        Population::of(self.critters.counts(), self.info.rule).fertile()
    }

    /// Whether RLE and macrocell must take their forms for more than two states.
    fn numbers_states(self) -> bool {
        let rule = self.info.rule;
        // Golly steps even a rule file of two states with an engine that reads only the form for more.
        self.critters.counts().higher > 0
            || rule.as_file().is_some()
            || !rule.is_life_like() && rule.last_state() > State::ONE
    }

    /// Visits the strips in reading order, up to the first error.
    fn strips(
        self,
        progress: &Progress,
        mut visit: impl FnMut(&Strip) -> std::io::Result<()>,
    ) -> Result<(), WriteError> {
        let (mut done, total) = (0, self.critters.counts().occupied as u64);
        let mut step = |strip: &Strip| -> Result<(), WriteError> {
            progress.check()?;
            done += u64::from(strip.bits.occupied().count_ones());
            progress.report(done, total);
            Ok(visit(strip)?)
        };
        let mut outcome = Ok(());
        let _ = self.critters.strips(&mut |strip| {
            outcome = step(strip);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}
