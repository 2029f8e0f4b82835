use std::sync::Arc;

use crate::life::{Block, Critter, Population};

/// A tile is `2^6` squares wide.
pub(in crate::engine) const TILE_LEVEL: u32 = 6;

/// One bit a square of a tile: one word a row, with bit `i` for column `i`.
pub(in crate::engine) type Plane = [u64; 64];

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

#[derive(Debug)]
pub(in crate::engine) struct Tile {
    pub occupied: Plane,
    /// A subset of `occupied`; `None` if it would be blank.
    fertile: Option<Box<Plane>>,
    total_count: u16,
    fertile_count: u16,
}

#[derive(Debug)]
pub(in crate::engine) struct Branch {
    /// North-west, north-east, south-west, south-east.
    quadrants: [Node; 4],
    population: Population,
}

impl Node {
    pub fn tile(occupied: Plane, fertile: Option<Box<Plane>>) -> Self {
        let count = |plane: &Plane| plane.iter().map(|word| word.count_ones()).sum::<u32>() as u16;
        let total_count = count(&occupied);
        if total_count == 0 {
            return Self::Empty;
        }
        let fertile_count = fertile.as_deref().map_or(0, count);
        let fertile = fertile.filter(|_| fertile_count > 0);
        Self::Tile(Arc::new(Tile { occupied, fertile, total_count, fertile_count }))
    }

    /// A tile from the occupied and fertile words of each row.
    pub fn tile_from_rows(mut row: impl FnMut(usize) -> (u64, u64)) -> Self {
        let (mut occupied, mut fertile) = ([0; 64], [0; 64]);
        for index in 0..64 {
            (occupied[index], fertile[index]) = row(index);
        }
        Self::tile(occupied, (fertile != [0; 64]).then(|| Box::new(fertile)))
    }

    pub fn branch(quadrants: [Self; 4]) -> Self {
        if quadrants.iter().all(Self::is_empty) {
            return Self::Empty;
        }
        let population = quadrants.iter().map(Self::population).sum();
        Self::Branch(Arc::new(Branch { quadrants, population }))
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

    pub fn population(&self) -> Population {
        match self {
            Self::Empty => Population::default(),
            Self::Tile(tile) => Population::new(tile.total_count.into(), tile.fertile_count.into()),
            Self::Branch(branch) => branch.population,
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

    /// The occupied and fertile words of one row of a tile; blank for an empty node.
    pub fn row(&self, index: usize) -> (u64, u64) {
        self.as_tile().map_or((0, 0), |tile| tile.row(index))
    }

    /// The memory that this node takes without its quadrants.
    pub fn own_bytes(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) => {
                ALLOCATION + size_of::<Tile>() + tile.fertile().map_or(0, |_| ALLOCATION + size_of::<Plane>())
            }
            Self::Branch(_) => BRANCH_BYTES,
        }
    }
}

impl Tile {
    pub fn fertile(&self) -> Option<&Plane> {
        self.fertile.as_deref()
    }

    pub fn row(&self, index: usize) -> (u64, u64) {
        (self.occupied[index], self.fertile().map_or(0, |plane| plane[index]))
    }

    pub fn critter_at(&self, row: usize, column: usize) -> Option<Critter> {
        let (occupied, fertile) = self.row(row);
        let kind = if fertile >> column & 1 == 1 { Critter::Fertile } else { Critter::Regular };
        (occupied >> column & 1 == 1).then_some(kind)
    }

    /// One of the tile's 8x8 blocks.
    pub fn block(&self, block_row: usize, block_column: usize) -> Block {
        let gather = |plane: &Plane| {
            let byte = |row| (plane[8 * block_row + row] >> (8 * block_column)) as u8;
            u64::from_le_bytes(std::array::from_fn(byte))
        };
        Block { occupied: gather(&self.occupied), fertile: self.fertile().map_or(0, gather) }
    }
}
