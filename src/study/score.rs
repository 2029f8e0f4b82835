use std::collections::BTreeSet;
use std::fmt;

use crate::engine::Biosphere;
use crate::life::{Critter, Place, counted, grouped};

/// More than anyone would step by hand.
const MOST_CRITTERS: u128 = 1000;

/// How well someone predicted the next generation.
///
/// Only squares that hold a critter before, after or in the prediction count, so that a large empty
/// board earns nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    counted: usize,
    pub misses: Vec<Miss>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    pub place: Place,
    pub reason: String,
}

impl Score {
    pub fn check_size(given: &Biosphere) -> Result<(), String> {
        let population = given.population().total();
        if population > MOST_CRITTERS {
            return Err(format!(
                "predicting is for boards of up to {}, and this one has {}",
                counted(MOST_CRITTERS, "critter"),
                grouped(population)
            ));
        }
        Ok(())
    }

    pub fn of(given: &Biosphere, marks: &Biosphere) -> Self {
        let in_reach =
            given.critters().into_keys().flat_map(|place| given.world().neighbors(place).chain([place]));
        let mut score = Self { counted: 0, misses: Vec::new() };
        for place in in_reach.chain(marks.critters().into_keys()).collect::<BTreeSet<_>>() {
            let (forecast, marked) = (given.forecast(place), marks.critter_at(place));
            score.counted += usize::from(forecast.critter.or(forecast.next()).or(marked).is_some());
            let slip = match (forecast.next(), marked) {
                (due, marked) if due == marked => continue,
                (_, None) => "You left it empty",
                (None, Some(_)) => "You marked a critter",
                (Some(_), Some(_)) if forecast.critter.is_none() => {
                    "You marked it fertile, but every newborn is regular"
                }
                (Some(_), Some(Critter::Fertile)) => "You marked it fertile, but a survivor keeps its kind",
                (Some(_), Some(_)) => "You marked it regular, but a survivor keeps its kind",
            };
            score.misses.push(Miss { place, reason: format!("{}. {slip}.", forecast.explanation()) });
        }
        score
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let right = self.counted - self.misses.len();
        write!(f, "{right} of {} right", counted(self.counted as u64, "square"))?;
        f.write_str(if self.misses.is_empty() { ". Perfect!" } else { "." })
    }
}
