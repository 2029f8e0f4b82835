//! The summed table of one block of the world, from which the sums of its squares are read.
//!
//! Its numbers wrap around, which does no harm as long as they can tell all of a rule's sums apart.

use super::plan::{MARGIN, SumPlan};
use super::source::Source;
use crate::engine::step::kernel::Lanes;
use crate::engine::step::kernel::numbers::{self, Number, numbers_in};
use crate::life::{CountRanges, Direction, Family, Place, Ranged, Region};

/// For each byte, how many of its bits are set up to and with each, and eight times how many are in all.
static BIT_COUNTS: [[[u16; 8]; 2]; 256] = {
    let (mut table, mut index) = ([[[0; 8]; 2]; 256], 0);
    while index < 8 * 256 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][0][bit] = (byte & ((2 << bit) - 1)).count_ones() as u16;
        table[byte][1][bit] = byte.count_ones() as u16;
        index += 1;
    }
    table
};

/// The sums of 64 squares in each of a few rows. The narrowest vectors need all 32 places for one row.
pub(super) type Sums<V> = [V; 32];

/// How many rows to sum at once. Eight vectors stay in registers, and share the cost of going through the terms.
#[inline(always)]
pub(super) fn rows_at_once<V: Lanes, T: Number>() -> usize {
    (numbers_in::<V, T>() / 8).max(1)
}

pub(super) struct SummedTable<'a, T> {
    entries: &'a [T],
    /// The squares that have an entry.
    window: Region,
    /// One for each list of the plan's terms.
    terms: Vec<PlacedTerms>,
}

/// Terms by how far their entries lie from the square's own. Most have the factor 1 or -1, and need no multiplying.
#[derive(Default)]
struct PlacedTerms {
    /// With the bits to invert, since a number's negative is its inverse plus one.
    units: Vec<(isize, u64)>,
    /// The sum of those ones, as a word.
    start: u64,
    /// With the factor as a word.
    multiples: Vec<(isize, u64)>,
}

impl PlacedTerms {
    fn new<T: Number>(terms: &[(Direction, i32)], width: usize) -> Self {
        let negatives = terms.iter().filter(|&&(_, factor)| factor == -1).count();
        let mut placed = Self { start: T::repeated(negatives as i32), ..Self::default() };
        for &(way, factor) in terms {
            let offset = (way.rows * width as i64 + way.columns) as isize;
            match factor {
                1 => placed.units.push((offset, 0)),
                -1 => placed.units.push((offset, u64::MAX)),
                _ => placed.multiples.push((offset, T::repeated(factor))),
            }
        }
        placed
    }
}

impl<'a, T: Number> SummedTable<'a, T> {
    /// `block` must line up with the tiles on its left and its right. The entries are kept in `memory`.
    #[inline(always)]
    pub fn new<V: Lanes>(
        source: Source<'_>,
        rule: &Ranged,
        plan: &SumPlan,
        block: Region,
        memory: &'a mut Vec<u32>,
    ) -> Self {
        let margin = rule.reach() + MARGIN;
        // A row is then a whole number of vectors.
        let units = [(numbers_in::<V, T>() as u64 / 2).max(16), 64];
        let [beside, in_words] = units.map(|unit| (margin as u64).next_multiple_of(unit) as i64);
        let window = Region { left: block.left - beside, right: block.right + beside, ..block.grown(margin) };
        let (width, skipped) = (window.columns() as usize, (in_words - beside) as usize / 8);
        let length = window.area() as usize * size_of::<T>() / size_of::<u32>();
        memory.resize(length.max(memory.len()), 0);
        let entries: &mut [T] = bytemuck::cast_slice_mut(&mut memory[..length]);

        if plan.layers.is_empty() {
            entries.fill(T::zeroed());
        }
        let mut counts = vec![T::zeroed(); width];
        for (index, (states, weight)) in plan.layers.iter().enumerate() {
            let mut words = source.bits(Region { left: block.left - in_words, ..window }, states);
            words.iter_mut().for_each(|word| *word = word.to_le());
            let rows =
                bytemuck::cast_slice::<_, u8>(&words).chunks_exact(8 * words.len() / window.rows() as usize);
            for (entries, bytes) in entries.chunks_exact_mut(width).zip(rows) {
                if (index, *weight) == (0, 1) {
                    count_along(&bytes[skipped..], entries);
                    continue;
                }
                count_along(&bytes[skipped..], &mut counts);
                if index == 0 {
                    entries.fill(T::zeroed());
                }
                add::<V, T>(entries, &counts, *weight);
            }
        }
        for &way in plan.directions {
            sum_along::<V, T>(entries, width, way);
        }
        let terms = plan.terms.iter().map(|terms| PlacedTerms::new::<T>(terms, width)).collect();
        Self { entries, window, terms }
    }

