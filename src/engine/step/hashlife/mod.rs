//! HashLife, for the open plane: each distinct square of critters is stored once, with its future.
//!
//! The recursion never grows a table or collects. When a table is full it unwinds, the heap is grown
//! or collected, and the leap starts over, finding at once all that it had worked out. Canceling and running
//! out of time take the same way out, and the root changes only when a leap is whole.

mod attempt;
mod base;
mod exchange;
mod heap;
mod leap;
mod node;
mod table;

use attempt::{Attempt, Stop};
use exchange::{Exports, import};
use heap::Heap;
use leap::{Leap, LeapPlan};
use node::Id;
use rustc_hash::FxHashMap;

use super::StepRequest;
use super::kernel::{InstructionSet, Kernel};
use super::machine::Deadline;
use crate::engine::Biosphere;
use crate::engine::tree::{TILE_LEVEL, Tree};
use crate::life::{Halt, MEBIBYTE, Place, Progress, Rule};

/// The first leap is `2^4` generations, which costs a tile no more than a shorter one.
const FIRST_EXPONENT: u32 = TILE_LEVEL - 2;
/// A table that took this many leaps to fill holds mostly the past, so it is collected rather than grown.
const LEAPS_TO_GO_STALE: u32 = 4096;

pub(super) struct HashLife {
    heap: Heap,
    exports: Exports,
    /// The memory for nodes of earlier snapshots.
    spare: usize,
    kernel: Kernel,
    rule: Rule,
    root: Id,
    level: u32,
    center: Place,
    generation: u64,
    /// Leaps double up to the goal, so that a canceled run has come most of its way.
    next_exponent: u32,
    leaps_since_full: u32,
}

impl HashLife {
    /// An engine with no critters. A third of the budget is left for snapshots, or more if two of
    /// `snapshot_bytes` and the lists of their nodes need it.
    pub fn new(
        rule: Rule,
        instructions: InstructionSet,
        memory: usize,
        snapshot_bytes: usize,
    ) -> Result<Self, Halt> {
        Ok(Self {
            heap: Heap::new(memory.saturating_sub((memory / 3).max(snapshot_bytes / 2 * 5)))?,
            exports: Exports::default(),
            spare: (memory / 16).min(32 * MEBIBYTE),
            kernel: Kernel::new(rule, instructions),
            rule,
            root: Id::EMPTY,
            level: TILE_LEVEL + 1,
            center: Place::default(),
            generation: 0,
            next_exponent: FIRST_EXPONENT,
            leaps_since_full: 0,
        })
    }

    /// Takes these critters in place of its own, and keeps what it knows. The rule must be its own.
    pub fn load(&mut self, start: &Biosphere, progress: &Progress) -> Result<(), Halt> {
        let tree = start.tree();
        let (mut known, mut has_cleared) = (FxHashMap::default(), false);
        self.root = loop {
            match import(&mut self.heap.attempt(progress)?, &tree.root, &mut known) {
                Ok(root) => break root,
                Err(Stop::Canceled | Stop::Late) => return Err(Halt::Canceled),
                Err(Stop::Full) if self.heap.grow() => {}
                Err(Stop::Full) if has_cleared => return Err(Halt::Memory),
                Err(Stop::Full) => {
                    (self.root, self.exports, has_cleared) = (Id::EMPTY, Exports::default(), true);
                    known.clear();
                    self.heap.clear()?;
                }
            }
        };
        (self.level, self.center, self.generation) = (tree.level, tree.center, start.generation());
        self.next_exponent = FIRST_EXPONENT;
        Ok(())
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    pub fn bytes(&self) -> usize {
        self.heap.bytes()
    }

    pub fn tree(&mut self) -> Tree {
        Tree::new(self.exports.export(&self.heap, self.root, self.level, self.spare), self.level, self.center)
    }

    /// Skips the leaps shorter than `generations`, where the goal allows.
    pub fn leap_at_least(&mut self, generations: u64) {
        self.next_exponent = self.next_exponent.max(generations.ilog2());
    }

    /// How many generations the next leap toward `goal` takes. Short ones come first.
    pub fn next_leap(&self, goal: u64) -> u64 {
        1 << self.next_exponent.min((goal - self.generation).trailing_zeros())
    }

    /// Takes one leap, unless `deadline` passes first or it needs too much memory and must be shorter.
    pub fn advance(&mut self, request: &StepRequest<'_>, deadline: Option<Deadline<'_>>) -> Result<(), Halt> {
        let (start, generations) = (self.generation, self.next_leap(request.goal));
        let exponent = generations.ilog2();
        let report = |share: f64| request.report(start + (generations as f64 * share) as u64);
        loop {
            request.progress.check()?;
            let plan = LeapPlan { kernel: &self.kernel, exponent, deadline, report: &report };
            let mut attempt = self.heap.attempt(request.progress)?;
            let outcome = padded(&mut attempt, self.root, self.level, exponent)
                .and_then(|(root, level)| Ok((Leap::of(attempt, plan, root, level)?, level - 1)));
            match outcome {
                Ok(future) => {
                    (self.root, self.level) = future;
                    self.generation += generations;
                    self.leaps_since_full = self.leaps_since_full.saturating_add(1);
                    self.next_exponent = self.next_exponent.max(exponent + 1);
                    request.report(self.generation);
                    return Ok(());
                }
                Err(Stop::Late) => return Ok(()),
                Err(Stop::Canceled) => return Err(Halt::Canceled),
                Err(Stop::Full) => match self.make_room(request.progress) {
                    Err(Halt::Memory) if exponent > 0 => {
                        self.next_exponent = exponent - 1;
                        return Ok(());
                    }
                    made => made?,
                },
            }
        }
    }

    fn make_room(&mut self, progress: &Progress) -> Result<(), Halt> {
        let is_stale = std::mem::take(&mut self.leaps_since_full) >= LEAPS_TO_GO_STALE;
        if (is_stale && self.collect(progress).is_ok()) || self.heap.grow() {
            Ok(())
        } else {
            self.collect(progress)
        }
    }

    fn collect(&mut self, progress: &Progress) -> Result<(), Halt> {
        self.exports = Exports::default();
        self.heap.collect(self.root, progress)
    }
}

/// The smallest root about the same center whose middle half holds all that `2^exponent` generations
/// can reach, with its level.
fn padded(attempt: &mut Attempt<'_>, mut root: Id, mut level: u32, exponent: u32) -> Result<(Id, u32), Stop> {
    let only_inner = |attempt: &Attempt<'_>, root| {
        attempt.quadrants(root).into_iter().enumerate().all(|(outer, quadrant)| {
            (0..4).all(|inner| inner == 3 - outer || attempt.quadrants(quadrant)[inner] == Id::EMPTY)
        })
    };
    while level > TILE_LEVEL + 1 && only_inner(attempt, root) {
        root = attempt.branch(attempt.inner(attempt.quadrants(root)))?;
        level -= 1;
    }
    let padded_level = (level + 2).max(exponent + 3);
    for _ in level..padded_level {
        let mut quadrants = attempt.quadrants(root);
        for (outer, quadrant) in quadrants.iter_mut().enumerate() {
            let mut larger = [Id::EMPTY; 4];
            larger[3 - outer] = *quadrant;
            *quadrant = attempt.branch(larger)?;
        }
        root = attempt.branch(quadrants)?;
    }
    Ok((root, padded_level))
}
