//! Making nodes, while the tables have room.

use super::bottom::{LeafItem, Nodes};
use super::node::{HashedBranch, Id, Quadrants};
use super::shared_table::{Company, SharedTable, TableWriter};
use super::table::Key;

/// Why work unwound. What it had found is remembered, so trying again goes on from there. Where threads stop
/// for different reasons, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Canceled,
    Full,
    Late,
    /// The leap is large enough for more threads.
    WantsThreads,
    /// Another thread has finished, or has stopped for a reason of its own.
    Overtaken,
}

/// Both tables, for any number of threads.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a, L: Key> {
    pub branches: SharedTable<'a, Quadrants>,
    pub leaves: SharedTable<'a, L>,
}

impl<'a, L: LeafItem> Tables<'a, L> {
    pub fn attempt(self, company: Company) -> Attempt<'a, L> {
        Attempt {
            branches: self.branches.writer(company),
            leaves: self.leaves.writer(company),
            sought: Vec::new(),
        }
    }
}

/// One thread's try at making nodes, with the room that the tables have now.
pub(super) struct Attempt<'a, L: Key> {
    branches: TableWriter<'a, Quadrants>,
    pub leaves: TableWriter<'a, L>,
    /// Room for the places and the hashes of the branches that are being looked up.
    sought: Vec<(usize, u64)>,
}

impl<'a, L: LeafItem> Attempt<'a, L> {
    #[inline(always)]
    pub const fn nodes(&self) -> Nodes<'a, L> {
        Nodes { branches: self.branches.table.items, leaves: self.leaves.table.items }
    }

    pub fn branch(&mut self, quadrants: Quadrants) -> Result<Id, Stop> {
        if quadrants == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        self.branches.intern(&quadrants, quadrants.hash()).map(Id::of_branch).ok_or(Stop::Full)
    }

    /// Writes the ids of the `wanted` branches over `ids`, which are all empty. Each loop asks for the memory that
    /// the next will read, and sorts its cases without a branch.
    pub fn branches(&mut self, wanted: &[Quadrants], ids: &mut [Id]) -> Result<(), Stop> {
        if self.sought.len() < wanted.len() {
            self.sought.resize(wanted.len(), (0, 0));
        }
        let (table, sought) = (self.branches.table, &mut self.sought[..]);
        let mut count = 0;
        for (place, quadrants) in wanted.iter().enumerate() {
            sought[count] = (place, table.hash_and_prefetch(quadrants));
            count += usize::from(!quadrants.is_same(&[Id::EMPTY; 4]));
        }
        for &(place, hash) in &sought[..count] {
            let slot = table.likely_slot(hash);
            table.items.prefetch(slot);
            ids[place] = Id::of_branch(slot as u32);
        }
        let mut missing = 0;
        for index in 0..count {
            let (place, hash) = sought[index];
            sought[missing] = (place, hash);
            missing += usize::from(!table.items.key(ids[place].slot()).is_same(&wanted[place]));
        }
        for &(place, hash) in &sought[..missing] {
            ids[place] = Id::of_branch(self.branches.intern(&wanted[place], hash).ok_or(Stop::Full)?);
        }
        Ok(())
    }

    pub fn leaf(&mut self, occupied: &L, upper: &[L]) -> Result<Id, Stop> {
        self.leaf_with_hash(occupied, upper, occupied.hash())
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
}
