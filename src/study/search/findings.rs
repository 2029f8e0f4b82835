//! What the first so many soups have left.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::soup::{MAX_CRITTERS, MAX_GENERATIONS, Outcome};
use crate::life::{counted, grouped};

/// How many of the longest-lived soups are kept.
const LONGEST_KEPT: usize = 10;

/// How often something came up, and in which soup it first did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub apgcode: Option<String>,
    pub name: String,
    pub count: u64,
    pub soup: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lifespan {
    pub generations: u64,
    pub soup: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub soups: u64,
    /// By apgcode, or by name where there is none.
    objects: BTreeMap<String, Find>,
    /// The guns and puffers, by what they do. Their soups add no objects.
    growing: BTreeMap<String, Find>,
    /// The longest first.
    pub longest_lived: Vec<Lifespan>,
    pub given_up: u64,
    pub first_given_up: Option<u64>,
}

impl Findings {
    /// The most common first.
    pub fn objects(&self) -> Vec<&Find> {
        by_count(&self.objects)
    }

    pub fn growing(&self) -> Vec<&Find> {
        by_count(&self.growing)
    }

    /// How many objects a soup that settled leaves on average.
    pub fn objects_per_soup(&self) -> Option<f64> {
        let total = |finds: &BTreeMap<String, Find>| finds.values().map(|find| find.count).sum::<u64>();
        let settled = self.soups.saturating_sub(self.given_up + total(&self.growing));
        (settled > 0).then(|| total(&self.objects) as f64 / settled as f64)
    }

    /// Says how many soups were given up and why, if any were.
    pub fn given_up_phrase(&self) -> Option<String> {
        (self.given_up > 0).then(|| {
            let (critters, generations) =
                (counted(MAX_CRITTERS, "critter"), counted(MAX_GENERATIONS, "generation"));
            let share = format!("{} of {}", grouped(self.given_up), counted(self.soups, "soup"));
            format!(
                "gave up on {share}, which exploded past {critters} or did not settle within {generations}"
            )
        })
    }

    /// A soup that lives fewer generations than this is not among the longest-lived.
    pub(super) fn lifespan_to_beat(&self) -> u64 {
        self.longest_lived.get(LONGEST_KEPT - 1).map_or(0, |last| last.generations)
    }

    /// Adds the next soup.
    pub(super) fn add(&mut self, outcome: Outcome) {
        self.soups += 1;
        let soup = self.soups;
        let count = |finds: &mut BTreeMap<String, Find>, apgcode: Option<&String>, name: &String| {
            let key = apgcode.unwrap_or(name);
            match finds.get_mut(key) {
                Some(find) => find.count += 1,
                None => {
                    _ = finds.insert(
                        key.clone(),
                        Find { apgcode: apgcode.cloned(), name: name.clone(), count: 1, soup },
                    )
                }
            }
        };
        match outcome {
            Outcome::Settled { objects, lifespan } => {
                objects
                    .iter()
                    .for_each(|object| count(&mut self.objects, object.apgcode.as_ref(), &object.name));
                self.longest_lived.extend(lifespan.map(|generations| Lifespan { generations, soup }));
                self.longest_lived.sort_by_key(|lifespan| Reverse(lifespan.generations));
                self.longest_lived.truncate(LONGEST_KEPT);
            }
            Outcome::Grows(phrase) => count(&mut self.growing, None, &phrase),
            Outcome::GivenUp => {
                self.given_up += 1;
                self.first_given_up.get_or_insert(soup);
            }
        }
    }
}

fn by_count(finds: &BTreeMap<String, Find>) -> Vec<&Find> {
    finds.values().sorted_by_key(|find| Reverse(find.count)).collect()
}
