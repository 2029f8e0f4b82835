//! Small groups of critters as sorted lists, which are quicker than a biosphere to make and compare.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::life::{Critter, Forecast, Neighborhood, Place, Region, Rule, World};
use crate::study::Cycle;

pub(super) type Critters = FxHashMap<Place, Critter>;

/// At least one critter, in reading order. A piece that crosses a wrapped edge is kept whole, so
/// its places may lie off the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece(Vec<(Place, Critter)>);

impl Piece {
    pub fn new(critters: impl IntoIterator<Item = (Place, Critter)>) -> Option<Self> {
        let mut critters: Vec<_> = critters.into_iter().collect();
        critters.sort_unstable();
        (!critters.is_empty()).then_some(Self(critters))
    }

    /// The groups in which each critter is within `reach` squares of another, in reading order.
    pub fn split(critters: &Critters, world: World, reach: i64) -> impl Iterator<Item = Self> {
        let mut seeds: Vec<Place> = critters.keys().copied().collect();
        seeds.sort_unstable();
        let mut rest = critters.clone();
        seeds.into_iter().filter_map(move |seed| {
            let mut group = vec![rest.remove_entry(&seed)?];
            let mut visited = 0;
            while let Some(&(place, _)) = group.get(visited) {
                let near = Region::between(place, place).grown(reach).places();
                group.extend(near.filter_map(|near| Some((near, rest.remove(&world.locate(near)?)?))));
                visited += 1;
            }
            Self::new(group)
        })
    }

    pub fn critters(&self) -> impl Iterator<Item = (Place, Critter)> {
        self.0.iter().copied()
    }

    /// The critters on the world's own squares.
    pub fn located(&self, world: World) -> Critters {
        self.critters().filter_map(|(place, critter)| Some((world.locate(place)?, critter))).collect()
    }

    pub const fn len(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self) -> Place {
        self.0[0].0
    }

    pub fn mapped(&self, change: impl Fn(Place, Critter) -> (Place, Critter)) -> Self {
        let mut critters: Vec<_> = self.critters().map(|(place, critter)| change(place, critter)).collect();
        critters.sort_unstable();
        Self(critters)
    }

    /// Moved so that the square at `from` lies at `to`.
    pub fn moved(&self, from: Place, to: Place) -> Self {
        self.mapped(|place, critter| (to.offset(place.row - from.row, place.column - from.column), critter))
    }

    /// The same wherever the piece lies.
    pub fn shape(&self) -> Self {
        self.moved(self.first(), Place::default())
    }

    pub fn bounds(&self) -> Region {
        let square = |place| Region::between(place, place);
        self.critters().fold(square(self.first()), |bounds, (place, _)| bounds.union(square(place)))
    }

    /// The next generation, were the piece alone in the world.
    pub fn stepped(&self, world: World, rule: Rule) -> Option<Self> {
        let critters = self.located(world);
        let mut around: FxHashMap<Place, Neighborhood> =
            critters.keys().map(|&place| (place, Neighborhood::default())).collect();
        for (&place, &critter) in &critters {
            for neighbor in world.neighbors(place) {
                let neighborhood = around.entry(neighbor).or_default();
                neighborhood.regular += u8::from(critter == Critter::Regular);
                neighborhood.fertile += u8::from(critter == Critter::Fertile);
            }
        }
        Self::new(around.into_iter().filter_map(|(place, neighborhood)| {
            Some((place, Forecast::new(place, critters.get(&place).copied(), neighborhood, rule).next()?))
        }))
    }

    /// How the piece comes back when left alone, if it does within `longest` generations.
    pub fn cycle(&self, world: World, rule: Rule, longest: u64) -> Option<Cycle> {
        let start = Self::new(self.located(world))?;
        let mut now = start.clone();
        for period in 1..=longest {
            now = now.stepped(world, rule).filter(|next| next.len() <= 8 * self.len() + 32)?;
            if now == start {
                return Some(Cycle { period, dx: 0, dy: 0 });
            }
            if now.len() == start.len() && now.shape() == start.shape() {
                let (from, to) = (start.first(), now.first());
                return Some(Cycle { period, dx: to.column - from.column, dy: to.row - from.row });
            }
        }
        None
    }

    /// Whether the piece stands among `all`, touches no other critter, and goes through the next
    /// step as it would on an empty plane: no neighbor or edge adds a birth or prevents one.
    pub fn is_undisturbed(&self, all: &Critters, world: World, rule: Rule) -> bool {
        let critter_at = |place| all.get(&world.locate(place)?).copied();
        if !self.critters().all(|(place, critter)| critter_at(place) == Some(critter)) {
            return false;
        }
        let own = self.located(World::OPEN);
        let rim: FxHashSet<Place> = own.keys().flat_map(|&place| World::OPEN.neighbors(place)).collect();
        rim.into_iter().filter(|place| !own.contains_key(place)).all(|place| {
            let alone = Forecast::at(place, World::OPEN, rule, |place| own.get(&place).copied());
            let Some(square) = world.locate(place) else { return alone.next().is_none() };
            let real = Forecast::at(square, world, rule, critter_at);
            let by_others = real.neighborhood.weight().saturating_sub(alone.neighborhood.weight());
            real.critter.is_none() && real.next() == alone.next() && !rule.gives_birth(by_others)
        })
    }
}
