//! Life and the rules like it, with fertile critters.
//!
//! State 1 is a regular critter and state 2 a fertile one. A fertile critter counts as two toward a birth
//! and as one toward survival. It keeps its kind while it lives, and every newborn is regular.

use std::fmt;

use super::{Family, HigherStates, StateColor, StateStyle};
use crate::life::{Critter, Decision, Fate, Neighborhood, State, counted};

/// The weights that give a birth, and the counts that let a critter survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LifeLike {
    /// Bit `n` stands for `n` neighbors.
    birth: u16,
    survival: u16,
}

/// The critters around one square, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NeighborCounts {
    pub regular: u8,
    pub fertile: u8,
}

impl NeighborCounts {
    pub fn of(neighborhood: Neighborhood) -> Self {
        Self { regular: neighborhood.count(State::ONE), fertile: neighborhood.count(State::TWO) }
    }

    /// Each neighbor as one: what decides survival.
    pub const fn count(self) -> u8 {
        self.regular + self.fertile
    }

    /// A fertile neighbor as two: what decides a birth.
    pub const fn weight(self) -> u8 {
        self.regular + 2 * self.fertile
    }
}

impl FromIterator<Critter> for NeighborCounts {
    fn from_iter<I: IntoIterator<Item = Critter>>(critters: I) -> Self {
        let mut counts = Self::default();
        for critter in critters {
            match critter {
                Critter::Regular => counts.regular += 1,
                Critter::Fertile => counts.fertile += 1,
            }
        }
        counts
    }
}

impl State {
    /// The state of this critter under a Life-like rule.
    pub const fn of(critter: Option<Critter>) -> Self {
        match critter {
            None => Self::EMPTY,
            Some(Critter::Regular) => Self::ONE,
            Some(Critter::Fertile) => Self::TWO,
        }
    }

    /// The critter that this state is under a Life-like rule.
    pub const fn critter(self) -> Option<Critter> {
        match self {
            Self::EMPTY => None,
            Self::TWO => Some(Critter::Fertile),
            _ => Some(Critter::Regular),
        }
    }
}

impl From<Option<Critter>> for State {
    fn from(critter: Option<Critter>) -> Self {
        Self::of(critter)
    }
}

impl From<Critter> for State {
    fn from(critter: Critter) -> Self {
        Self::of(Some(critter))
    }
}

impl LifeLike {
    pub const LIFE: Self = Self::of(&[3], &[2, 3]);

    const fn of(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [count, rest @ ..] => 1 << *count | mask(rest),
            }
        }
        Self { birth: mask(birth), survival: mask(survival) }
    }

    /// The rule that answers as these two do for 1 to 8 and for 0 to 8 neighbors.
    pub fn from_fn(gives_birth: impl Fn(u8) -> bool, lets_survive: impl Fn(u8) -> bool) -> Self {
        Self {
            birth: (1..=8).map(|weight| u16::from(gives_birth(weight)) << weight).sum(),
            survival: (0..=8).map(|count| u16::from(lets_survive(count)) << count).sum(),
        }
    }

    pub const fn gives_birth(self, weight: u8) -> bool {
        weight <= 8 && self.birth >> weight & 1 == 1
    }

    pub const fn lets_survive(self, count: u8) -> bool {
        count <= 8 && self.survival >> count & 1 == 1
    }

    /// What lives on a square in the next generation.
    pub fn next(self, critter: Option<Critter>, neighbors: NeighborCounts) -> Option<Critter> {
        self.decide_by_counts(critter.into(), neighbors).next.critter()
    }

    fn decide_by_counts(self, state: State, neighbors: NeighborCounts) -> Decision {
        let count = if state.is_empty() { neighbors.weight() } else { neighbors.count() };
        let (next, fate) = match state {
            State::EMPTY if self.gives_birth(count) => (State::ONE, Fate::Born),
            State::EMPTY => (State::EMPTY, Fate::StaysEmpty),
            _ if self.lets_survive(count) => (state, Fate::Survives),
            _ => (State::EMPTY, self.death_at(count)),
        };
        Decision { is_weighted: count != neighbors.count(), ..Decision::new(next, fate, Some(count.into())) }
    }

    fn death_at(self, count: u8) -> Fate {
        let fewer_would_do = (0..count).any(|fewer| self.lets_survive(fewer));
        let more_would_do = (count + 1..=8).any(|more| self.lets_survive(more));
        Fate::death(fewer_would_do, more_would_do)
    }
}

