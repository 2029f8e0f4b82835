use super::{Direction, Place, Rule, State, World};

/// Some of the eight squares around one, with a bit for each of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NeighborSet(pub u8);

impl NeighborSet {
    pub const MOORE: Self = Self(0xff);
    /// All but the north-east and the south-west.
    pub const HEXAGONAL: Self = Self(0b1101_1011);
    pub const VON_NEUMANN: Self = Self(0b0101_1010);
    pub const ABOVE: Self = Self(0b0000_0111);

    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub const fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn ways(self) -> impl Iterator<Item = Direction> {
        (0..8).filter(move |&index| self.has(index)).map(|index| Direction::ALL[index])
    }

    pub fn from_fn(has: impl Fn(usize) -> bool) -> Self {
        Self((0..8).map(|index| u8::from(has(index)) << index).sum())
    }
}

/// What a rule sees around one square. Past a dead edge all is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Neighborhood {
    /// In the order of [`Direction::ALL`]. The squares that are no neighbors count as empty.
    pub adjacent: [State; 8],
    /// Under Larger than Life this takes the place of those: the weighted count of all the neighbors.
    pub sum: i32,
}

impl Neighborhood {
    pub fn around(place: Place, world: World, rule: Rule, state_at: impl Fn(Place) -> State) -> Self {
        let state_at = |way: Direction| {
            world.locate(place.offset(way.rows, way.columns)).map_or(State::EMPTY, &state_at)
        };
        rule.family().look_around(place.is_odd(), &state_at)
    }

    pub const fn of(adjacent: [State; 8]) -> Self {
        Self { adjacent, sum: 0 }
    }

    /// A neighborhood that starts with so many of state 1, and then so many of state 2.
    pub fn with_counts(ones: u8, twos: u8) -> Self {
        Self::of(std::array::from_fn(|index| match index as u8 {
            index if index < ones => State::ONE,
            index if index < ones + twos => State::TWO,
            _ => State::EMPTY,
        }))
    }

    /// With the squares that are not in `set` made empty.
    pub fn within(self, set: NeighborSet) -> Self {
        Self::of(std::array::from_fn(
            |index| if set.has(index) { self.adjacent[index] } else { State::EMPTY },
        ))
    }

    /// How many neighbors are in `state`.
    pub fn count(self, state: State) -> u8 {
        self.those(|neighbor| neighbor == state).len()
    }

    /// The neighbors whose state is wanted.
    pub fn those(self, is_wanted: impl Fn(State) -> bool) -> NeighborSet {
        NeighborSet::from_fn(|index| is_wanted(self.adjacent[index]))
    }
}
