//! The JSON of `--to summary`. Scripts rely on these names and on their meaning.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::files::Pattern;

#[derive(serde::Serialize)]
struct Summary {
    generation: u64,
    population: u128,
    fertile: u128,
    rule: String,
    edges: String,
    columns: Option<u32>,
    rows: Option<u32>,
    bounds: Option<[i64; 4]>,
    rulestring: String,
    states: BTreeMap<usize, u128>,
}

/// Under History and Super, the fields before `rulestring` describe the live critters under the plain rule.
pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let biosphere = pattern.biosphere.unmarked();
    let (population, world) = (biosphere.population(), biosphere.world());
    let summary = Summary {
        generation: biosphere.generation(),
        population: population.total(),
        fertile: population.fertile(),
        rule: biosphere.rule().to_string(),
        edges: world.edges().to_string(),
        columns: world.columns(),
        rows: world.rows(),
        bounds: biosphere.bounds().map(|bounds| [bounds.left, bounds.top, bounds.right, bounds.bottom]),
        rulestring: pattern.rulestring(),
        states: pattern
            .biosphere
            .state_counts()
            .into_iter()
            .enumerate()
            .filter(|&(_, count)| count > 0)
            .collect(),
    };
    writeln!(out, "{}", serde_json::to_string(&summary)?)
}
