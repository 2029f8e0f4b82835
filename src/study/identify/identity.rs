use std::fmt;

use crate::life::{counted, grouped};

/// The sort of end that a biosphere comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum IdentityKind {
    Extinct,
    Still,
    Oscillator,
    /// Only where the world has no end.
    Spaceship,
    Unknown,
}

/// How often a pattern repeats, and how far it has moved to the right and down by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cycle {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Cycle {
    pub const fn kind(self) -> IdentityKind {
        match self {
            Self { period: 1, dx: 0, dy: 0 } => IdentityKind::Still,
            Self { dx: 0, dy: 0, .. } => IdentityKind::Oscillator,
            _ => IdentityKind::Spaceship,
        }
    }

    /// Such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(self) -> String {
        let (across, down) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let (far, near) = (across.max(down), across.min(down));
        let divisor = greatest_common_divisor(greatest_common_divisor(far, near), self.period);
        let (far, near, period) = (far / divisor, near / divisor, self.period / divisor);
        let squares = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 => format!("{squares}c{per} orthogonal"),
            _ if near == far => format!("{squares}c{per} diagonal"),
            _ => format!("({far},{near})c{per} oblique"),
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// What a biosphere becomes. It displays as a phrase, and serializes as `identify --json` prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Identity {
    pub kind: IdentityKind,
    /// 1 when still; none when extinct or unknown.
    pub period: Option<u64>,
    /// The first generation of the final state or cycle; none when unknown.
    pub since: Option<u64>,
    /// Columns moved to the right in one period.
    pub dx: i64,
    /// Rows moved down in one period.
    pub dy: i64,
    /// When unknown, the number of steps within which nothing repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub searched: Option<u64>,
    /// The generation that was asked about.
    #[serde(skip)]
    start: u64,
}

impl Identity {
    pub(super) const fn unknown(start: u64, searched: u64) -> Self {
        Self {
            kind: IdentityKind::Unknown,
            period: None,
            since: None,
            dx: 0,
            dy: 0,
            searched: Some(searched),
            start,
        }
    }

    pub(super) const fn extinct(start: u64, since: u64) -> Self {
        Self {
            kind: IdentityKind::Extinct,
            period: None,
            since: Some(since),
            dx: 0,
            dy: 0,
            searched: None,
            start,
        }
    }

    pub(super) const fn cycling(start: u64, since: u64, cycle: Cycle) -> Self {
        let Cycle { period, dx, dy } = cycle;
        Self { kind: cycle.kind(), period: Some(period), since: Some(since), dx, dy, searched: None, start }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (since, period) = (grouped(self.since.unwrap_or_default()), self.period.unwrap_or(1));
        let from_the_start = self.since == Some(self.start);
        let speed = || Cycle { period, dx: self.dx, dy: self.dy }.speed();
        match self.kind {
            IdentityKind::Extinct if from_the_start => f.write_str("empty"),
            IdentityKind::Extinct => write!(f, "dies out at generation {since}"),
            IdentityKind::Still => write!(f, "still from {since}"),
            IdentityKind::Oscillator => write!(f, "period {} from generation {since}", grouped(period)),
            IdentityKind::Spaceship if from_the_start => write!(f, "spaceship, {}", speed()),
            IdentityKind::Spaceship => write!(f, "spaceship, {}, from generation {since}", speed()),
            IdentityKind::Unknown => {
                write!(
                    f,
                    "no cycle found within {}",
                    counted(self.searched.unwrap_or_default(), "generation")
                )
            }
        }
    }
}
