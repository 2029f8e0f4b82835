//! What the symbols of a coursework grid stand for. A grid has one for live and one for empty.

use crate::formats::Problem;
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
    /// Its usual spelling.
    pub name: &'static str,
    family: Family,
    pub critter: Option<Critter>,
}

const BLANK: Symbol = Symbol { name: " ", family: Family::Marks, critter: None };
const FERTILE: Symbol = Symbol { name: "!", family: Family::Marks, critter: Some(Critter::Fertile) };

impl Symbol {
    pub fn of(square: &str) -> Option<Self> {
        let live = |name, family| Some(Self { name, family, critter: Some(Critter::Regular) });
        let empty = |name, family| Some(Self { name, family, critter: None });
        match square {
            "" | " " | "\u{a0}" => Some(BLANK),
            "!" => Some(FERTILE),
            "*" => live("*", Family::Marks),
            "X" | "x" => live("X", Family::Marks),
            "O" | "o" => live("O", Family::Marks),
            "#" => live("#", Family::Marks),
            "@" => live("@", Family::Marks),
            "█" | "■" | "●" => live("■", Family::Marks),
            "." | "·" => empty(".", Family::Marks),
            "-" => empty("-", Family::Marks),
            "_" => empty("_", Family::Marks),
            "□" | "○" => empty("□", Family::Marks),
            "1" => live("1", Family::Digits),
            "0" => empty("0", Family::Digits),
            _ if square.eq_ignore_ascii_case("true") => live("true", Family::Words),
            _ if square.eq_ignore_ascii_case("false") => empty("false", Family::Words),
            // As numerical libraries save them: `1.` or `0.000e+00`.
            _ if square.contains(['.', 'e', 'E']) => match square.parse::<f64>() {
                Ok(0.0) => Self::of("0"),
                Ok(1.0) => Self::of("1"),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The symbols that a grid has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Alphabet {
    pub live: Option<Symbol>,
    /// Other than a blank.
    pub empty: Option<Symbol>,
    pub has_blank: bool,
}

impl Alphabet {
    /// Adds the symbol of `square`, or gives `false` for a stray one.
    pub fn admit(&mut self, square: &str) -> bool {
        let Some(symbol) = Symbol::of(square) else { return false };
        let (own, other) = match symbol.critter {
            Some(Critter::Fertile) => return true,
            Some(Critter::Regular) => (&mut self.live, self.empty),
            None if symbol.name == BLANK.name => {
                self.has_blank = true;
                return true;
            }
            None => (&mut self.empty, self.live),
        };
        other.is_none_or(|other| other.family == symbol.family)
            && own.get_or_insert(symbol).name == symbol.name
    }

    /// Whether the grid is of digits or words, where a missing square is a slip and not a habit.
    pub fn is_numeric(self) -> bool {
        self.live.or(self.empty).is_some_and(|symbol| symbol.family != Family::Marks)
    }

    /// The refusal of `square`. The squares `around` it show what the grid is made of.
    pub fn stray<'a>(mut self, square: &str, around: impl Iterator<Item = &'a str>) -> Problem {
        around.for_each(|other| _ = self.admit(other));
        let wanted = match self.live.or(self.empty).map(|symbol| symbol.family) {
            Some(Family::Digits) => "0 or 1".to_owned(),
            Some(Family::Words) => "true or false".to_owned(),
            _ => {
                let empty = self.empty.map_or("a space".to_owned(), |symbol| format!("\"{}\"", symbol.name));
                let usual = if self.empty.is_some_and(|symbol| symbol.name == "-") { "X" } else { "*" };
                format!("\"{}\", \"!\" or {empty}", self.live.map_or(usual, |symbol| symbol.name))
            }
        };
        Problem::unexpected(square, &wanted)
    }
}
