//! Finds the boards in whatever a program printed.
//!
//! 1. [`terminal`], [`lists`] and [`labels`] reduce the text to plain lines.
//! 2. [`style`] picks the way of printing rows that covers most of them, and [`rows`] collects those rows.
//! 3. [`heights`] and [`columns`] cut the rows into boards. [`ragged`] does both where rows differ in length.
//! 4. [`meaning`] says which symbol is a critter, and [`sequence`] which boards are generations.
//!
//! Brackets, bars, labels and words are parsed by [`crate::formats::grid::syntax`], as they are in a grid file.
//!
//! Text alone cannot always tell a border from an empty row, or which symbol is a critter. So each stage hands on every
//! sensible answer, with the [`Trust`] that it deserves.

mod captions;
mod columns;
mod counts;
mod form;
mod heights;
mod labels;
mod layout;
mod lists;
mod meaning;
mod ragged;
mod rows;
mod sequence;
mod style;
mod symbol;
mod terminal;

use layout::{BoardGroup, LayoutSet, SymbolMatrix};
pub(super) use layout::{BoardLayout, Trust};
pub(super) use meaning::{describe, meanings};
pub(super) use sequence::{PrintedBoard, timelines};
use terminal::ColorUse;

use super::Options;
use crate::life::{Edges, grouped};

/// Fewer rows or columns than this cannot be told from ordinary text.
const MIN_SIDE: usize = 3;
const MAX_SIDE: usize = 4096;
const MAX_LINES: usize = 250_000;

/// A line of an output without its escape codes. One line of the file may become several of these.
struct OutputLine {
    /// Its number in the file, from 1.
    number: usize,
    text: String,
    /// The value of the row label that was erased from it.
    label: Option<usize>,
}

/// An output's lines and the ways to find boards in them.
pub(super) struct ScannedOutput {
    lines: Vec<OutputLine>,
    /// The character behind each colored symbol.
    colored_characters: Vec<char>,
    pub layouts: Vec<BoardLayout>,
}

impl ScannedOutput {
    /// Whether the boards are one character in several colors.
    fn is_color_alone(&self) -> bool {
        let uncolored = |symbol: char| {
            let index = (symbol as u32).checked_sub(symbol::FIRST_COLORED);
            index.and_then(|index| self.colored_characters.get(index as usize).copied()).unwrap_or(symbol)
        };
        let drawn: Vec<char> =
            self.layouts.first().into_iter().flat_map(meaning::symbols_by_frequency).map(uncolored).collect();
        drawn.len() > 1 && symbol::is_uniform(&drawn)
    }
}

/// Reads `text` for its symbols and, if it has colors, once more for boards that are drawn in color alone.
pub(super) fn scan(text: &str, options: &Options) -> Result<Vec<ScannedOutput>, String> {
    let plain = scan_once(text, ColorUse::Backgrounds, options);
    if !text.contains('\x1b') || options.symbols.is_some() {
        return plain.map(|output| vec![output]);
    }
    match (plain, scan_once(text, ColorUse::Everything, options)) {
        (_, Ok(colored)) if colored.is_color_alone() => Ok(vec![colored]),
        (Ok(plain), Ok(mut colored)) => {
            // Color may still be all that sets fertile critters apart.
            colored.layouts.iter_mut().for_each(|layout| layout.trust = layout.trust.at_most(Trust::Guess));
            Ok(vec![plain, colored])
        }
        (plain, _) => plain.map(|output| vec![output]),
    }
}

fn scan_once(text: &str, color_use: ColorUse, options: &Options) -> Result<ScannedOutput, String> {
    let (lines, colored_characters) = terminal::lines(text, color_use);
    let is_cut_off = lines.len() > MAX_LINES;
    let mut lines = lists::rewrite_as_rows(lines)?;
    if is_cut_off || lines.len() > MAX_LINES {
        return Err(format!(
            "the output has more than {} lines; check a shorter run",
            grouped(MAX_LINES as u64)
        ));
    }
    labels::erase(&mut lines);
    let styles = style::likeliest(&lines, options.symbols.as_ref());
    let mut layouts = LayoutSet::default();
    if ragged::is_likelier(&lines, styles.first(), options) {
        ragged::add_layouts(&lines, options, &mut layouts);
    }
    for style in &styles {
        if !layouts.all.is_empty() {
            break;
        }
        let Some(found) = rows::find(&lines, style, options.symbols.as_ref()) else { continue };
        for layout in heights::cut(&lines, &found, options) {
            columns::add_layouts(layout, style.form, options, &mut layouts);
        }
    }
    // On the open plane a program may print only the rectangle that the critters fill, which changes in size.
    if options.edges() == Edges::Open && layouts.all.iter().all(|layout| layout.stop_reason.is_some()) {
        ragged::add_layouts(&lines, options, &mut layouts);
    }
    if layouts.all.is_empty() {
        return Err(format!(
            "no boards were found. A board is at least 3 rows of at least 3 squares, a row on each line; {} says \
             which symbols to look for",
            options.audience.options(&["Symbols"])
        ));
    }
    Ok(ScannedOutput { lines, colored_characters, layouts: layouts.all })
}

/// The most frequent value, and of several such the earliest.
fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = rustc_hash::FxHashMap::default();
    for (index, value) in values.enumerate() {
        counts.entry(value).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, rank)| rank).map(|(value, _)| value)
}
