//! Stepping in the service of a question, which reports its own progress.

use super::Cycle;
use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::life::{Halt, Progress, World};

#[derive(Clone)]
pub(super) struct Runner {
    pub options: StepOptions,
    pub progress: Progress,
}

impl Runner {
    pub fn new(options: StepOptions, progress: &Progress) -> Self {
        Self { options, progress: progress.quiet() }
    }

    pub fn stepper(&self, start: &Biosphere) -> Stepper {
        Stepper::new(start, self.options)
    }

    pub fn later(&self, start: &Biosphere, generations: u64) -> Result<Biosphere, Halt> {
        let mut stepper = self.stepper(start);
        stepper.advance(generations, &self.progress)?;
        Ok(stepper.snapshot())
    }

    /// `start`, and every `stride`-th generation after it.
    pub fn generations(
        &self,
        start: &Biosphere,
        stride: u64,
    ) -> impl Iterator<Item = Result<Biosphere, Halt>> + use<> {
        let (mut stepper, progress) = (self.stepper(start), self.progress.clone());
        std::iter::once(Ok(start.clone())).chain(std::iter::repeat_with(move || {
            progress.check()?;
            stepper.advance(stride, &progress)?;
            Ok(stepper.snapshot())
        }))
    }

    /// One period of generations, from `start` on.
    pub fn phases(
        &self,
        start: &Biosphere,
        cycle: Cycle,
    ) -> impl Iterator<Item = Result<Biosphere, Halt>> + use<> {
        self.generations(start, 1).take(cycle.period as usize)
    }

    /// How `start` itself comes back, if it does within `longest` generations.
    pub fn cycle_of(&self, start: &Biosphere, longest: u64) -> Result<Option<Cycle>, Halt> {
        let mut stepper = self.stepper(start);
        for _ in 0..longest {
            self.progress.check()?;
            stepper.advance(1, &self.progress)?;
            if stepper.counts() == start.counts()
                && let Some(cycle) = Cycle::between(start, &stepper.snapshot())
            {
                return Ok(Some(cycle));
            }
        }
        Ok(None)
    }

    /// `start`, which repeats in `cycle`, on the open plane. It is `None` if it needs its board's edges for that.
    pub fn off_the_board(&self, start: &Biosphere, cycle: Cycle) -> Result<Option<Biosphere>, Halt> {
        let open = start.with_world(World::OPEN).0;
        let repeats = start.world() == World::OPEN || self.cycle_of(&open, cycle.period)? == Some(cycle);
        Ok(repeats.then_some(open))
    }

    /// What `start`, which repeats in `cycle`, is at `generation`. That may lie before its own.
    pub fn in_cycle_at(&self, start: &Biosphere, cycle: Cycle, generation: u64) -> Result<Biosphere, Halt> {
        let (phase, shift) = cycle.phase_at(start.generation(), generation);
        Ok(shift.of_biosphere(&self.later(start, phase)?)?.with_generation(generation))
    }
}
