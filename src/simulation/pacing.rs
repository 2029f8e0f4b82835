use super::budget::MemoryBudget;
use super::speed::Speed;
use crate::engine::StepOptions;

/// How fast a simulation runs, when it stops, and how much memory and how many threads it may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pacing {
    pub speed: Speed,
    pub stop_when_settled: bool,
    pub stop_when_cycling: bool,
    /// The window shows the generation before the current one, so that has to be kept or replayed.
    pub needs_previous: bool,
    /// An export is stepping at the same time, and takes half of the memory for stepping.
    pub shares_stepping: bool,
    /// Its `memory` is the whole budget, not the share for stepping.
    pub options: StepOptions,
}

impl Pacing {
    /// The options for one stepper, with its share of the budget.
    pub fn stepping(self) -> StepOptions {
        let memory = MemoryBudget(self.options.memory).stepping() >> u8::from(self.shares_stepping);
        StepOptions { memory, ..self.options }
    }
}
