//! The measurements of a still life, an oscillator or a spaceship over one period.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::apgcode::apgcode_in_cycle;
use super::piece::{changes, listed_critters};
use super::runner::Runner;
use super::{Identity, Shift};
use crate::engine::StepOptions;
use crate::life::{Halt, Place, Progress, Region, State, counted, grouped};

/// The most critters in all the phases together.
const MAX_CRITTERS: u128 = 20_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    /// What needs the edges of its board has none.
    pub apgcode: Option<String>,
    /// The columns and rows that hold every phase. A spaceship is followed as it moves.
    pub size: (u64, u64),
    pub population: RangeInclusive<u128>,
    /// How many squares change in an average step.
    pub heat: f64,
    /// The share of the squares in use that ever change. A spaceship has none.
    pub volatility: Option<f64>,
    /// Each square in use, with the period of its own states, in reading order. A spaceship has none.
    pub periods: Vec<(Place, u64)>,
}

impl Profile {
    /// The measurements under their labels.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let [least, most] = [self.population.start(), self.population.end()].map(|&count| grouped(count));
        let rows = [
            ("Bounding box", Some(format!("{}x{}", self.size.0, self.size.1))),
            ("Population", Some(if least == most { least } else { format!("{least} to {most}") })),
            ("Heat", Some(((self.heat * 100.0).round() / 100.0).to_string())),
            ("Volatility", self.volatility.map(|volatility| format!("{volatility:.2}"))),
        ];
        rows.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ProfileError {
    #[error(
        "the pattern is too large to measure; that takes up to {} in all phases together",
        counted(MAX_CRITTERS, "critter")
    )]
    TooLarge,
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// Measures the cycle that `identity` found, if it found one.
pub(crate) fn profile(
    identity: &Identity,
    options: StepOptions,
    progress: &Progress,
) -> Result<Option<Profile>, ProfileError> {
    let (Some(cycle), Some(start)) = (identity.cycle(), &identity.first_in_cycle) else { return Ok(None) };
    if start.counts().occupied.saturating_mul(cycle.period.into()) > MAX_CRITTERS {
        return Err(ProfileError::TooLarge);
    }
    let (runner, stays) = (Runner::new(options, progress), cycle.shift == Shift::NONE);
    let mut before = listed_critters(start);
    // For each square in use, the steps at which it changes and what it changes to.
    let mut histories: FxHashMap<Place, Vec<(u64, State)>> =
        before.iter().filter(|_| stays).map(|&(place, _)| (place, Vec::new())).collect();
    let (mut least, mut most, mut size, mut changed) = (u128::MAX, 0, (0, 0), 0);
    for (step, phase) in (0..cycle.period).zip(runner.generations(start, 1).skip(1)) {
        progress.report(step, cycle.period);
        let phase = phase?;
        let (population, after) = (phase.population().total(), listed_critters(&phase));
        (least, most) = (least.min(population), most.max(population));
        size =
            phase.bounds().map_or(size, |bounds| (size.0.max(bounds.columns()), size.1.max(bounds.rows())));
        for change in changes(&before, &after) {
            changed += 1u64;
            if stays {
                histories.entry(change.place).or_default().push((step, change.to));
            }
        }
        before = after;
    }
    let shorter: Vec<u64> = cycle.fractions().map(|fraction| fraction.period).collect();
    let mut periods: Vec<_> =
        histories.iter().map(|(&place, history)| (place, own_period(history, &shorter))).collect();
    periods.sort_unstable();
    let envelope = Region::around(periods.iter().map(|&(place, _)| place));
    let changing = periods.iter().filter(|&&(_, period)| period > 1).count();
    Ok(Some(Profile {
        apgcode: match runner.off_the_board(start, cycle)? {
            Some(open) => apgcode_in_cycle(&open, cycle, &runner)?,
            None => None,
        },
        size: envelope.map_or(size, |envelope| (envelope.columns(), envelope.rows())),
        population: least..=most,
        heat: changed as f64 / cycle.period as f64,
        volatility: stays.then(|| changing as f64 / periods.len() as f64),
        periods,
    }))
}

/// The first of `periods` in which a square's changes repeat. The last is that of the whole pattern.
fn own_period(history: &[(u64, State)], periods: &[u64]) -> u64 {
    let whole = periods[periods.len() - 1];
    let repeats = |&period: &u64| {
        history.iter().all(|&(step, state)| history.binary_search(&((step + period) % whole, state)).is_ok())
    };
    periods.iter().copied().find(repeats).unwrap_or(whole)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::engine::Biosphere;
    use crate::files::library::named;
    use crate::study::identify;

    fn measured(biosphere: &Biosphere) -> Option<Profile> {
        let (options, progress) = (StepOptions::default(), &Progress::default());
        profile(&identify(biosphere, 1000, options, progress).unwrap(), options, progress).unwrap()
    }

    #[test]
    fn the_measurements_are_the_published_ones() {
        for (name, expected) in [
            ("Block", "2x2, 4, 0, 0.00"),
            ("Blinker", "3x3, 3, 4, 0.80"),
            ("Pulsar", "15x15, 48 to 72, 42.67, 0.73"),
            ("Pentadecathlon", "16x9, 12 to 40, 22.4, 1.00"),
            ("Glider", "3x3, 5, 4"),
        ] {
            let rows = measured(&named(name)).unwrap().rows();
            assert_eq!(rows.into_iter().map(|(_, value)| value).join(", "), expected, "{name}");
        }
        assert_eq!(measured(&named("Diehard")), None);
    }

    #[test]
    fn each_square_has_its_own_period() {
        let far = |name, column| named(name).moved(Place::default(), Place::new(0, column)).unwrap();
        let both = measured(&far("Blinker", 0).overlaid(&far("Pulsar", 100))).unwrap();
        let squares = both.periods.iter().counts_by(|&(_, period)| period);
        assert_eq!(squares.into_iter().sorted().collect::<Vec<_>>(), [(1, 25), (2, 4), (3, 64)]);
    }

    #[test]
    fn what_needs_its_board_has_no_apgcode() {
        assert_eq!(measured(&named("Glider on a torus")).unwrap().apgcode, None);
    }
}
