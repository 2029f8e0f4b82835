//! Two starts that between them expose every known mistake within three generations.

use super::matrix::DenseBoard;
use crate::engine::Biosphere;
use crate::life::{Critter, Rule, World};

/// A 10x10 start with dead edges. Every count from 0 to 8 comes up, on an empty square and on a critter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TestBoard {
    /// The name on the command line.
    pub id: &'static str,
    pub name: &'static str,
    rows: [&'static str; 10],
}

impl TestBoard {
    /// Why to use one.
    pub const ADVICE: &'static str = "Three generations from each of the two test boards reveal every known mistake that dead edges allow.";

    #[rustfmt::skip]
    pub const ALL: [Self; 2] = [
        Self { id: "regular", name: "Test board without fertile critters", rows: [
            ".*........",
            "****......",
            ".***.....*",
            ".***......",
            "..*......*",
            ".....*....",
            "**...***.*",
            ".....*.*..",
            ".....*****",
            "....*..*..",
        ] },
        Self { id: "fertile", name: "Test board with fertile critters", rows: [
            "..*..*.*..",
            ".***..*...",
            "****......",
            "!***.*....",
            ".*........",
            ".*..*...*.",
            ".**..***..",
            ".!...*.*..",
            ".!...***..",
            "*......!..",
        ] },
    ];

    /// Rows of `.`, `*` and `!`, each with a line break.
    pub fn text(self) -> String {
        self.rows.map(|row| format!("{row}\n")).concat()
    }

    pub fn biosphere(self) -> Biosphere {
        let (world, board) = (World::default(), self.board());
        Biosphere::from_critters(world, Rule::LIFE, board.critters())
            .unwrap_or_else(|_| Biosphere::new(world, Rule::LIFE))
    }

    pub(super) fn board(self) -> DenseBoard {
        DenseBoard::from_fn(self.rows.len(), self.rows.len(), |row, column| {
            let symbol = char::from(self.rows[row].as_bytes()[column]);
            [Critter::Regular, Critter::Fertile].into_iter().find(|critter| critter.appearance() == symbol)
        })
    }
}
