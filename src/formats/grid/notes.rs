//! Tells the titles and comments of a grid file from its rows.

use super::symbols::Legend;
use crate::formats::detect::{is_mostly_cells, is_title};

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether `line` is a title or a comment.
///
/// A line of nothing but symbols is a row, even if it starts with `#`. So is one with a single stray character, so
/// that a typing error is reported and does not make a row vanish.
pub(super) fn is_note(line: &str, legend: Legend<'_>) -> bool {
    let line = line.trim();
    let is_named = |character: char| legend.names(character) || " \t,;|".contains(character);
    if legend.0.is_some()
        && line.chars().filter(|&character| !is_named(character)).take(2).count() < 2
        && legend.is_mostly_symbols(line)
    {
        return false;
    }
    if let Some(comment) = line.strip_prefix('#') {
        let marks = comment.chars().filter(|character| !character.is_whitespace());
        let strays = marks.clone().filter(|&character| !"#.-_!,;".contains(character)).take(2).count();
        let is_packed_row = comment.chars().all(|character| "#0".contains(character));
        return strays > 1 && !is_packed_row && (comment.starts_with(' ') || !is_mostly_cells(line))
            || strays == 1 && comment.starts_with(' ') && marks.count() == 1;
    }
    ["//", "===", "sep="].iter().any(|start| line.starts_with(start))
        || is_title(line) && !line.ends_with(['[', '{'])
}
