use std::fmt;
use std::str::FromStr;

use super::Region;

pub(crate) const MAX_BOARD_SIDE: u32 = 32_768;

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

    /// The square with the longer side.
    pub const fn squared(self) -> Self {
        let side = if self.columns > self.rows { self.columns } else { self.rows };
        Self { columns: side, rows: side }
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
