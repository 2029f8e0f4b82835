//! Where most tiles are awake, steps the whole rectangle around them in blocks, for many generations at a time.
//!
//! Blocks read one phase of the grid and write the other, so threads meet only when all are done.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::Slot;
use super::topology::Topology;
use crate::engine::step::kernel::{Block, BlockSquares, Kernel, prefetch};
use crate::engine::tree::{Plane, TilePlace};

/// The most columns and rows of tiles in a block, which should stay in a core's second cache.
const LARGEST_BLOCK: (usize, usize) = (32, 8);
/// Below this many tiles, too much of a block is margin.
const SMALLEST_BLOCK: usize = 32;
/// About how many tiles a block steps in the time that a pass takes for one.
const SPEED: f64 = 1.5;
/// What setting out blocks costs, in tiles.
const OVERHEAD: f64 = 4.0;
/// A pass costs less than copying tiles into blocks and back for fewer generations.
pub(super) const FEWEST_GENERATIONS: u64 = 8;
/// The generations of blocks between the passes that count the tiles that are awake. They double while most stay so.
const STRETCHES: Range<u64> = 128..1024;

/// A rectangle of tiles.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Area {
    pub rows: Range<i64>,
    pub columns: Range<i64>,
}

impl Area {
    fn width(&self) -> usize {
        self.columns.end.abs_diff(self.columns.start) as usize
    }

    fn height(&self) -> usize {
        self.rows.end.abs_diff(self.rows.start) as usize
    }

    /// Whether blocks over this area are faster than passes over so many tiles.
    pub fn beats_passes_over(&self, tiles: usize) -> bool {
        self.width() as f64 * self.height() as f64 + OVERHEAD < SPEED * tiles as f64
    }

    /// In reading order.
    pub fn places(&self) -> impl Iterator<Item = TilePlace> + use<> {
        self.rows
            .clone()
            .cartesian_product(self.columns.clone())
            .map(|(row, column)| TilePlace { row, column })
    }

    fn index_of(&self, TilePlace { row, column }: TilePlace) -> Option<usize> {
        (self.rows.contains(&row) && self.columns.contains(&column))
            .then(|| (row - self.rows.start) as usize * self.width() + (column - self.columns.start) as usize)
    }

    /// Cuts it into blocks of about one size. Several threads get a few each, so that a slow one can leave some.
    fn blocks(&self, threads: usize) -> Vec<Self> {
        let (mut across, mut down) =
            (self.width().div_ceil(LARGEST_BLOCK.0), self.height().div_ceil(LARGEST_BLOCK.1));
        while threads > 1
            && across * down < 4 * threads
            && self.width() * self.height() >= 2 * SMALLEST_BLOCK * across * down
        {
            *(if self.width() / across > self.height() / down { &mut across } else { &mut down }) *= 2;
        }
        let cut = |whole: &Range<i64>, parts: usize| {
            let (start, length) = (whole.start, whole.end - whole.start);
            (0..=parts as i64)
                .map(move |part| start + length * part / parts as i64)
                .tuple_windows()
                .map(|(a, b)| a..b)
        };
        let blocks = cut(&self.rows, down).cartesian_product(cut(&self.columns, across));
        blocks.map(|(rows, columns)| Self { rows, columns }).collect()
    }
}

/// An area that has all the critters and a tile in every place.
pub(super) struct CoveredArea {
    pub area: Area,
    /// In reading order.
    pub slots: Vec<Slot>,
}

