use std::fmt;
use std::str::FromStr;

use super::{Direction, Place, Region};

pub(crate) const MAX_BOARD_SIDE: u32 = 32_768;

/// What lies past a board's last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Nothing lives outside the board.
    #[default]
    Dead,
    /// Opposite sides touch, as on a torus.
    Wrap,
    /// There is no board: the plane goes on.
    Open,
}

impl Edges {
    /// Whether opposite sides touch.
    pub(crate) const fn wraps(self) -> bool {
        match self {
            Self::Wrap => true,
            Self::Dead | Self::Open => false,
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Open => "open",
        })
    }
}

/// A board was asked for with a side of 0 or past the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {columns}x{rows} is not possible: each side must be 1 to 32,768")]
pub struct SizeError {
    columns: u64,
    rows: u64,
}

/// A board's size, with both sides in `1..=MAX_BOARD_SIDE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    columns: u32,
    rows: u32,
}

impl Size {
    pub const DEFAULT: Self = Self { columns: 10, rows: 10 };

    pub fn new(columns: u64, rows: u64) -> Result<Self, SizeError> {
        let side = |length| u32::try_from(length).ok().filter(|side| (1..=MAX_BOARD_SIDE).contains(side));
        match (side(columns), side(rows)) {
            (Some(columns), Some(rows)) => Ok(Self { columns, rows }),
            _ => Err(SizeError { columns, rows }),
        }
    }

    pub const fn columns(self) -> u32 {
        self.columns
    }

    pub const fn rows(self) -> u32 {
        self.rows
    }

    pub const fn region(self) -> Region {
        Region { left: 0, top: 0, right: self.columns as i64 - 1, bottom: self.rows as i64 - 1 }
    }
}

impl FromStr for Size {
    type Err = String;

    /// `40x30`, or `40` for a square.
    fn from_str(text: &str) -> Result<Self, String> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Self::new(columns, rows).map_err(|error| error.to_string()),
            _ => Err("columns and rows such as 40x30 would do".to_owned()),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

/// Where critters live: a board with its edges, or the open plane.
///
/// The default is a 10x10 board with dead edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct World {
    edges: Edges,
    /// `None` exactly when the edges are open.
    size: Option<Size>,
}

impl World {
    /// The unbounded plane.
    pub const OPEN: Self = Self { edges: Edges::Open, size: None };

    /// A board whose rows and columns count from 0 at the top left.
    /// With [`Edges::Open`] this is [`World::OPEN`].
    ///
    /// # Errors
    /// If a side is 0 or more than 32,768.
    pub fn board(columns: u32, rows: u32, edges: Edges) -> Result<Self, SizeError> {
        Ok(Self::new(Size::new(columns.into(), rows.into())?, edges))
    }

    pub(crate) const fn new(size: Size, edges: Edges) -> Self {
        match edges {
            Edges::Open => Self::OPEN,
            Edges::Dead | Edges::Wrap => Self { edges, size: Some(size) },
        }
    }

    /// The kind of edge.
    pub const fn edges(self) -> Edges {
        self.edges
    }

    /// The board's width, or `None` on the open plane.
    pub fn columns(self) -> Option<u32> {
        self.size.map(Size::columns)
    }

    /// The board's height, or `None` on the open plane.
    pub fn rows(self) -> Option<u32> {
        self.size.map(Size::rows)
    }

    pub(crate) const fn size(self) -> Option<Size> {
        self.size
    }

    /// The squares on which a critter can live.
    pub(crate) fn region(self) -> Region {
        self.size.map_or(Region::PLANE, Size::region)
    }

    /// The square that `place` stands for: itself, its wrapped image, or none past a dead edge.
    pub(crate) fn locate(self, place: Place) -> Option<Place> {
        match self.size {
            Some(size) if self.edges.wraps() => Some(Place::new(
                place.row.rem_euclid(size.rows.into()),
                place.column.rem_euclid(size.columns.into()),
            )),
            _ => self.region().contains(place).then_some(place),
        }
    }

    /// The squares that lie these `ways` from `place`. On a tiny torus one may come more than once.
    pub(crate) fn neighbors(self, place: Place, ways: &'static [Direction]) -> impl Iterator<Item = Place> {
        ways.iter().filter_map(move |way| self.locate(place.offset(way.rows, way.columns)))
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new(Size::DEFAULT, Edges::Dead)
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.size, self.edges) {
            (None, _) | (_, Edges::Open) => f.write_str("open plane"),
            (Some(size), Edges::Wrap) => write!(f, "{size}, wrapping edges"),
            (Some(size), Edges::Dead) => write!(f, "{size}, dead edges"),
        }
    }
}
