//! What HashLife stores: leaves of 32x32 squares, and branches over them.

use bytemuck::{Pod, Zeroable};

use super::table::{TableItem, mix};
use crate::engine::tree::Plane;

/// Names a square of critters. Whoever holds one knows its level.
///
/// A leaf is one plane. At the level of leaves, an id that [`is_leaf`](Self::is_leaf) is the occupied plane
/// of squares that are all in state 1. Any other names a [`HashedBranch::plane_list`], so only the squares that
/// have higher states take more room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Id(u32);

impl Id {
    /// No critters, at any level.
    pub const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    pub const fn of_leaf(slot: u32) -> Self {
        Self(Self::LEAF | slot)
    }

    pub const fn of_branch(slot: u32) -> Self {
        Self(slot)
    }

    pub const fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// For an id at the level of leaves: whether it has upper planes.
    pub const fn is_plane_list(self) -> bool {
        self.0.cast_signed() > 0
    }

    pub const fn slot(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// North-west, north-east, south-west, south-east.
pub(super) type Quadrants = [Id; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HashedBranch {
    pub quadrants: Quadrants,
    /// The middle half of the branch, `2^(leap - 1)` generations on.
    pub future: Id,
    /// 0 while no future is known.
    pub leap: u16,
    /// When the future was last of use, by the heap's [`WorkCounter`](super::heap::WorkCounter).
    pub used: u16,
}

impl HashedBranch {
    pub const fn new(quadrants: Quadrants) -> Self {
        Self { quadrants, future: Id::EMPTY, leap: 0, used: 0 }
    }

    /// Several planes of one leaf as a linked list: `first` is a leaf or empty, and `rest` is the last
    /// leaf or another list. No true branch has a quadrant in leaf slot 0.
    pub const fn plane_list(first: Id, rest: Id) -> Quadrants {
        [first, rest, Id::of_leaf(0), Id::of_leaf(0)]
    }
}

impl TableItem for HashedBranch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(self.quadrants);
        mix(north, south).wrapping_mul(0x2545_f491_4f6c_dd1d)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        bytemuck::cast::<_, u128>(self.quadrants) == bytemuck::cast::<_, u128>(other.quadrants)
    }
}

/// One plane of a quarter of a tile: one word a row, with bit `i` for column `i`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Leaf([u32; 32]);

impl Leaf {
    /// The part of `plane` that has its top left here.
    #[inline(always)]
    pub fn cut(plane: &Plane, top: usize, left: usize) -> Self {
        let mut leaf = Self::zeroed();
        for row in 0..32 {
            leaf.0[row] = (plane[top + row] >> left) as u32;
        }
        leaf
    }

    #[inline(always)]
    pub fn join([north_west, north_east, south_west, south_east]: [&Self; 4]) -> Plane {
        let mut plane = [0; 64];
        for row in 0..32 {
            plane[row] = u64::from(north_west.0[row]) | u64::from(north_east.0[row]) << 32;
            plane[32 + row] = u64::from(south_west.0[row]) | u64::from(south_east.0[row]) << 32;
        }
        plane
    }

    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }
}

impl TableItem for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut sum = 0u64;
        for (index, &[a, b]) in self.words().as_chunks().0.iter().enumerate() {
            let salt = 0xa076_1d64_78bd_642f_u64.wrapping_mul(index as u64);
            sum = sum.wrapping_add(mix(a ^ salt, b ^ salt.rotate_left(29)));
        }
        mix(sum, 0)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |all, (a, b)| all | (a ^ b)) == 0
    }
}

/// Reads the planes of a tile one after another, from the occupied one.
pub(super) struct TilePlanes<'a> {
    /// For each quadrant, the planes that are still to be read.
    pub rest: Quadrants,
    pub branches: &'a [HashedBranch],
    pub leaves: &'a [Leaf],
}

impl TilePlanes<'_> {
    #[inline(always)]
    pub fn next_plane(&mut self) -> Plane {
        let mut slots = [0; 4];
        for (slot, rest) in slots.iter_mut().zip(&mut self.rest) {
            let list = if rest.is_plane_list() {
                self.branches[rest.slot()].quadrants
            } else {
                HashedBranch::plane_list(*rest, Id::EMPTY)
            };
            (*slot, *rest) = (list[0].slot(), list[1]);
        }
        let [a, b, c, d] = slots;
        Leaf::join([&self.leaves[a], &self.leaves[b], &self.leaves[c], &self.leaves[d]])
    }

    /// Whether all further planes are blank.
    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        bytemuck::cast::<_, u128>(self.rest) == 0
    }
}
