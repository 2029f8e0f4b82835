use std::collections::BTreeSet;
use std::fmt;

use crate::engine::Biosphere;
use crate::life::{Critter, Place, counted, grouped};

/// More than anyone would step by hand.
const MOST_CRITTERS: u128 = 1000;

/// How well someone predicted the next generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    /// The critters of the next generation, and how many of them were marked, each of its kind.
    due: u64,
    found: u64,
    pub misses: Vec<Miss>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    pub place: Place,
    pub reason: String,
}

impl Score {
    /// Why nobody can be asked to predict the generation after `given`, if there is a reason.
    pub fn check_start(given: &Biosphere) -> Result<(), String> {
        given.rule().life_like_for("predicting").map_err(|refusal| refusal.to_string())?;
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
        let mut score = Self { due: 0, found: 0, misses: Vec::new() };
        for place in in_reach.chain(marks.critters().into_keys()).collect::<BTreeSet<_>>() {
            let (forecast, marked) = (given.forecast(place), marks.critter_at(place));
            let due = forecast.next().critter();
            score.due += u64::from(due.is_some());
            score.found += u64::from(marked.is_some() && marked == due);
            let slip = match (due, marked) {
                (due, marked) if due == marked => continue,
                (_, None) => "You left it empty",
                (None, Some(_)) => "You marked a critter",
                (Some(_), Some(_)) if forecast.state.is_empty() => {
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
        write!(f, "You found {} of {}", self.found, counted(self.due, "critter"))?;
        match self.misses.len() as u64 - (self.due - self.found) {
            0 if self.misses.is_empty() => f.write_str(". Perfect!"),
            0 => f.write_str("."),
            extra => write!(f, ", with {}.", counted(extra, "extra mark")),
        }
    }
}
