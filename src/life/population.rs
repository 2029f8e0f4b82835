use std::iter::Sum;
use std::ops::Add;

use super::Rule;

/// How many critters there are, by kind. The whole plane has 2^126 squares, so counts are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Population {
    total: u128,
    fertile: u128,
}

impl Population {
    pub(crate) const fn of(counts: SquareCounts, rule: Rule) -> Self {
        Self {
            total: counts.occupied - if rule.has_marks() { counts.even } else { 0 },
            fertile: if rule.is_life_like() { counts.higher } else { 0 },
        }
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

    /// Saturates.
    fn add(self, other: Self) -> Self {
        Self {
            total: self.total.saturating_add(other.total),
            fertile: self.fertile.saturating_add(other.fertile),
        }
    }
}

impl Sum for Population {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// What storage counts without knowing the rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SquareCounts {
    pub occupied: u128,
    /// Those of the occupied squares that are in a higher state.
    pub higher: u128,
    /// Those of the higher ones whose state is even.
    pub even: u128,
}

impl SquareCounts {
    pub const fn in_state_one(self) -> u128 {
        self.occupied - self.higher
    }
}

impl Sum for SquareCounts {
    /// Saturates, since a file may describe more than the plane holds before it is refused.
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            occupied: sum.occupied.saturating_add(part.occupied),
            higher: sum.higher.saturating_add(part.higher),
            even: sum.even.saturating_add(part.even),
        })
    }
}
