//! The characters that stand around and between squares.

use super::Brackets;

/// The upright strokes that form the sides of a box and divide its squares.
pub(in crate::formats::grid) const BARS: [char; 7] = ['|', '│', '┃', '║', '¦', '┆', '┊'];

#[inline]
pub(crate) fn is_bar(character: char) -> bool {
    character == '|' || !character.is_ascii() && BARS.contains(&character)
}

pub(super) const fn is_box_drawing(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{257f}')
}

pub(in crate::formats::grid) const fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'')
}

/// Whether `character` may stand between two items of a list, or between two lists.
pub(crate) const fn is_list_gap(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// Whether `character` separates or encloses squares. Tabs and other control characters do, but a space may be a square.
pub(in crate::formats::grid) fn is_structural(character: char) -> bool {
    matches!(character, ',' | ';')
        || character.is_control()
        || is_quote(character)
        || is_bar(character)
        || Brackets::All.opens(character)
        || Brackets::All.closes(character)
}

/// Whether `character` is structural, ends a label or draws a frame. A program's output has no such squares.
pub(crate) fn is_punctuation(character: char) -> bool {
    character == ':' || is_structural(character) || is_box_drawing(character)
}
