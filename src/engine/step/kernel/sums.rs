//! The sums of a tile's 3x3 blocks. Each row is summed sideways once, for the three rows that it touches.

use super::{Lanes, Surroundings};

/// For each square, how many of it and its western and eastern neighbors are set.
#[derive(Clone, Copy)]
pub(super) struct RowSum<V> {
    ones: V,
    twos: V,
}

impl<V: Lanes> RowSum<V> {
    /// `west` and `east` are the same rows of the tiles on either side.
    #[inline(always)]
    fn of(west: V, own: V, east: V) -> Self {
        Self::of_three(own.western(west), own, own.eastern(east))
    }

    #[inline(always)]
    pub fn of_three(western: V, own: V, eastern: V) -> Self {
        Self { ones: V::parity(western, eastern, own), twos: V::majority(western, eastern, own) }
    }

    /// Each lane gets the one before it.
    #[inline(always)]
    pub fn rotated_south(self) -> Self {
        Self { ones: self.ones.northern(self.ones), twos: self.twos.northern(self.twos) }
    }

    /// Each lane gets the one after it.
    #[inline(always)]
    pub fn rotated_north(self) -> Self {
        Self { ones: self.ones.southern(self.ones), twos: self.twos.southern(self.twos) }
    }
}

/// For each square, how many of its 3x3 block are set: `ones + 2 * (carry + twos) + 4 * fours`.
#[derive(Clone, Copy)]
pub(in crate::engine::step) struct BlockSum<V> {
    pub ones: V,
    pub carry: V,
    pub twos: V,
    pub fours: V,
}

impl<V: Lanes> BlockSum<V> {
    /// The three rows may come in any order. The work on the first two is shared by calls that repeat them.
    #[inline(always)]
    pub(super) fn of(a: RowSum<V>, b: RowSum<V>, c: RowSum<V>) -> Self {
        Self {
            ones: V::parity(a.ones, b.ones, c.ones),
            carry: V::majority(a.ones, b.ones, c.ones),
            twos: V::parity(a.twos, b.twos, c.twos),
            fours: V::majority(a.twos, b.twos, c.twos),
        }
    }

    /// The sum in binary, lowest bit first.
    #[inline(always)]
    pub fn bits(self) -> [V; 4] {
        let carried = self.carry & self.twos;
        [self.ones, self.carry ^ self.twos, self.fours ^ carried, self.fours & carried]
    }
}

impl Surroundings<'_> {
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

/// Gives the sums of a tile from the top down, one vector at a time, and keeps only the last row sums.
#[derive(Clone, Copy)]
pub(super) struct SlidingSums<V> {
    before: RowSum<V>,
    own: RowSum<V>,
}

impl<V: Lanes> SlidingSums<V> {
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

/// Rows above and below a tile in a [`RowSums`]: room for the widest vector.
const MARGIN: usize = 8;

/// All the row sums of a tile, in memory, where loading from one row up or down stands in for a shift.
#[repr(align(64))]
pub(in crate::engine::step) struct RowSums {
    ones: [u64; 64 + 2 * MARGIN],
    twos: [u64; 64 + 2 * MARGIN],
}

impl RowSums {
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
