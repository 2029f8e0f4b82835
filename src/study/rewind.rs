//! The generation before, for a pattern whose past can be told.

use super::census::glance_or_nothing;
use super::runner::Runner;
use crate::engine::{Biosphere, StepOptions};
use crate::life::{Halt, Progress, World};

/// The longest period that is looked for in the pattern as a whole.
const LONGEST_PERIOD: u64 = 1000;
/// A larger pattern is not taken back.
const MAX_CRITTERS: u128 = 20_000;

/// What becomes these critters after `generations` on the open plane, if they are all still lifes,
/// oscillators and spaceships. The generation number stays.
pub(crate) fn rewound(
    biosphere: &Biosphere,
    generations: u64,
    options: StepOptions,
    progress: &Progress,
) -> Result<Option<Biosphere>, Halt> {
    if biosphere.counts().occupied > MAX_CRITTERS {
        return Ok(None);
    }
    let runner = Runner::new(options, progress);
    // Under B0 it matters whether the generation is odd, and there must be room before it.
    let now =
        biosphere.with_world(World::OPEN).0.with_generation(biosphere.generation() % 2 + 2 * generations);
    let wanted = now.generation() - generations;
    let rewound_parts = |parts: &[(Biosphere, u64)]| {
        let mut all = Biosphere::new(World::OPEN, now.rule()).with_generation(wanted);
        for (part, longest) in parts {
            let Some(cycle) = runner.cycle_of(part, *longest)? else { return Ok(None) };
            all = all.overlaid(&runner.in_cycle_at(part, cycle, wanted)?);
        }
        // Objects that pass each other closely would have met.
        Ok::<_, Halt>(runner.later(&all, generations)?.same_critters(&now).then_some(all))
    };
    let objects = glance_or_nothing(&now, &runner)?;
    let parts = objects.objects().map(|(object, piece)| Ok((piece.alone(&now)?, object.period.unwrap_or(0))));
    let earlier = match rewound_parts(&parts.collect::<Result<Vec<_>, Halt>>()?)? {
        None => rewound_parts(&[(now.clone(), LONGEST_PERIOD)])?,
        found => found,
    };
    Ok(earlier.map(|earlier| earlier.with_generation(biosphere.generation())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::named;
    use crate::life::Place;

    fn back(biosphere: &Biosphere) -> Option<Biosphere> {
        rewound(biosphere, 1, StepOptions::default(), &Progress::default()).unwrap()
    }

    #[test]
    fn spaceships_and_oscillators_go_back_and_an_eruption_does_not() {
        let far = |name, column| named(name).moved(Place::default(), Place::new(0, column)).unwrap();
        let mixed = far("Glider", 0).overlaid(&far("Loafer", 100)).overlaid(&far("Queen bee shuttle", 200));
        for generation in 0..12 {
            let [before, after] = [generation, generation + 1].map(|steps| mixed.advanced(steps).unwrap());
            assert!(back(&after).unwrap().same_critters(&before), "{generation}");
        }
        assert_eq!(back(&named("R-pentomino")), None);
    }
}
