//! HashLife's tables behind one interface, whichever kind of leaf they hold.

use rayon::ThreadPool;
use rustc_hash::FxHashMap;

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, LeafItem};
use super::exchange::{Exports, import};
use super::heap::{Growth, Heap};
use super::leap::{LARGEST_BATCH, Leap, LeapPlan, Team};
use super::node::Id;
use super::shared_table::Company;
use super::work_counter::Work;
use crate::engine::tree::{Node, TILE_LEVEL};
use crate::life::{Halt, Progress};

/// The batches in hand must stay a small part of the tables, or collecting would free nothing.
const MEMORY_PER_BATCHED_BRANCH: usize = 256 << 10;

/// A branch and its level.
pub(super) type Root = (Id, u32);

pub(super) trait NodeStore: Send {
    /// If the tables cannot hold it beside what they have, they are emptied. It also gives the number of nodes.
    fn import(&mut self, node: &Node, progress: &Progress) -> Result<(Id, usize), Halt>;
    /// `spare` is the memory for nodes of earlier snapshots.
    fn export(&mut self, root: Root, spare: usize) -> Node;
    /// The root after one leap, or why the leap stopped short.
    fn leap(
        &mut self,
        root: Root,
        plan: LeapPlan<'_>,
        pool: Option<&ThreadPool>,
    ) -> Result<Result<Root, Stop>, Halt>;
    fn grow(&mut self, growth: Growth) -> bool;
    fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt>;
    fn bytes(&self) -> usize;
    fn work(&self) -> Work;
}

struct Store<B: Bottom> {
    bottom: B,
    heap: Heap<B::Leaf>,
    exports: Exports,
}

pub(super) fn new(bottom: impl Bottom, memory: usize) -> Result<Box<dyn NodeStore>, Halt> {
    Ok(Box::new(Store { bottom, heap: Heap::new(memory)?, exports: Exports::default() }))
}

impl<B: Bottom> NodeStore for Store<B> {
    fn import(&mut self, node: &Node, progress: &Progress) -> Result<(Id, usize), Halt> {
        let (mut known, mut has_cleared) = (FxHashMap::default(), false);
        loop {
            let (tables, _) = self.heap.share(None, progress)?;
            let imported = import::<B>(&mut tables.attempt(Company::Alone), node, &mut known, progress);
            match imported {
                Ok(root) => return Ok((root, known.len())),
                Err(Stop::Full) if self.heap.grow(Growth::Utmost) => {}
                Err(Stop::Full) if has_cleared => return Err(Halt::Memory),
                Err(Stop::Full) => {
                    (self.exports, has_cleared) = (Exports::default(), true);
                    known.clear();
                    self.heap.clear()?;
                }
                Err(_) => return Err(Halt::Canceled),
            }
        }
    }

    fn export(&mut self, (root, level): Root, spare: usize) -> Node {
        self.exports.export::<B>(self.heap.nodes(), root, level, spare)
    }

    fn leap(
        &mut self,
        (root, level): Root,
        plan: LeapPlan<'_>,
        pool: Option<&ThreadPool>,
    ) -> Result<Result<Root, Stop>, Halt> {
        let threads = pool.map_or(1, ThreadPool::current_num_threads);
        let batch_size = (self.heap.memory / MEMORY_PER_BATCHED_BRANCH / threads).clamp(1, LARGEST_BATCH);
        let (tables, work) = self.heap.share(pool, plan.progress)?;
        let (root, level) = match padded(&mut tables.attempt(Company::Alone), root, level, plan.exponent) {
            Ok(padded) => padded,
            Err(stop) => return Ok(Err(stop)),
        };
        let team = Team { bottom: &self.bottom, plan, work, threads, batch_size, is_over: false.into() };
        let leap = |company| Leap::of(&team, tables.attempt(company), root, level);
        let outcomes = match pool {
            Some(pool) => pool.broadcast(|_| leap(Company::WithOthers)),
            None => vec![leap(Company::Alone)],
        };
        let mut reason = Stop::Overtaken;
        for outcome in outcomes {
            match outcome {
                Ok(future) => return Ok(Ok((future, level - 1))),
                Err((stop, in_use)) => {
                    self.heap.in_use.extend(in_use);
                    reason = reason.min(stop);
                }
            }
        }
        Ok(Err(reason))
    }

    fn grow(&mut self, growth: Growth) -> bool {
        self.heap.grow(growth)
    }

    fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt> {
        self.exports = Exports::default();
        self.heap.collect(root, progress)
    }

    fn bytes(&self) -> usize {
        self.heap.bytes()
    }

    fn work(&self) -> Work {
        self.heap.work.total()
    }
}

/// The smallest root about the same center whose middle half holds all that `2^exponent` generations
/// can reach, with its level.
fn padded<L: LeafItem>(
    attempt: &mut Attempt<'_, L>,
    mut root: Id,
    mut level: u32,
    exponent: u32,
) -> Result<(Id, u32), Stop> {
    let nodes = attempt.nodes();
    let only_inner = |root| {
        nodes.quadrants(root).into_iter().enumerate().all(|(outer, quadrant)| {
            (0..4).all(|inner| inner == 3 - outer || nodes.quadrants(quadrant)[inner] == Id::EMPTY)
        })
    };
    while level > TILE_LEVEL + 1 && only_inner(root) {
        root = attempt.branch(nodes.inner(nodes.quadrants(root)))?;
        level -= 1;
    }
    let padded_level = (level + 2).max(exponent + 3);
    for _ in level..padded_level {
        let mut quadrants = nodes.quadrants(root);
        for (outer, quadrant) in quadrants.iter_mut().enumerate() {
            let mut larger = [Id::EMPTY; 4];
            larger[3 - outer] = *quadrant;
            *quadrant = attempt.branch(larger)?;
        }
        root = attempt.branch(quadrants)?;
    }
    Ok((root, padded_level))
}
