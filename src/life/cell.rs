use std::fmt;

use super::{Critter, Place, Rule, State};

/// One square of a biosphere: where it is and what lives there.
///
/// The default is an empty square at row 0, column 0. It displays as `X` or `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    row: i64,
    column: i64,
    critter: Option<Critter>,
    state: State,
}

impl Cell {
    /// A square that holds `critter`, or nothing.
    pub const fn new(row: i64, column: i64, critter: Option<Critter>) -> Self {
        Self { row, column, critter, state: State::of(critter) }
    }

    pub(crate) fn in_state(place: Place, state: State, rule: Rule) -> Self {
        Self { row: place.row, column: place.column, critter: rule.critter(state), state }
    }

    /// The row, counted downward.
    pub const fn row(&self) -> i64 {
        self.row
    }

    /// The column, counted to the right.
    pub const fn column(&self) -> i64 {
        self.column
    }

    /// What lives here.
    pub const fn critter(&self) -> Option<Critter> {
        self.critter
    }

    /// The number that pattern files give the square: 0 if it is empty, 1 for a regular critter, and 2 for a
    /// fertile one. Under a Generations rule a critter is always regular, and the states from 2 on are the
    /// stages of its dying. Other rules number their states as Golly does.
    pub const fn state(&self) -> u8 {
        self.state.0
    }

    /// Whether a critter of either kind lives here.
    pub const fn is_alive(&self) -> bool {
        self.critter.is_some()
    }

    /// Changes this copy of the square; `Biosphere::set_cell` puts it back.
    pub const fn set_critter(&mut self, critter: Option<Critter>) {
        *self = Self::new(self.row, self.column, critter);
    }

    pub(crate) const fn place(&self) -> Place {
        Place::new(self.row, self.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_alive() { "X" } else { "-" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_starts_empty_and_shows_whether_it_is_alive() {
        let mut cell = Cell::default();
        assert_eq!((cell.row(), cell.column(), cell.is_alive()), (0, 0, false));
        assert_eq!(cell.to_string(), "-");
        cell.set_critter(Some(Critter::Fertile));
        assert_eq!(cell, Cell::new(0, 0, Some(Critter::Fertile)));
        assert_eq!(format!("{cell}{}{}", Critter::Fertile, Critter::Regular), "X!*");
    }
}
