//! One generation of one tile, many squares an instruction. Both engines step with this.
//!
//! Everything here is inlined into a [`Job`], which is compiled once for each instruction set.

mod lanes;
mod law;
mod simd;
mod sums;

pub(super) use lanes::Lanes;
pub(super) use law::{Law, Life, Table};
pub(super) use simd::{Kernel, prefetch};
use sums::Window;
pub(super) use sums::{Ledger, Surroundings};

use crate::engine::tree::Plane;

pub(super) const BLANK: Plane = [0; 64];

/// Work that a [`Kernel`] runs with its vectors. `run` must be `#[inline(always)]`, like all that it
/// calls with `V`, or it is compiled without the kernel's instructions.
pub(super) trait Job {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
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
pub(super) fn step<V: Lanes>(
    law: &impl Law,
    tile: &Surroundings<'_>,
    next: &mut Plane,
    ledger: &mut Ledger,
) -> Change {
    let (mut window, mut differences) = (Window::<V>::new(tile), Differences::new());
    if V::SHIFTS_ROWS_SLOWLY {
        ledger.fill::<V>(tile);
    }
    for vector in 0..64 / V::ROWS {
        let row = vector * V::ROWS;
        let sum = if V::SHIFTS_ROWS_SLOWLY { ledger.sum_at(row) } else { window.sum_at(tile, row) };
        differences.replace(next, row, law.next(V::load(&tile.own[row..]), sum));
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
