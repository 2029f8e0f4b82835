//! HashLife, for the open plane: each distinct square of critters is stored once, with its future.
//!
//! The recursion never grows a table or collects. When a table is full it unwinds, the heap is grown
//! or collected, and the leap starts over, finding at once all that it had worked out. Canceling and running
//! out of time take the same way out, and the root changes only when a leap is whole.

mod attempt;
mod bottom;
mod byte_leaves;
mod exchange;
mod heap;
mod items;
mod leap;
mod leap_length;
mod node;
mod occupancy;
mod plane_leaves;
mod shared_table;
mod sieve;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod work_counter;

use attempt::Stop;
use heap::Growth;
use leap::LeapPlan;
use leap_length::LeapLength;
use node::Id;
use store::NodeStore;

use super::StepRequest;
use super::kernel::{Kernel, StateLookup};
use super::machine::Deadline;
use super::workers::Workers;
use crate::engine::Biosphere;
use crate::engine::tree::{TILE_LEVEL, Tree};
use crate::life::{Halt, MEBIBYTE, Place, Progress, Rule};

/// A table that took this many leaps to fill holds mostly the past, so it is collected rather than grown.
const LEAPS_TO_GO_STALE: u32 = 4096;

pub(super) struct HashLife {
    store: Box<dyn NodeStore>,
    /// The memory for nodes of earlier snapshots.
    spare: usize,
    rule: Rule,
    root: Id,
    level: u32,
    center: Place,
    generation: u64,
    length: LeapLength,
    /// Within the present leap.
    collections: u32,
    leaps_since_full: u32,
    /// Whether the last leap, or the present one, was worth sharing among threads.
    shares_leaps: bool,
}

impl HashLife {
    /// An engine with no critters. A third of the budget is left for snapshots, or more if two of
    /// `snapshot_bytes` and the lists of their nodes need it.
    pub fn new(rule: Rule, kernel: Kernel, memory: usize, snapshot_bytes: usize) -> Result<Self, Halt> {
        let for_tables = memory.saturating_sub((memory / 3).max(snapshot_bytes / 2 * 5));
        Ok(Self {
            store: match rule.as_file() {
                Some(file) => store::new(StateLookup::new(file), for_tables),
                None => store::new(kernel, for_tables),
            }?,
            spare: (memory / 16).min(32 * MEBIBYTE),
            rule,
            root: Id::EMPTY,
            level: TILE_LEVEL + 1,
            center: Place::default(),
            generation: 0,
            length: LeapLength::FIRST,
            collections: 0,
            leaps_since_full: 0,
            shares_leaps: false,
        })
    }

    /// Takes these critters in place of its own, and keeps what it knows. The rule must be its own.
    pub fn load(&mut self, start: &Biosphere, progress: &Progress) -> Result<(), Halt> {
        let tree = start.tree();
        // A failure may have emptied the tables.
        self.root = Id::EMPTY;
        let (root, nodes) = self.store.import(&tree.root, progress)?;
        (self.root, self.level, self.center, self.generation) =
            (root, tree.level, tree.center, start.generation());
        self.length = LeapLength::direct(nodes, self.store.work().futures);
        Ok(())
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    pub fn tree(&mut self) -> Tree {
        Tree::new(self.store.export((self.root, self.level), self.spare), self.level, self.center)
    }

    /// Has leaps double from `generations`, where the goal allows.
    pub fn leap_from(&mut self, generations: u64) {
        self.length.double_from(self.length.exponent().max(generations.ilog2()));
    }

    /// Shortens the next leap, from which they double again.
    pub fn leap_at_most(&mut self, generations: u64) {
        self.length.double_from(self.length.exponent().min(generations.ilog2()));
    }

    pub fn end_direct_leaps(&mut self) {
        self.length.double_from(self.length.exponent());
    }

    /// How many generations the next leap toward `goal` takes, unless it is direct. Short ones come first.
    pub fn next_leap(&self, goal: u64) -> u64 {
        1 << self.length.exponent().min((goal - self.generation).trailing_zeros())
    }

    /// How many it takes instead, if it is direct and that makes it longer.
    pub fn direct_leap(&self, goal: u64) -> Option<u64> {
        let longest = 1 << (goal - self.generation).trailing_zeros();
        (self.length.direct_until().is_some() && longest > self.next_leap(goal)).then_some(longest)
    }

    /// Takes one leap, unless `deadline` passes first or it needs too much memory and must be shorter.
    pub fn advance(
        &mut self,
        request: &StepRequest<'_>,
        deadline: Option<Deadline<'_>>,
        workers: &mut Workers,
    ) -> Result<(), Halt> {
        let direct = self.direct_leap(request.goal);
        let (start, generations) = (self.generation, direct.unwrap_or(self.next_leap(request.goal)));
        let (exponent, starts_odd) = (generations.ilog2(), start % 2 == 1 && self.rule.alternates());
        // A direct leap may be given up, and progress that was shown cannot be taken back.
        let shown = if direct.is_some() { 0.0 } else { generations as f64 };
        let report = |share: f64| request.report(start + (shown * share) as u64);
        let before = self.store.work();
        self.collections = 0;
        loop {
            request.progress.check()?;
            let (pool, alone_since) =
                if self.shares_leaps { (workers.pool(), None) } else { (None, Some(before)) };
            let plan = LeapPlan {
                starts_odd,
                exponent,
                deadline,
                most_futures: direct.and(self.length.direct_until()),
                alone_since,
                report: &report,
                progress: request.progress,
            };
            match self.store.leap((self.root, self.level), plan, pool)? {
                Ok(future) => {
                    (self.root, self.level) = future;
                    self.shares_leaps = self.store.work().is_worth_sharing_since(before);
                    self.generation += generations;
                    self.leaps_since_full = self.leaps_since_full.saturating_add(1);
                    self.length.leaped(
                        exponent,
                        self.store.work().futures - before.futures,
                        self.collections,
                    );
                    request.report(self.generation);
                    return Ok(());
                }
                Err(Stop::WantsThreads | Stop::Overtaken) => self.shares_leaps = true,
                Err(Stop::Full) if direct.is_some() && self.store.grow(Growth::Fair) => {}
                // The shorter leaps that follow find most of its work in the tables.
                Err(Stop::Full | Stop::TooMuchWork) if direct.is_some() => {
                    self.end_direct_leaps();
                    return Ok(());
                }
                Err(Stop::Late | Stop::TooMuchWork) => return Ok(()),
                Err(Stop::Canceled) => return Err(Halt::Canceled),
                Err(Stop::Full) => match self.make_room(request.progress) {
                    Err(Halt::Memory) if exponent > 0 => {
                        self.length.double_from(exponent - 1);
                        return Ok(());
                    }
                    made => made?,
                },
            }
        }
    }

    fn make_room(&mut self, progress: &Progress) -> Result<(), Halt> {
        let is_stale = std::mem::take(&mut self.leaps_since_full) >= LEAPS_TO_GO_STALE;
        if (is_stale && self.store.collect(self.root, progress).is_ok()) || self.store.grow(Growth::Fair) {
            return Ok(());
        }
        self.collections += 1;
        match self.store.collect(self.root, progress) {
            Err(Halt::Memory) if self.store.grow(Growth::Utmost) => Ok(()),
            collected => collected,
        }
    }
}
