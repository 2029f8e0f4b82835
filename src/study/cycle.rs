//! How a pattern comes back: after how long, and how far from where it was.

use std::ops::{Add, Mul, Neg, Sub};

use super::IdentityKind;
use crate::engine::Biosphere;
use crate::life::{Halt, Lattice, Place, Region};

/// A move by `dx` columns to the right and `dy` rows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shift {
    pub dx: i64,
    pub dy: i64,
}

impl Shift {
    pub const NONE: Self = Self { dx: 0, dy: 0 };

    pub const fn between(from: Place, to: Place) -> Self {
        Self { dx: to.column.saturating_sub(from.column), dy: to.row.saturating_sub(from.row) }
    }

    /// The number of king's moves.
    pub fn length(self) -> i64 {
        self.dx.saturating_abs().max(self.dy.saturating_abs())
    }

    pub const fn of_place(self, place: Place) -> Place {
        place.offset(self.dy, self.dx)
    }

    pub const fn of_region(self, region: Region) -> Region {
        region.offset(self.dy, self.dx)
    }

    /// The moved critters, on the open plane.
    pub fn of_biosphere(self, biosphere: &Biosphere) -> Result<Biosphere, Halt> {
        biosphere.moved(Place::default(), self.of_place(Place::default()))
    }

    /// Whether a moved pattern behaves as before. A triangle must land on one that points the same way.
    pub fn fits(self, lattice: Lattice) -> bool {
        lattice != Lattice::Triangles || (self.dx ^ self.dy) & 1 == 0
    }
}

impl Add for Shift {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { dx: self.dx.saturating_add(other.dx), dy: self.dy.saturating_add(other.dy) }
    }
}

impl Mul<i64> for Shift {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { dx: self.dx.saturating_mul(times), dy: self.dy.saturating_mul(times) }
    }
}

impl Neg for Shift {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Sub for Shift {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }
}

/// How often a pattern repeats, and how far it has moved by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cycle {
    pub period: u64,
    pub shift: Shift,
}

impl Cycle {
    /// The cycle that takes `from` to the later generation `to`, if that is a repeat of it.
    pub(super) fn between(from: &Biosphere, to: &Biosphere) -> Option<Self> {
        let (world, rule, period) = (from.world(), from.rule(), to.generation() - from.generation());
        // A pattern can move on only where the world has no end.
        let is_free = |shift: &Shift| {
            (shift.dy == 0 || world.rows().is_none())
                && (shift.dx == 0 || world.columns().is_none())
                && shift.fits(rule.lattice())
        };
        let shift = if rule.alternates() && period % 2 == 1 {
            None
        } else if world.size().is_none() {
            from.shift_onto(to).map(|(dy, dx)| Shift { dx, dy }).filter(is_free)
        } else {
            from.same_critters(to).then_some(Shift::NONE)
        }?;
        Some(Self { period, shift })
    }

    pub const fn kind(self) -> IdentityKind {
        match self {
            Self { period: 1, shift: Shift::NONE } => IdentityKind::Still,
            Self { shift: Shift::NONE, .. } => IdentityKind::Oscillator,
            _ => IdentityKind::Spaceship,
        }
    }

    /// The squares along the two axes, the greater first, and the generations that they take, in lowest terms.
    pub(super) fn pace(self) -> (u64, u64, u64) {
        let (across, down) = (self.shift.dx.unsigned_abs(), self.shift.dy.unsigned_abs());
        let (far, near) = (across.max(down), across.min(down));
        let divisor = greatest_common_divisor(greatest_common_divisor(far, near), self.period);
        (far / divisor, near / divisor, self.period / divisor)
    }

    /// Such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(self) -> String {
        let (far, near, period) = self.pace();
        let squares = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 => format!("{squares}c{per} orthogonal"),
            _ if near == far => format!("{squares}c{per} diagonal"),
            _ => format!("({far},{near})c{per} oblique"),
        }
    }

    /// The cycles of which this one is a whole number, the shortest first and itself last.
    pub(super) fn fractions(self) -> impl Iterator<Item = Self> {
        let Self { period, shift: Shift { dx, dy } } = self;
        let most = [dx, dy].map(i64::unsigned_abs).into_iter().fold(period, greatest_common_divisor);
        (1..=most).rev().filter(move |&parts| most.is_multiple_of(parts)).map(move |parts| Self {
            period: period / parts,
            shift: Shift { dx: dx / parts.cast_signed(), dy: dy / parts.cast_signed() },
        })
    }

    /// For something that is in its first phase at generation `known`: its phase at generation `wanted`, and
    /// how far that lies from where it is in the cycle that starts at `known`.
    pub(super) fn phase_at(self, known: u64, wanted: u64) -> (u64, Shift) {
        let (elapsed, period) = (wanted.cast_signed() - known.cast_signed(), self.period.cast_signed());
        (elapsed.rem_euclid(period).cast_unsigned(), self.shift * elapsed.div_euclid(period))
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
