//! One generation of one tile, many squares an instruction. Both engines step with this.
//!
//! Everything here is inlined into a [`VectorJob`], which is compiled once for each instruction set.

mod generations;
mod lanes;
mod life_like;
mod logic;
mod simd;
mod sums;
mod surroundings;

pub(super) use lanes::Lanes;
pub(super) use logic::{Kernel, PlaneNeeds, RuleJob, RuleLogic};
pub(super) use simd::{InstructionSet, prefetch};
use sums::SlidingSums;
pub(super) use sums::{BlockSum, RowSums};
pub(super) use surroundings::{OwnedSurroundings, Surrounded, Surroundings};

use crate::engine::tree::{Plane, union};

/// Work that an [`InstructionSet`] runs with its vectors. `run` must be `#[inline(always)]`, like all that it
/// calls with `V`, or it is compiled without those instructions.
pub(super) trait VectorJob {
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

/// Replaces `next` with the next generation of a tile that has only state 1 in reach.
#[inline(always)]
pub(super) fn step<V: Lanes>(
    logic: &impl RuleLogic,
    tile: &Surroundings<'_>,
    next: &mut Plane,
    row_sums: &mut RowSums,
) -> Change {
    let (mut sliding, mut differences) = (SlidingSums::<V>::new(tile), Differences::new());
    if V::SHIFTS_ROWS_SLOWLY {
        row_sums.fill::<V>(tile);
    }
    for vector in 0..64 / V::ROWS {
        let row = vector * V::ROWS;
        let sum = if V::SHIFTS_ROWS_SLOWLY { row_sums.sum_at(row) } else { sliding.sum_at(tile, row) };
        differences.replace(next, row, logic.next(V::load(&tile.own[row..]), sum));
    }
    differences.finish()
}

/// Counts the squares that are set in any plane of their tile. `planes` has those of one tile after another.
pub(super) struct CountSquares<'a> {
    pub planes: &'a [Plane],
    pub planes_per_tile: usize,
}

impl VectorJob for CountSquares<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u64 {
        #[inline(always)]
        fn count(words: &[u64]) -> u64 {
            let mut count = 0;
            for word in words {
                count += u64::from(word.count_ones());
            }
            count
        }
        if self.planes_per_tile < 2 {
            return count(self.planes.as_flattened());
        }
        let mut total = 0;
        for tile in self.planes.chunks_exact(self.planes_per_tile) {
            total += count(&union(tile));
        }
        total
    }
}
