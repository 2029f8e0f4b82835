//! Rows between bars, such as `3| |*| |`, and the ruled lines above and below them.

use super::Separator;
use super::characters::{is_bar, is_box_drawing};
use crate::formats::errors::offset_of;

/// A line with at least two bars, split at the first and the last of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BarredLine<'a> {
    pub before: &'a str,
    pub inside: &'a str,
    pub after: &'a str,
}

/// Where a field of a [`BarredLine`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxPart {
    Before,
    Inside,
    After,
}

impl<'a> BarredLine<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let (before, rest) = line.split_once(is_bar)?;
        let (inside, after) = rest.rsplit_once(is_bar)?;
        Some(Self { before, inside, after })
    }

    /// Everything that the bars divide, from left to right, each with its offset in the line.
    pub fn fields(self) -> impl Iterator<Item = (BoxPart, usize, &'a str)> {
        let inside = Separator::Bars.split(self.inside).map(|field| (BoxPart::Inside, field));
        let all =
            [(BoxPart::Before, self.before)].into_iter().chain(inside).chain([(BoxPart::After, self.after)]);
        all.map(move |(part, field)| (part, offset_of(field, self.before), field))
    }
}

/// Whether `line` is the top or the bottom of a box, or a line between its rows.
///
/// `|---|` could also be a row of empty squares. It counts as ruled only if the box `has_inner_bars`, where a row would
/// be `|-|-|-|`.
pub(in crate::formats::grid) fn is_ruled_line(line: &str, has_inner_bars: bool) -> bool {
    let is_stroke =
        |character: char| "-+=_: ".contains(character) || is_bar(character) || is_box_drawing(character);
    line.trim().chars().all(is_stroke)
        && (!line.contains(is_bar) || line.contains('+') || has_inner_bars && line.contains("--"))
}
