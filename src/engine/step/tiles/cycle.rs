//! Notices when a pattern comes back to an earlier generation, by Brent's method.

use super::grid::TileGrid;
use crate::engine::step::kernel::InstructionSet;
use crate::engine::tree::{Node, TilePlace};
use crate::life::SquareCounts;

/// Watching costs a snapshot, so it starts only on runs this long.
const FIRST_WATCHED_AGE: u64 = 1024;

#[derive(Default)]
pub(super) struct CycleWatch {
    /// Generations stepped so far.
    age: u64,
    earlier: Option<EarlierGeneration>,
    /// A multiple of the period, once it is known.
    pub period: Option<u64>,
}

struct EarlierGeneration {
    age: u64,
    counts: SquareCounts,
    tiles: Vec<(TilePlace, Node)>,
    /// The tile that differed last time. It nearly always differs again, which ends the comparison.
    last_difference: usize,
}

impl CycleWatch {
    /// Looks at the grid after some more `generations`. The watch spans calls, since the window steps in short ones.
    pub fn observe(&mut self, generations: u64, grid: &mut TileGrid, instructions: InstructionSet) {
        self.age += generations;
        if self.period.is_some() || (generations == 1 && !self.age.is_multiple_of(4)) {
            return;
        }
        if let Some(earlier) = &mut self.earlier
            && earlier.compare(grid, instructions)
        {
            self.period = Some(self.age - earlier.age);
            self.earlier = None;
        } else if self.age >= self.earlier.as_ref().map_or(FIRST_WATCHED_AGE, |earlier| 2 * earlier.age) {
            self.earlier = None;
            self.earlier = Some(EarlierGeneration {
                age: self.age,
                counts: grid.counts(instructions),
                tiles: grid.export(),
                last_difference: 0,
            });
        }
    }
}

impl EarlierGeneration {
    /// Returns whether the grid holds just these tiles, and remembers where it did not.
    fn compare(&mut self, grid: &TileGrid, instructions: InstructionSet) -> bool {
        let mut order = (self.last_difference..self.tiles.len()).chain(0..self.last_difference);
        match order.find(|&index| !grid.has_tile(self.tiles[index].0, &self.tiles[index].1)) {
            Some(index) => {
                self.last_difference = index;
                false
            }
            None => grid.counts(instructions) == self.counts,
        }
    }
}
