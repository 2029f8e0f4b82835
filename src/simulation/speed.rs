use std::fmt;
use std::time::Duration;

use crate::life::grouped;

pub(super) const FRAME: Duration = Duration::from_micros(16_667);
/// The generations a second of the slower levels, up to one generation a frame.
const RATES: [u32; 9] = [1, 2, 3, 5, 8, 12, 20, 30, 60];
/// The number of faster levels. Each doubles the generations a frame.
const DOUBLINGS: u8 = 20;

/// A level of the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed(u8);

impl Speed {
    pub const FLAT_OUT: Self = Self(RATES.len() as u8 + DOUBLINGS);

    pub fn at_level(level: u8) -> Self {
        Self(level).min(Self::FLAT_OUT)
    }

    pub const fn level(self) -> u8 {
        self.0
    }

    /// The slowest speed that gives at least `rate` generations a second.
    pub fn at_rate(rate: u64) -> Self {
        (0..Self::FLAT_OUT.0).map(Self).find(|speed| speed.rate() >= Some(rate)).unwrap_or(Self::FLAT_OUT)
    }

    /// Generations a second, unless flat out.
    pub fn rate(self) -> Option<u64> {
        Some(self.stride()? * u64::from(self.steps_a_second()))
    }

    /// Generations a step, unless flat out.
    pub(super) fn stride(self) -> Option<u64> {
        (self != Self::FLAT_OUT).then(|| 1 << usize::from(self.0).saturating_sub(RATES.len() - 1))
    }

    /// The time from one step to the next.
    pub(super) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.steps_a_second()
    }

    fn steps_a_second(self) -> u32 {
        RATES[usize::from(self.0).min(RATES.len() - 1)]
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::at_rate(5)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stride() {
            None => f.write_str("Flat out"),
            Some(1) => write!(f, "{} a second", self.steps_a_second()),
            Some(stride @ ..1024) => write!(f, "{} a frame", grouped(stride)),
            Some(stride) => write!(f, "2^{} a frame", stride.ilog2()),
        }
    }
}
