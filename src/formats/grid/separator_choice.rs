//! Works out what sets the squares of a grid file apart.

use super::frames;
use super::symbols::Legend;
use super::syntax::{BARS, Separator};
use crate::formats::is_invisible;

/// The separator that most of `rows` use. A symbol that the user named is never one.
pub(super) fn separator_of(rows: &[&str], legend: Legend<'_>) -> Separator {
    let filled = || rows.iter().copied().filter(|row| !row.trim_matches(' ').is_empty());
    // One comma in a packed grid is a stray symbol, so most rows must agree.
    let is_common = |marks: &[char]| {
        2 * filled().filter(|row| marks.iter().any(|&mark| row.contains(mark))).count() > filled().count()
    };
    let delimited = [
        (&BARS[..], Separator::Bars),
        (&[';'], Separator::Delimiter(';')),
        (&[','], Separator::Delimiter(',')),
    ];
    let is_used = |marks: &[char]| !marks.iter().any(|&mark| legend.names(mark)) && is_common(marks);
    if let Some((_, separator)) = delimited.into_iter().find(|(marks, _)| is_used(marks)) {
        return separator;
    }
    if !legend.names_a_bracket() && frames::has_bracketed_squares(rows.iter().copied()) {
        return Separator::Brackets;
    }
    let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
    let is_numbers = legend.0.is_none() && has(&['1', 't', 'T']) && !has(&['*', 'X', 'x', '#', '!']);
    let is_square = |word: &str| {
        word.chars().filter(|&mark| !is_invisible(mark)).count() <= 1 || legend.symbol(word).is_some()
    };
    // Each tab from a spreadsheet ends a cell, filled or not. A tab before a whole row is only an indent.
    let is_cells = |row: &&str| {
        Separator::Delimiter('\t').split(row).all(|cell| is_square(cell.trim().trim_matches('"')))
    };
    if (is_common(&['\t']) || is_numbers && has(&['\t']))
        && 2 * filled().filter(is_cells).count() > filled().count()
    {
        return Separator::Delimiter('\t');
    }
    // Spaces set squares apart only if something else marks the empty ones, or if there are none.
    let is_full = || {
        filled().all(|row| {
            Some(row.trim_end()) == filled().next().map(str::trim_end) && !row.trim().contains("  ")
        })
    };
    let may_be_spaced =
        rows.iter().any(|row| legend.may_mark_empty(row)) || is_numbers && (has(&['t', 'T']) || is_full());
    let is_spaced = |row: &&str| {
        let mut words = Separator::Spaces.split(row);
        words.next().is_some_and(is_square)
            && (words.next().is_some() || row.trim().len() > 3 && legend.symbol(row.trim()).is_some())
    };
    if may_be_spaced && 2 * filled().filter(is_spaced).count() > filled().count() {
        Separator::Spaces
    } else {
        Separator::Nothing
    }
}
