//! What lies at the bottom of the recursion, which depends on the rule.

use super::attempt::{Attempt, Stop};
use super::items::Items;
use super::node::{Id, Memo, Quadrants};
use super::table::Key;
use crate::engine::tree::{Node, Tile};

/// A small square of states that is stored as one item.
pub(super) trait LeafItem: Key {
    fn is_blank(&self) -> bool;
}

/// The items of both tables.
#[derive(Clone, Copy)]
pub(super) struct Nodes<'a, L: Key> {
    pub branches: Items<'a, Quadrants>,
    pub leaves: Items<'a, L>,
}

impl<'a, L: Key> Nodes<'a, L> {
    #[inline(always)]
    pub fn leaf(self, id: Id) -> &'a L {
        self.leaves.key(id.slot())
    }

    #[inline(always)]
    pub fn quadrants(self, id: Id) -> Quadrants {
        *self.branches.key(id.slot())
    }

    #[inline(always)]
    pub fn memo(self, id: Id) -> &'a Memo {
        self.branches.memo(id.slot())
    }

    /// The quadrant of each quadrant that touches the middle.
    #[inline(always)]
    pub fn inner(self, [a, b, c, d]: Quadrants) -> Quadrants {
        [self.quadrants(a)[3], self.quadrants(b)[2], self.quadrants(c)[1], self.quadrants(d)[0]]
    }

    /// The nine overlapping parts of a branch, in reading order.
    #[inline(always)]
    pub fn parts(self, [nw, ne, sw, se]: Quadrants) -> [Quadrants; 9] {
        let (a, b, c, d) = (self.quadrants(nw), self.quadrants(ne), self.quadrants(sw), self.quadrants(se));
        let (north, south) = ([a[1], b[0], a[3], b[2]], [c[1], d[0], c[3], d[2]]);
        let (west, east) = ([a[2], a[3], c[0], c[1]], [b[2], b[3], d[0], d[1]]);
        [a, north, b, west, [a[3], b[2], c[1], d[0]], east, c, south, d]
    }
}

/// How long a lowest branch is to be stepped.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Up to a quarter of its side.
    pub generations: u32,
    pub starts_odd: bool,
}

/// A kind of leaf, and the way to step four of them outright.
pub(super) trait Bottom: Send + Sync + 'static {
    type Leaf: LeafItem;
    /// The level of the lowest branches, whose quadrants are leaves.
    const LEVEL: u32;

    /// Finds the middle of a lowest branch some generations on. Further planes of it are added to `upper`.
    fn step(
        &self,
        nodes: Nodes<'_, Self::Leaf>,
        quadrants: Quadrants,
        stretch: Stretch,
        middle: &mut Self::Leaf,
        upper: &mut Vec<Self::Leaf>,
    );

    fn import(attempt: &mut Attempt<'_, Self::Leaf>, tile: &Tile) -> Result<Id, Stop>;

    /// The tile that has these quadrants.
    fn export(nodes: Nodes<'_, Self::Leaf>, quadrants: Quadrants) -> Node;
}
