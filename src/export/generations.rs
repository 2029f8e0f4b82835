use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::files::WriteError;
use crate::life::{Halt, MAX_GENERATION, Progress, counted, grouped};

/// A range of generations: `start`, and one more for each of the `steps`.
#[derive(Clone, Debug)]
pub(crate) struct GenerationRange {
    pub start: Biosphere,
    pub steps: u64,
    pub options: StepOptions,
}

impl GenerationRange {
    /// The number of generations, or a refusal if `what`, such as "a GIF", cannot hold so many.
    pub(super) fn length(&self, what: &str, most_steps: u64) -> Result<u64, WriteError> {
        if self.steps > most_steps {
            let (most, steps) = (counted(most_steps, "step"), grouped(self.steps));
            return Err(WriteError::refused(format!("{what} holds up to {most}, not {steps}")));
        }
        if self.start.generation() + self.steps > MAX_GENERATION {
            return Err(Halt::Generations.into());
        }
        Ok(self.steps + 1)
    }

    /// Visits each generation in order. A pass that only measures, and is not writing, reports no progress.
    pub(super) fn visit(
        &self,
        is_writing: bool,
        progress: &Progress,
        mut visit: impl FnMut(Biosphere) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        let report = |done| progress.report(if is_writing { done } else { 0 }, self.steps + 1);
        let mut stepper = Stepper::new(&self.start, self.options);
        for step in 0..=self.steps {
            progress.check()?;
            stepper.advance(step.min(1), &progress.quiet())?;
            report(step);
            visit(stepper.snapshot())?;
        }
        report(self.steps + 1);
        Ok(())
    }
}
