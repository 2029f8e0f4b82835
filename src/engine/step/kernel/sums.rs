//! The sums of a tile's 3x3 blocks. Each row is summed sideways once, for the three rows that it touches.

use super::law::{BlockSum, RowSum};
use super::{BLANK, Lanes};
use crate::engine::tree::Plane;

/// One plane of a tile, with the squares around it.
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

    #[inline(always)]
    fn row_sum<V: Lanes>(&self, row: usize) -> RowSum<V> {
        if row < 64 {
            RowSum::of(V::load(&self.west[row..]), V::load(&self.own[row..]), V::load(&self.east[row..]))
        } else {
            Self::outer_sum(self.below)
        }
    }

    #[inline(always)]
    fn outer_sum<V: Lanes>([west, own, east]: [u64; 3]) -> RowSum<V> {
        RowSum::of(V::splat(west), V::splat(own), V::splat(east))
    }
}

/// Slides down a tile, one vector at a time.
#[derive(Clone, Copy)]
pub(super) struct Window<V> {
    before: RowSum<V>,
    own: RowSum<V>,
}

impl<V: Lanes> Window<V> {
    #[inline(always)]
    pub fn new(tile: &Surroundings<'_>) -> Self {
        Self { before: Surroundings::outer_sum(tile.above), own: tile.row_sum(0) }
    }

    #[inline(always)]
    pub fn sum_at(&mut self, tile: &Surroundings<'_>, row: usize) -> BlockSum<V> {
        let (Self { before, own }, after) = (*self, tile.row_sum::<V>(row + V::ROWS));
        let north = RowSum { ones: own.ones.northern(before.ones), twos: own.twos.northern(before.twos) };
        let south = RowSum { ones: own.ones.southern(after.ones), twos: own.twos.southern(after.twos) };
        *self = Self { before: own, own: after };
        BlockSum::of(north, own, south)
    }
}

/// Rows above and below a tile in a [`Ledger`]: room for the widest vector.
const MARGIN: usize = 8;

/// All the row sums of a tile, from which the rows to the north and south are loaded ready shifted.
/// Clearing one costs more than it saves, so it serves many tiles.
#[repr(align(64))]
pub(in crate::engine::step) struct Ledger {
    ones: [u64; 64 + 2 * MARGIN],
    twos: [u64; 64 + 2 * MARGIN],
}

impl Ledger {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { ones: [0; _], twos: [0; _] }
    }

    #[inline(always)]
    pub(super) fn fill<V: Lanes>(&mut self, tile: &Surroundings<'_>) {
        self.store::<V>(MARGIN - V::ROWS, Surroundings::outer_sum(tile.above));
        self.store::<V>(MARGIN + 64, Surroundings::outer_sum(tile.below));
        for vector in 0..64 / V::ROWS {
            self.store::<V>(MARGIN + vector * V::ROWS, tile.row_sum(vector * V::ROWS));
        }
    }

    #[inline(always)]
    pub(super) fn sum_at<V: Lanes>(&self, row: usize) -> BlockSum<V> {
        BlockSum::of(self.load(MARGIN + row - 1), self.load(MARGIN + row), self.load(MARGIN + row + 1))
    }

    #[inline(always)]
    fn store<V: Lanes>(&mut self, index: usize, sum: RowSum<V>) {
        sum.ones.store(&mut self.ones[index..]);
        sum.twos.store(&mut self.twos[index..]);
    }

    #[inline(always)]
    fn load<V: Lanes>(&self, index: usize) -> RowSum<V> {
        RowSum { ones: V::load(&self.ones[index..]), twos: V::load(&self.twos[index..]) }
    }
}
