//! Making nodes, while the stores have room.

use super::heap::Clock;
use super::node::{Branch, Id, Leaf, Quadrants};
use super::store::Open;
use crate::life::Progress;

/// Why work unwound. What it had found is remembered, so trying again goes on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Full,
    Canceled,
    Late,
}

/// One try at making nodes, with the room that the stores have now.
pub(super) struct Attempt<'a> {
    pub branches: Open<'a, Branch>,
    pub leaves: Open<'a, Leaf>,
    pub progress: &'a Progress,
    pub clock: &'a mut Clock,
    /// A stack of the nodes in use. After a [`Stop`], a collection must keep them and their futures.
    pub in_hand: &'a mut Vec<Id>,
}

impl Attempt<'_> {
    pub fn branch(&mut self, quadrants: Quadrants) -> Result<Id, Stop> {
        self.announced_branch(quadrants, self.branches.announce(&Branch::new(quadrants)))
    }

    #[inline(always)]
    pub fn announced_branch(&mut self, quadrants: Quadrants, hash: u64) -> Result<Id, Stop> {
        if bytemuck::cast::<_, u128>(quadrants) == 0 {
            return Ok(Id::EMPTY);
        }
        self.branches.intern(&Branch::new(quadrants), hash).map(Id::of_branch).ok_or(Stop::Full)
    }

    pub fn leaf(&mut self, occupied: &Leaf, fertile: Option<&Leaf>) -> Result<Id, Stop> {
        self.announced_leaf(occupied, fertile, self.leaves.announce(occupied))
    }

    pub fn announced_leaf(&mut self, occupied: &Leaf, fertile: Option<&Leaf>, hash: u64) -> Result<Id, Stop> {
        if occupied.is_blank() {
            return Ok(Id::EMPTY);
        }
        let id = Id::of_leaf(self.leaves.intern(occupied, hash).ok_or(Stop::Full)?);
        match fertile.filter(|fertile| !fertile.is_blank()) {
            Some(fertile) => {
                self.leaf(fertile, None).and_then(|fertile| self.branch(Branch::pair(id, fertile)))
            }
            None => Ok(id),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &Branch {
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
