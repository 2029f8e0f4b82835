//! Finds the boards in whatever a program printed.
//!
//! The text becomes plain [`Line`]s, the way of printing rows that covers most of them is picked, and the rows
//! are stacked into [`Print`]s. Text alone cannot always tell a border from an empty row, or which symbol is
//! alive, so each stage hands on every sensible answer with the [`Trust`] that it deserves.

mod captions;
mod columns;
mod counts;
mod form;
mod heights;
mod labels;
mod lists;
mod meaning;
mod ragged;
mod rows;
mod sequence;
mod symbol;
mod terminal;

pub(super) use meaning::{describe, meanings};
pub(super) use sequence::{Frame, timelines};

use super::Options;
use super::grid::Grid;
use crate::life::{Edges, grouped};
use terminal::Paint;

/// Fewer rows or columns than this cannot be told from ordinary text.
const MIN_SIDE: usize = 3;
const MAX_SIDE: usize = 4096;
const MAX_LINES: usize = 250_000;
/// The most squares in all the layouts of one output.
const MAX_SQUARES: usize = 1 << 25;

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// In the file, from 1.
    number: usize,
    text: Vec<char>,
    /// The row number that stood before it.
    label: Option<usize>,
}

/// A board's symbols, before they have a meaning.
type Sheet = Grid<char>;

/// Boards that stand side by side, or one alone.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Print {
    /// Indexes of the first and the last line.
    first: usize,
    last: usize,
    sheets: Vec<Sheet>,
}

/// How far a way of reading may be believed, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// Enough to call a program wrong.
    Plain,
    /// Stands only if the rule or a known mistake reproduces its boards.
    Likely,
    /// Like `Likely`, but it could hide a bug: if it acquits what a plain reading convicts, the user must say.
    Rival,
    /// Like `Likely`, and those boards must be too lively for a coincidence.
    Guess,
}

/// One way to cut the text into boards.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    prints: Vec<Print>,
    pub trust: Trust,
    /// Why the reading stops after these boards, if it stops early.
    pub flaw: Option<String>,
}

impl Layout {
    pub const fn is_empty(&self) -> bool {
        self.prints.is_empty()
    }

    fn sheets(&self) -> impl Iterator<Item = &Sheet> + Clone {
        self.prints.iter().flat_map(|print| &print.sheets)
    }

    fn area(&self) -> usize {
        self.sheets().map(|sheet| sheet.squares().len()).sum()
    }

    /// The same boards, each changed by `change`, and trusted no more than `trust`.
    fn reshaped(&self, trust: Trust, change: impl Fn(&Sheet) -> Sheet) -> Self {
        let print = |print: &Print| Print { sheets: print.sheets.iter().map(&change).collect(), ..*print };
        let prints = self.prints.iter().map(print).collect();
        Self { prints, trust: trust.max(self.trust), flaw: self.flaw.clone() }
    }
}

/// Distinct layouts, the most natural first, within a bound on memory.
#[derive(Default)]
struct Layouts {
    all: Vec<Layout>,
    area: usize,
}

impl Layouts {
    const fn has_room(&self, area: usize) -> bool {
        self.area.saturating_add(area) <= MAX_SQUARES
    }

    fn add(&mut self, layout: Layout) {
        let is_known = |known: &Layout| known.prints == layout.prints && known.trust <= layout.trust;
        if self.has_room(layout.area()) && !self.all.iter().any(is_known) {
            self.area += layout.area();
            self.all.push(layout);
        }
    }
}

/// An output's lines and the ways to find boards in them.
pub(super) struct Page {
    lines: Vec<Line>,
    palette: Vec<char>,
    pub layouts: Vec<Layout>,
}

impl Page {
    /// Whether the boards are one character in several colors.
    fn is_color_alone(&self) -> bool {
        let unpainted = |symbol: char| {
            let index = (symbol as u32).checked_sub(symbol::FIRST_PAINTED);
            index.and_then(|index| self.palette.get(index as usize).copied()).unwrap_or(symbol)
        };
        let drawn: Vec<char> =
            self.layouts.first().into_iter().flat_map(meaning::census).map(unpainted).collect();
        drawn.len() > 1 && symbol::is_uniform(&drawn)
    }
}

/// Reads `text` for its symbols and, if it has colors, once more for boards that are drawn in color alone.
pub(super) fn pages(text: &str, options: &Options) -> Result<Vec<Page>, String> {
    let plain = page(text, Paint::Backgrounds, options);
    if !text.contains('\x1b') || options.symbols.is_some() {
        return plain.map(|page| vec![page]);
    }
    match (plain, page(text, Paint::Everything, options)) {
        (_, Ok(painted)) if painted.is_color_alone() => Ok(vec![painted]),
        (Ok(plain), Ok(mut painted)) => {
            // Color may still be all that sets fertile critters apart.
            painted.layouts.iter_mut().for_each(|layout| layout.trust = layout.trust.max(Trust::Guess));
            Ok(vec![plain, painted])
        }
        (plain, _) => plain.map(|page| vec![page]),
    }
}

fn page(text: &str, paint: Paint, options: &Options) -> Result<Page, String> {
    let (lines, palette) = terminal::lines(text, paint);
    let is_cut_off = lines.len() > MAX_LINES;
    let mut lines = lists::unfold(lines)?;
    if is_cut_off || lines.len() > MAX_LINES {
        return Err(format!(
            "the output has more than {} lines; check a shorter run",
            grouped(MAX_LINES as u64)
        ));
    }
    labels::mark(&mut lines);
    let styles = form::styles(&lines, options.symbols.as_ref());
    let mut layouts = Layouts::default();
    if ragged::outnumbers(&lines, styles.first(), options) {
        ragged::lay_out(&lines, options, &mut layouts);
    }
    for style in &styles {
        if !layouts.all.is_empty() {
            break;
        }
        let Some(stack) = rows::stack(&lines, style, options.symbols.as_ref()) else { continue };
        for layout in heights::cut(&lines, &stack, options) {
            columns::narrow(layout, style.form, options, &mut layouts);
        }
    }
    // On the open plane a program may print only the rectangle that the critters fill, which changes in size.
    if options.edges() == Edges::Open && layouts.all.iter().all(|layout| layout.flaw.is_some()) {
        ragged::lay_out(&lines, options, &mut layouts);
    }
    if layouts.all.is_empty() {
        return Err(format!(
            "no boards were found. A board is at least 3 rows of at least 3 squares, a row on each line; {} says \
             which symbols to look for",
            options.audience.options(&["Symbols"])
        ));
    }
    Ok(Page { lines, palette, layouts: layouts.all })
}

/// The most frequent value, and of several such the earliest.
fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally = rustc_hash::FxHashMap::default();
    for (index, value) in values.enumerate() {
        tally.entry(value).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    tally.into_iter().max_by_key(|&(_, rank)| rank).map(|(value, _)| value)
}
