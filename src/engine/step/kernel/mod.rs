//! One generation of one tile, many squares an instruction. Both engines step with this.
//!
//! Each row is summed sideways once, and the sum serves the three rows that touch it. Everything
//! here is inlined into a [`Job`], which is compiled once for each instruction set.

mod lanes;
mod law;
mod simd;

pub(super) use lanes::Lanes;
use law::{BlockSum, RowSum};
pub(super) use law::{Law, Life, Table};
pub(super) use simd::{Kernel, prefetch};

use crate::engine::tree::Plane;

pub(super) const BLANK: Plane = [0; 64];

/// Work that a [`Kernel`] runs with its vectors. `run` must be `#[inline(always)]`, like all that it
/// calls with `V`, or it is compiled without the kernel's instructions.
pub(super) trait Job {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// One plane of a tile, with the squares around it.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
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
struct Window<V> {
    before: RowSum<V>,
    own: RowSum<V>,
}

impl<V: Lanes> Window<V> {
    #[inline(always)]
    fn new(tile: &Surroundings<'_>) -> Self {
        Self { before: Surroundings::outer_sum(tile.above), own: tile.row_sum(0) }
    }

    #[inline(always)]
    fn sum_at(&mut self, tile: &Surroundings<'_>, row: usize) -> BlockSum<V> {
        let after = tile.row_sum(row + V::ROWS);
        let sum = BlockSum::of(self.before, self.own, after);
        *self = Self { before: self.own, own: after };
        sum
    }
}

/// Where a plane differs from the one that it replaced, as words of columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub anywhere: u64,
    pub top: u64,
    pub bottom: u64,
}

/// Gathers a [`Change`] as rows are replaced.
struct Differences<V> {
    anywhere: V,
    top: u64,
    bottom: u64,
}

impl<V: Lanes> Differences<V> {
    #[inline(always)]
    fn new() -> Self {
        Self { anywhere: V::splat(0), top: 0, bottom: 0 }
    }

    #[inline(always)]
    fn replace(&mut self, plane: &mut Plane, row: usize, rows: V) {
        let difference = rows ^ V::load(&plane[row..]);
        rows.store(&mut plane[row..]);
        self.anywhere = self.anywhere | difference;
        if row == 0 {
            self.top |= difference.words()[0];
        }
        if row + V::ROWS == 64 {
            self.bottom |= difference.words()[V::ROWS - 1];
        }
    }

    #[inline(always)]
    fn finish(self) -> Change {
        Change { anywhere: self.anywhere.columns(), top: self.top, bottom: self.bottom }
    }
}

/// Replaces `next` with the next generation of a tile that has no fertile critter in reach.
#[inline(always)]
pub(super) fn step<V: Lanes>(law: &impl Law, tile: &Surroundings<'_>, next: &mut Plane) -> Change {
    let (mut window, mut differences) = (Window::<V>::new(tile), Differences::new());
    for vector in 0..64 / V::ROWS {
        let row = vector * V::ROWS;
        differences.replace(next, row, law.next(V::load(&tile.own[row..]), window.sum_at(tile, row)));
    }
    differences.finish()
}

/// Like [`step`], for the occupied and the fertile plane.
#[inline(always)]
pub(super) fn step_fertile<V: Lanes>(
    table: &Table,
    [occupied, fertile]: [&Surroundings<'_>; 2],
    [next_occupied, next_fertile]: [&mut Plane; 2],
) -> Change {
    let (mut counts, mut extras) = (Window::<V>::new(occupied), Window::<V>::new(fertile));
    let mut differences = Differences::new();
    for vector in 0..64 / V::ROWS {
        let row = vector * V::ROWS;
        let (count, extra) = (counts.sum_at(occupied, row), extras.sum_at(fertile, row));
        let alive = table.next_weighted(V::load(&occupied.own[row..]), count, extra);
        differences.replace(next_occupied, row, alive);
        differences.replace(next_fertile, row, alive & V::load(&fertile.own[row..]));
    }
    differences.finish()
}

/// Counts the set squares of some planes.
pub(super) struct Count<'a>(pub &'a [Plane]);

impl Job for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u64 {
        let mut count = 0;
        for word in self.0.as_flattened() {
            count += u64::from(word.count_ones());
        }
        count
    }
}
