//! What HashLife stores: ids, and branches over leaves.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use bytemuck::{Pod, Zeroable};

use super::table::{Key, mix};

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

/// Which leap a future is for: the exponent of its generations plus one, with the high bit set if it starts in
/// an odd generation under B0. It is 0 for no future.
pub(super) type LeapKind = u8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HashedBranch {
    pub quadrants: Quadrants,
    /// The middle half of the branch, after the leap.
    pub future: Id,
    pub leap: LeapKind,
    /// The leap that a thread last began to work out.
    claim: LeapKind,
    /// When the future was last of use, by the heap's [`WorkCounter`](super::work_counter::WorkCounter).
    pub used: u16,
}

impl HashedBranch {
    pub const fn new(quadrants: Quadrants) -> Self {
        Self { quadrants, future: Id::EMPTY, leap: 0, claim: 0, used: 0 }
    }

    /// Several planes of one leaf as a linked list: `first` is a leaf or empty, and `rest` is the last
    /// leaf or another list. No true branch has a quadrant in leaf slot 0.
    pub const fn plane_list(first: Id, rest: Id) -> Quadrants {
        [first, rest, Id::of_leaf(0), Id::of_leaf(0)]
    }
}

/// The fields of a [`HashedBranch`] that follow its quadrants, as threads share them. All the threads of one leap
/// want the same future of a branch, so those that race to store it store the same.
#[repr(C)]
pub(super) struct Memo {
    future: AtomicU32,
    leap: AtomicU8,
    claim: AtomicU8,
    used: AtomicU16,
}

impl Memo {
    #[inline(always)]
    pub fn knows(&self, leap: LeapKind) -> bool {
        self.leap.load(Acquire) == leap
    }

    #[inline(always)]
    pub fn future(&self) -> Id {
        Id(self.future.load(Acquire))
    }

    #[inline(always)]
    pub fn learn(&self, future: Id, leap: LeapKind) {
        self.future.store(future.0, Release);
        self.leap.store(leap, Release);
    }

    /// Returns whether no thread had begun on this future. A claim is only a hint: two threads may both get it,
    /// and one that stops does not take it back.
    #[inline(always)]
    pub fn claim(&self, leap: LeapKind) -> bool {
        let earlier = self.claim.load(Relaxed);
        self.claim.store(leap, Relaxed);
        earlier != leap
    }

    #[inline(always)]
    pub fn use_at(&self, now: u16) {
        // Each store takes the branch out of the other cores' caches.
        if self.used.load(Relaxed) != now {
            self.used.store(now, Relaxed);
        }
    }
}

impl Key for Quadrants {
    type Item = HashedBranch;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(*self);
        mix(north, south).wrapping_mul(0x2545_f491_4f6c_dd1d)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        bytemuck::cast::<_, u128>(*self) == bytemuck::cast::<_, u128>(*other)
    }
}
