//! Scores a prediction of the next generation.

use std::collections::BTreeSet;
use std::fmt;

use crate::engine::Biosphere;
use crate::life::{Critter, Place, counted, grouped};

/// This is more than anyone would step by hand.
const MAX_CRITTERS: u128 = 1000;

/// How well someone predicted the next generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    /// How many critters the next generation has.
    expected: u64,
    /// How many of them were marked with the right kind.
    found: u64,
    pub misses: Vec<Miss>,
}

/// A square that was predicted wrongly, with sentences that say why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    pub place: Place,
    pub reason: String,
}

impl Score {
    /// Fails with a reason if nobody can be asked to predict the generation after `given`.
    pub fn check_start(given: &Biosphere) -> Result<(), String> {
        given.rule().life_like_for("predicting").map_err(|refusal| refusal.to_string())?;
        given.world().check_plain_for("predicting")?;
        let population = given.population().total();
        if population > MAX_CRITTERS {
            return Err(format!(
                "predicting is for boards of up to {}, and this one has {}",
                counted(MAX_CRITTERS, "critter"),
                grouped(population)
            ));
        }
        Ok(())
    }

    /// Compares `marks` with the generation after `given`.
    pub fn of(given: &Biosphere, marks: &Biosphere) -> Self {
        let in_reach = given.critters().into_keys().flat_map(|place| given.neighbors(place).chain([place]));
        let mut score = Self { expected: 0, found: 0, misses: Vec::new() };
        for place in in_reach.chain(marks.critters().into_keys()).collect::<BTreeSet<_>>() {
            let (forecast, marked) = (given.forecast(place), marks.critter_at(place));
            let expected = forecast.next().critter();
            score.expected += u64::from(expected.is_some());
            score.found += u64::from(marked.is_some() && marked == expected);
            let remark = match (expected, marked) {
                (expected, marked) if expected == marked => continue,
                (_, None) => "You left it empty",
                (None, Some(_)) => "You marked a critter",
                (Some(_), Some(_)) if forecast.state.is_empty() => {
                    "You marked it fertile, but every newborn is regular"
                }
                (Some(_), Some(Critter::Fertile)) => "You marked it fertile, but a survivor keeps its kind",
                (Some(_), Some(_)) => "You marked it regular, but a survivor keeps its kind",
            };
            score.misses.push(Miss { place, reason: format!("{}. {remark}.", forecast.explanation()) });
        }
        score
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "You found {} of {}", self.found, counted(self.expected, "critter"))?;
        match self.misses.len() as u64 - (self.expected - self.found) {
            0 if self.misses.is_empty() => f.write_str(". Perfect!"),
            0 => f.write_str("."),
            extra => write!(f, ", with {}.", counted(extra, "extra mark")),
        }
    }
}
