//! Steps a paste or a selection by itself, forward or back.

use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::life::{Halt, Progress};
use crate::study::rewound;

/// How many steps forward can be taken back whatever the pattern is.
const MAX_PAST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Forward,
    Back,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoPhase {
    #[error("no critter would be left")]
    DiesOut,
    #[error("only still lifes, oscillators and spaceships have a past that can be told")]
    NoPast,
    #[error("the critters would come from beyond the edge")]
    OffTheBoard,
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// What some critters were before each step forward. The latest is last.
#[derive(Clone, Default)]
pub(crate) struct Past(Vec<Biosphere>);

impl Past {
    /// The next phase of `critters` in their own world, or the one before. Their generation number stays.
    pub fn step(
        &mut self,
        critters: &Biosphere,
        way: Way,
        options: StepOptions,
        progress: &Progress,
    ) -> Result<Biosphere, NoPhase> {
        // Under B0 the critters must keep in step with the board's background.
        let generations = if critters.rule().alternates() { 2 } else { 1 };
        if way == Way::Forward {
            let mut stepper = Stepper::new(critters, options);
            stepper.advance(generations, progress)?;
            let next = Some(stepper.snapshot()).filter(|next| !next.is_empty()).ok_or(NoPhase::DiesOut)?;
            self.0.push(critters.clone());
            self.0.drain(..self.0.len().saturating_sub(MAX_PAST));
            return Ok(next.with_generation(critters.generation()));
        }
        if let Some(earlier) = self.0.pop().filter(|earlier| earlier.rule() == critters.rule()) {
            return Ok(earlier);
        }
        let earlier = rewound(&critters.unmarked_unless_walled(), generations, options, progress)?
            .ok_or(NoPhase::NoPast)?;
        let fits = earlier.bounds().is_none_or(|bounds| critters.world().region().encloses(bounds));
        if fits { Ok(earlier.with_rule(critters.rule())) } else { Err(NoPhase::OffTheBoard) }
    }
}
