//! One generation of one tile, many squares an instruction. Both engines step with this.
//!
//! Everything here is inlined into a [`VectorJob`], which is compiled once for each instruction set.

mod block;
mod circuit;
mod generations;
mod history;
mod lanes;
mod life_like;
mod logic;
pub(super) mod numbers;
mod rule_file;
mod shapes;
mod simd;
mod square_bytes;
mod sums;
mod surroundings;

pub(super) use block::{Block, BlockSquares, MAX_BLOCK_GENERATIONS};
pub(super) use lanes::Lanes;
use life_like::SumRule;
pub(super) use logic::{Kernel, PlaneNeeds, RuleJob, RuleLogic};
pub(super) use rule_file::StateLookup;
pub(super) use simd::{InstructionSet, prefetch, prefetch_at};
use sums::SlidingSums;
use sums::{BlockSum, RowSums};
pub(super) use surroundings::{OwnedSurroundings, Surrounded, Surroundings};

use crate::engine::tree::{Plane, union};

/// Memory that a kernel needs while it steps a tile. Making it anew for each tile would cost more than the step.
pub(super) struct Workspace {
    row_sums: RowSums,
    /// The values of a circuit's gates.
    values: Vec<circuit::CacheLine>,
}

impl Workspace {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { row_sums: RowSums::new(), values: Vec::new() }
    }
}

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
    fn replace_all(&mut self, plane: &mut Plane, with: &Plane) {
        for vector in 0..64 / V::ROWS {
            self.replace(plane, vector * V::ROWS, V::load(&with[vector * V::ROWS..]));
        }
    }

    #[inline(always)]
    fn finish(self) -> Change {
        Change { anywhere: self.anywhere.columns(), top: self.top, bottom: self.bottom }
    }
}

/// Replaces `next` with what `rule` makes of each square and the sum of its 3x3 block.
#[inline(always)]
fn step_by_sums<V: Lanes>(
    rule: &impl SumRule,
    tile: &Surroundings<'_>,
    next: &mut Plane,
    Workspace { row_sums, .. }: &mut Workspace,
) -> Change {
    let (mut sliding, mut differences) = (SlidingSums::<V>::new(tile), Differences::new());
    if V::SHIFTS_ROWS_SLOWLY {
        row_sums.fill::<V>(tile);
    }
    for vector in 0..64 / V::ROWS {
        let row = vector * V::ROWS;
        let sum = if V::SHIFTS_ROWS_SLOWLY { row_sums.sum_at(row) } else { sliding.sum_at(tile, row) };
        differences.replace(next, row, rule.next(V::load(&tile.own[row..]), sum));
    }
    differences.finish()
}

/// Counts the squares that are set in any of the first `counted` planes of their tile.
/// `planes` has those of one tile after another.
pub(super) struct CountSquares<'a> {
    pub planes: &'a [Plane],
    pub planes_per_tile: usize,
    pub counted: usize,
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
            total += count(&union(&tile[..self.counted]));
        }
        total
    }
}
