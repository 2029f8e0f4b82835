//! Stepping: the [`Stepper`], and the engines behind it.

mod driver;
#[cfg(test)]
mod family_tests;
#[cfg(test)]
mod handover_tests;
mod hashlife;
mod kernel;
mod machine;
mod ranged;
mod selector;
mod slab;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod thread_tests;
mod tiles;
mod tree_size;
mod workers;

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use driver::Driver;
use machine::Machine;
pub(super) use ranged::sums_in;
use tree_size::TreeSize;

use super::Biosphere;
use crate::life::{DEFAULT_MEMORY, Halt, MAX_GENERATION, Progress, Region, SquareCounts};

/// A way to step. Results never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Engine {
    /// Whichever of the other two is faster at the moment.
    #[default]
    Auto,
    Tiles,
    /// On the open plane only, and not for Larger than Life. Tiles step those instead.
    HashLife,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepOptions {
    pub engine: Engine,
    /// A limit on the threads, of which there is otherwise one a core.
    pub threads: Option<NonZero<usize>>,
    /// The budget in bytes.
    pub memory: usize,
}

impl Default for StepOptions {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: None, memory: DEFAULT_MEMORY }
    }
}

/// A stretch of generations to step, within one call of [`Stepper::advance`].
#[derive(Clone, Copy)]
struct StepRequest<'a> {
    /// The generation at which this stretch ends.
    goal: u64,
    /// Where the whole call started, and how far it goes.
    start: u64,
    length: u64,
    /// The most reported so far. Work that is given up must not move the bar back.
    reported: &'a AtomicU64,
    progress: &'a Progress,
}

impl StepRequest<'_> {
    fn report(&self, generation: u64) {
        // Whoever steps one generation at a time has a loop of its own to report on.
        if self.length < 2 {
            return;
        }
        let done = generation - self.start;
        self.progress.report(self.reported.fetch_max(done, Relaxed).max(done), self.length);
    }
}

/// Steps a biosphere, keeping between calls whatever makes the next one fast.
pub(crate) struct Stepper {
    driver: Driver,
    /// No critter can leave the plane up to this generation, even at the speed of its rule's reach.
    safe_until: u64,
}

impl Stepper {
    pub fn new(start: &Biosphere, options: StepOptions) -> Self {
        Self::on(Machine::real(), start, options)
    }

    fn on(machine: Machine, start: &Biosphere, options: StepOptions) -> Self {
        Self { driver: Driver::new(start, options, machine), safe_until: 0 }
    }

    /// Goes on from another biosphere.
    pub fn load(&mut self, start: &Biosphere) {
        self.driver.load(start);
        self.safe_until = 0;
    }

    /// Steps on, and reports to `progress`. After an error it stands intact at some generation short
    /// of the goal; a goal past the last generation is refused at once.
    pub fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), Halt> {
        let start = self.generation();
        let goal = start.checked_add(generations).filter(|&goal| goal <= MAX_GENERATION);
        let request = StepRequest {
            goal: goal.ok_or(Halt::Generations)?,
            start,
            length: generations,
            reported: &AtomicU64::new(0),
            progress,
        };
        while self.generation() < request.goal {
            if request.goal > self.safe_until {
                self.safe_until =
                    self.generation().saturating_add(room_to_grow(&self.snapshot()).unwrap_or(0));
            }
            // Near the plane's edge the safe stretches are so short that a long run would never end by them.
            if request.goal <= self.safe_until || self.safe_until - self.generation() >= 1 << 32 {
                self.driver.advance(&StepRequest { goal: request.goal.min(self.safe_until), ..request })?;
            } else {
                self.advance_near_edge(&request)?;
            }
        }
        request.report(request.goal);
        Ok(())
    }

    /// Takes ever longer strides. One that ends off the plane is taken back, and then they shrink.
    fn advance_near_edge(&mut self, request: &StepRequest<'_>) -> Result<(), Halt> {
        let (mut stride, mut has_left) = (1, false);
        while self.generation() < request.goal {
            let before = self.snapshot();
            let goal = request.goal.min(before.generation() + stride);
            let outcome = self.driver.advance(&StepRequest { goal, ..*request });
            if room_to_grow(&self.snapshot()).is_none() {
                self.load(&before);
                if goal == before.generation() + 1 {
                    return Err(Halt::Outside);
                }
                (stride, has_left) = ((goal - before.generation()) / 2, true);
            } else if !has_left {
                stride *= 2;
            }
            outcome?;
        }
        Ok(())
    }

    pub fn generation(&self) -> u64 {
        self.driver.generation()
    }

    pub fn counts(&mut self) -> SquareCounts {
        self.driver.counts()
    }

    pub fn snapshot(&mut self) -> Biosphere {
        self.driver.snapshot()
    }

    /// Once a cycle has been noticed, a number of generations whose multiples cost nothing to step.
    pub fn period(&self) -> Option<u64> {
        self.driver.period()
    }

    /// The engine in use now: never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.driver.engine()
    }
}

/// For how many generations the critters cannot reach the end of the plane; `None` if one is past it.
fn room_to_grow(biosphere: &Biosphere) -> Option<u64> {
    let open = biosphere.world().size().is_none();
    let Some(bounds) = open.then(|| biosphere.bounds()).flatten() else { return Some(u64::MAX) };
    let plane = Region::PLANE;
    plane.encloses(bounds).then(|| {
        let across = bounds.left.abs_diff(plane.left).min(bounds.right.abs_diff(plane.right));
        across.min(bounds.top.abs_diff(plane.top)).min(bounds.bottom.abs_diff(plane.bottom))
            / biosphere.rule().reach().unsigned_abs()
    })
}

impl Biosphere {
    /// The biosphere `generations` steps later.
    ///
    /// # Errors
    /// If that needs more than 2 GiB, or a generation or a coordinate would pass 2^62.
    pub fn advanced(&self, generations: u64) -> Result<Self, Halt> {
        let mut stepper = Stepper::new(self, StepOptions::default());
        stepper.advance(generations, &Progress::default())?;
        Ok(stepper.snapshot())
    }
}