    /// How many lists of terms there are.
    #[inline(always)]
    pub fn side_count(&self) -> usize {
        self.terms.len()
    }

    /// Which of the 64 squares from `start` a list of terms is for.
    #[inline(always)]
    pub fn squares_of(&self, side: usize, start: Place) -> u64 {
        const EVERY_OTHER: u64 = 0x5555_5555_5555_5555;
        if self.terms.len() == 1 { u64::MAX } else { EVERY_OTHER << u32::from(start.is_odd() != (side == 1)) }
    }

    /// The sums of `rows` rows of 64 squares from `start`, without the plan's [`rest`](SumPlan::rest).
    #[inline(always)]
    pub fn sums<V: Lanes>(&self, start: Place, rows: usize, side: usize) -> Sums<V> {
        let (terms, step, width) = (&self.terms[side], numbers_in::<V, T>(), self.window.columns() as usize);
        let own = (start.row - self.window.top) as usize * width + (start.column - self.window.left) as usize;
        let mut sums = [V::splat(terms.start); 32];
        for (list, are_units) in [(&terms.units, true), (&terms.multiples, false)] {
            for &(offset, word) in list {
                let entries = &self.entries[own.wrapping_add_signed(offset)..];
                for row in 0..rows {
                    for (index, numbers) in entries[row * width..][..64].chunks_exact(step).enumerate() {
                        let (term, sum) =
                            (numbers::load::<V, T>(numbers), &mut sums[row * 64 / step + index]);
                        let term =
                            if are_units { term ^ V::splat(word) } else { term.times::<T>(V::splat(word)) };
                        *sum = sum.plus::<T>(term);
                    }
                }
            }
        }
        sums
    }
}

/// Sets each of `counts` to how many bits are set up to and with its own. A row is too short to overflow 16 bits.
#[inline(always)]
fn count_along<T: Number>(bytes: &[u8], counts: &mut [T]) {
    let mut before = [0u16; 8];
    for (eight, &byte) in counts.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
        let [so_far, in_all] = BIT_COUNTS[usize::from(byte)];
        for bit in 0..8 {
            eight[bit] = T::wrapped(before[bit].wrapping_add(so_far[bit]).into());
            before[bit] = before[bit].wrapping_add(in_all[bit]);
        }
    }
}

/// Adds `others` times `factor` to `entries`, as far as both go in whole vectors.
#[inline(always)]
fn add<V: Lanes, T: Number>(entries: &mut [T], others: &[T], factor: i32) {
    let step = numbers_in::<V, T>();
    for (entries, others) in entries.chunks_exact_mut(step).zip(others.chunks_exact(step)) {
        let term = numbers::load::<V, T>(others);
        let term = if factor == 1 { term } else { term.times::<T>(V::splat(T::repeated(factor))) };
        numbers::store(numbers::load::<V, T>(entries).plus::<T>(term), entries);
    }
}

/// Adds to each entry the one that lies `way` before it. Where that is in another row, it lands in the margin.
#[inline(always)]
fn sum_along<V: Lanes, T: Number>(entries: &mut [T], width: usize, way: Direction) {
    let back = (way.rows * width as i64 + way.columns) as usize;
    let step = numbers_in::<V, T>();
    if back < step {
        return (back..entries.len()).for_each(|at| {
            entries[at] = T::wrapped(entries[at].into().wrapping_add(entries[at - back].into()))
        });
    }
    // A stretch no longer than the way back needs only entries that are finished.
    for start in (back.next_multiple_of(step)..entries.len()).step_by(back - back % step) {
        let (finished, rest) = entries.split_at_mut(start);
        add::<V, T>(rest, &finished[start - back..], 1);
    }
}

/// Tells which sums are among some counts.
pub(super) struct CountTest(Vec<[u64; 2]>);

impl CountTest {
    /// `rest` is what each sum lacks.
    pub fn new<T: Number>(counts: &CountRanges, rest: i32) -> Self {
        let as_words = |range: &std::ops::RangeInclusive<i32>| {
            [rest - range.start(), range.end() - range.start()].map(T::repeated)
        };
        Self(counts.ranges().iter().map(as_words).collect())
    }

    /// For each of the [`rows_at_once`] in `sums`, a bit for each sum that passes.
    #[inline(always)]
    pub fn passing<V: Lanes, T: Number>(&self, sums: &Sums<V>) -> [u64; 8] {
        let (mut bits, step) = ([0; 8], numbers_in::<V, T>());
        for &[shift, span] in &self.0 {
            for (vector, sums) in sums[..rows_at_once::<V, T>() * 64 / step].iter().enumerate() {
                let passing = sums.plus::<T>(V::splat(shift)).at_most::<T>(V::splat(span));
                bits[vector * step / 64] |= passing << (vector * step % 64);
            }
        }
        bits
    }
}
