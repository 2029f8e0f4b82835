//! Runs one soup until its fate is proven.

use std::sync::Arc;

use crate::engine::Biosphere;
use crate::life::{Halt, capitalized};
use crate::study::census::Namer;
use crate::study::long_run::{Proven, Watch};
use crate::study::runner::Runner;
use crate::study::{LongRun, Object};

pub(super) const MAX_GENERATIONS: u64 = 100_000;
pub(super) const MAX_CRITTERS: u128 = 30_000;
/// The generations between two looks at the population. The most common periods divide it.
const STRIDE: u64 = 12;

pub(super) enum Outcome {
    /// The lifespan is worked out only if it may be among the longest.
    Settled {
        objects: Vec<Arc<Object>>,
        lifespan: Option<u64>,
    },
    Grows(String),
    GivenUp,
}

pub(super) fn run(
    soup: &Biosphere,
    lifespan_to_beat: u64,
    namer: &mut Namer<'_>,
    runner: &Runner,
) -> Result<Outcome, Halt> {
    let (mut stepper, mut watch) = (runner.stepper(soup), Watch::new(soup, STRIDE, runner));
    while stepper.generation() < MAX_GENERATIONS {
        runner.progress.check()?;
        stepper.advance(STRIDE, &runner.progress)?;
        let (population, may_be_longest) =
            (stepper.counts().occupied, stepper.generation() >= lifespan_to_beat);
        if population > MAX_CRITTERS {
            break;
        }
        if population == 0 {
            let alive = runner
                .generations(soup, 1)
                .map_while(Result::ok)
                .take_while(|generation| !generation.is_empty());
            let lifespan = may_be_longest.then(|| alive.count() as u64);
            return runner.progress.check().map(|()| Outcome::Settled { objects: Vec::new(), lifespan });
        }
        match watch.observe(&mut stepper, population)? {
            Some(Proven::Settled(ash)) => {
                let first = may_be_longest.then(|| watch.first_settled(&ash)).transpose()?;
                let objects = namer.ash(&ash)?.into_iter().map(|(object, _)| object).collect();
                return Ok(Outcome::Settled { objects, lifespan: first.map(|first| first.generation()) });
            }
            Some(Proven::Grows(sources)) => {
                return Ok(Outcome::Grows(capitalized(&LongRun::Grows(sources).to_string())));
            }
            None => {}
        }
    }
    Ok(Outcome::GivenUp)
}
