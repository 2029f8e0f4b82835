//! When an object came to be.

use crate::engine::{Biosphere, StepOptions};
use crate::life::{Halt, Progress, Region};
use crate::study::runner::Runner;
use crate::study::{Cycle, Piece};

/// So many generations are looked at one by one. A longer run is first narrowed down by halves.
const MAX_SCANNED: u64 = 5000;

/// The generation in which `piece` of `now` first stood clear and has lasted since, in the run from `start`,
/// and where it was then. What does not repeat by itself within `period` has none.
pub(crate) fn formed_at(
    piece: &Piece,
    period: u64,
    [start, now]: [&Biosphere; 2],
    options: StepOptions,
    progress: &Progress,
) -> Result<Option<(u64, Region)>, Halt> {
    let (runner, start) = (Runner::new(options, progress), start.unmarked());
    let alone = piece.alone(&now.unmarked())?;
    let Some(cycle) = runner.cycle_of(&alone, period)? else { return Ok(None) };
    let phases =
        runner.phases(&alone, cycle).filter_map(|phase| phase.map(|phase| Piece::of(&phase)).transpose());
    let path = Path { phases: phases.collect::<Result<_, _>>()?, cycle, known: now.generation() };

    let (mut before, mut present) = (start, now.generation());
    while present.saturating_sub(before.generation()) > MAX_SCANNED {
        let middle = runner.later(&before, (present - before.generation()) / 2)?;
        if path.in_biosphere(&middle).is_some() {
            present = middle.generation();
        } else {
            before = middle;
        }
    }
    let (mut formed, steps) = (None, present.saturating_sub(before.generation()));
    for (step, generation) in (0..=steps).zip(runner.generations(&before, 1)) {
        progress.report(step, steps);
        let generation = generation?;
        formed = path.in_biosphere(&generation).and_then(|piece| {
            let is_first = || step == steps || is_clear(&piece, &generation);
            formed.or_else(|| is_first().then(|| (generation.generation(), piece.bounds())))
        });
    }
    let on_the_board = |bounds: Region| {
        let corner = now.world().locate(bounds.top_left()).unwrap_or(bounds.top_left());
        bounds.offset(corner.row - bounds.top, corner.column - bounds.left)
    };
    Ok(formed.map(|(generation, bounds)| (generation, on_the_board(bounds))))
}

/// Where an object would be in every generation, if it had always been there.
struct Path {
    phases: Vec<Piece>,
    cycle: Cycle,
    /// The generation of the first phase.
    known: u64,
}

impl Path {
    /// The object, if all its critters are there.
    fn in_biosphere(&self, biosphere: &Biosphere) -> Option<Piece> {
        let (phase, shift) = self.cycle.phase_at(self.known, biosphere.generation());
        let piece = self.phases[phase as usize].mapped(|place, state| (shift.of_place(place), state));
        let is_there = |(place, state)| {
            biosphere.world().locate(place).is_some_and(|place| biosphere.state_at(place) == state)
        };
        piece.critters().all(is_there).then(|| piece.clone())
    }
}

fn is_clear(piece: &Piece, biosphere: &Biosphere) -> bool {
    let own = piece.located(biosphere.world());
    let mut near = own.keys().flat_map(|&place| biosphere.neighbors(place));
    near.all(|place| own.contains_key(&place) || biosphere.state_at(place).is_empty())
}
