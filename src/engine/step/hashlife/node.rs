//! What HashLife stores: ids, and branches over leaves.

use bytemuck::{Pod, Zeroable};

use super::table::{TableItem, mix};

/// Names a square of critters. Whoever holds one knows its level.
///
/// Where a leaf is one plane: at the level of leaves, an id that [`is_leaf`](Self::is_leaf) is the occupied plane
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
    /// 0 while no future is known. The high byte is 1 for a future from an odd generation under B0.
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
