//! The two tables under one budget, and their collector.
//!
//! Most of the branches that make HashLife fast are steps on the way, which the root does not hold.
//! So a collection also keeps those whose futures were of use most recently, as many as there is room for.

use super::attempt::Attempt;
use super::bottom::LeafItem;
use super::node::{HashedBranch, Id};
use super::table::{NodeTable, SlotSet};
use crate::life::{Halt, Progress};

/// What a collection tries in turn: the share of the branches to keep for their futures, and how full
/// that may leave a table. Past the last, nearly all the time would go to collecting.
const TRIES: [(f64, f64); 4] = [(0.4, 0.7), (0.2, 0.7), (0.05, 0.7), (0.0, 0.85)];
/// Ages are told apart up to this many ticks.
const AGES: usize = 1024;
/// The [`WorkCounter`] ticks this often while the branch table fills once.
const TICKS_PER_FILLING: usize = 64;

/// Measures the age of futures, in ticks of so many futures worked out. It starts only when a collection
/// is in sight, since writing the time on every branch that is read has its cost.
#[derive(Default)]
pub(super) struct WorkCounter {
    ticks: u16,
    futures: usize,
    /// `None` until it starts.
    futures_per_tick: Option<usize>,
}

impl WorkCounter {
    #[inline]
    pub fn now(&self) -> Option<u16> {
        self.futures_per_tick.map(|_| self.ticks)
    }

    pub fn count(&mut self, futures: usize) {
        self.futures += futures;
        if self.futures_per_tick.is_some_and(|tick| self.futures >= tick) {
            (self.ticks, self.futures) = (self.ticks.wrapping_add(1), 0);
        }
    }

    /// After the ticks have wrapped around, a few old branches pass for young, which does no harm.
    fn age(&self, branch: &HashedBranch) -> usize {
        if branch.leap == 0 { AGES } else { usize::from(self.ticks.wrapping_sub(branch.used)).min(AGES) }
    }
}

pub(super) struct Heap<L> {
    pub branches: NodeTable<HashedBranch>,
    pub leaves: NodeTable<L>,
    /// What the last attempt was working on when it stopped.
    in_use: Vec<Id>,
    work: WorkCounter,
    memory: usize,
}

impl<L: LeafItem> Heap<L> {
    pub fn new(memory: usize) -> Result<Self, Halt> {
        let (branches, leaves) = (NodeTable::new(memory), NodeTable::new(memory));
        let mut heap = Self { branches, leaves, in_use: Vec::new(), work: WorkCounter::default(), memory };
        if heap.grow() { Ok(heap) } else { Err(Halt::Memory) }
    }

    pub fn clear(&mut self) -> Result<(), Halt> {
        Self::new(self.memory).map(|heap| *self = heap)
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    pub fn attempt<'a>(&'a mut self, progress: &'a Progress) -> Result<Attempt<'a, L>, Halt> {
        self.in_use.clear();
        if self.bytes() > self.memory / 3 {
            self.work.futures_per_tick = Some(self.branches.capacity().div_ceil(TICKS_PER_FILLING));
        }
        let (branches, leaves) = (self.branches.indexed(progress)?, self.leaves.indexed(progress)?);
        Ok(Attempt { branches, leaves, progress, work: &mut self.work, in_use: &mut self.in_use })
    }

    /// Makes room in whichever table is full, if the budget allows.
    pub fn grow(&mut self) -> bool {
        (!self.branches.is_full() || self.branches.grow(self.memory.saturating_sub(self.leaves.bytes())))
            && (!self.leaves.is_full() || self.leaves.grow(self.memory.saturating_sub(self.branches.bytes())))
    }

    /// Frees what neither `root` nor the stopped attempt needs. Freed ids will name other nodes.
    pub fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt> {
        let mut by_age = vec![0; AGES + 1];
        for (_, branch) in self.branches.taken() {
            progress.check()?;
            by_age[self.work.age(branch)] += 1;
        }
        for (share, limit) in TRIES {
            let mut room = (share * self.branches.capacity() as f64) as usize;
            let fits = |count: &&usize| room.checked_sub(**count).map(|left| room = left).is_some();
            let too_old = by_age[..AGES].iter().take_while(fits).count();
            let (branch_marks, leaf_marks) = self.mark(root, too_old, progress)?;
            if branch_marks.share_of(&self.branches).max(leaf_marks.share_of(&self.leaves)) <= limit {
                self.branches.keep(branch_marks);
                self.leaves.keep(leaf_marks);
                return Ok(());
            }
        }
        Err(Halt::Memory)
    }

    /// Marks the branches and the leaves to keep, and forgets the futures that are `too_old` or older.
    fn mark(&mut self, root: Id, too_old: usize, progress: &Progress) -> Result<(SlotSet, SlotSet), Halt> {
        let with_branch = |&id: &Id| (id, self.branches.items()[id.slot()]);
        let in_use: Vec<_> = self.in_use.iter().filter(|id| !id.is_leaf()).map(with_branch).collect();
        let mut young = self.branches.blank_marks();
        for (slot, branch) in self.branches.taken() {
            progress.check()?;
            if self.work.age(branch) < too_old {
                young.set(slot);
            }
        }
        let mut marker = Marker {
            branch_marks: self.branches.blank_marks(),
            leaf_marks: self.leaves.blank_marks(),
            branches: self.branches.items_mut(),
            young: &young,
            progress,
        };
        for slot in 0..marker.branches.len() {
            progress.check()?;
            if young.has(slot) {
                marker.mark(Id::of_branch(slot as u32))?;
            }
        }
        marker.mark(root)?;
        for &(id, branch) in &in_use {
            marker.mark(id).and_then(|()| marker.mark(branch.future))?;
        }
        // Their futures are the progress made so far; without them the work might never end.
        in_use.iter().for_each(|&(id, branch)| marker.branches[id.slot()] = branch);
        Ok((marker.branch_marks, marker.leaf_marks))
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
