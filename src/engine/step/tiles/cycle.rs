//! Notices when a pattern comes back to an earlier generation, by Brent's method.

use super::grid::Grid;
use crate::engine::step::kernel::Kernel;
use crate::engine::tree::{Node, TilePlace};
use crate::life::Population;

/// Watching costs a snapshot, so it starts only on runs this long.
const PATIENCE: u64 = 1024;

#[derive(Default)]
pub(super) struct CycleWatch {
    /// Generations stepped so far.
    age: u64,
    landmark: Option<Landmark>,
    /// A multiple of the period, once it is known.
    pub period: Option<u64>,
}

struct Landmark {
    age: u64,
    population: Population,
    tiles: Vec<(TilePlace, Node)>,
    /// The tile that differed last time. It nearly always differs again, which ends the comparison.
    witness: usize,
}

impl CycleWatch {
    /// Looks at the generation just stepped. The watch spans calls, since the window steps in short ones.
    pub fn observe(&mut self, grid: &mut Grid, kernel: Kernel) {
        self.age += 1;
        if self.period.is_some() || !self.age.is_multiple_of(4) {
            return;
        }
        if let Some(landmark) = &mut self.landmark
            && landmark.is_reached(grid, kernel)
        {
            self.period = Some(self.age - landmark.age);
            self.landmark = None;
        } else if self.age >= PATIENCE && self.age.is_power_of_two() {
            self.landmark = None;
            self.landmark = Some(Landmark {
                age: self.age,
                population: grid.population(kernel),
                tiles: grid.export(),
                witness: 0,
            });
        }
    }
}

impl Landmark {
    fn is_reached(&mut self, grid: &Grid, kernel: Kernel) -> bool {
        let mut order = (self.witness..self.tiles.len()).chain(0..self.witness);
        match order.find(|&index| !grid.has_tile(self.tiles[index].0, &self.tiles[index].1)) {
            Some(index) => {
                self.witness = index;
                false
            }
            None => grid.population(kernel) == self.population,
        }
    }
}
