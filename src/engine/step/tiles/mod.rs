//! The tile engine: 64x64 tiles stepped one generation at a time, wherever something changes.
//!
//! Each tile holds two generations, and a step writes over the older. If it writes what was there,
//! and so do its neighbors along their shared borders, the generation after is known too, so the tile
//! sleeps until a neighbor wakes it. Still lifes and blinkers, nearly all of a settled soup, cost
//! nothing. Tiles exist only near critters, on a board as on the open plane. Where most are awake,
//! `dense` steps them in blocks instead.

mod cycle;
mod dense;
mod grid;
mod pass;
mod rim;
mod sharing;
#[cfg(test)]
mod tests;
mod topology;

use std::time::Instant;

use cycle::CycleWatch;
use dense::{DenseSchedule, FEWEST_GENERATIONS};
use grid::{TileGrid, tile_bytes};
use pass::{GROUP, Pass, PassResult};
use rim::Rim;
use sharing::SharingGauge;
use topology::{TileShape, Topology};

use super::kernel::{Kernel, MAX_BLOCK_GENERATIONS, PlaneNeeds};
use super::machine::Deadline;
use super::selector::{TileUsage, relative_cost};
use super::workers::Workers;
use super::{StepRequest, TreeSize};
use crate::engine::Biosphere;
use crate::engine::tree::{BRANCH_BYTES, Tree};
use crate::life::{Halt, Progress, SquareCounts};

/// With fewer tiles awake, handing out the work costs more than it saves.
const TILES_TO_SHARE: usize = 768;
/// The same for blocks, which meet far less often.
const DENSE_TILES_TO_SHARE: usize = 192;
/// How many tiles are stepped between looks at the clock, under a rule that is as fast as Life.
const TILES_PER_BATCH: usize = 2048;
/// A cleanup visits every tile, so it waits until the average one has been stepped this often.
const STEPS_PER_CLEANUP: usize = 96;

/// Where a tile is stored.
type Slot = u32;

/// What a pass must know of a tile besides its squares.
#[derive(Clone, Copy)]
struct Links {
    neighbors: [Slot; 8],
    /// A bit for each way that has a tile.
    linked: u8,
    /// A bit for each way that has no tile yet, but may get one because it is not past a dead edge.
    addable: u8,
    shape: TileShape,
    is_near_higher_states: bool,
}

pub(super) struct Tiles {
    grid: TileGrid,
    kernel: Kernel,
    cycle: CycleWatch,
    /// `None` under a rule or on a board that blocks cannot step.
    dense: Option<DenseSchedule>,
    sharing: SharingGauge,
    rim: Option<Rim>,
    /// Whether a tile that the first step leaves unchanged may change in the second.
    must_step_twice: bool,
    /// How many tiles are stepped between looks at the clock.
    batch: usize,
    generation: u64,
    /// Passes made so far.
    passes: u64,
    /// How many tiles the last pass stepped.
    awake: usize,
    /// How many have been stepped since the last cleanup.
    steps_since_cleanup: usize,
    /// As last counted.
    usage: TileUsage,
}

