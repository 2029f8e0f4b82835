//! The two stores under one budget, and their collector.

use super::attempt::Attempt;
use super::node::{Branch, Id, Leaf};
use super::store::{Marks, Store};
use crate::life::{Halt, Progress};

/// Known futures are kept if that leaves the stores no fuller than this.
const FULL_WITH_FUTURES: f64 = 0.6;
/// Fuller than this, nearly all the time would go to collecting.
const TOO_FULL: f64 = 0.85;

pub(super) struct Heap {
    pub branches: Store<Branch>,
    pub leaves: Store<Leaf>,
    /// What the last attempt was working on when it stopped.
    in_hand: Vec<Id>,
    memory: usize,
}

impl Heap {
    pub fn new(memory: usize) -> Result<Self, Halt> {
        let mut heap =
            Self { branches: Store::new(memory), leaves: Store::new(memory), in_hand: Vec::new(), memory };
        if heap.grow() { Ok(heap) } else { Err(Halt::Memory) }
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    pub fn attempt<'a>(&'a mut self, progress: &'a Progress) -> Result<Attempt<'a>, Halt> {
        self.in_hand.clear();
        let (branches, leaves) = (self.branches.open(progress)?, self.leaves.open(progress)?);
        Ok(Attempt { branches, leaves, progress, in_hand: &mut self.in_hand })
    }

    /// Makes room in whichever store is full, if the budget allows.
    pub fn grow(&mut self) -> bool {
        (!self.branches.is_full() || self.branches.grow(self.memory.saturating_sub(self.leaves.bytes())))
            && (!self.leaves.is_full() || self.leaves.grow(self.memory.saturating_sub(self.branches.bytes())))
    }

    /// Frees what neither `root` nor the stopped attempt needs. Freed ids will name other nodes.
    pub fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt> {
        let futures = |&id: &Id| (id, self.branches.items()[id.slot()]);
        let in_hand: Vec<(Id, Branch)> =
            self.in_hand.iter().filter(|id| !id.is_leaf()).map(futures).collect();
        for (keeps_futures, limit) in [(true, FULL_WITH_FUTURES), (false, TOO_FULL)] {
            let mut marker = Marker {
                branch_marks: self.branches.blank_marks(),
                leaf_marks: self.leaves.blank_marks(),
                branches: self.branches.items_mut(),
                keeps_futures,
                progress,
            };
            marker.mark(root)?;
            for &(id, branch) in &in_hand {
                marker.mark(id).and_then(|()| marker.mark(branch.future))?;
            }
            // Their futures are the progress made so far; without them the work might never end.
            in_hand.iter().for_each(|&(id, branch)| marker.branches[id.slot()] = branch);
            let Marker { branch_marks, leaf_marks, .. } = marker;
            if branch_marks.share_of(&self.branches).max(leaf_marks.share_of(&self.leaves)) <= limit {
                self.branches.keep(branch_marks);
                self.leaves.keep(leaf_marks);
                return Ok(());
            }
        }
        Err(Halt::Memory)
    }
}

/// Changes nothing but forgetting futures, so it can be dropped at any point.
struct Marker<'a> {
    branches: &'a mut [Branch],
    branch_marks: Marks,
    leaf_marks: Marks,
    keeps_futures: bool,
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
        if !self.keeps_futures {
            *branch = Branch::new(branch.quadrants);
        }
        let Branch { quadrants, future, .. } = *branch;
        quadrants.into_iter().chain([future]).try_for_each(|id| self.mark(id))
    }
}
