//! How tiles lie in a world: who neighbors whom, and which are cut short by a board's edge.

use std::ops::Range;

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

/// Some rows or columns that lie in one tile.
pub(super) struct Piece {
    pub tile: i64,
    pub in_tile: usize,
    /// Where they are among those that were asked for.
    pub in_whole: usize,
    pub length: usize,
}

/// One dimension of a world.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    squares: Option<u32>,
    wraps: bool,
}

impl Axis {
    fn locate(self, tile: i64) -> Option<i64> {
        let Some(squares) = self.squares else { return Some(tile) };
        let tiles = i64::from(squares.div_ceil(64));
        if (0..tiles).contains(&tile) { Some(tile) } else { self.wraps.then(|| tile.rem_euclid(tiles)) }
    }

    /// The tiles, with one more on each side where there is one. If they then wrap around, that is all tiles.
    pub fn grown(self, tiles: Range<i64>) -> Range<i64> {
        let (start, end) = (tiles.start - 1, tiles.end + 1);
        let Some(squares) = self.squares else { return start..end };
        // A last tile that is cut short may be crossed within one run.
        let (whole, all) = (i64::from(squares / 64), i64::from(squares.div_ceil(64)));
        if self.wraps && (start < 0 || end > whole) { 0..all } else { start.max(0)..end.min(all) }
    }

    /// The squares just past the dead edges, counted from the start of `tile`.
    pub fn dead_squares(self, tile: i64) -> Option<[i64; 2]> {
        self.squares
            .filter(|_| !self.wraps)
            .map(|squares| [-1, squares.into()].map(|square| square - 64 * tile))
    }

    /// Where `length` squares lie, from `offset` past the start of `tile`. Those past a dead edge are left out.
    pub fn pieces(self, tile: i64, offset: i64, length: usize) -> impl Iterator<Item = Piece> {
        let mut done = 0;
        std::iter::from_fn(move || {
            let (tile, square, room) = match self.squares.map(i64::from) {
                None => (tile, offset + done, 64),
                Some(squares) => {
                    let square = 64 * tile + offset + done;
                    done += if self.wraps { 0 } else { (-square).max(0) };
                    let square = if self.wraps { square.rem_euclid(squares) } else { square.max(0) };
                    (0, square, squares - square)
                }
            };
            let (in_whole, count) = (done as usize, room.min(64 - (square & 63)).min(length as i64 - done));
            done += count;
            let piece = Piece {
                tile: tile + (square >> 6),
                in_tile: (square & 63) as usize,
                in_whole,
                length: count as usize,
            };
            (count > 0).then_some(piece)
        })
    }

    pub fn length(self, tile: i64) -> u8 {
        match (self.squares, self.locate(tile)) {
            (Some(squares), Some(tile)) => (i64::from(squares) - 64 * tile).min(64) as u8,
            _ => 64,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Topology {
    pub across: Axis,
    pub down: Axis,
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
