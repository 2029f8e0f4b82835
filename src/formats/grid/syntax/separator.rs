//! Splits a row into the texts of its squares.

use super::characters::{is_bar, is_punctuation};
use super::{Brackets, InnerLists};
use crate::formats::errors::offset_of;
use crate::formats::is_invisible;

/// What sets the squares of a row apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// `.*.`, where each visible character is a square.
    Nothing,
    /// `. * .`, where any amount of white space is one gap.
    Spaces,
    /// `,*,`, where each such character ends a square, even an empty one.
    Delimiter(char),
    /// ` |*| `, where each bar ends a square.
    Bars,
    /// `[ ][*][ ]`
    Brackets,
}

impl Separator {
    /// The text of each square, with any padding and quotes still on it.
    pub fn split<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Nothing if row.is_ascii() => Box::new(row.split_inclusive(|_| true)),
            Self::Nothing => Box::new(row.matches(|character| !is_invisible(character))),
            Self::Spaces => Box::new(row.split_whitespace()),
            Self::Delimiter(delimiter) => Box::new(row.split(delimiter)),
            Self::Bars => Box::new(row.split(is_bar)),
            Self::Brackets => Box::new(InnerLists::new(row, Brackets::All).map(|list| list.inside)),
        }
    }

    /// Whether `character` ends a square, even an empty one.
    pub fn is_delimiter(self, character: char) -> bool {
        self == Self::Delimiter(character) || self == Self::Bars && is_bar(character)
    }
}

/// The parts of `line` between punctuation, each with its offset. They may hold spaces, or nothing.
pub(crate) fn parts(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split(is_punctuation).map(move |part| (offset_of(part, line), part))
}

/// The parts of `line` between punctuation and white space, each with its offset. None is empty.
pub(crate) fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = line.split(|character: char| character.is_whitespace() || is_punctuation(character));
    words.filter(|word| !word.is_empty()).map(move |word| (offset_of(word, line), word))
}
