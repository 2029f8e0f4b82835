use std::fmt;

use crate::engine::Biosphere;
use crate::life::{counted, grouped};
use crate::study::{Cycle, LongRun, Shift};

/// The sort of end that a biosphere comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum IdentityKind {
    Extinct,
    Still,
    Oscillator,
    /// Only where the world has no end.
    Spaceship,
    Unknown,
}

/// What a biosphere becomes. It displays as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub kind: IdentityKind,
    /// 1 when still; none when extinct or unknown.
    pub period: Option<u64>,
    /// The first generation of the final state or cycle; none when unknown.
    pub since: Option<u64>,
    /// How far it moves in one period.
    pub shift: Shift,
    /// When unknown, the number of steps within which nothing repeats.
    pub searched: Option<u64>,
    /// When unknown, what it is proven to do instead of repeating.
    pub long_run: Option<LongRun>,
    /// The biosphere at `since`, if it has a cycle.
    pub(in crate::study) first_in_cycle: Option<Biosphere>,
    /// A generation by which all that will ever meet has met, or else the last one searched.
    pub(in crate::study) known_at: u64,
    /// The generation that was asked about.
    start: u64,
}

impl Identity {
    pub(super) const fn unknown(start: u64, searched: u64) -> Self {
        Self {
            kind: IdentityKind::Unknown,
            period: None,
            since: None,
            shift: Shift::NONE,
            searched: Some(searched),
            long_run: None,
            first_in_cycle: None,
            known_at: start.saturating_add(searched),
            start,
        }
    }

    /// What never repeats has no cycle within any `limit`.
    pub(super) fn never_repeating(start: u64, limit: u64, long_run: LongRun, known_at: u64) -> Self {
        Self { long_run: Some(long_run), known_at, ..Self::unknown(start, limit) }
    }

    pub(super) fn extinct(start: u64, since: u64) -> Self {
        Self {
            kind: IdentityKind::Extinct,
            since: Some(since),
            searched: None,
            known_at: since,
            ..Self::unknown(start, 0)
        }
    }

    pub(super) fn cycling(start: u64, first: Biosphere, cycle: Cycle) -> Self {
        Self {
            kind: cycle.kind(),
            period: Some(cycle.period),
            since: Some(first.generation()),
            shift: cycle.shift,
            searched: None,
            long_run: None,
            known_at: first.generation() + cycle.period,
            first_in_cycle: Some(first),
            start,
        }
    }

    pub fn cycle(&self) -> Option<Cycle> {
        Some(Cycle { period: self.period?, shift: self.shift })
    }

    /// The first generation that has only still lifes, oscillators and spaceships, if one has.
    pub fn first_settled(&self) -> Option<&Biosphere> {
        match &self.long_run {
            Some(LongRun::Settles { first, .. }) => Some(first),
            _ => self.first_in_cycle.as_ref(),
        }
    }

    /// Whether the search ended without an answer.
    pub const fn is_open(&self) -> bool {
        self.searched.is_some() && self.long_run.is_none()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(long_run) = &self.long_run {
            return long_run.fmt(f);
        }
        let (since, period) = (grouped(self.since.unwrap_or_default()), self.period.unwrap_or(1));
        let from_the_start = self.since == Some(self.start);
        let speed = || Cycle { period, shift: self.shift }.speed();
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
