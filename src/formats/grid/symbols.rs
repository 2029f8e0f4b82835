//! What the symbols of a grid file stand for. A grid has one symbol for a regular critter and one for an empty square.

use super::syntax::{Brackets, Spelling};
use crate::formats::errors::quoted;
use crate::formats::{Problem, Symbols};
use crate::life::Critter;

/// Symbols of different families do not mix: a `0` among `X` and `-` is a typing error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SymbolFamily {
    Marks,
    Digits,
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    /// Its usual spelling, or the first letter of that.
    pub name: char,
    family: SymbolFamily,
    pub critter: Option<Critter>,
}

const BLANK: Symbol = Symbol { name: ' ', family: SymbolFamily::Marks, critter: None };
const FERTILE: Symbol = Symbol { name: '!', family: SymbolFamily::Marks, critter: Some(Critter::Fertile) };

impl Symbol {
    /// Whether it shows an empty square by something other than a blank.
    pub fn marks_empty(self) -> bool {
        self.critter.is_none() && self != BLANK
    }

    /// What `square` means where the user has named no symbols.
    fn usual(square: &str) -> Option<Self> {
        let regular = |name, family| Some(Self { name, family, critter: Some(Critter::Regular) });
        let empty = |name, family| Some(Self { name, family, critter: None });
        if square.is_empty() {
            return Some(BLANK);
        }
        match Spelling::of(square)? {
            Spelling::Character(character) | Spelling::Decimal(character) => match character {
                ' ' | '\u{a0}' => Some(BLANK),
                '!' => Some(FERTILE),
                '*' | '#' | '@' => regular(character, SymbolFamily::Marks),
                'X' | 'x' => regular('X', SymbolFamily::Marks),
                'O' | 'o' => regular('O', SymbolFamily::Marks),
                '█' | '■' | '●' => regular('■', SymbolFamily::Marks),
                '.' | '·' => empty('.', SymbolFamily::Marks),
                '-' | '_' => empty(character, SymbolFamily::Marks),
                '□' | '○' => empty('□', SymbolFamily::Marks),
                '1' => regular('1', SymbolFamily::Digits),
                '0' => empty('0', SymbolFamily::Digits),
                _ => None,
            },
            Spelling::Truth(true) => regular('t', SymbolFamily::Words),
            Spelling::Truth(false) => empty('f', SymbolFamily::Words),
            // Notes often begin with these words, and would be taken for rows.
            Spelling::Alive(_) | Spelling::Null => None,
        }
    }
}

/// Tells what a square stands for: by the symbols that the user named, or else by the usual ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Legend<'a>(pub Option<&'a Symbols>);

impl Legend<'_> {
    pub fn symbol(self, square: &str) -> Option<Symbol> {
        let Some(given) = self.0 else { return Symbol::usual(square) };
        let mut characters = square.chars();
        let name = characters.next().filter(|&name| name != '\u{a0}').unwrap_or(' ');
        let family = if given.0[0].0.is_ascii_digit() { SymbolFamily::Digits } else { SymbolFamily::Marks };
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

    /// Whether the user named an opening bracket, which then starts no list.
    pub fn names_a_bracket(self) -> bool {
        self.0.is_some_and(|given| given.0.iter().any(|&(symbol, _)| Brackets::All.opens(symbol)))
    }

    /// Whether `row` has a character that may mark an empty square. The `f` is that of `false`.
    pub fn may_mark_empty(self, row: &str) -> bool {
        match self.0 {
            Some(given) => given.0[0].0 != ' ' && row.contains(given.0[0].0),
            None => row.contains(['.', '-', '_', '0', 'f', 'F', '·', '□', '○']),
        }
    }

    /// Whether `line` was meant for a row: half of its first characters are symbols, or its first word is one.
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
pub(super) struct UsedSymbols<'a> {
    pub legend: Legend<'a>,
    pub regular: Option<Symbol>,
    /// The symbol for an empty square, if it is not a blank.
    pub empty: Option<Symbol>,
    pub has_blank: bool,
    has_fertile: bool,
}

impl<'a> UsedSymbols<'a> {
    pub const fn new(legend: Legend<'a>) -> Self {
        Self { legend, regular: None, empty: None, has_blank: false, has_fertile: false }
    }

    /// These symbols and that of `square`, or `None` if it has none or one that does not go with them.
    #[inline]
    pub fn with(mut self, square: &str) -> Option<Self> {
        let symbol = self.legend.symbol(square)?;
        let (own, other) = match symbol.critter {
            Some(Critter::Fertile) => return Some(Self { has_fertile: true, ..self }),
            None if symbol == BLANK => return Some(Self { has_blank: true, ..self }),
            Some(Critter::Regular) => (&mut self.regular, self.empty),
            None => (&mut self.empty, self.regular),
        };
        let fits = other.is_none_or(|other| other.family == symbol.family)
            && own.is_none_or(|own| own.name == symbol.name);
        *own = Some(symbol);
        fits.then_some(self)
    }

    /// Whether all of `squares` go with these symbols and with each other.
    pub fn allows<'s>(self, mut squares: impl Iterator<Item = &'s str>) -> bool {
        squares.try_fold(self, Self::with).is_some()
    }

    pub const fn has_critter(self) -> bool {
        self.regular.is_some() || self.has_fertile
    }

    /// Whether empty squares are digits or words, in which case a short row is an error.
    pub fn is_numeric(self) -> bool {
        self.empty.is_some_and(|symbol| symbol.family != SymbolFamily::Marks)
    }

    /// Says that `square` does not belong. The squares `around` it show which symbols would.
    pub fn refusal<'s>(mut self, square: &str, around: impl Iterator<Item = &'s str>) -> Problem {
        self = around.fold(self, |used, other| used.with(other).unwrap_or(used));
        let mut parts = square.split_inclusive(|_| true);
        if square.chars().count() > 1 && parts.all(|part| self.legend.symbol(part).is_some()) {
            let message = format!(
                "{} is several squares in one, though the grid sets the others apart",
                quoted(square)
            );
            return Problem::at(square, message);
        }
        let named = |symbol: char| if symbol == ' ' { "a space".to_owned() } else { format!("\"{symbol}\"") };
        let wanted = match (self.legend.0, self.regular.or(self.empty).map(|symbol| symbol.family)) {
            (Some(given), _) => {
                given.0.iter().map(|&(symbol, _)| named(symbol)).collect::<Vec<_>>().join(" or ")
            }
            (None, Some(SymbolFamily::Digits)) => "0 or 1".to_owned(),
            (None, Some(SymbolFamily::Words)) => "true or false".to_owned(),
            (None, _) => {
                let empty = self.empty.unwrap_or(BLANK).name;
                let regular = self.regular.map_or(if empty == '-' { 'X' } else { '*' }, |symbol| symbol.name);
                format!("{}, \"!\" or {}", named(regular), named(empty))
            }
        };
        Problem::unexpected(square, &wanted)
    }
}