impl CoveredArea {
    /// Writes into `next` what becomes of `now`. With several `threads`, it runs on those of the current pool.
    pub fn step(
        &self,
        kernel: &Kernel,
        topology: Topology,
        (now, next): (&[Plane], &mut [Plane]),
        generations: usize,
        threads: usize,
    ) {
        let mut unclaimed: Vec<Option<&mut Plane>> = next.iter_mut().map(Some).collect();
        let blocks = self.area.blocks(threads).into_iter().map(|area| {
            let slots = area
                .rows
                .clone()
                .flat_map(|row| self.slots_from(TilePlace { row, column: area.columns.start }, area.width()));
            let mut next = Vec::with_capacity(area.width() * area.height());
            next.extend(slots.filter_map(|&slot| unclaimed[slot as usize].take()));
            BlockOfTiles { whole: self, topology, now, next, area }
        });
        let step = |mut block: BlockOfTiles<'_>| {
            let area = block.area.clone();
            kernel.step_block(Block {
                squares: &mut block,
                columns: area.width(),
                rows: 64 * area.height(),
                generations,
                dead_rows: topology.down.dead_squares(area.rows.start),
                dead_columns: topology.across.dead_squares(area.columns.start),
            });
        };
        if threads > 1 {
            blocks.collect_vec().into_par_iter().with_max_len(1).for_each(step);
        } else {
            blocks.for_each(step);
        }
    }

    fn slots_from(&self, place: TilePlace, count: usize) -> &[Slot] {
        self.area.index_of(place).map_or(&[], |first| &self.slots[first..][..count])
    }
}

struct BlockOfTiles<'a> {
    whole: &'a CoveredArea,
    topology: Topology,
    area: Area,
    /// By slot.
    now: &'a [Plane],
    /// The block's own, in reading order.
    next: Vec<&'a mut Plane>,
}

impl BlockSquares for BlockOfTiles<'_> {
    fn read(&self, left: i64, top: i64, words: &mut [u64]) {
        for columns in self.topology.across.pieces(self.area.columns.start, left, 64) {
            let mask = u64::MAX >> (64 - columns.length);
            for rows in self.topology.down.pieces(self.area.rows.start, top, words.len()) {
                // The next column is read next, and lies too far apart for the processor to see that.
                for &slot in self.whole.slots_from(TilePlace { row: rows.tile, column: columns.tile + 2 }, 1)
                {
                    self.now[slot as usize]
                        .iter()
                        .step_by(8)
                        .filter(|_| columns.in_whole == 0)
                        .for_each(prefetch);
                }
                for &slot in self.whole.slots_from(TilePlace { row: rows.tile, column: columns.tile }, 1) {
                    let source = &self.now[slot as usize][rows.in_tile..][..rows.length];
                    for (word, source) in words[rows.in_whole..].iter_mut().zip(source) {
                        *word |= (source >> columns.in_tile & mask) << columns.in_whole;
                    }
                }
            }
        }
    }

    fn write(&mut self, index: usize, words: &[u64]) {
        let on_board = u64::MAX >> (64 - self.topology.across.length(self.area.columns.start + index as i64));
        let planes = self.next[index..].iter_mut().step_by(self.area.width());
        for ((plane, words), row) in planes.zip(words.chunks(64)).zip(self.area.rows.clone()) {
            for (word, stepped) in plane.iter_mut().zip(&words[..self.topology.down.length(row).into()]) {
                *word = stepped & on_board;
            }
        }
    }
}

/// When to step in blocks. They do not tell which tiles could sleep, so now and then passes must count those.
pub(super) struct DenseSchedule {
    /// The generations that are left of the present stretch of blocks.
    pub left: u64,
    /// The length of that stretch, or 0 if the last review chose passes.
    stretch: u64,
    /// The passes to make before the next review.
    passes_to_go: u32,
}

impl DenseSchedule {
    pub const NEW: Self = Self { left: 0, stretch: 0, passes_to_go: 2 };

    /// `pays` tells whether blocks would be faster, and is asked only now and then.
    pub fn wants_blocks(&mut self, pays: impl FnOnce() -> bool) -> bool {
        if self.left == 0 && self.passes_to_go == 0 {
            self.stretch = if pays() { (2 * self.stretch).clamp(STRETCHES.start, STRETCHES.end) } else { 0 };
            // The first two passes after blocks step every tile.
            (self.left, self.passes_to_go) = (self.stretch, if self.stretch > 0 { 3 } else { 64 });
        }
        self.left > 0
    }

    pub fn count_pass(&mut self) {
        self.passes_to_go = self.passes_to_go.saturating_sub(u32::from(self.left == 0));
    }
}
