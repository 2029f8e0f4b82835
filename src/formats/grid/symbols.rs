//! What the symbols of a coursework grid stand for. A grid has one for live and one for empty.

use crate::formats::errors::quoted;
use crate::formats::{Problem, Symbols};
use crate::life::Critter;

/// Symbols of different families do not mix: a `0` among `X` and `-` is a slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Marks,
    Digits,
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    /// Its usual spelling, or the first letter of that.
    pub name: char,
    family: Family,
    pub critter: Option<Critter>,
}

const BLANK: Symbol = Symbol { name: ' ', family: Family::Marks, critter: None };
const FERTILE: Symbol = Symbol { name: '!', family: Family::Marks, critter: Some(Critter::Fertile) };

impl Symbol {
    /// Whether it shows an empty square by something other than a blank.
    pub fn marks_empty(self) -> bool {
        self.critter.is_none() && self != BLANK
    }

    fn usual(square: &str) -> Option<Self> {
        let live = |name, family| Some(Self { name, family, critter: Some(Critter::Regular) });
        let empty = |name, family| Some(Self { name, family, critter: None });
        match square {
            "" | " " | "\u{a0}" => Some(BLANK),
            "!" => Some(FERTILE),
            "*" => live('*', Family::Marks),
            "X" | "x" => live('X', Family::Marks),
            "O" | "o" => live('O', Family::Marks),
            "#" => live('#', Family::Marks),
            "@" => live('@', Family::Marks),
            "█" | "■" | "●" => live('■', Family::Marks),
            "." | "·" => empty('.', Family::Marks),
            "-" => empty('-', Family::Marks),
            "_" => empty('_', Family::Marks),
            "□" | "○" => empty('□', Family::Marks),
            "1" => live('1', Family::Digits),
            "0" => empty('0', Family::Digits),
            _ if square.eq_ignore_ascii_case("true") => live('t', Family::Words),
            _ if square.eq_ignore_ascii_case("false") => empty('f', Family::Words),
            // As numerical libraries save them: `1.` or `0.000e+00`.
            _ if square.contains(['.', 'e', 'E']) => match square.parse::<f64>() {
                Ok(0.0) => Self::usual("0"),
                Ok(1.0) => Self::usual("1"),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Tells what a square stands for: by the symbols that the user named, or else by the usual ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key<'a>(pub Option<&'a Symbols>);

impl Key<'_> {
    pub fn symbol(self, square: &str) -> Option<Symbol> {
        let Some(given) = self.0 else { return Symbol::usual(square) };
        let mut characters = square.chars();
        let name = characters.next().filter(|&name| name != '\u{a0}').unwrap_or(' ');
        let family = if given.0[0].0.is_ascii_digit() { Family::Digits } else { Family::Marks };
        match given.critter(name) {
            _ if characters.next().is_some() => None,
            None if name == ' ' => Some(BLANK),
            critter => given.has(name).then_some(Symbol { name, family, critter }),
        }
    }

    /// Whether the user named `character`, which then neither separates squares nor starts a comment.
    pub fn names(self, character: char) -> bool {
        self.0.is_some_and(|given| given.has(character))
    }

    /// Whether `row` has a character that may mark an empty square. The `f` is that of `false`.
    pub fn may_mark_empty(self, row: &str) -> bool {
        match self.0 {
            Some(given) => given.0[0].0 != ' ' && row.contains(given.0[0].0),
            None => row.contains(['.', '-', '_', '0', 'f', 'F', '·', '□', '○']),
        }
    }

    /// Whether `line` was meant for a row, going by its start.
    pub fn is_mostly_symbols(self, line: &str) -> bool {
        let squares =
            || line.trim().split_inclusive(|_| true).filter(|square| !" \t,;|".contains(square)).take(200);
        let symbols = squares().filter(|square| self.symbol(square).is_some()).count();
        let first_word = line.trim().split([' ', '\t', ',', ';']).next().unwrap_or("");
        symbols > 0 && 2 * symbols >= squares().count()
            || first_word.len() > 3 && self.symbol(first_word).is_some()
    }
}

/// The symbols that a grid has used so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Alphabet<'a> {
    pub key: Key<'a>,
    pub live: Option<Symbol>,
    /// Other than a blank.
    pub empty: Option<Symbol>,
    pub has_blank: bool,
    has_fertile: bool,
}

impl<'a> Alphabet<'a> {
    pub const fn new(key: Key<'a>) -> Self {
        Self { key, live: None, empty: None, has_blank: false, has_fertile: false }
    }

    /// Adds the symbol of `square`, or gives `false` for a stray one.
    pub fn admit(&mut self, square: &str) -> bool {
        let Some(symbol) = self.key.symbol(square) else { return false };
        let (own, other) = match symbol.critter {
            Some(Critter::Fertile) => {
                self.has_fertile = true;
                return true;
            }
            Some(Critter::Regular) => (&mut self.live, self.empty),
            None if symbol == BLANK => {
                self.has_blank = true;
                return true;
            }
            None => (&mut self.empty, self.live),
        };
        other.is_none_or(|other| other.family == symbol.family)
            && own.get_or_insert(symbol).name == symbol.name
    }

    pub const fn has_critter(self) -> bool {
        self.live.is_some() || self.has_fertile
    }

    /// Whether empty squares are digits or words, so that a missing square is a slip and not a habit.
    pub fn is_numeric(self) -> bool {
        self.empty.is_some_and(|symbol| symbol.family != Family::Marks)
    }

    /// The refusal of `square`. The squares `around` it show what the grid is made of.
    pub fn stray<'s>(mut self, square: &str, around: impl Iterator<Item = &'s str>) -> Problem {
        around.for_each(|other| _ = self.admit(other));
        let mut parts = square.split_inclusive(|_| true);
        if square.chars().count() > 1 && parts.all(|part| self.key.symbol(part).is_some()) {
            let message = format!(
                "{} is several squares in one, though the grid sets the others apart",
                quoted(square)
            );
            return Problem::at(square, message);
        }
        let named = |symbol: char| if symbol == ' ' { "a space".to_owned() } else { format!("\"{symbol}\"") };
        let wanted = match (self.key.0, self.live.or(self.empty).map(|symbol| symbol.family)) {
            (Some(given), _) => {
                given.0.iter().map(|&(symbol, _)| named(symbol)).collect::<Vec<_>>().join(" or ")
            }
            (None, Some(Family::Digits)) => "0 or 1".to_owned(),
            (None, Some(Family::Words)) => "true or false".to_owned(),
            (None, _) => {
                let empty = self.empty.unwrap_or(BLANK).name;
                let live = self.live.map_or(if empty == '-' { 'X' } else { '*' }, |symbol| symbol.name);
                format!("{}, \"!\" or {}", named(live), named(empty))
            }
        };
        Problem::unexpected(square, &wanted)
    }
}