impl Default for LifeLike {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Family for LifeLike {
    fn last_state(&self) -> State {
        State::TWO
    }

    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        self.decide_by_counts(state, NeighborCounts::of(neighborhood))
    }

    fn cause(&self, state: State, neighborhood: Neighborhood) -> String {
        let neighbors @ NeighborCounts { regular, fertile } = NeighborCounts::of(neighborhood);
        match (self.decide_by_counts(state, neighbors).is_weighted, regular) {
            (true, 0) => format!("{fertile} fertile x 2 = {}", neighbors.weight()),
            (true, _) => format!("{regular} regular + {fertile} fertile x 2 = {}", neighbors.weight()),
            (false, _) => counted(neighbors.count(), "neighbor"),
        }
    }

    fn style(&self, state: State) -> StateStyle {
        let (critter, color) = match state {
            State::TWO => (Critter::Fertile, StateColor::Orange),
            _ => (Critter::Regular, StateColor::Blue),
        };
        StateStyle { name: critter.name().to_owned(), symbol: critter.appearance(), color }
    }

    fn higher_states(&self) -> HigherStates {
        HigherStates::Fertile
    }

    fn is_isotropic(&self) -> bool {
        true
    }

    fn counted_as(&self, state: State) -> State {
        state
    }

    fn critter(&self, state: State) -> Option<Critter> {
        state.critter()
    }

    fn only_counts_neighbors(&self) -> bool {
        true
    }
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [birth, survival] = [self.birth, self.survival].map(|mask| {
            (0..=8)
                .filter(|count| mask >> count & 1 == 1)
                .map(|count| char::from(b'0' + count))
                .collect::<String>()
        });
        f.pad(&format!("B{birth}/S{survival}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Forecast, Place};

    fn forecast(critter: Option<Critter>, regular: u8, fertile: u8, rule: &str) -> Forecast {
        let neighborhood = Neighborhood::with_counts(regular, fertile);
        Forecast::new(Place::new(3, 1), critter.into(), neighborhood, rule.parse().unwrap())
    }

    #[test]
    fn fertile_neighbors_count_double_for_births_only() {
        let fate = |critter, regular, fertile| forecast(critter, regular, fertile, "Life").fate;
        assert_eq!(fate(None, 3, 0), Fate::Born);
        assert_eq!(fate(None, 1, 1), Fate::Born);
        assert_eq!(fate(None, 0, 2), Fate::StaysEmpty);
        assert_eq!(fate(None, 2, 1), Fate::StaysEmpty);
        assert_eq!(fate(Some(Critter::Regular), 0, 1), Fate::Lonely);
        assert_eq!(fate(Some(Critter::Regular), 0, 3), Fate::Survives);
        assert_eq!(fate(Some(Critter::Fertile), 4, 0), Fate::Overcrowded);
        assert_eq!(forecast(Some(Critter::Fertile), 2, 0, "Life").next(), Critter::Fertile.into());
    }

    #[test]
    fn other_rules_use_the_weight_for_b_and_the_count_for_s() {
        assert_eq!(forecast(None, 0, 4, "B8/S").fate, Fate::Born);
        assert_eq!(forecast(None, 1, 4, "B12345678/S").fate, Fate::StaysEmpty);
        assert_eq!(forecast(Some(Critter::Regular), 3, 0, "B3/S24").fate, Fate::Unsuited);
    }

    #[test]
    fn the_explanation_shows_the_arithmetic() {
        assert_eq!(
            forecast(None, 1, 1, "Life").explanation(),
            "Row 3, column 1: 1 regular + 1 fertile x 2 = 3, so a critter is born"
        );
        assert_eq!(
            forecast(Some(Critter::Regular), 0, 1, "Life").reason(),
            "1 neighbor, so the critter dies of loneliness"
        );
    }
}
