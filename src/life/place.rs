/// Rows and columns lie in `-COORDINATE_LIMIT..COORDINATE_LIMIT`.
pub(crate) const COORDINATE_LIMIT: i64 = 1 << 62;

/// A square's position. Places sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Place {
    pub row: i64,
    pub column: i64,
}

impl Place {
    pub const fn new(row: i64, column: i64) -> Self {
        Self { row, column }
    }

    /// Whether it has the other color than (0, 0), as on a checkerboard.
    pub const fn is_odd(self) -> bool {
        (self.row ^ self.column) & 1 == 1
    }

    /// Saturates, which leaves the result outside every world.
    pub const fn offset(self, rows: i64, columns: i64) -> Self {
        Self::new(self.row.saturating_add(rows), self.column.saturating_add(columns))
    }
}

/// The way from a square to one of its neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Direction {
    pub rows: i64,
    pub columns: i64,
}

impl Direction {
    /// The eight directions in reading order.
    pub const ALL: [Self; 8] = [
        Self::new(-1, -1),
        Self::new(-1, 0),
        Self::new(-1, 1),
        Self::new(0, -1),
        Self::new(0, 1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
    ];

    pub const HERE: Self = Self::new(0, 0);

    /// Every way of up to `reach` rows and columns, in reading order.
    pub fn within(reach: i64) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |rows| (-reach..=reach).map(move |columns| Self::new(rows, columns)))
    }

    pub const fn new(rows: i64, columns: i64) -> Self {
        Self { rows, columns }
    }
}
