//! HashLife's tables behind one interface, whichever kind of leaf they hold.

use rustc_hash::FxHashMap;

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, LeafItem};
use super::exchange::{Exports, import};
use super::heap::Heap;
use super::leap::{Leap, LeapPlan};
use super::node::Id;
use crate::engine::tree::{Node, TILE_LEVEL};
use crate::life::{Halt, Progress};

/// A branch and its level.
pub(super) type Root = (Id, u32);

pub(super) trait NodeStore: Send {
    /// If the tables cannot hold it beside what they have, they are emptied.
    fn import(&mut self, node: &Node, progress: &Progress) -> Result<Id, Halt>;
    /// `spare` is the memory for nodes of earlier snapshots.
    fn export(&mut self, root: Root, spare: usize) -> Node;
    /// The root after one leap, or why the leap stopped short.
    fn leap(
        &mut self,
        root: Root,
        plan: LeapPlan<'_>,
        progress: &Progress,
    ) -> Result<Result<Root, Stop>, Halt>;
    fn grow(&mut self) -> bool;
    fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt>;
    fn bytes(&self) -> usize;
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
    fn import(&mut self, node: &Node, progress: &Progress) -> Result<Id, Halt> {
        let (mut known, mut has_cleared) = (FxHashMap::default(), false);
        loop {
            match import::<B>(&mut self.heap.attempt(progress)?, node, &mut known) {
                Ok(root) => return Ok(root),
                Err(Stop::Canceled | Stop::Late) => return Err(Halt::Canceled),
                Err(Stop::Full) if self.heap.grow() => {}
                Err(Stop::Full) if has_cleared => return Err(Halt::Memory),
                Err(Stop::Full) => {
                    (self.exports, has_cleared) = (Exports::default(), true);
                    known.clear();
                    self.heap.clear()?;
                }
            }
        }
    }

    fn export(&mut self, (root, level): Root, spare: usize) -> Node {
        self.exports.export::<B>(&self.heap, root, level, spare)
    }

    fn leap(
        &mut self,
        (root, level): Root,
        plan: LeapPlan<'_>,
        progress: &Progress,
    ) -> Result<Result<Root, Stop>, Halt> {
        let mut attempt = self.heap.attempt(progress)?;
        Ok(padded(&mut attempt, root, level, plan.exponent)
            .and_then(|(root, level)| Ok((Leap::of(&self.bottom, attempt, plan, root, level)?, level - 1))))
    }

    fn grow(&mut self) -> bool {
        self.heap.grow()
    }

    fn collect(&mut self, root: Id, progress: &Progress) -> Result<(), Halt> {
        self.exports = Exports::default();
        self.heap.collect(root, progress)
    }

    fn bytes(&self) -> usize {
        self.heap.bytes()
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
    let only_inner = |attempt: &Attempt<'_, L>, root| {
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
