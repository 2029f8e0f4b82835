//! What the user says about a file that does not settle how it is to be read.

use std::fmt;
use std::str::FromStr;

use super::ListReading;
use crate::life::Critter;

/// The user's answers. A file that has no use for one of them ignores it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    /// For a list of coordinates.
    pub list: Option<ListReading>,
    /// For a grid.
    pub symbols: Option<Symbols>,
    /// Where the pattern is. The other lines become comments.
    pub lines: Option<LineRange>,
}

/// What stands for what on a printed board. It parses from empty, regular and optionally fertile, as in `.*!`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbols(pub Vec<(char, Option<Critter>)>);

impl Symbols {
    /// From the symbols for empty, regular and, if there is a third, fertile.
    pub(super) fn in_order(symbols: impl IntoIterator<Item = char>) -> Self {
        Self(symbols.into_iter().zip([None, Some(Critter::Regular), Some(Critter::Fertile)]).collect())
    }

    pub fn has(&self, symbol: char) -> bool {
        self.0.iter().any(|&(known, _)| known == symbol)
    }

    pub fn critter(&self, symbol: char) -> Option<Critter> {
        self.0.iter().find(|&&(known, _)| known == symbol).and_then(|&(_, critter)| critter)
    }
}

impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let symbols: Vec<char> = text.chars().filter(|&symbol| !is_invisible(symbol)).collect();
        let distinct = symbols.iter().enumerate().all(|(index, symbol)| !symbols[..index].contains(symbol));
        if !distinct || !(2..=3).contains(&symbols.len()) {
            return Err(
                "give two or three different symbols: empty, regular, then fertile, as in \".*!\"".into()
            );
        }
        Ok(Self::in_order(symbols))
    }
}

/// As it is typed.
impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(symbol, _)| write!(f, "{symbol}"))
    }
}

/// Characters that take no room, such as the selector that follows many emoji.
pub(crate) const fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{fe00}'..='\u{fe0f}' | '\u{200b}'..='\u{200d}' | '\u{feff}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// Lines of a file, counted from 1, with both ends included. It parses from `3-12`, or `3-` for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineRange {
    pub first: usize,
    pub last: usize,
}

impl LineRange {
    pub const fn contains(self, line: usize) -> bool {
        self.first <= line && line <= self.last
    }
}

impl FromStr for LineRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = if last.trim().is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
        match (first.trim().parse(), last) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Self { first, last }),
            _ => Err("a first and a last line, counted from 1, such as 3-12 would do".to_owned()),
        }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}
