//! What a pattern has settled into: parts that each repeat, and never meet again.

use crate::engine::Biosphere;
use crate::life::{Halt, World};
use crate::study::Cycle;
use crate::study::runner::Runner;

/// All the objects that move at one velocity, on the open plane, and a whole number of their cycles.
pub(in crate::study) type Part = (Biosphere, Cycle);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ash(pub(in crate::study) Vec<Part>);

impl Ash {
    /// The parts at another generation. Before the pattern settled, they are where they would have come from.
    pub(in crate::study) fn at(&self, generation: u64, runner: &Runner) -> Result<Self, Halt> {
        let moved = |(part, cycle): &Part| Ok((runner.in_cycle_at(part, *cycle, generation)?, *cycle));
        self.0.iter().map(moved).collect::<Result<_, _>>().map(Self)
    }

    /// The first generation that is just these parts. It is `earliest` or later, and at most their own.
    pub(in crate::study) fn first_generation(
        &self,
        earliest: Biosphere,
        runner: &Runner,
    ) -> Result<Biosphere, Halt> {
        let mut settled = self.0.first().map_or(earliest.generation(), |(part, _)| part.generation());
        if self.is_all_of(&earliest, runner)? {
            return Ok(earliest);
        }
        let mut unsettled = earliest;
        while settled - unsettled.generation() > 1 {
            let middle = runner.later(&unsettled, (settled - unsettled.generation()) / 2)?;
            if self.is_all_of(&middle, runner)? {
                settled = middle.generation();
            } else {
                unsettled = middle;
            }
        }
        runner.later(&unsettled, 1)
    }

    fn is_all_of(&self, biosphere: &Biosphere, runner: &Runner) -> Result<bool, Halt> {
        let parts = self.at(biosphere.generation(), runner)?.0;
        let empty = Biosphere::new(World::OPEN, biosphere.rule());
        Ok(parts.iter().map(|(part, _)| part.counts().occupied).sum::<u128>() == biosphere.counts().occupied
            && parts.iter().fold(empty, |all, (part, _)| all.overlaid(part)).same_critters(biosphere))
    }
}
