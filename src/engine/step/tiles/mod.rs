//! The tile engine: 64x64 tiles stepped one generation at a time, wherever something changes.
//!
//! Each tile holds two generations, and a step writes over the older. If it writes what was there,
//! and so do its neighbors along their shared borders, the generation after is known too, so the tile
//! sleeps until a neighbor wakes it. Still lifes and blinkers, nearly all of a settled soup, cost
//! nothing. Tiles exist only near critters, on a board as on the open plane.

mod cycle;
mod grid;
mod layout;
mod pass;

use std::time::Instant;

use cycle::CycleWatch;
use grid::{Grid, tile_bytes};
use layout::Shape;
use pass::{GROUP, Outcome, Pass};

use super::kernel::{Kernel, Table};
use super::referee::Spread;
use super::workers::Workers;
use super::{Errand, Tally};
use crate::engine::Biosphere;
use crate::engine::tree::{BRANCH_BYTES, Tree};
use crate::life::{Halt, Population, Progress};

/// With fewer tiles awake, handing out the work costs more than it saves.
const TILES_TO_SHARE: usize = 768;
/// How many tiles are stepped between looks at the clock.
const TILES_A_LOOK: usize = 2048;
/// Tidying visits every tile, so it waits until the average one has been stepped this often.
const TIDY_EVERY: usize = 96;

/// With more critters a tile than this, a pattern is crowded. Ash has about 120.
const CROWD: u128 = 140;

/// Where a tile is stored.
type Slot = u32;

/// What a pass must know of a tile besides its squares.
#[derive(Clone, Copy)]
struct Links {
    neighbors: [Slot; 8],
    /// A bit for each way that has no tile.
    absent: u8,
    /// Those of the absent that could be added: all but the ones past a dead edge.
    missing: u8,
    shape: Shape,
    near_fertile: bool,
}

pub(super) struct Tiles {
    grid: Grid,
    table: Table,
    kernel: Kernel,
    cycle: CycleWatch,
    generation: u64,
    /// Passes made so far.
    passes: u64,
    /// How many tiles the last pass stepped.
    awake: usize,
    /// How many have been stepped since the last tidying.
    untidy: usize,
    is_crowded: bool,
}

impl Tiles {
    pub fn new(start: &Biosphere, kernel: Kernel, memory: usize, progress: &Progress) -> Result<Self, Halt> {
        // Counted first, since a repetitive tree may stand for more tiles than any machine holds.
        let Tally { tiles, branches } = Tally::of(start.tree(), progress)?;
        // A tile's share covers about one branch in each of two snapshots. Scattered tiles have many more.
        let further_branches = (branches as u64).saturating_sub(tiles) as usize;
        let memory = memory.saturating_sub(2 * further_branches * BRANCH_BYTES);
        if tiles > (memory / tile_bytes(start.population().fertile() > 0)) as u64 {
            return Err(Halt::Memory);
        }
        let grid = Grid::new(start.tree(), start.world(), memory, progress)?;
        Ok(Self {
            awake: grid.tile_count(),
            grid,
            table: Table::new(start.rule()),
            kernel,
            cycle: CycleWatch::default(),
            generation: start.generation(),
            passes: 0,
            untidy: 0,
            is_crowded: false,
        })
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether it has run long enough for its still tiles to fall asleep, so that its pace can be judged.
    pub const fn is_measured(&self) -> bool {
        self.passes >= 4
    }

    /// A multiple of the period, once that is known. When every tile sleeps, the period is 1 or 2.
    pub const fn period(&self) -> Option<u64> {
        if self.awake == 0 { Some(2) } else { self.cycle.period }
    }

    pub fn spread(&self) -> Spread {
        Spread { tiles: self.grid.tile_count() as u64, is_crowded: self.is_crowded }
    }

    pub fn bytes(&self) -> usize {
        self.grid.bytes()
    }

    pub fn population(&self) -> Population {
        self.grid.population(self.kernel)
    }

    pub fn tree(&mut self) -> Tree {
        self.grid.tree()
    }

    /// Steps toward the errand's goal, at least once, and stops early once `deadline` has passed.
    pub fn advance(
        &mut self,
        errand: &Errand<'_>,
        deadline: Option<Instant>,
        workers: &mut Workers,
    ) -> Result<(), Halt> {
        while self.generation < errand.goal {
            let pool = if self.awake >= TILES_TO_SHARE { workers.pool() } else { None };
            match pool {
                // Staying inside the pool keeps its threads from dozing off between passes.
                Some(pool) => pool.install(|| self.stint(errand, pool.current_num_threads()))?,
                None => self.stint(errand, 1)?,
            }
            errand.report(self.generation);
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        Ok(())
    }

    /// Steps for a fraction of a millisecond, or a few generations of a large world.
    fn stint(&mut self, errand: &Errand<'_>, threads: usize) -> Result<(), Halt> {
        let (mut work, enough) = (0, if threads > 1 { 64 * threads * TILES_A_LOOK } else { TILES_A_LOOK });
        while work < enough && self.generation < errand.goal {
            errand.progress.check()?;
            let remaining = errand.goal - self.generation;
            if self.awake == 0 {
                if remaining % 2 == 1 {
                    self.grid.flip();
                }
                self.generation = errand.goal;
            } else if let Some(period) = self.cycle.period.filter(|&period| period <= remaining) {
                self.generation = errand.goal - remaining % period;
            } else {
                self.step(threads, errand.progress)?;
                self.cycle.observe(&mut self.grid, self.kernel);
                work += self.awake + 4 + self.grid.tile_count() / GROUP;
                if threads > 1 && self.awake < TILES_TO_SHARE {
                    break;
                }
            }
        }
        Ok(())
    }

    fn step(&mut self, threads: usize, progress: &Progress) -> Result<(), Halt> {
        let mut spread = self.grid.spread(progress);
        if spread == Err(Halt::Memory) {
            self.grid.drop_blank_tiles();
            spread = self.grid.spread(progress);
        }
        spread?;
        self.untidy += self.awake;
        let is_due = self.untidy > TIDY_EVERY * self.grid.tile_count();
        if is_due {
            self.grid.drop_blank_tiles();
            self.untidy = 0;
        }
        // Most fertile critters die young.
        if is_due || matches!(self.passes, 0 | 16 | 64) {
            self.grid.review_fertility();
            self.is_crowded = self.population().total() > CROWD * self.grid.tile_count() as u128;
        }
        let kernel = self.kernel;
        let shares = if threads > 1 { (self.awake / (TILES_TO_SHARE / 4)).min(8 * threads) } else { 1 };
        self.awake = self.grid.step(&self.table, self.awake, |pass| share(kernel, pass, shares));
        self.generation += 1;
        self.passes += 1;
        Ok(())
    }
}

/// Runs a pass in about `shares` parts, on the threads of the current pool.
fn share(kernel: Kernel, pass: Pass<'_>, shares: usize) -> Outcome {
    let groups = pass.awake.len() / GROUP;
    if shares < 2 || groups < 2 {
        return kernel.run(pass);
    }
    let (first, second) = pass.split(groups / 2 * GROUP);
    let (mut outcome, other) =
        rayon::join(|| share(kernel, first, shares / 2), || share(kernel, second, shares / 2));
    outcome.stepped += other.stepped;
    outcome.pushing.extend(other.pushing);
    outcome
}
