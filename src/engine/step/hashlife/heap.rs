//! The two tables under one budget, and their collector.
//!
//! Most of the branches that make HashLife fast are steps on the way, which the root does not hold.
//! So a collection also keeps those whose futures were of use most recently, as many as there is room for.

use rayon::ThreadPool;

use super::attempt::Tables;
use super::bottom::{LeafItem, Nodes};
use super::node::{HashedBranch, Id, Quadrants};
use super::shared_table::Company;
use super::table::{NodeTable, SlotSet};
use super::work_counter::WorkCounter;
use crate::life::{Halt, Progress};

/// What a collection tries in turn: the share of the branches to keep for their futures, and how full
/// that may leave a table. Past the last, nearly all the time would go to collecting.
const TRIES: [(f64, f64); 4] = [(0.4, 0.7), (0.2, 0.7), (0.05, 0.7), (0.0, 0.85)];
/// Ages are told apart up to this many ticks.
const AGES: usize = 1024;
/// The [`WorkCounter`] ticks about this often while the branch table fills once.
const TICKS_PER_FILLING: usize = 64;
/// Threads share the rebuilding of an index that lacks this many items.
const ITEMS_TO_SHARE: usize = 1 << 15;

/// How much of the budget one table may take. Tables never shrink, and one that was left tiny would call for a
/// collection of both at every turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    Fair,
    Utmost,
}

pub(super) struct Heap<L: LeafItem> {
    branches: NodeTable<Quadrants>,
    leaves: NodeTable<L>,
    /// What the last leap was working on when it stopped. A collection must keep these and their futures.
    pub in_use: Vec<Id>,
    pub work: WorkCounter,
    pub memory: usize,
}

impl<L: LeafItem> Heap<L> {
    pub fn new(memory: usize) -> Result<Self, Halt> {
        let (branches, leaves) = (NodeTable::new(memory), NodeTable::new(memory));
        let mut heap = Self { branches, leaves, in_use: Vec::new(), work: WorkCounter::default(), memory };
        if heap.grow(Growth::Utmost) { Ok(heap) } else { Err(Halt::Memory) }
    }

    pub fn clear(&mut self) -> Result<(), Halt> {
        Self::new(self.memory).map(|heap| *self = heap)
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    pub fn nodes(&mut self) -> Nodes<'_, L> {
        Nodes { branches: self.branches.shared_items(), leaves: self.leaves.shared_items() }
    }

    /// The tables, ready for lookups.
    pub fn share(
        &mut self,
        pool: Option<&ThreadPool>,
        progress: &Progress,
    ) -> Result<(Tables<'_, L>, &WorkCounter), Halt> {
        self.in_use.clear();
        if self.bytes() > self.memory / 3 {
            self.work.start_ticking(self.branches.capacity().div_ceil(TICKS_PER_FILLING));
        }
        let tables = Tables { branches: self.branches.share()?, leaves: self.leaves.share()? };
        let rebuild = |company| {
            tables.branches.rebuild_index(company, progress);
            tables.leaves.rebuild_index(company, progress);
        };
        match pool.filter(|_| tables.branches.unindexed() + tables.leaves.unindexed() >= ITEMS_TO_SHARE) {
            Some(pool) => drop(pool.broadcast(|_| rebuild(Company::WithOthers))),
            None => rebuild(Company::Alone),
        }
        progress.check().map(|()| (tables, &self.work))
    }

    /// Makes room in whichever table is full, if the budget allows.
    pub fn grow(&mut self, growth: Growth) -> bool {
        let reserved = if growth == Growth::Fair { self.memory / 6 } else { 0 };
        let beside = |other: usize| self.memory.saturating_sub(other.max(reserved));
        (!self.branches.is_full() || self.branches.grow(beside(self.leaves.bytes())))
            && (!self.leaves.is_full() || self.leaves.grow(beside(self.branches.bytes())))
    }

    /// Frees what neither `root` nor the stopped leap needs. Freed ids will name other nodes.
    pub fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt> {
        let mut ages = Ages::new(self.work.now().unwrap_or(0));
        for (_, branch) in self.branches.taken() {
            progress.check()?;
            ages.count(branch);
        }
        for (share, limit) in TRIES {
            let is_young = ages.youngest((share * self.branches.capacity() as f64) as usize);
            let (branch_marks, leaf_marks) = self.mark(root, is_young, progress)?;
            if branch_marks.share().max(leaf_marks.share()) <= limit {
                self.branches.keep(branch_marks);
                self.leaves.keep(leaf_marks);
                return Ok(());
            }
        }
        Err(Halt::Memory)
    }

