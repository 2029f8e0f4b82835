//! One plane of a tile together with the squares around it, which is what a kernel reads.

use crate::engine::tree::{BLANK, Plane};
use crate::life::NeighborSet;

#[derive(Clone, Copy)]
pub(in crate::engine::step) struct Surroundings<'a> {
    pub own: &'a Plane,
    pub west: &'a Plane,
    pub east: &'a Plane,
    /// The row above the tile: its western, own and eastern word.
    pub above: [u64; 3],
    pub below: [u64; 3],
}

impl<'a> Surroundings<'a> {
    /// A tile with nothing around it.
    #[inline(always)]
    pub const fn alone(own: &'a Plane) -> Self {
        Self { own, west: &BLANK, east: &BLANK, above: [0; 3], below: [0; 3] }
    }
}

/// [`Surroundings`] that had to be worked out, and so hold their own planes.
pub(in crate::engine::step) struct OwnedSurroundings {
    /// Western, own and eastern.
    pub planes: [Plane; 3],
    pub above: [u64; 3],
    pub below: [u64; 3],
}

impl OwnedSurroundings {
    #[inline(always)]
    pub fn copy_of(other: &Surroundings<'_>) -> Self {
        Self { planes: [*other.west, *other.own, *other.east], above: other.above, below: other.below }
    }

    /// Clears every square that is set in `other`.
    #[inline(always)]
    pub fn remove(&mut self, other: &Surroundings<'_>) {
        self.combine(
            other,
            #[inline(always)]
            |own, other| own & !other,
        );
    }

    /// Replaces each word with what `combined` makes of it and of the same word of `other`.
    #[inline(always)]
    pub fn combine(&mut self, other: &Surroundings<'_>, combined: impl Fn(u64, u64) -> u64) {
        #[inline(always)]
        fn each<const N: usize>(
            words: &mut [u64; N],
            others: &[u64; N],
            combined: &impl Fn(u64, u64) -> u64,
        ) {
            for index in 0..N {
                words[index] = combined(words[index], others[index]);
            }
        }
        let [west, own, east] = &mut self.planes;
        each(west, other.west, &combined);
        each(own, other.own, &combined);
        each(east, other.east, &combined);
        each(&mut self.above, &other.above, &combined);
        each(&mut self.below, &other.below, &combined);
    }
}

/// Either kind of surroundings.
pub(in crate::engine::step) trait Surrounded {
    fn surroundings(&self) -> Surroundings<'_>;
}

impl Surrounded for Surroundings<'_> {
    #[inline(always)]
    fn surroundings(&self) -> Surroundings<'_> {
        *self
    }
}

impl Surrounded for OwnedSurroundings {
    #[inline(always)]
    fn surroundings(&self) -> Surroundings<'_> {
        let [west, own, east] = &self.planes;
        Surroundings { own, west, east, above: self.above, below: self.below }
    }
}

/// A plane with the rows above and below it, as it is and moved a square each way. Each of the nine squares of
/// a 3x3 block can then be loaded for many squares at once.
#[repr(align(64))]
pub(super) struct ShiftedPlanes([[u64; 80]; 3]);

impl ShiftedPlanes {
    /// Where the tile's first row is. It starts a cache line.
    const TOP: usize = 8;

    #[inline(always)]
    pub const fn new() -> Self {
        Self([[0; 80]; 3])
    }

    /// It is filled in place, since returning it would copy it.
    #[inline(always)]
    pub fn fill(&mut self, tile: &Surroundings<'_>) -> &Self {
        self.set(Self::TOP - 1, tile.above);
        for row in 0..64 {
            self.set(Self::TOP + row, [tile.west[row], tile.own[row], tile.east[row]]);
        }
        self.set(Self::TOP + 64, tile.below);
        self
    }

    #[inline(always)]
    fn set(&mut self, index: usize, [west, own, east]: [u64; 3]) {
        self.0[0][index] = own << 1 | west >> 63;
        self.0[1][index] = own;
        self.0[2][index] = own >> 1 | east << 63;
    }

    /// For each square, that of its block which has this index in reading order.
    #[inline(always)]
    pub fn block_square(&self, index: usize) -> &[u64] {
        &self.0[index % 3][Self::TOP - 1 + index / 3..][..64]
    }

    /// The squares that have a set square among these neighbors.
    #[inline(always)]
    pub fn next_to_any(&self, adjacent: NeighborSet) -> Plane {
        let mut any = BLANK;
        for index in 0..8 {
            if adjacent.has(index) {
                let neighbors = self.block_square(index + usize::from(index >= 4));
                for row in 0..64 {
                    any[row] |= neighbors[row];
                }
            }
        }
        any
    }
}
