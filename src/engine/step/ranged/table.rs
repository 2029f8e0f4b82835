//! The summed table of one block of the world, from which the sums of its squares are read.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use super::plan::{MARGIN, SumPlan};
use crate::engine::tree::Tile;
use crate::life::{CountRanges, Direction, Family, Place, Ranged, Region, State, World};

/// Where the critters come from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub world: World,
    /// A place at which a tile starts.
    pub corner: Place,
    /// The tile that holds a place, if it has critters.
    pub tile_at: &'a (dyn Fn(Place) -> Option<&'a Tile> + Sync),
}

impl Source<'_> {
    /// The squares of `region` that are in one of `states`, as rows of words. Its left side lines up with the tiles.
    fn bits(self, region: Region, states: &[State]) -> Vec<u64> {
        let width = region.columns().div_ceil(64) as usize;
        let mut words = vec![0; width * region.rows() as usize];
        let within = |along: i64, corner: i64| (along.wrapping_sub(corner) & 63) as usize;
        let word = |tile: &Tile, row: usize| match states {
            [State::ONE] => tile.upper().iter().fold(tile.occupied[row], |ones, plane| ones & !plane[row]),
            _ => states.iter().fold(0, |word, &state| word | tile.row(row).squares_in(state)),
        };
        // Each piece is a rectangle that lies in one word's columns, and stands for one within a single tile.
        let (board, is_twisted) = (self.world.region(), self.world.edges().is_twisted());
        let length = |along: i64, corner: i64, first: i64, last: i64, joined: Option<u32>| {
            let image = joined.map_or(along, |length| along.rem_euclid(length.into()));
            let to_edge = if image < first { first.abs_diff(image) } else { last.abs_diff(image) + 1 };
            if is_twisted && image != along {
                1
            } else {
                to_edge.min(64 - within(image, corner) as u64) as usize
            }
        };
        let is_joined = is_twisted || self.world.edges().wraps();
        let [rows, columns] =
            [self.world.rows(), self.world.columns()].map(|length| length.filter(|_| is_joined));
        let leaves_board = is_twisted && !board.encloses(region);
        let mut top = 0;
        while top < region.rows() as usize {
            let row = region.top + top as i64;
            let height =
                if leaves_board { 1 } else { length(row, self.corner.row, board.top, board.bottom, rows) };
            let (height, mut left) = (height.min(region.rows() as usize - top), 0);
            while left < region.columns() as usize {
                let column = region.left + left as i64;
                let is_reversed = is_twisted && !(board.top..=board.bottom).contains(&row);
                let span = if is_reversed {
                    1
                } else {
                    length(column, self.corner.column, board.left, board.right, columns)
                };
                let span = span.min(64 - left % 64);
                if let Some(image) = self.world.locate(Place::new(row, column))
                    && let Some(tile) = (self.tile_at)(image)
                {
                    let (first_row, first_column) =
                        (within(image.row, self.corner.row), within(image.column, self.corner.column));
                    for row in 0..height {
                        let piece = word(tile, first_row + row) >> first_column & u64::MAX >> (64 - span);
                        words[(top + row) * width + left / 64] |= piece << (left % 64);
                    }
                }
                left += span;
            }
            top += height;
        }
        words
    }
}

/// A number of the table. It wraps around, which does no harm if it can tell all of a rule's sums apart.
pub(super) trait Entry:
    Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn wrapped(number: i32) -> Self;
    fn unsigned(self) -> u32;
}

macro_rules! entry {
    ($($number:ty),*) => {$(
        impl Entry for Wrapping<$number> {
            #[inline(always)]
            fn wrapped(number: i32) -> Self {
                Self(number as $number)
            }

            #[inline(always)]
            fn unsigned(self) -> u32 {
                self.0.into()
            }
        }
    )*};
}
entry!(u16, u32);

/// For each byte, how many of its bits are set up to and with each.
static BITS_SO_FAR: [[u16; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        table[index / 8][index % 8] = ((index / 8) & ((2 << (index % 8)) - 1)).count_ones() as u16;
        index += 1;
    }
    table
};

pub(super) struct SummedTable<'a, T> {
    plan: &'a SumPlan,
    entries: Vec<T>,
    /// The squares that have an entry.
    window: Region,
    /// The sum among empty squares.
    background: i32,
}

