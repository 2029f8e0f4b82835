//! What is on the board: its objects, by name where the library has one.
//!
//! An object is named only if nothing disturbs its next step, so a row of three inside an eruption
//! is no blinker, while four blinkers side by side are four. The rest is grouped and run by itself.

mod catalog;
mod piece;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Cycle, IdentityKind};
use crate::engine::Biosphere;
use crate::life::{Halt, Place, Progress, Region, Rule, World, counted, grouped};
use catalog::Catalog;
use piece::{CritterMap, Piece};

const MAX_CRITTERS: u128 = 250_000;
/// An unnamed group of up to `LARGEST_UNNAMED` critters is run this long. A larger one takes one step.
const LONGEST_UNNAMED_PERIOD: u64 = 32;
const LARGEST_UNNAMED: usize = 200;

/// All the objects of one sort.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CensusEntry {
    /// Such as `Block`, `Period 5 oscillator` or `Unsettled group`.
    pub name: String,
    /// [`IdentityKind::Unknown`] for what is unsettled.
    pub kind: IdentityKind,
    /// Where each one is, in reading order. One that crosses a wrapped edge reaches off the board.
    pub regions: Vec<Region>,
}

/// Every critter belongs to exactly one object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    /// The most common first, and the unsettled last.
    pub entries: Vec<CensusEntry>,
}

/// Why there is no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CensusError {
    #[error("a census takes up to {}, and this biosphere has {}", counted(MAX_CRITTERS, "critter"), grouped(*.0))]
    TooLarge(u128),
    #[error("a census is not possible {0}")]
    Unsupported(&'static str),
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// Counts the objects of this very generation.
pub(crate) fn census(biosphere: &Biosphere, progress: &Progress) -> Result<Census, CensusError> {
    let biosphere = &biosphere.unmarked_unless_walled();
    if let Some(obstacle) = obstacle(biosphere) {
        return Err(CensusError::Unsupported(obstacle));
    }
    let population = biosphere.population().total();
    if population > MAX_CRITTERS {
        return Err(CensusError::TooLarge(population));
    }
    let (world, rule) = (biosphere.world(), biosphere.applied_rule());
    let all: CritterMap = biosphere.critters().into_iter().collect();
    let mut rest = all.clone();
    let mut found = FxHashMap::<(String, IdentityKind), Vec<Region>>::default();

    let catalog = Catalog::of(rule);
    let mut named = Vec::new();
    for island in Piece::split(&all, world, 1) {
        progress.check()?;
        for known in catalog.phases_with(&island) {
            let piece = known.piece.moved(Place::default(), island.first());
            if piece.is_undisturbed(&all, world, rule) {
                named.push((known, piece));
            }
        }
    }
    // Larger objects take their critters first, so that the blocks of a shuttle are not counted as blocks.
    named.sort_by_key(|(_, piece)| Reverse(piece.len()));
    for (known, piece) in named {
        let critters = piece.located(world);
        if critters.len() == piece.len() && critters.keys().all(|place| rest.contains_key(place)) {
            critters.keys().for_each(|place| _ = rest.remove(place));
            found.entry((known.name.clone(), known.cycle.kind())).or_default().push(piece.bounds());
        }
    }

    let mut done = all.len() - rest.len();
    // Critters two squares apart share a neighbor, so they may depend on each other.
    for piece in Piece::split(&rest, world, 2) {
        progress.check()?;
        found.entry(describe(&piece, world, rule)).or_default().push(piece.bounds());
        done += piece.len();
        progress.report(done as u64, all.len() as u64);
    }

    let mut entries: Vec<_> =
        found.into_iter().map(|((name, kind), regions)| CensusEntry { name, kind, regions }).collect();
    entries.iter_mut().for_each(|entry| entry.regions.sort_by_key(|region| region.top_left()));
    entries.sort_by_cached_key(|entry| {
        (entry.kind == IdentityKind::Unknown, Reverse(entry.regions.len()), entry.name.clone())
    });
    Ok(Census { entries })
}

/// What keeps the critters from falling into objects that can each be run by themselves.
fn obstacle(biosphere: &Biosphere) -> Option<&'static str> {
    let rule = biosphere.rule();
    [
        (rule.as_ranged().is_some(), "under Larger than Life, where objects act on each other from afar"),
        (rule.alternates(), "under a B0 rule whose background changes in every generation"),
        (rule.has_marks(), "while there are walls"),
        (biosphere.world().edges().is_twisted(), "on a board whose edges join with a twist or a shift"),
    ]
    .into_iter()
    .find_map(|(is_there, obstacle)| is_there.then_some(obstacle))
}

fn describe(piece: &Piece, world: World, rule: Rule) -> (String, IdentityKind) {
    let longest = if piece.len() <= LARGEST_UNNAMED { LONGEST_UNNAMED_PERIOD } else { 1 };
    let cycle = piece.cycle(world, rule, longest);
    let name = match cycle {
        None => "Unsettled group".to_owned(),
        Some(cycle) => match cycle.kind() {
            IdentityKind::Still => format!("Still life of {}", counted(piece.len() as u64, "critter")),
            IdentityKind::Oscillator => format!("Period {} oscillator", cycle.period),
            _ => format!("Spaceship, {}", cycle.speed()),
        },
    };
    (name, cycle.map_or(IdentityKind::Unknown, Cycle::kind))
}
