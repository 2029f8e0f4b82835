//! The one reader of how grids are written as text: lists, boxes, labels, separators and the spelling of a square.
//!
//! It says what stands where in a line, as slices of that line, and leaves to its callers what that means. Opening a
//! file requires all of the text to be one grid and reports the first thing that is not. The checker searches a
//! program's output for many grids and passes over everything else.

mod boxes;
mod characters;
mod labels;
mod lists;
mod separator;
mod spelling;
#[cfg(test)]
mod tests;

pub(super) use boxes::is_ruled_line;
pub(crate) use boxes::{BarredLine, BoxPart};
pub(super) use characters::{BARS, is_quote, is_structural};
pub(crate) use characters::{is_bar, is_list_gap, is_punctuation};
pub(super) use labels::is_column_header;
pub(crate) use labels::{Ordinal, RowLabel, counts_columns, labeled_rows, labels};
pub(crate) use lists::{Brackets, InnerList, InnerLists};
pub(crate) use separator::{Separator, parts, words};
pub(crate) use spelling::Spelling;
