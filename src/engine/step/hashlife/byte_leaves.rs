//! The bottom of the recursion under a rule file: small leaves with a byte for each square.
//!
//! Squares are looked up one by one here, which costs so much that even small results are worth remembering.

use bytemuck::{Pod, Zeroable};

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, LeafItem, Nodes, Stretch};
use super::node::{Id, Quadrants};
use super::table::{Key, mix};
use crate::engine::step::kernel::StateLookup;
use crate::engine::tree::{Node, TILE_LEVEL, Tile};
use crate::life::StateBits;

const SIDE: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct ByteLeaf([[u8; SIDE]; SIDE]);

impl ByteLeaf {
    /// The part of `rows` that has its top left here.
    #[inline(always)]
    fn cut<const WIDTH: usize>(rows: &[[u8; WIDTH]; WIDTH], top: usize, left: usize) -> Self {
        let mut leaf = Self::zeroed();
        for (row, squares) in leaf.0.iter_mut().enumerate() {
            squares.copy_from_slice(&rows[top + row][left..][..SIDE]);
        }
        leaf
    }

    #[inline(always)]
    fn paste<const WIDTH: usize>(&self, rows: &mut [[u8; WIDTH]; WIDTH], top: usize, left: usize) {
        for (row, squares) in self.0.iter().enumerate() {
            rows[top + row][left..][..SIDE].copy_from_slice(squares);
        }
    }
}

impl LeafItem for ByteLeaf {
    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.is_same(&Self::zeroed())
    }
}

impl Key for ByteLeaf {
    type Item = Self;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let pairs: &[[u64; 2]] = bytemuck::cast_slice(std::slice::from_ref(self));
        pairs.iter().fold(0, |hash, &[a, b]| mix(a ^ hash, b).wrapping_mul(0x2545_f491_4f6c_dd1d))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// Where quadrant `index` of a square of `side` starts, if the square starts at `top` and `left`.
const fn corner(index: usize, side: usize, (top, left): (usize, usize)) -> (usize, usize) {
    (top + index / 2 * side / 2, left + index % 2 * side / 2)
}

impl Bottom for StateLookup {
    type Leaf = ByteLeaf;
    const LEVEL: u32 = SIDE.ilog2() + 1;

    #[inline(always)]
    fn step(
        &self,
        nodes: Nodes<'_, ByteLeaf>,
        quadrants: Quadrants,
        stretch: Stretch,
        middle: &mut ByteLeaf,
        _: &mut Vec<ByteLeaf>,
    ) {
        const WIDTH: usize = 2 * SIDE;
        /// Steps the squares that lie `margin` or more from the sides.
        #[inline(always)]
        fn step_inner(lookup: StateLookup, rows: &mut [[u8; WIDTH]; WIDTH], margin: usize) {
            let before = *rows;
            for (row, next) in rows.iter_mut().enumerate().take(WIDTH - margin).skip(margin) {
                let start = (row - 1) * WIDTH + margin - 1;
                lookup.step_row::<WIDTH>(&before.as_flattened()[start..], &mut next[margin..WIDTH - margin]);
            }
        }
        let mut rows = [[0; WIDTH]; WIDTH];
        for (index, quadrant) in quadrants.into_iter().enumerate() {
            let (top, left) = corner(index, WIDTH, (0, 0));
            nodes.leaf(quadrant).paste(&mut rows, top, left);
        }
        for margin in 1..=SIDE / 2 {
            if margin + stretch.generations as usize > SIDE / 2 {
                step_inner(*self, &mut rows, margin);
            }
        }
        *middle = ByteLeaf::cut(&rows, SIDE / 2, SIDE / 2);
    }

    fn import(attempt: &mut Attempt<'_, ByteLeaf>, tile: &Tile) -> Result<Id, Stop> {
        fn part(
            attempt: &mut Attempt<'_, ByteLeaf>,
            rows: &[[u8; 64]; 64],
            side: usize,
            start: (usize, usize),
        ) -> Result<Id, Stop> {
            if side == SIDE {
                return attempt.leaf(&ByteLeaf::cut(rows, start.0, start.1), &[]);
            }
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|index| part(attempt, rows, side / 2, corner(index, side, start)));
            attempt.branch([a?, b?, c?, d?])
        }
        part(attempt, &std::array::from_fn(|row| tile.state_row(row)), 1 << TILE_LEVEL, (0, 0))
    }

    fn export(nodes: Nodes<'_, ByteLeaf>, quadrants: Quadrants) -> Node {
        fn paste(
            nodes: Nodes<'_, ByteLeaf>,
            quadrants: Quadrants,
            rows: &mut [[u8; 64]; 64],
            side: usize,
            start: (usize, usize),
        ) {
            for (index, id) in quadrants.into_iter().enumerate().filter(|&(_, id)| id != Id::EMPTY) {
                let (top, left) = corner(index, side, start);
                match id.is_leaf() {
                    true => nodes.leaf(id).paste(rows, top, left),
                    false => paste(nodes, nodes.quadrants(id), rows, side / 2, (top, left)),
                }
            }
        }
        let mut rows = [[0; 64]; 64];
        paste(nodes, quadrants, &mut rows, 1 << TILE_LEVEL, (0, 0));
        Node::tile_from_rows(&rows.each_ref().map(StateBits::from_numbers))
    }
}
