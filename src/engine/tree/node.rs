use std::sync::Arc;

use crate::life::{SquareCounts, State, StateBits};

/// A tile is `2^6` squares wide.
pub(in crate::engine) const TILE_LEVEL: u32 = 6;

/// One bit a square of a tile: one word a row, with bit `i` for column `i`.
pub(in crate::engine) type Plane = [u64; 64];

pub(in crate::engine) const BLANK: Plane = [0; 64];

/// What the allocator and the reference counts add to a node.
const ALLOCATION: usize = 32;
pub(in crate::engine) const BRANCH_BYTES: usize = ALLOCATION + size_of::<Branch>();

/// A square part of a tree. It is a cheap handle, and one node may stand in many places.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) enum Node {
    /// No critters, at any level. Tiles and branches always hold some.
    #[default]
    Empty,
    Tile(Arc<Tile>),
    Branch(Arc<Branch>),
}

/// 64x64 squares, in the bit planes that [`StateBits`] describes.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::engine) struct Tile {
    pub occupied: Plane,
    /// The last is never blank, so equal tiles have equal planes.
    upper: Box<[Plane]>,
    occupied_count: u16,
    higher_count: u16,
    even_count: u16,
}

#[derive(Debug)]
pub(in crate::engine) struct Branch {
    /// North-west, north-east, south-west, south-east.
    quadrants: [Node; 4],
    counts: SquareCounts,
}

impl Node {
    pub fn tile(occupied: &Plane, upper: &[Plane]) -> Self {
        let count = |plane: &Plane| plane.iter().map(|word| word.count_ones()).sum::<u32>() as u16;
        let occupied_count = count(occupied);
        if occupied_count == 0 {
            return Self::Empty;
        }
        let upper = without_blank_end(upper);
        let higher_count = if upper.is_empty() { 0 } else { count(&union(upper)) };
        let even_count = if upper.len() < 2 { higher_count } else { count(&upper[0]) };
        Self::Tile(Arc::new(Tile {
            occupied: *occupied,
            upper: upper.into(),
            occupied_count,
            higher_count,
            even_count,
        }))
    }

    /// A tile from its first `count` planes, of which number 0 is the occupied one.
    pub fn tile_from_planes(count: usize, mut plane: impl FnMut(usize) -> Plane) -> Self {
        let occupied = plane(0);
        Self::tile(&occupied, &(1..count).map(plane).collect::<Vec<_>>())
    }

    pub fn tile_from_rows(rows: &[StateBits; 64]) -> Self {
        let count = rows.iter().map(StateBits::plane_count).max().unwrap_or(1);
        Self::tile_from_planes(count, |index| std::array::from_fn(|row| rows[row].0[index]))
    }

    pub fn branch(quadrants: [Self; 4]) -> Self {
        if quadrants.iter().all(Self::is_empty) {
            return Self::Empty;
        }
        let counts = quadrants.iter().map(Self::counts).sum();
        Self::Branch(Arc::new(Branch { quadrants, counts }))
    }

    pub fn branch_from_fn(quadrant: impl FnMut(usize) -> Self) -> Self {
        Self::branch(std::array::from_fn(quadrant))
    }

    /// The node's address, or 0 if it is empty: a key that holds while the node lives.
    pub fn id(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) => Arc::as_ptr(tile).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether the node has more than one owner. One that has not is met only once in a walk, which
    /// then need not remember it.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Tile(tile) => Arc::strong_count(tile) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn counts(&self) -> SquareCounts {
        match self {
            Self::Empty => SquareCounts::default(),
            Self::Tile(tile) => SquareCounts {
                occupied: tile.occupied_count.into(),
                higher: tile.higher_count.into(),
                even: tile.even_count.into(),
            },
            Self::Branch(branch) => branch.counts,
        }
    }

    /// Bit 0 of `index` picks the east, and bit 1 the south.
    pub fn quadrant(&self, index: usize) -> &Self {
        match self {
            Self::Branch(branch) => &branch.quadrants[index],
            _ => &Self::Empty,
        }
    }

    pub fn as_tile(&self) -> Option<&Tile> {
        match self {
            Self::Tile(tile) => Some(tile),
            _ => None,
        }
    }

    /// One plane of a tile. It is blank if the tile has no such plane, or the node is empty.
    pub fn plane(&self, index: usize) -> &Plane {
        self.as_tile().map_or(&BLANK, |tile| tile.plane(index))
    }

    pub fn plane_count(&self) -> usize {
        self.as_tile().map_or(1, Tile::plane_count)
    }

    /// The memory that this node takes without its quadrants.
    pub fn own_bytes(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) if tile.upper.is_empty() => ALLOCATION + size_of::<Tile>(),
            Self::Tile(tile) => 2 * ALLOCATION + size_of::<Tile>() + size_of_val(tile.upper()),
            Self::Branch(_) => BRANCH_BYTES,
        }
    }
}

impl Tile {
    pub fn upper(&self) -> &[Plane] {
        &self.upper
    }

    pub fn plane(&self, index: usize) -> &Plane {
        index.checked_sub(1).map_or(&self.occupied, |index| self.upper.get(index).unwrap_or(&BLANK))
    }

    pub fn plane_count(&self) -> usize {
        1 + self.upper.len()
    }

    /// Whether these are its planes, apart from blank ones at the end.
    pub fn has_planes(&self, occupied: &Plane, upper: &[Plane]) -> bool {
        self.occupied == *occupied && *self.upper == *without_blank_end(upper)
    }

    pub fn row(&self, row: usize) -> StateBits {
        StateBits::from_planes(self.plane_count(), |index| self.plane(index)[row])
    }

    pub fn state_at(&self, row: usize, column: usize) -> State {
        self.row(row).state_at(column as u32)
    }

    /// One of the tile's 8x8 blocks.
    pub fn block(&self, block_row: usize, block_column: usize) -> StateBits {
        StateBits::from_planes(self.plane_count(), |index| {
            let rows = &self.plane(index)[8 * block_row..][..8];
            u64::from_le_bytes(std::array::from_fn(|row| (rows[row] >> (8 * block_column)) as u8))
        })
    }
}

/// The squares that are set in any of `planes`. For a tile's upper planes, those are in a higher state.
#[inline(always)]
pub(in crate::engine) fn union(planes: &[Plane]) -> Plane {
    let mut all = BLANK;
    for plane in planes {
        for row in 0..64 {
            all[row] |= plane[row];
        }
    }
    all
}

fn without_blank_end(planes: &[Plane]) -> &[Plane] {
    &planes[..planes.iter().rposition(|plane| *plane != BLANK).map_or(0, |last| last + 1)]
}
