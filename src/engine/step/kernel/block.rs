//! Many generations of a large rectangle at once, under a Life-like rule.
//!
//! Where nearly every square changes, the bookkeeping of tiles costs more than the rule. A block is copied out with a
//! margin as wide as the generations, so it needs nothing from its neighbors until it is done. Its layout makes each
//! neighbor a whole vector:
//!
//! - Each column of words is cut into as many runs of rows as a vector has lanes, and a vector holds one row of each run.
//! - A step writes each square one bit further west. It then reads only its own column and the next, and can write
//!   in place. That drift uses up the western margin, so the result lines up with the tiles.

use std::cell::RefCell;

use bytemuck::Zeroable;

use super::circuit::CacheLine;
use super::life_like::SumRule;
use super::sums::{BlockSum, RowSum};
use super::{Lanes, VectorJob};

/// The two margins must fit in one column of words.
pub(in crate::engine::step) const MAX_BLOCK_GENERATIONS: usize = 32;

/// Where a block's squares come from and go to. Rows and columns count from its top left.
pub(in crate::engine::step) trait BlockSquares {
    /// Adds 64 columns from `left` on to `words`, which has one word a row from `top` on.
    fn read(&self, left: i64, top: i64, words: &mut [u64]);

    /// Takes the result for the columns from `64 * index` on.
    fn write(&mut self, index: usize, words: &[u64]);
}

pub(in crate::engine::step) struct Block<'a> {
    pub squares: &'a mut dyn BlockSquares,
    /// Its width in words.
    pub columns: usize,
    pub rows: usize,
    pub generations: usize,
    /// The rows and the columns of squares just past a board's dead edges, which must stay empty.
    pub dead_rows: Option<[i64; 2]>,
    pub dead_columns: Option<[i64; 2]>,
}

pub(super) struct StepBlock<'a, R>(pub &'a R, pub Block<'a>);

impl<R: SumRule> VectorJob for StepBlock<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        thread_local! {
            /// Some allocators would ask the system for this much memory each time.
            static BUFFER: RefCell<Vec<CacheLine>> = const { RefCell::new(Vec::new()) };
        }
        let (rule, block) = (self.0.clone(), self.1);
        let (margin, height) = (block.generations, (block.rows + 2 * block.generations).next_multiple_of(16));
        let depth = height / V::ROWS;
        let mut buffer = BUFFER.take();
        buffer.resize((block.columns + 2) * height / 8, CacheLine::zeroed());
        // The spare column holds one in the plain order. As the last one's neighbor it spoils only the margin.
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut buffer);
        let spare = (block.columns + 1) * height;

        let (columns, plain) = words.split_at_mut(spare);
        for (index, column) in columns.chunks_exact_mut(height).enumerate() {
            plain.fill(0);
            block.squares.read(64 * index as i64 - margin as i64, -(margin as i64), plain);
            for (row, vector) in column.chunks_exact_mut(V::ROWS).enumerate() {
                for (lane, word) in vector.iter_mut().enumerate() {
                    *word = plain[lane * depth + row];
                }
            }
        }
        for drift in (0..margin as i64).rev() {
            for start in (0..spare).step_by(height) {
                let (own, east) = words[start..][..2 * height].split_at_mut(height);
                step_column::<V>(&rule, own, east);
            }
            for row in block.dead_rows.into_iter().flatten() {
                if let Ok(row) = usize::try_from(row + margin as i64)
                    && row < height
                {
                    words[row % depth * V::ROWS + row / depth..]
                        .iter_mut()
                        .step_by(height)
                        .for_each(|word| *word = 0);
                }
            }
            for column in block.dead_columns.into_iter().flatten() {
                if let Ok(bit) = usize::try_from(column + drift)
                    && let Some(column) = words.chunks_exact_mut(height).nth(bit / 64)
                {
                    column.iter_mut().for_each(|word| *word &= !(1 << (bit % 64)));
                }
            }
        }
        let (columns, plain) = words.split_at_mut(spare);
        for (index, column) in columns.chunks_exact(height).take(block.columns).enumerate() {
            for (row, vector) in column.chunks_exact(V::ROWS).enumerate() {
                for (lane, &word) in vector.iter().enumerate() {
                    plain[lane * depth + row] = word;
                }
            }
            block.squares.write(index, &plain[margin..][..block.rows]);
        }
        BUFFER.set(buffer);
    }
}

/// Some rows' squares, one bit further west, and their sums.
#[inline(always)]
fn read_rows<V: Lanes>(own: &[u64], east: &[u64]) -> (V, RowSum<V>) {
    let (own, east) = (V::load(own), V::load(east));
    let middle = own.eastern(east);
    (middle, RowSum::of_three(own, middle, own.second_eastern(east)))
}

/// Takes two vectors at a time, because their blocks have two rows in common.
#[inline(always)]
fn step_column<V: Lanes>(rule: &impl SumRule, own: &mut [u64], east: &[u64]) {
    let (rows, last) = (V::ROWS, own.len() - V::ROWS);
    let east = &east[..own.len()];
    let (mut alive, mut sum) = read_rows::<V>(own, east);
    let (mut above, below_last) =
        (read_rows::<V>(&own[last..], &east[last..]).1.rotated_south(), sum.rotated_north());
    let mut row = 0;
    while row + 3 * rows <= own.len() {
        let (own, east) = (&mut own[row..][..3 * rows], &east[row..][..3 * rows]);
        let (second_alive, second) = read_rows::<V>(&own[rows..], &east[rows..]);
        let (third_alive, third) = read_rows::<V>(&own[2 * rows..], &east[2 * rows..]);
        rule.next(alive, BlockSum::of(sum, second, above)).store(own);
        rule.next(second_alive, BlockSum::of(sum, second, third)).store(&mut own[rows..]);
        (above, alive, sum, row) = (second, third_alive, third, row + 2 * rows);
    }
    let (second_alive, second) = read_rows::<V>(&own[last..], &east[last..]);
    rule.next(alive, BlockSum::of(sum, second, above)).store(&mut own[row..]);
    rule.next(second_alive, BlockSum::of(sum, second, below_last)).store(&mut own[last..]);
}
