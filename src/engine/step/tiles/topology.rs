//! How tiles lie in a world: who neighbors whom, and which are cut short by a board's edge.

use crate::engine::tree::TilePlace;
use crate::life::{Direction, World};

// Indexes into `Direction::ALL`. The way back from `way` is `7 - way`.
pub(super) const NORTH_WEST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const NORTH_EAST: usize = 2;
pub(super) const WEST: usize = 3;
pub(super) const EAST: usize = 4;
pub(super) const SOUTH_WEST: usize = 5;
pub(super) const SOUTH: usize = 6;
pub(super) const SOUTH_EAST: usize = 7;

/// How much of a tile, and of those before it, lies on the board. Each is 1 to 64.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileShape {
    pub columns: u8,
    pub rows: u8,
    pub western_columns: u8,
    pub northern_rows: u8,
}

impl TileShape {
    pub const WHOLE: Self = Self { columns: 64, rows: 64, western_columns: 64, northern_rows: 64 };
}

/// One dimension of a world.
#[derive(Clone, Copy)]
struct Axis {
    squares: Option<u32>,
    wraps: bool,
}

impl Axis {
    fn locate(self, tile: i64) -> Option<i64> {
        let Some(squares) = self.squares else { return Some(tile) };
        let tiles = i64::from(squares.div_ceil(64));
        if (0..tiles).contains(&tile) { Some(tile) } else { self.wraps.then(|| tile.rem_euclid(tiles)) }
    }

    fn length(self, tile: i64) -> u8 {
        match (self.squares, self.locate(tile)) {
            (Some(squares), Some(tile)) => (i64::from(squares) - 64 * tile).min(64) as u8,
            _ => 64,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Topology {
    across: Axis,
    down: Axis,
}

impl Topology {
    /// A twisted board has dead edges here, and room for its [`Rim`](super::rim::Rim).
    pub fn new(world: World) -> Self {
        let rim = if world.edges().is_twisted() { 2 } else { 0 };
        let axis = |squares: Option<u32>| Axis {
            squares: squares.map(|squares| squares + rim),
            wraps: world.edges().wraps(),
        };
        Self { across: axis(world.columns()), down: axis(world.rows()) }
    }

    pub fn holds(self, place: TilePlace) -> bool {
        self.locate(place.row, place.column) == Some(place)
    }

    /// `None` past a dead edge.
    pub fn neighbor(self, place: TilePlace, way: usize) -> Option<TilePlace> {
        let Direction { rows, columns } = Direction::ALL[way];
        self.locate(place.row + rows, place.column + columns)
    }

    pub fn shape(self, place: TilePlace) -> TileShape {
        TileShape {
            columns: self.across.length(place.column),
            rows: self.down.length(place.row),
            western_columns: self.across.length(place.column - 1),
            northern_rows: self.down.length(place.row - 1),
        }
    }

    fn locate(self, row: i64, column: i64) -> Option<TilePlace> {
        Some(TilePlace { row: self.down.locate(row)?, column: self.across.locate(column)? })
    }
}