    /// Marks the branches and the leaves to keep, and forgets the futures of those that are not young.
    fn mark(
        &mut self,
        root: Id,
        is_young: impl Fn(&HashedBranch) -> bool,
        progress: &Progress,
    ) -> Result<(SlotSet, SlotSet), Halt> {
        let mut young = self.branches.blank_marks();
        for (slot, branch) in self.branches.taken() {
            progress.check()?;
            if is_young(branch) {
                young.set(slot);
            }
        }
        // Their futures are the progress made so far; without them the work might never end.
        for id in self.in_use.iter().filter(|id| !id.is_leaf()) {
            young.set(id.slot());
        }
        let mut marker = Marker {
            branch_marks: self.branches.blank_marks(),
            leaf_marks: self.leaves.blank_marks(),
            branches: self.branches.items_mut(),
            young: &young,
            progress,
        };
        for slot in (0..marker.branches.len()).filter(|&slot| young.has(slot)) {
            marker.mark(Id::of_branch(slot as u32))?;
        }
        marker.mark(root)?;
        Ok((marker.branch_marks, marker.leaf_marks))
    }
}

/// How many futures there are of each length and each age.
struct Ages {
    now: u16,
    counts: Vec<[u32; AGES]>,
}

impl Ages {
    fn new(now: u16) -> Self {
        Self { now, counts: Vec::new() }
    }

    /// The exponent of the branch's future, and its age.
    fn of(&self, branch: &HashedBranch) -> Option<(usize, usize)> {
        let exponent = (branch.leap & 0x7f).checked_sub(1)?;
        Some((exponent.into(), usize::from(self.now.wrapping_sub(branch.used)).min(AGES - 1)))
    }

    fn count(&mut self, branch: &HashedBranch) {
        if let Some((exponent, age)) = self.of(branch) {
            self.counts.resize(self.counts.len().max(exponent + 1), [0; AGES]);
            self.counts[exponent][age] += 1;
        }
    }

    /// Picks up to `room` futures, the youngest of each length. Every length gets an equal part of the room, so the
    /// few long ones, which would each take a whole table of short ones to work out again, are the last to go.
    fn youngest(&self, mut room: usize) -> impl Fn(&HashedBranch) -> bool {
        let mut exponents: Vec<usize> = (0..self.counts.len()).collect();
        exponents.sort_by_cached_key(|&exponent| self.counts[exponent].iter().sum::<u32>());
        let mut too_old = vec![0; exponents.len()];
        for (served, &exponent) in exponents.iter().enumerate() {
            let mut part = room / (exponents.len() - served);
            room -= part;
            let fits = |count: &&u32| part.checked_sub(**count as usize).map(|left| part = left).is_some();
            too_old[exponent] = self.counts[exponent].iter().take_while(fits).count();
            room += part;
        }
        move |branch| self.of(branch).is_some_and(|(exponent, age)| age < too_old[exponent])
    }
}

/// Changes nothing but forgetting futures, so it can be dropped at any point.
struct Marker<'a> {
    branches: &'a mut [HashedBranch],
    branch_marks: SlotSet,
    leaf_marks: SlotSet,
    /// The branches that keep their futures.
    young: &'a SlotSet,
    progress: &'a Progress,
}

impl Marker<'_> {
    #[inline(always)]
    fn mark(&mut self, id: Id) -> Result<(), Halt> {
        if id.is_leaf() {
            self.leaf_marks.set(id.slot());
        } else if self.branch_marks.set(id.slot()) {
            self.mark_within(id)?;
        }
        Ok(())
    }

    fn mark_within(&mut self, id: Id) -> Result<(), Halt> {
        self.progress.check()?;
        let branch = &mut self.branches[id.slot()];
        if !self.young.has(id.slot()) {
            *branch = HashedBranch::new(branch.quadrants);
        }
        let HashedBranch { quadrants, future, .. } = *branch;
        quadrants.into_iter().chain([future]).try_for_each(|id| self.mark(id))
    }
}
