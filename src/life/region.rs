use super::{COORDINATE_LIMIT, Place};

/// A rectangle of at least one square. All four sides are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Region {
    /// Every square that has coordinates.
    pub const PLANE: Self = Self {
        left: -COORDINATE_LIMIT,
        top: -COORDINATE_LIMIT,
        right: COORDINATE_LIMIT - 1,
        bottom: COORDINATE_LIMIT - 1,
    };

    /// The rectangle with these opposite corners, in either order.
    pub fn between(a: Place, b: Place) -> Self {
        Self {
            left: a.column.min(b.column),
            top: a.row.min(b.row),
            right: a.column.max(b.column),
            bottom: a.row.max(b.row),
        }
    }

    /// The smallest region that holds all of `places`, if there are any.
    pub fn around(places: impl Iterator<Item = Place>) -> Option<Self> {
        places.map(|place| Self::between(place, place)).reduce(Self::union)
    }

    /// The region of one square.
    pub const fn of(place: Place) -> Self {
        Self { left: place.column, top: place.row, right: place.column, bottom: place.row }
    }

    pub const fn top_left(self) -> Place {
        Place::new(self.top, self.left)
    }

    pub const fn center(self) -> Place {
        Place::new(self.top.midpoint(self.bottom), self.left.midpoint(self.right))
    }

    pub const fn columns(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    pub const fn rows(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    pub const fn area(self) -> u128 {
        self.columns() as u128 * self.rows() as u128
    }

    pub fn contains(self, place: Place) -> bool {
        (self.left..=self.right).contains(&place.column) && (self.top..=self.bottom).contains(&place.row)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.left <= common.right && common.top <= common.bottom).then_some(common)
    }

    /// The smallest region that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Larger by `margin` squares on every side.
    pub const fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right.saturating_add(margin),
            bottom: self.bottom.saturating_add(margin),
        }
    }

    pub const fn offset(self, rows: i64, columns: i64) -> Self {
        Self {
            left: self.left.saturating_add(columns),
            top: self.top.saturating_add(rows),
            right: self.right.saturating_add(columns),
            bottom: self.bottom.saturating_add(rows),
        }
    }

    /// The place inside that is nearest to `place`.
    pub fn clamp(self, place: Place) -> Place {
        Place::new(place.row.clamp(self.top, self.bottom), place.column.clamp(self.left, self.right))
    }

    /// Every place inside, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (self.top..=self.bottom)
            .flat_map(move |row| (self.left..=self.right).map(move |column| Place::new(row, column)))
    }
}
