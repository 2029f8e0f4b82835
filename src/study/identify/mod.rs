//! What a biosphere becomes: extinct, still, an oscillator or a spaceship.
//!
//! A few evenly spaced earlier generations are kept. Each new generation is compared with them, first by
//! population, which costs nothing, and then critter by critter. The first one that comes back gives the
//! period, and the cycle began between it and the one that was kept before it.

mod identity;
#[cfg(test)]
mod tests;

use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::life::{Halt, Lattice, Place, Progress, Region, SquareCounts};
pub(crate) use identity::{Cycle, Identity, IdentityKind};

/// How many generations to search unless the user says otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;
/// The work allowed for each generation of the limit, in critters stepped once. Work is counted
/// rather than timed, so that every machine and engine gives the same answer.
const WORK_PER_GENERATION: u128 = 1000;
/// However large a pattern is, it gets this many steps.
const MIN_STEPS: u64 = 4;
const MAX_KEPT: usize = 32;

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
    let (mut steps, mut searched, mut work) = (0, 0, 0u128);
    while searched < limit && (work < budget || steps < MIN_STEPS) {
        progress.check()?;
        match stepper.advance(1, progress) {
            Err(Halt::Generations) => break,
            outcome => outcome?,
        }
        let share = (work as f64 / budget as f64).max(searched as f64 / limit as f64);
        progress.report((share * 1000.0) as u64, 1000);
        steps += 1;
        let counts = stepper.counts();
        if counts.occupied == 0 {
            return Ok(Identity::extinct(first, first + steps));
        }
        let is_due = steps.is_multiple_of(earlier.spacing);
        if is_due || earlier.kept.iter().any(|snapshot| snapshot.measurements.counts == counts) {
            let now = Snapshot::new(stepper.snapshot());
            if let Some((index, cycle)) = earlier.find(&now) {
                drop(stepper);
                let since = match index.checked_sub(1) {
                    Some(before) => {
                        start_of_cycle(cycle, &earlier.kept[before].biosphere, options, progress)?
                    }
                    None => first,
                };
                return Ok(Identity::cycling(first, since, cycle));
            }
            if is_due {
                earlier.keep(now);
            }
        }
        // A cycle is found only once a kept generation lies in it, which can take a whole spacing.
        searched = searched.max(steps.saturating_sub(earlier.spacing - 1));
        work = work.saturating_add(step_work(
            counts,
            bounds.grown(steps.cast_signed().saturating_mul(start.rule().reach())),
            start,
        ));
    }
    Ok(Identity::unknown(first, searched.min(limit)))
}

/// The work of one step. A dense pattern is stepped many squares at a time, so its area caps the work.
fn step_work(counts: SquareCounts, reach: Region, start: &Biosphere) -> u128 {
    let (area, rule) = (start.world().filled_by(reach).area(), start.rule());
    match (rule.as_file(), rule.as_ranged()) {
        // These are stepped a square or a few at a time, and Larger than Life also far around each critter.
        (Some(_), _) => counts.occupied,
        (_, Some(_)) => {
            counts.occupied.min(area / 16)
                + Region::between(Place::default(), Place::default()).grown(rule.reach()).area() / 16
        }
        _ => counts.occupied.min(area / 256 + 1),
    }
}

/// The first generation of `cycle`, which is known to lie ahead of `before`.
fn start_of_cycle(
    cycle: Cycle,
    before: &Biosphere,
    options: StepOptions,
    progress: &Progress,
) -> Result<u64, Halt> {
    let options = StepOptions { memory: options.memory / 2, ..options };
    let (mut behind, mut ahead) = (Stepper::new(before, options), Stepper::new(before, options));
    ahead.advance(cycle.period, progress)?;
    while behind.counts() != ahead.counts()
        || Snapshot::new(behind.snapshot()).cycle_to(&Snapshot::new(ahead.snapshot())).is_none()
    {
        progress.check()?;
        behind.advance(1, progress)?;
        ahead.advance(1, progress)?;
    }
    Ok(behind.generation())
}

/// What two generations must share before their critters are worth comparing.
#[derive(PartialEq, Eq)]
struct Measurements {
    counts: SquareCounts,
    columns_and_rows: Option<(u64, u64)>,
}

struct Snapshot {
    biosphere: Biosphere,
    measurements: Measurements,
}

impl Snapshot {
    fn new(biosphere: Biosphere) -> Self {
        let columns_and_rows = biosphere.bounds().map(|bounds| (bounds.columns(), bounds.rows()));
        Self { measurements: Measurements { counts: biosphere.counts(), columns_and_rows }, biosphere }
    }

    fn cycle_to(&self, later: &Self) -> Option<Cycle> {
        let (from, to) = (&self.biosphere, &later.biosphere);
        let (world, rule, period) = (from.world(), from.rule(), to.generation() - from.generation());
        // A pattern can move on only where the world has no end, and a triangle must land on one that points the same way.
        let is_free = |&(dy, dx): &(i64, i64)| {
            (dy == 0 || world.rows().is_none())
                && (dx == 0 || world.columns().is_none())
                && (rule.lattice() != Lattice::Triangles || (dy ^ dx) & 1 == 0)
        };
        let (dy, dx) = if self.measurements != later.measurements || rule.alternates() && period % 2 == 1 {
            None
        } else if world.size().is_none() {
            from.shift_onto(to).filter(is_free)
        } else {
            from.same_critters(to).then_some((0, 0))
        }?;
        Some(Cycle { period, dx, dy })
    }
}

/// The start and every `spacing`-th generation after it. The spacing doubles when they take too much room.
struct KeptSnapshots {
    kept: Vec<Snapshot>,
    spacing: u64,
    memory: usize,
}

impl KeptSnapshots {
    fn new(start: &Biosphere, memory: usize) -> Self {
        Self { kept: vec![Snapshot::new(start.clone())], spacing: 1, memory }
    }

    fn find(&self, now: &Snapshot) -> Option<(usize, Cycle)> {
        self.kept.iter().enumerate().find_map(|(index, snapshot)| Some((index, snapshot.cycle_to(now)?)))
    }

    fn keep(&mut self, snapshot: Snapshot) {
        let room = (self.memory / snapshot.biosphere.bytes().max(1)).clamp(2, MAX_KEPT);
        self.kept.push(snapshot);
        while self.kept.len() > room {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }
}
