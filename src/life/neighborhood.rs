use super::{Place, Rule, State, World};

/// The states around one square, in the order of [`Rule::neighbors`]. Past a dead edge they are empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Neighborhood(pub [State; 8]);

impl Neighborhood {
    pub fn around(place: Place, world: World, rule: Rule, state_at: impl Fn(Place) -> State) -> Self {
        let mut neighborhood = Self::default();
        for (state, way) in neighborhood.0.iter_mut().zip(rule.neighbors()) {
            *state = world.locate(place.offset(way.rows, way.columns)).map_or(State::EMPTY, &state_at);
        }
        neighborhood
    }

    /// A neighborhood that starts with so many of state 1, and then so many of state 2.
    pub fn with_counts(ones: u8, twos: u8) -> Self {
        Self(std::array::from_fn(|index| match index as u8 {
            index if index < ones => State::ONE,
            index if index < ones + twos => State::TWO,
            _ => State::EMPTY,
        }))
    }

    /// How many neighbors are in `state`.
    pub fn count(self, state: State) -> u8 {
        self.0.iter().map(|&neighbor| u8::from(neighbor == state)).sum()
    }
}
