//! What makes a pattern grow forever, and what it puts out.

use std::fmt;

use super::proof::{Front, Proof};
use crate::engine::Biosphere;
use crate::life::{Halt, Region, Rule, grouped};
use crate::study::census::{Tally, glance_or_nothing};
use crate::study::runner::Runner;
use crate::study::{Cycle, Shift};

/// A gun, or if it moves a puffer or a rake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub cycle: Cycle,
    /// What one period adds, as far as that falls into objects.
    pub(in crate::study) output: Tally,
    rule: Rule,
}

impl Source {
    /// The sources behind the tracks in `proof`. Those that move come first.
    pub(super) fn all_in(proof: &Proof, runner: &Runner) -> Result<Vec<Self>, Halt> {
        let (mut sources, mut from_the_frame) = (Vec::new(), None::<Tally>);
        let reach =
            proof.frame.period.cast_signed() * proof.first.rule().reach() + proof.frame.shift.length();
        let away = |biosphere: &Biosphere| {
            proof.fronts.iter().fold(biosphere.clone(), |rest, front| rest.cleared(front.bounds.grown(reach)))
        };
        // The tip of a ladder only adds critters too, but nothing moves behind it.
        let has_motion = !away(&runner.later(&proof.first, 1)?).same_critters(&away(&proof.first));
        for front in proof.fronts.iter().filter(|front| front.has_track) {
            let cycle = Cycle { shift: proof.frame.shift + front.shift, ..proof.frame };
            let output = added_by(front, proof, runner)?;
            let moves_along = output.objects().all(|object| object.pace == Some(cycle.pace()));
            // A track that moves along with its front is a stream, and its source is at the other end.
            let is_head_of_stream = front.only_adds && has_motion || !output.is_empty() && moves_along;
            // So is that of what trails behind a moving frame, even if something eats its far end.
            let (frame, own) = (proof.frame.shift, front.shift);
            let is_end_of_stream = frame.dx * own.dx + frame.dy * own.dy < 0
                && !output.is_empty()
                && output.objects().all(|object| object.pace.is_some_and(|pace| pace != proof.frame.pace()));
            if is_head_of_stream || is_end_of_stream {
                from_the_frame.get_or_insert_default().add_all(&output);
            } else {
                let near = |biosphere: &Biosphere| biosphere.cropped(front.surroundings);
                sources.push(Self::shortest(cycle, &output, &near, &proof.first, runner)?);
            }
        }
        if let Some(output) = from_the_frame {
            sources.push(Self::shortest(proof.frame, &output, &away, &proof.first, runner)?);
        }
        sources.sort_by_key(|source| source.cycle.shift == Shift::NONE);
        Ok(sources)
    }

    /// The source with the shortest fraction of `cycle` in which `part` of the pattern repeats.
    fn shortest(
        whole: Cycle,
        output: &Tally,
        part: &dyn Fn(&Biosphere) -> Biosphere,
        start: &Biosphere,
        runner: &Runner,
    ) -> Result<Self, Halt> {
        let (rule, mut stepper, first) = (start.rule(), runner.stepper(start), part(start));
        let is_possible = |cycle: &Cycle| {
            cycle.shift.fits(rule.lattice()) && (!rule.alternates() || cycle.period.is_multiple_of(2))
        };
        for cycle in whole.fractions().filter(is_possible) {
            stepper.advance(start.generation() + cycle.period - stepper.generation(), &runner.progress)?;
            if part(&(-cycle.shift).of_biosphere(&stepper.snapshot())?).same_critters(&first) {
                return Ok(Self { cycle, output: output.divided_by(whole.period / cycle.period), rule });
            }
        }
        Ok(Self { cycle: whole, output: output.clone(), rule })
    }

    pub fn is_gun(&self) -> bool {
        self.cycle.shift == Shift::NONE
    }

    /// Such as `gun` or `rake`.
    pub fn noun(&self) -> &'static str {
        let only_flies = self.output.has_only_spaceships();
        match self.cycle.pace() {
            (0, 0, _) => "gun",
            // Every known puffer of this speed in Life is made of switch engines.
            (1, 1, 12) if self.rule == Rule::LIFE && !only_flies && !self.output.is_empty() => {
                "switch engine"
            }
            _ if only_flies => "rake",
            _ => "puffer",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())?;
        if !self.is_gun() {
            write!(f, ", {}", self.cycle.speed())?;
        }
        write!(f, ", period {}", grouped(self.cycle.period))?;
        let is_known = !self.output.is_empty() && self.output.objects().all(|object| !object.is_unsettled());
        if is_known { write!(f, ", {}", self.output) } else { Ok(()) }
    }
}

/// The objects that one period adds at `front`. The front itself, and whatever the region cuts through, are
/// the same both times and cancel out.
fn added_by(front: &Front, proof: &Proof, runner: &Runner) -> Result<Tally, Halt> {
    let region = front.surroundings.union(front.shift.of_region(front.surroundings));
    let count = |biosphere: &Biosphere, region: Region| {
        glance_or_nothing(&biosphere.cropped(region), runner)
            .map(|census| Tally::of(census.objects().map(|(object, _)| object)))
    };
    Ok(count(&proof.second, proof.frame.shift.of_region(region))?.beyond(&count(&proof.first, region)?))
}
