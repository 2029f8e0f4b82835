//! The fate of a pattern that never repeats as a whole: ash with escaping spaceships, a gun or a puffer.
//!
//! The population hints at a period, and [`proof`] establishes it or does not.

mod ash;
mod populations;
mod proof;
mod source;
#[cfg(test)]
mod tests;

use std::fmt;

use itertools::Itertools;

use super::runner::Runner;
use super::{Cycle, Shift};
use crate::engine::{Biosphere, Stepper};
use crate::life::{Halt, World, counted, grouped};
pub(crate) use ash::Ash;
use populations::Populations;
use proof::{Doubt, Proof, prove};
pub(crate) use source::Source;

/// A proof lists every critter, so a larger pattern gets none.
const MAX_CRITTERS: u128 = 1_000_000;
/// The true period is a multiple of the population's: a glider has five critters in each of its four phases.
const MULTIPLES: [usize; 7] = [1, 2, 4, 3, 6, 8, 12];
/// The fewest generations between two attempts at a proof.
const MIN_WAIT: u64 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LongRun {
    /// From the generation `first` on, there are only still lifes, oscillators and spaceships that never meet.
    Settles { first: Biosphere, ash: Ash },
    /// It has at least one source.
    Grows(Vec<Source>),
}

impl fmt::Display for LongRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Settles { first, .. } => {
                let critters = counted(first.population().total(), "critter");
                write!(f, "settles at generation {} with {critters}", grouped(first.generation()))
            }
            Self::Grows(sources) => f.write_str(&sources.iter().map(Source::to_string).unique().join("; ")),
        }
    }
}

/// What has been proven. Finding out when a pattern settled takes another run, so that is asked for separately.
pub(super) enum Proven {
    Settled(Ash),
    Grows(Vec<Source>),
}

/// Follows a run on the open plane, and tries for a proof at ever longer intervals.
pub(super) struct Watch<'a> {
    start: &'a Biosphere,
    runner: &'a Runner,
    populations: Populations,
    next_attempt: u64,
    /// Whether the population was repeating at the last attempt.
    pub has_hint: bool,
}

impl<'a> Watch<'a> {
    /// It is to observe every `stride`-th generation after `start`.
    pub fn new(start: &'a Biosphere, stride: u64, runner: &'a Runner) -> Self {
        let mut populations = Populations::new(stride);
        populations.push(start.counts().occupied);
        Self { start, runner, populations, next_attempt: MIN_WAIT, has_hint: false }
    }

    pub fn observe(&mut self, stepper: &mut Stepper, population: u128) -> Result<Option<Proven>, Halt> {
        self.populations.push(population);
        let steps = stepper.generation() - self.start.generation();
        if steps < self.next_attempt {
            return Ok(None);
        }
        self.next_attempt = steps + (steps / 8).max(MIN_WAIT);
        self.attempt(stepper)
    }

    pub fn attempt(&mut self, stepper: &mut Stepper) -> Result<Option<Proven>, Halt> {
        let hint = self.populations.period().filter(|_| self.start.world() == World::OPEN);
        let hint = hint.filter(|_| stepper.counts().occupied <= MAX_CRITTERS);
        self.has_hint = hint.is_some();
        let Some(period) = hint else { return Ok(None) };
        match self.proof_from(&stepper.snapshot(), period) {
            // The proof looks ahead, where the run itself may never have to go.
            Err(Halt::Generations | Halt::Outside | Halt::Memory) => Ok(None),
            proof => proof?.map(|proof| self.proven(&proof)).transpose(),
        }
    }

    fn proof_from(&self, now: &Biosphere, hint: u64) -> Result<Option<Proof>, Halt> {
        let hint = if now.rule().alternates() && hint % 2 == 1 { 2 * hint } else { hint };
        let steps = now.generation() - self.start.generation();
        let (mut ahead, mut seen) = (self.runner.generations(now, hint), Vec::new());
        // Looking ahead costs at most half as many steps as the run has taken.
        for multiple in MULTIPLES.into_iter().filter(|&multiple| 4 * hint * multiple as u64 <= steps) {
            for generation in ahead.by_ref().take((2 * multiple + 1).saturating_sub(seen.len())) {
                seen.push(generation?);
            }
            match prove([&seen[0], &seen[multiple], &seen[2 * multiple]]) {
                Ok(proof) => return Ok(Some(proof)),
                Err(Doubt::NotClear) => break,
                Err(Doubt::NotRepeating) => {}
            }
        }
        Ok(None)
    }

    fn proven(&self, proof: &Proof) -> Result<Proven, Halt> {
        if proof.fronts.iter().any(|front| front.has_track) {
            return Source::all_in(proof, self.runner).map(Proven::Grows);
        }
        let rest = proof.fronts.iter().fold(proof.first.clone(), |rest, front| rest.cleared(front.bounds));
        let cycle = |shift: Shift| Cycle { shift: proof.frame.shift + shift, ..proof.frame };
        let ships = proof.fronts.iter().map(|front| (proof.first.cropped(front.bounds), cycle(front.shift)));
        Ok(Proven::Settled(Ash(ships
            .chain([(rest, proof.frame)])
            .filter(|(part, _)| !part.is_empty())
            .collect())))
    }

    /// The generation from which the pattern is just `ash`.
    pub fn first_settled(&self, ash: &Ash) -> Result<Biosphere, Halt> {
        let steps = ash.0.first().map_or(0, |(_, cycle)| self.populations.unsettled_steps(cycle.period));
        ash.first_generation(self.runner.later(self.start, steps)?, self.runner)
    }
}
