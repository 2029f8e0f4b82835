//! Small groups of critters as sorted lists, which are quicker than a biosphere to make and compare.

use std::ops::ControlFlow;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cycle, Shift};
use crate::engine::Biosphere;
use crate::life::{
    Direction, Forecast, Halt, Neighborhood, PatternSource, Place, Region, Rule, State, World,
};

pub(super) type CritterMap = FxHashMap<Place, State>;

/// Every occupied square, in reading order.
pub(super) fn listed_critters(biosphere: &Biosphere) -> Vec<(Place, State)> {
    let mut critters = Vec::with_capacity(biosphere.counts().occupied as usize);
    let _ = biosphere.strips(&mut |strip| {
        critters.extend(strip.critters());
        ControlFlow::Continue(())
    });
    critters
}

/// A square whose state differs between two generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change {
    pub place: Place,
    pub from: State,
    pub to: State,
}

/// What turns one list of critters into the other. All three are in reading order.
pub(super) fn changes(before: &[(Place, State)], after: &[(Place, State)]) -> Vec<Change> {
    let squares = before.iter().merge_join_by(after, |a, b| a.0.cmp(&b.0)).map(|square| match square {
        EitherOrBoth::Both(&(place, from), &(_, to)) => Change { place, from, to },
        EitherOrBoth::Left(&(place, from)) => Change { place, from, to: State::EMPTY },
        EitherOrBoth::Right(&(place, to)) => Change { place, from: State::EMPTY, to },
    });
    squares.filter(|change| change.from != change.to).collect()
}

/// At least one critter, in reading order. A piece that crosses a wrapped edge is kept whole, so
/// its places may lie off the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece(Vec<(Place, State)>);

impl Piece {
    pub fn new(critters: impl IntoIterator<Item = (Place, State)>) -> Option<Self> {
        let mut critters: Vec<_> = critters.into_iter().collect();
        critters.sort_unstable();
        (!critters.is_empty()).then_some(Self(critters))
    }

    pub fn of(biosphere: &Biosphere) -> Option<Self> {
        Self::new(listed_critters(biosphere))
    }

    /// The piece alone on the open plane, under the rule and at the generation of `like`.
    pub fn alone(&self, like: &Biosphere) -> Result<Biosphere, Halt> {
        Ok(Biosphere::from_critters(World::OPEN, like.rule(), self.critters())?
            .with_generation(like.generation()))
    }

    /// The groups in which each critter is within `reach` squares of another, in reading order.
    pub(super) fn split(critters: &CritterMap, world: World, reach: i64) -> impl Iterator<Item = Self> {
        let mut seeds: Vec<Place> = critters.keys().copied().collect();
        seeds.sort_unstable();
        let mut rest = critters.clone();
        seeds.into_iter().filter_map(move |seed| {
            let mut group = vec![rest.remove_entry(&seed)?];
            let mut visited = 0;
            while let Some(&(place, _)) = group.get(visited) {
                let near = Region::of(place).grown(reach).places();
                group.extend(near.filter_map(|near| Some((near, rest.remove(&world.locate(near)?)?))));
                visited += 1;
            }
            Self::new(group)
        })
    }

    pub fn critters(&self) -> impl Iterator<Item = (Place, State)> {
        self.0.iter().copied()
    }

    /// The critters on the world's own squares.
    pub(super) fn located(&self, world: World) -> CritterMap {
        self.critters().filter_map(|(place, state)| Some((world.locate(place)?, state))).collect()
    }

    pub const fn len(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self) -> Place {
        self.0[0].0
    }

    pub fn mapped(&self, change: impl Fn(Place, State) -> (Place, State)) -> Self {
        let mut critters: Vec<_> = self.critters().map(|(place, state)| change(place, state)).collect();
        critters.sort_unstable();
        Self(critters)
    }

    /// Moved so that the square at `from` lies at `to`.
    pub fn moved(&self, from: Place, to: Place) -> Self {
        self.mapped(|place, state| (to.offset(place.row - from.row, place.column - from.column), state))
    }

    /// The piece moved to (0, 0), so that equal shapes compare equal wherever they lie.
    pub fn shape(&self) -> Self {
        self.moved(self.first(), Place::default())
    }

    pub fn bounds(&self) -> Region {
        self.critters().fold(Region::of(self.first()), |bounds, (place, _)| bounds.union(Region::of(place)))
    }

    /// The next generation of the piece if it were alone in the world, or `None` if it dies out.
    pub fn stepped(&self, world: World, rule: Rule) -> Option<Self> {
        let (critters, adjacent) = (self.located(world), rule.family().adjacent());
        let mut around: FxHashMap<Place, Neighborhood> =
            critters.keys().map(|&place| (place, Neighborhood::default())).collect();
        for (&place, &state) in &critters {
            for (index, way) in Direction::ALL.iter().enumerate().filter(|&(index, _)| adjacent.has(index)) {
                if let Some(neighbor) = world.locate(place.offset(-way.rows, -way.columns)) {
                    around.entry(neighbor).or_default().adjacent[index] = state;
                }
            }
        }
        let next = around.into_iter().map(|(place, neighborhood)| {
            (
                place,
                Forecast::new(place, critters.get(&place).copied().unwrap_or_default(), neighborhood, rule)
                    .next(),
            )
        });
        Self::new(next.filter(|(_, state)| !state.is_empty()))
    }

    /// How the piece comes back when left alone, if it does within `longest` generations.
    pub fn cycle(&self, world: World, rule: Rule, longest: u64) -> Option<Cycle> {
        let start = Self::new(self.located(world))?;
        let mut now = start.clone();
        for period in 1..=longest {
            now = now.stepped(world, rule).filter(|next| next.len() <= 8 * self.len() + 32)?;
            if now == start {
                return Some(Cycle { period, shift: Shift::NONE });
            }
            if now.len() == start.len() && now.shape() == start.shape() {
                return Some(Cycle { period, shift: Shift::between(start.first(), now.first()) });
            }
        }
        None
    }

    /// Whether the piece stands among `all`, touches no other critter, and goes through the next
    /// step as it would on an empty plane: no neighbor or edge adds a birth or prevents one.
    pub(super) fn is_undisturbed(&self, all: &CritterMap, world: World, rule: Rule) -> bool {
        let state_at =
            |place| world.locate(place).and_then(|place| all.get(&place).copied()).unwrap_or_default();
        if !self.critters().all(|(place, state)| state_at(place) == state) {
            return false;
        }
        let own = self.located(World::OPEN);
        let rim: FxHashSet<Place> =
            own.keys().flat_map(|&place| World::OPEN.neighbors(place, Direction::ALL)).collect();
        rim.into_iter().filter(|place| !own.contains_key(place)).all(|place| {
            let alone =
                Forecast::at(place, World::OPEN, rule, |place| own.get(&place).copied().unwrap_or_default());
            let Some(square) = world.locate(place) else { return alone.next().is_empty() };
            let real = Forecast::at(square, world, rule, state_at);
            let others = Neighborhood::of(std::array::from_fn(|index| {
                if alone.neighborhood.adjacent[index].is_empty() {
                    real.neighborhood.adjacent[index]
                } else {
                    State::EMPTY
                }
            }));
            let is_born_of_others = !Forecast::new(square, State::EMPTY, others, rule).next().is_empty();
            real.state.is_empty() && real.next() == alone.next() && !is_born_of_others
        })
    }
}