impl<'a, T: Entry> SummedTable<'a, T> {
    /// `block` must line up with the tiles on its left and its right.
    #[inline(always)]
    pub fn new(source: Source<'_>, rule: &Ranged, plan: &'a SumPlan, block: Region) -> Self {
        let margin = rule.reach() + MARGIN;
        let [in_bytes, in_words] = [8, 64].map(|unit| (margin as u64).next_multiple_of(unit) as i64);
        let window =
            Region { left: block.left - in_bytes, right: block.right + in_bytes, ..block.grown(margin) };
        let (width, skipped) = (window.columns() as usize, (in_words - in_bytes) as usize / 8);
        let mut entries = vec![T::default(); width * window.rows() as usize];

        let weight = |state| rule.state_weight(state) - rule.state_weight(State::EMPTY);
        let mut states: Vec<State> =
            (1..=rule.last_state().0).map(State).filter(|&state| weight(state) != 0).collect();
        states.sort_by_key(|&state| weight(state));
        for alike in states.chunk_by(|&a, &b| weight(a) == weight(b)) {
            let (words, weight) = (
                source.bits(Region { left: block.left - in_words, ..window }, alike),
                T::wrapped(weight(alike[0])),
            );
            for (entries, words) in
                entries.chunks_exact_mut(width).zip(words.chunks_exact(words.len() / window.rows() as usize))
            {
                let mut before = T::default();
                for (index, eight) in entries.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                    let byte = (words[(index + skipped) / 8] >> ((index + skipped) % 8 * 8)) as u8;
                    let so_far = &BITS_SO_FAR[usize::from(byte)];
                    let mut sums = *eight;
                    for bit in 0..8 {
                        sums[bit] = sums[bit] + (before + T::wrapped(so_far[bit].into())) * weight;
                    }
                    (*eight, before) = (sums, before + T::wrapped(byte.count_ones() as i32));
                }
            }
        }
        for &way in plan.directions {
            sum_along(&mut entries, width, way);
        }
        Self { plan, entries, window, background: plan.total * rule.state_weight(State::EMPTY) }
    }

    /// The sums of 64 squares from `start` to the right, without the background and the plan's `middle_rest`.
    #[inline(always)]
    pub fn sums(&self, start: Place, starts_odd: bool) -> [T; 64] {
        let first = self.sums_by(&self.plan.terms[0], start);
        let Some(odd_terms) = self.plan.terms.get(1) else { return first };
        let mut sums = self.sums_by(odd_terms, start);
        for column in (usize::from(starts_odd)..64).step_by(2) {
            sums[column] = first[column];
        }
        sums
    }

    #[inline(always)]
    fn sums_by(&self, terms: &[(Direction, i32)], start: Place) -> [T; 64] {
        let width = self.window.columns() as i64;
        let own = (start.row - self.window.top) * width + (start.column - self.window.left);
        let mut sums = [T::default(); 64];
        for &(way, factor) in terms {
            let (entries, factor) =
                (&self.entries[(own + way.rows * width + way.columns) as usize..][..64], T::wrapped(factor));
            for column in 0..64 {
                sums[column] = sums[column] + entries[column] * factor;
            }
        }
        sums
    }

    /// What [`sums`](Self::sums) lacks for a square in `state`.
    #[inline(always)]
    pub fn rest(&self, rule: &Ranged, state: State) -> i32 {
        self.background + self.plan.middle_rest * rule.state_weight(state)
    }
}

#[inline(always)]
fn sum_along<T: Entry>(entries: &mut [T], width: usize, way: Direction) {
    let (down, [from, to]) =
        (way.rows as usize, [-way.columns, way.columns].map(|start| start.max(0) as usize));
    for top in (down * width..entries.len()).step_by(width) {
        let (above, rest) = entries.split_at_mut(top);
        let row = &mut rest[..width];
        if down == 0 {
            (to..width).for_each(|column| row[column] = row[column] + row[column - to]);
            continue;
        }
        for (entry, &earlier) in row[to..].iter_mut().zip(&above[top - down * width..][from..width]) {
            *entry = *entry + earlier;
        }
    }
}

/// A bit for each of `sums` that is one of `counts` once `rest` is added.
#[inline(always)]
pub(super) fn matching<T: Entry>(sums: &[T; 64], rest: i32, counts: &CountRanges) -> u64 {
    let mut flags = [0u8; 64];
    for range in counts.ranges() {
        let (least, span) = (T::wrapped(range.start() - rest), T::wrapped(range.end() - range.start()));
        for column in 0..64 {
            flags[column] |= u8::from(sums[column] - least <= span);
        }
    }
    let mut bits = 0;
    for (index, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        // The product gathers the low bit of each of eight bytes in its top byte.
        bits |= (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    bits
}
