//! Making nodes, while the tables have room.

use super::bottom::LeafItem;
use super::heap::WorkCounter;
use super::node::{HashedBranch, Id, Quadrants};
use super::table::IndexedTable;
use crate::life::Progress;

/// Why work unwound. What it had found is remembered, so trying again goes on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Full,
    Canceled,
    Late,
}

/// One try at making nodes, with the room that the tables have now.
pub(super) struct Attempt<'a, L> {
    pub branches: IndexedTable<'a, HashedBranch>,
    pub leaves: IndexedTable<'a, L>,
    pub progress: &'a Progress,
    pub work: &'a mut WorkCounter,
    /// A stack of the nodes in use. After a [`Stop`], a collection must keep them and their futures.
    pub in_use: &'a mut Vec<Id>,
}

impl<L: LeafItem> Attempt<'_, L> {
    pub fn branch(&mut self, quadrants: Quadrants) -> Result<Id, Stop> {
        self.branch_with_hash(quadrants, self.branches.hash_and_prefetch(&HashedBranch::new(quadrants)))
    }

    #[inline(always)]
    pub fn branch_with_hash(&mut self, quadrants: Quadrants, hash: u64) -> Result<Id, Stop> {
        if bytemuck::cast::<_, u128>(quadrants) == 0 {
            return Ok(Id::EMPTY);
        }
        self.branches.intern(&HashedBranch::new(quadrants), hash).map(Id::of_branch).ok_or(Stop::Full)
    }

    pub fn leaf(&mut self, occupied: &L, upper: &[L]) -> Result<Id, Stop> {
        self.leaf_with_hash(occupied, upper, self.leaves.hash_and_prefetch(occupied))
    }

    /// `hash` is that of the occupied plane.
    pub fn leaf_with_hash(&mut self, occupied: &L, upper: &[L], hash: u64) -> Result<Id, Stop> {
        let first = match occupied.is_blank() {
            true => Id::EMPTY,
            false => Id::of_leaf(self.leaves.intern(occupied, hash).ok_or(Stop::Full)?),
        };
        let Some((second, others)) = upper.split_first() else { return Ok(first) };
        match self.leaf(second, others)? {
            Id::EMPTY => Ok(first),
            rest => self.branch(HashedBranch::plane_list(first, rest)),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &HashedBranch {
        &self.branches.items[id.slot()]
    }

    #[inline(always)]
    pub fn quadrants(&self, id: Id) -> Quadrants {
        self.get(id).quadrants
    }

    /// The quadrant of each quadrant that touches the middle.
    #[inline(always)]
    pub fn inner(&self, [a, b, c, d]: Quadrants) -> Quadrants {
        [self.quadrants(a)[3], self.quadrants(b)[2], self.quadrants(c)[1], self.quadrants(d)[0]]
    }
}
