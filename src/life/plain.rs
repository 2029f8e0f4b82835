//! A biosphere stepped square by square with [`Forecast`]: the model that tests compare against.

use std::collections::{BTreeMap, BTreeSet};

use super::{Critter, Forecast, Place, Region, Rule, State, World};

pub(crate) type Critters = BTreeMap<Place, State>;

/// The next generation. Under B0, `rule` must be the stand-in for this one.
pub(crate) fn step(critters: &Critters, world: World, rule: Rule) -> Critters {
    let around = |&place| Region::of(place).grown(rule.reach()).places();
    let in_reach: BTreeSet<Place> = match world.edges().is_twisted() {
        true => world.region().places().collect(),
        false => critters.keys().flat_map(around).filter_map(|place| world.locate(place)).collect(),
    };
    let state_at = |place| critters.get(&place).copied().unwrap_or_default();
    let next = |place| (place, Forecast::at(place, world, rule, state_at).next());
    in_reach.into_iter().map(next).filter(|(_, state)| !state.is_empty()).collect()
}

/// Critters from a picture of `*` and `!`, with `/` or a line break between rows.
pub(crate) fn picture(text: &str) -> Critters {
    let mut critters = Critters::new();
    for (row, line) in (0..).zip(text.split(['/', '\n'])) {
        for (column, symbol) in (0..).zip(line.chars()) {
            let kind =
                [Critter::Regular, Critter::Fertile].into_iter().find(|kind| kind.appearance() == symbol);
            critters.extend(kind.map(|kind| (Place::new(row, column), kind.into())));
        }
    }
    critters
}

/// Random critters. `fertile` is their share of those alive.
pub(crate) fn soup(region: Region, density: f64, fertile: f64, seed: u64) -> Critters {
    let mut random = fastrand::Rng::with_seed(seed);
    let critter = |place| {
        let kind = if random.f64() < fertile { Critter::Fertile } else { Critter::Regular };
        (random.f64() < density).then_some((place, kind.into()))
    };
    region.places().filter_map(critter).collect()
}

/// Random critters, half of them in state 1 and the others in any state up to `last`.
pub(crate) fn soup_of_states(region: Region, density: f64, last: State, seed: u64) -> Critters {
    let mut random = fastrand::Rng::with_seed(seed);
    let critter = |place| {
        let state = if random.bool() { State::ONE } else { State(random.u8(1..=last.0)) };
        (random.f64() < density).then_some((place, state))
    };
    region.places().filter_map(critter).collect()
}
