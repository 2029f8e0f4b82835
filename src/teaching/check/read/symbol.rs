//! The checker holds each square as one character, its symbol. This module says what the symbols are.

use crate::formats::grid::syntax::{Spelling, is_punctuation};

/// Stands where a row label or the end of a list was. It counts as punctuation, so it ends a row.
pub(super) const BOUNDARY: char = '\u{1}';
/// Stands on a line of its own where the screen was cleared or a nested list began. No board spans it.
pub(super) const NEW_SCREEN: char = '\u{c}';
/// The symbols for the words `true` and `false`, and for `alive` and `dead`.
pub(super) const TRUE: char = '\u{e001}';
pub(super) const FALSE: char = '\u{e002}';
/// Each symbol from this code on stands for one character in one color.
pub(super) const FIRST_COLORED: u32 = 0xf_0000;

/// Whether a terminal gives the symbol two columns.
pub(super) const fn is_wide(symbol: char) -> bool {
    matches!(symbol,
        '⬛' | '⬜' | '⭐' | '⭕' | '⚪' | '⚫' | '✅' | '❌' | '❎' | '❗' | '✨' | '◽' | '◾'
        | '\u{2e80}'..='\u{a4cf}' | '\u{ff01}'..='\u{ff60}' | '\u{1f000}'..='\u{1faff}')
}

/// `symbols` with one for each column that they take on a terminal.
pub(super) fn widened(symbols: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    symbols.flat_map(|symbol| std::iter::repeat_n(symbol, 1 + usize::from(is_wide(symbol))))
}

/// How surely a symbol means an empty square, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Emptiness {
    /// The symbol may as well be a critter.
    Unknown,
    /// A zero or a light shade, which some programs use for critters.
    Faint,
    /// A dash, which may also draw a ruled line.
    Dash,
    Dot,
    Certain,
}

impl Emptiness {
    pub const fn of(symbol: char) -> Self {
        match symbol {
            ' ' | FALSE => Self::Certain,
            '.' | '·' | '⋅' | '∙' | '・' => Self::Dot,
            '-' | '_' | '–' | '—' | '~' => Self::Dash,
            '0' | '░' => Self::Faint,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn looks_empty(symbol: char) -> bool {
    Emptiness::of(symbol) != Emptiness::Unknown
}

/// The symbol that `text` stands for, if it can be one square, as `*`, `██`, `True` and `1.0` can.
pub(super) fn square(text: &str) -> Option<char> {
    let symbol = match Spelling::of(text) {
        Some(Spelling::Character(symbol) | Spelling::Decimal(symbol)) => symbol,
        Some(Spelling::Truth(true) | Spelling::Alive(true)) => TRUE,
        Some(Spelling::Truth(false) | Spelling::Alive(false)) => FALSE,
        Some(Spelling::Null) => ' ',
        None => doubled(text)?,
    };
    (!is_punctuation(symbol)).then_some(symbol)
}

/// The character that `text` shows twice, as programs do to make squares as wide as they are tall.
fn doubled(text: &str) -> Option<char> {
    let mut characters = text.chars();
    let first = characters.next()?;
    // `11` is a number, and a pair such as `dd` or `mm` is more likely an abbreviation.
    let may_be_drawn = !matches!(first, '0'..='9' | 'a'..='n');
    (may_be_drawn && characters.eq([first])).then_some(first)
}

/// Whether `text` has at least `length` letters in a row.
pub(super) fn has_word(
    text: impl Iterator<Item = char>,
    length: usize,
    is_letter: impl Fn(char) -> bool,
) -> bool {
    let mut letters_so_far = text.scan(0, |letters, character| {
        *letters = if is_letter(character) { *letters + 1 } else { 0 };
        Some(*letters)
    });
    letters_so_far.any(|letters| letters >= length)
}

pub(super) fn trimmed(symbols: &[char]) -> &[char] {
    let start = symbols.iter().position(|&symbol| symbol != ' ').unwrap_or(symbols.len());
    trimmed_end(&symbols[start..])
}

pub(super) fn trimmed_end(symbols: &[char]) -> &[char] {
    &symbols[..symbols.iter().rposition(|&symbol| symbol != ' ').map_or(0, |last| last + 1)]
}

pub(super) fn is_uniform(symbols: &[char]) -> bool {
    symbols.iter().all(|&symbol| symbol == symbols[0])
}

/// The symbol as a sentence names it.
pub(super) fn name(symbol: char) -> String {
    match symbol {
        ' ' => "a space".into(),
        TRUE => "true".into(),
        FALSE => "false".into(),
        _ if symbol as u32 >= FIRST_COLORED => "one color".into(),
        _ => format!("\"{symbol}\""),
    }
}
