use std::iter::Sum;
use std::ops::Add;

/// How many critters there are, by kind. The whole plane has 2^126 squares, so counts are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Population {
    total: u128,
    fertile: u128,
}

impl Population {
    pub(crate) const fn new(total: u128, fertile: u128) -> Self {
        Self { total, fertile }
    }

    /// Critters of both kinds.
    pub const fn total(self) -> u128 {
        self.total
    }

    /// Regular critters.
    pub const fn regular(self) -> u128 {
        self.total - self.fertile
    }

    /// Fertile critters.
    pub const fn fertile(self) -> u128 {
        self.fertile
    }
}

impl Add for Population {
    type Output = Self;

    /// Saturates, since a file may describe more than the plane holds before it is refused.
    fn add(self, other: Self) -> Self {
        Self::new(self.total.saturating_add(other.total), self.fertile.saturating_add(other.fertile))
    }
}

impl Sum for Population {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
