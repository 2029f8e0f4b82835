//! Which soups a search runs.

use crate::engine::{Biosphere, Soup};
use crate::life::{DEFAULT_MEMORY, Halt, Place, Progress, Region, Rule, State, Symmetry, World};

/// The side of the random part of a soup.
const SIDE: i64 = 16;

/// One of Catagolue's symmetries: how a random square of 16 by 16 is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SoupSymmetry {
    pub name: &'static str,
    pub symmetry: Symmetry,
    columns: i64,
    rows: i64,
}

impl SoupSymmetry {
    /// The last character tells whether the center lies on one square, between two or between four.
    pub const ALL: [Self; 16] = [
        Self::new("C1", Symmetry::None, 16, 16),
        Self::new("C2_1", Symmetry::HalfTurn, 31, 31),
        Self::new("C2_2", Symmetry::HalfTurn, 31, 32),
        Self::new("C2_4", Symmetry::HalfTurn, 32, 32),
        Self::new("C4_1", Symmetry::QuarterTurn, 31, 31),
        Self::new("C4_4", Symmetry::QuarterTurn, 32, 32),
        Self::new("D2_+1", Symmetry::TopBottom, 16, 31),
        Self::new("D2_+2", Symmetry::TopBottom, 16, 32),
        Self::new("D2_x", Symmetry::Diagonal, 16, 16),
        Self::new("D4_+1", Symmetry::BothMirrors, 31, 31),
        Self::new("D4_+2", Symmetry::BothMirrors, 31, 32),
        Self::new("D4_+4", Symmetry::BothMirrors, 32, 32),
        Self::new("D4_x1", Symmetry::BothDiagonals, 31, 31),
        Self::new("D4_x4", Symmetry::BothDiagonals, 32, 32),
        Self::new("D8_1", Symmetry::Eightfold, 31, 31),
        Self::new("D8_4", Symmetry::Eightfold, 32, 32),
    ];

    const fn new(name: &'static str, symmetry: Symmetry, columns: i64, rows: i64) -> Self {
        Self { name, symmetry, columns, rows }
    }

    /// Such as `Half turn, 31x32`.
    pub fn description(self) -> String {
        format!("{}, {}x{}", self.symmetry.label(), self.columns, self.rows)
    }
}

/// The same recipe gives the same soups, which are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub rule: Rule,
    /// Any text.
    pub seed: String,
    pub symmetry: SoupSymmetry,
    /// The share of the critters that are fertile.
    pub fertile_percent: u8,
}

impl Recipe {
    /// Why no search is possible, if none is.
    pub fn obstacle(&self) -> Option<String> {
        let rule = self.rule;
        if rule.is_life_like() {
            None
        } else if rule.last_state() > State::ONE {
            Some(format!("a soup search needs a rule of two states, and {rule} has more"))
        } else {
            (self.fertile_percent > 0).then(|| format!("the rule {rule} has no fertile critters"))
        }
    }

    pub fn soup(&self, number: u64) -> Result<Biosphere, Halt> {
        let SoupSymmetry { symmetry, columns, rows, .. } = self.symmetry;
        let mut checksum = flate2::Crc::new();
        checksum.update(self.seed.as_bytes());
        let scrambled = |seed| fastrand::Rng::with_seed(seed).u64(..);
        let seed = scrambled(scrambled(checksum.sum().into()) ^ number);
        let soup = Soup { alive_percent: 50, state_two_percent: self.fertile_percent, seed, symmetry };
        let region = Region::between(Place::default(), Place::new(rows - 1, columns - 1));
        let filled = Biosphere::new(World::OPEN, self.rule).filled(
            region,
            soup,
            DEFAULT_MEMORY,
            &Progress::default(),
        )?;
        Ok(match symmetry {
            // A half turn makes only two squares out of one.
            Symmetry::HalfTurn => filled
                .cleared(Region { left: SIDE, bottom: rows - SIDE - 1, ..region })
                .cleared(Region { right: columns - SIDE - 1, top: SIDE, ..region }),
            _ => filled,
        })
    }
}