impl Tiles {
    pub fn new(start: &Biosphere, kernel: Kernel, memory: usize, progress: &Progress) -> Result<Self, Halt> {
        // Counted first, since a repetitive tree may stand for more tiles than any machine holds.
        let TreeSize { tiles, branches } = TreeSize::of(start.tree(), progress)?;
        // A tile's share covers about one branch in each of two snapshots. Scattered tiles have many more.
        let further_branches = (branches as u64).saturating_sub(tiles) as usize;
        let memory = memory.saturating_sub(2 * further_branches * BRANCH_BYTES);
        let PlaneNeeds { upper_count, makes_higher_states } = kernel.needs();
        let upper_count = if makes_higher_states || start.counts().higher > 0 { upper_count } else { 0 };
        if tiles > (memory / tile_bytes(upper_count)) as u64 {
            return Err(Halt::Memory);
        }
        let rim = Rim::of(start.world());
        let tree = start.tree().recentered(if rim.is_some() { Rim::CORNER } else { start.tree().center });
        let grid = TileGrid::new(&tree, Topology::new(start.world()), upper_count, memory, progress)?;
        let must_step_twice = rim.is_some() || start.rule().alternates();
        Ok(Self {
            dense: (kernel.steps_blocks() && !must_step_twice).then_some(DenseSchedule::NEW),
            sharing: SharingGauge::default(),
            awake: grid.tile_count(),
            grid,
            kernel,
            cycle: CycleWatch::default(),
            must_step_twice,
            rim,
            batch: TILES_PER_BATCH / relative_cost(start.rule()),
            generation: start.generation(),
            passes: 0,
            steps_since_cleanup: 0,
            usage: TileUsage { tiles, critters: start.counts().occupied },
        })
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// A multiple of the period, once that is known. When every tile sleeps, the period is 1 or 2.
    pub const fn period(&self) -> Option<u64> {
        if self.awake == 0 { Some(2) } else { self.cycle.period }
    }

    pub const fn usage(&self) -> TileUsage {
        self.usage
    }

    pub fn bytes(&self) -> usize {
        self.grid.bytes()
    }

    pub fn counts(&mut self) -> SquareCounts {
        if self.rim.is_some() {
            self.tree().root.counts()
        } else {
            self.grid.counts(self.kernel.instructions)
        }
    }

    pub fn tree(&mut self) -> Tree {
        let tree = self.grid.tree();
        self.rim.as_ref().map(|rim| tree.masked(rim.board, true)).unwrap_or(tree)
    }

    /// Steps toward the request's goal, at least once, and stops early once `deadline` has passed.
    pub fn advance(
        &mut self,
        request: &StepRequest<'_>,
        deadline: Option<Deadline<'_>>,
        workers: &mut Workers,
    ) -> Result<(), Halt> {
        while self.generation < request.goal {
            request.progress.check()?;
            let (remaining, awake) = (request.goal - self.generation, self.awake);
            if awake == 0 {
                if remaining % 2 == 1 {
                    self.grid.flip();
                }
                self.generation = request.goal;
            } else if let Some(period) = self.cycle.period.filter(|&period| period <= remaining) {
                self.generation = request.goal - remaining % period;
            } else if self.wants_blocks(request) {
                match (awake >= DENSE_TILES_TO_SHARE).then(|| workers.pool()).flatten() {
                    // Staying inside the pool keeps its threads from dozing off between meetings.
                    Some(pool) => pool.install(|| self.run_blocks(request, pool.current_num_threads())),
                    None => self.run_blocks(request, 1),
                }
            } else if let Some(pool) = (awake >= TILES_TO_SHARE).then(|| workers.pool()).flatten() {
                let (began, enough) = (Instant::now(), (32 * self.batch).max(4 * awake));
                let stepped = match self.sharing.should_share() {
                    true => pool.install(|| self.run_passes(request, pool.current_num_threads(), enough))?,
                    false => self.run_passes(request, 1, enough)?,
                };
                self.sharing.record(stepped, began.elapsed());
            } else {
                self.run_passes(request, 1, self.batch)?;
            }
            request.report(self.generation);
            if deadline.is_some_and(Deadline::has_passed) {
                break;
            }
        }
        Ok(())
    }

    /// Whether there are generations to step before the goal that no known cycle skips.
    fn must_step(&self, request: &StepRequest<'_>) -> bool {
        let remaining = request.goal - self.generation;
        remaining > 0 && self.period().is_none_or(|period| self.awake > 0 && period > remaining)
    }

    fn wants_blocks(&mut self, request: &StepRequest<'_>) -> bool {
        let Self { grid, awake, dense: Some(schedule), .. } = self else { return false };
        let pays = || {
            4 * *awake > grid.tile_count()
                && grid.dense_area().is_some_and(|area| area.beats_passes_over(*awake))
        };
        request.goal - self.generation >= FEWEST_GENERATIONS && schedule.wants_blocks(pays)
    }

    /// Steps in blocks for a fraction of a millisecond, or on several threads for a few milliseconds.
    fn run_blocks(&mut self, request: &StepRequest<'_>, threads: usize) {
        let meetings = if threads > 1 { (8 * threads * self.batch).div_ceil(self.awake) } else { 1 };
        for _ in 0..meetings {
            let generations = (request.goal - self.generation).min(MAX_BLOCK_GENERATIONS as u64);
            let area = self.grid.dense_area().filter(|area| area.beats_passes_over(2 * self.awake));
            let stepped =
                area.map(|area| self.grid.step_in_blocks(&self.kernel, area, generations as usize, threads));
            let Some(schedule) = &mut self.dense else { return };
            if stepped != Some(Ok(())) {
                schedule.left = 0;
                return;
            }
            schedule.left = schedule.left.saturating_sub(generations);
            if schedule.left == 0 {
                self.usage = self.grid.usage(self.kernel.instructions);
            }
            self.generation += generations;
            self.cycle.observe(generations, &mut self.grid, self.kernel.instructions);
            if request.progress.is_canceled() || !(self.must_step(request) && self.wants_blocks(request)) {
                return;
            }
        }
    }

    /// Makes passes until they have stepped `enough` tiles or another way is due, and returns how many they stepped.
    fn run_passes(
        &mut self,
        request: &StepRequest<'_>,
        threads: usize,
        enough: usize,
    ) -> Result<usize, Halt> {
        let mut work = 0;
        loop {
            self.step(threads, request.progress)?;
            self.cycle.observe(1, &mut self.grid, self.kernel.instructions);
            self.dense.iter_mut().for_each(DenseSchedule::count_pass);
            work += self.awake + 4 + self.grid.tile_count() / GROUP;
            let is_thinned_out = threads > 1 && self.awake < TILES_TO_SHARE;
            if work >= enough || is_thinned_out || !self.must_step(request) || self.wants_blocks(request) {
                return Ok(work);
            }
            request.progress.check()?;
        }
    }

    /// Brings about all that the next pass reads. On failure it can be called again.
    fn prepare(&mut self, progress: &Progress) -> Result<(), Halt> {
        if self.must_step_twice && self.passes == 1 {
            self.grid.wake_all();
        }
        self.grid.add_needed_tiles(progress)?;
        let Some(rim) = &self.rim else { return Ok(()) };
        rim.fill(&mut self.grid)?;
        self.grid.add_needed_tiles(progress)
    }

    fn step(&mut self, threads: usize, progress: &Progress) -> Result<(), Halt> {
        let mut added = self.prepare(progress);
        if added == Err(Halt::Memory) {
            self.grid.drop_blank_tiles();
            added = self.prepare(progress);
        }
        added?;
        self.steps_since_cleanup += self.awake;
        let is_due = self.steps_since_cleanup > STEPS_PER_CLEANUP * self.grid.tile_count();
        if is_due {
            self.grid.drop_blank_tiles();
            self.steps_since_cleanup = 0;
        }
        // The higher states of a random start, such as fertile critters, mostly die out early.
        if is_due || matches!(self.passes, 0 | 16 | 64) {
            // A rim can bring higher states to any tile along the edges.
            if !self.kernel.needs().makes_higher_states && self.rim.is_none() {
                self.grid.review_higher_states();
            }
            self.usage = self.grid.usage(self.kernel.instructions);
        }
        let kernel = &self.kernel;
        let shares = if threads > 1 { (self.awake / (TILES_TO_SHARE / 4)).min(8 * threads) } else { 1 };
        self.awake = self.grid.step(self.awake, self.generation % 2 == 1, |pass| share(kernel, pass, shares));
        self.generation += 1;
        self.passes += 1;
        Ok(())
    }
}

/// Runs a pass in about `shares` parts, on the threads of the current pool.
fn share(kernel: &Kernel, pass: Pass<'_>, shares: usize) -> PassResult {
    let groups = pass.awake.len() / GROUP;
    if shares < 2 || groups < 2 {
        return kernel.run(pass);
    }
    let (first, second) = pass.split(groups / 2 * GROUP);
    let (mut result, other) =
        rayon::join(|| share(kernel, first, shares / 2), || share(kernel, second, shares / 2));
    result.stepped += other.stepped;
    result.growing.extend(other.growing);
    result
}
