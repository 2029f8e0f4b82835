//! What stepping takes from the machine. Tests stand in for any of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::kernel::InstructionSet;
use crate::life::cores;

/// The time by which the engines are compared.
pub(super) trait Clock: Send + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// The real time since the clock was made.
struct SystemClock(Instant);

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// A time at which an engine should stop.
#[derive(Clone, Copy)]
pub(super) struct Deadline<'a> {
    pub clock: &'a dyn Clock,
    pub time: Duration,
}

impl Deadline<'_> {
    pub fn has_passed(self) -> bool {
        self.clock.now() >= self.time
    }
}

pub(super) struct Machine {
    pub instructions: InstructionSet,
    pub clock: Arc<dyn Clock>,
    pub count_cores: fn() -> usize,
}

impl Machine {
    pub fn real() -> Self {
        Self {
            instructions: InstructionSet::fastest(),
            clock: Arc::new(SystemClock(Instant::now())),
            count_cores: || cores::all().get(),
        }
    }
}
