//! Making nodes, while the tables have room.

use super::bottom::{LeafItem, Nodes};
use super::node::{HashedBranch, Id, Quadrants};
use super::shared_table::{Company, SharedTable, TableWriter};
use super::sieve::Picked;
use super::table::Key;

/// Why work unwound. What it had found is remembered, so trying again goes on from there. Where threads stop
/// for different reasons, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Canceled,
    Full,
    TooMuchWork,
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
            hashes: Vec::new(),
            sought: Vec::new(),
        }
    }
}

/// One thread's try at making nodes, with the room that the tables have now.
pub(super) struct Attempt<'a, L: Key> {
    branches: TableWriter<'a, Quadrants>,
    pub leaves: TableWriter<'a, L>,
    /// Room for the work of [`branches`](Self::branches).
    hashes: Vec<u64>,
    sought: Vec<Picked>,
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
    /// the next will read.
    pub fn branches(&mut self, wanted: &[Quadrants], ids: &mut [Id]) -> Result<(), Stop> {
        if self.hashes.len() < wanted.len() {
            self.hashes.resize(wanted.len(), 0);
        }
        let (table, count) = (self.branches.table, wanted.len());
        let (hashes, ids) = (&mut self.hashes[..count], &mut ids[..count]);
        self.sought.clear();
        for first in (0..count).step_by(64) {
            self.sought.push(Picked::among(first, count, |index| {
                hashes[index] = table.hash_and_prefetch(&wanted[index]);
                !wanted[index].is_same(&[Id::EMPTY; 4])
            }));
        }
        for &sought in &self.sought {
            for index in sought {
                let slot = table.likely_slot(hashes[index]);
                table.items.prefetch(slot);
                ids[index] = Id::of_branch(slot as u32);
            }
        }
        for sought in &self.sought {
            for index in sought.narrowed(|index| !table.items.key(ids[index].slot()).is_same(&wanted[index]))
            {
                ids[index] =
                    Id::of_branch(self.branches.intern(&wanted[index], hashes[index]).ok_or(Stop::Full)?);
            }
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
