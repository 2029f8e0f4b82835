//! What a biosphere becomes: extinct, still, an oscillator, a spaceship, or one of the [`LongRun`] fates.
//!
//! A few evenly spaced earlier generations are kept. Each new generation is compared with them, first by
//! population, which costs nothing, and then critter by critter. The first one that comes back gives the
//! period, and the cycle began between it and the one that was kept before it.

mod identity;
mod kept;
#[cfg(test)]
mod tests;

use super::long_run::{Proven, Watch};
use super::runner::Runner;
use super::{Cycle, LongRun};
use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::life::{Halt, Place, Progress, Region, SquareCounts};
pub(crate) use identity::{Identity, IdentityKind};
use kept::{KeptSnapshots, Snapshot};

/// How many generations to search unless the user says otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;
/// The work allowed for each generation of the limit, in critters stepped once. Work is counted
/// rather than timed, so that every machine and engine gives the same answer.
const WORK_PER_GENERATION: u128 = 1000;
/// However large a pattern is, it gets this many steps.
const MIN_STEPS: u64 = 4;
/// An answer is likely to come while the population repeats, stays as small as a methuselah's, or grows as
/// slowly as that of a large gun. Then so many times the work is allowed.
const WORK_FOR_A_LIKELY_ANSWER: u128 = 8;
const LARGEST_METHUSELAH: u128 = 7000;
const LARGEST_GUN: u128 = 100_000;

/// Searches the next `limit` generations, or fewer of a large pattern; a higher limit allows more work.
pub(crate) fn identify(
    start: &Biosphere,
    limit: u64,
    options: StepOptions,
    progress: &Progress,
) -> Result<Identity, Halt> {
    // A spaceship is one although its trail grows.
    let start = &start.unmarked_unless_walled();
    let first = start.generation();
    let Some(bounds) = start.bounds() else { return Ok(Identity::extinct(first, first)) };
    let budget = u128::from(limit.max(DEFAULT_LIMIT)) * WORK_PER_GENERATION;
    let mut earlier = KeptSnapshots::new(start, options.memory / 4);
    let options = StepOptions { memory: options.memory / 4 * 3, ..options };
    let mut stepper = Stepper::new(start, options);
    let runner = Runner::new(StepOptions { memory: options.memory / 2, ..options }, progress);
    let mut watch = Watch::new(start, 1, &runner);
    let conclude = |watch: &Watch<'_>, proven, known_at| {
        let long_run = match proven {
            // With only one part the whole pattern repeats, and the kept generations will show that.
            Some(Proven::Settled(ash)) if ash.0.len() > 1 => {
                LongRun::Settles { first: watch.first_settled(&ash)?, ash }
            }
            Some(Proven::Grows(sources)) => LongRun::Grows(sources),
            _ => return Ok::<_, Halt>(None),
        };
        Ok(Some(Identity::never_repeating(first, limit, long_run, known_at)))
    };
    let likely_population = start.counts().occupied.saturating_mul(2).clamp(LARGEST_METHUSELAH, LARGEST_GUN);
    let (mut steps, mut searched, mut work, mut most_critters) = (0, 0, 0u128, 0);
    while searched < limit {
        let is_likely = watch.has_hint || most_critters <= likely_population;
        let budget = if is_likely { budget * WORK_FOR_A_LIKELY_ANSWER } else { budget };
        if work >= budget && steps >= MIN_STEPS {
            break;
        }
        progress.check()?;
        match stepper.advance(1, progress) {
            Err(Halt::Generations) => break,
            outcome => outcome?,
        }
        let share = (work as f64 / budget as f64).max(searched as f64 / limit as f64);
        progress.report((share * 1000.0) as u64, 1000);
        steps += 1;
        let counts = stepper.counts();
        most_critters = counts.occupied.max(most_critters);
        if counts.occupied == 0 {
            return Ok(Identity::extinct(first, first + steps));
        }
        let is_due = steps.is_multiple_of(earlier.spacing);
        if is_due || earlier.kept.iter().any(|snapshot| snapshot.measurements.counts == counts) {
            let now = Snapshot::new(stepper.snapshot());
            if let Some((index, cycle)) = earlier.find(&now) {
                drop(stepper);
                let first_in_cycle = match index.checked_sub(1) {
                    Some(before) => start_of_cycle(cycle, &earlier.kept[before].biosphere, &runner)?,
                    None => start.clone(),
                };
                return Ok(Identity::cycling(first, first_in_cycle, cycle));
            }
            if is_due {
                earlier.keep(now);
            }
        }
        let proven = watch.observe(&mut stepper, counts.occupied)?;
        if let Some(identity) = conclude(&watch, proven, first + steps)? {
            return Ok(identity);
        }
        // A cycle is found only once a kept generation lies in it, which can take a whole spacing.
        searched = searched.max(steps.saturating_sub(earlier.spacing - 1));
        work = work.saturating_add(step_work(
            counts,
            bounds.grown(steps.cast_signed().saturating_mul(start.rule().reach())),
            start,
        ));
    }
    let proven = watch.attempt(&mut stepper)?;
    Ok(conclude(&watch, proven, first + steps)?
        .unwrap_or_else(|| Identity::unknown(first, searched.min(limit))))
}

/// The work of one step. A dense pattern is stepped many squares at a time, so its area caps the work.
fn step_work(counts: SquareCounts, reach: Region, start: &Biosphere) -> u128 {
    let (area, rule) = (start.world().filled_by(reach).area(), start.rule());
    match (rule.as_file(), rule.as_ranged()) {
        // These are stepped a square or a few at a time, and Larger than Life also far around each critter.
        (Some(_), _) => counts.occupied,
        (_, Some(_)) => {
            counts.occupied.min(area / 16) + Region::of(Place::default()).grown(rule.reach()).area() / 16
        }
        _ => counts.occupied.min(area / 256 + 1),
    }
}

/// The first generation of `cycle`, which is known to lie ahead of `before`.
fn start_of_cycle(cycle: Cycle, before: &Biosphere, runner: &Runner) -> Result<Biosphere, Halt> {
    let (mut behind, mut ahead, progress) =
        (runner.stepper(before), runner.stepper(before), &runner.progress);
    ahead.advance(cycle.period, progress)?;
    while behind.counts() != ahead.counts() || Cycle::between(&behind.snapshot(), &ahead.snapshot()).is_none()
    {
        progress.check()?;
        behind.advance(1, progress)?;
        ahead.advance(1, progress)?;
    }
    Ok(behind.snapshot())
}
