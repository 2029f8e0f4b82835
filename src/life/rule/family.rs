//! The interface between a family of rules and the rest of the program.

use std::fmt;

use super::StateStyle;
use crate::life::{Critter, Decision, Direction, NeighborSet, Neighborhood, State};

/// One rule of a family, in plain form. It displays as files spell it.
pub(crate) trait Family: fmt::Display {
    /// The highest state that a square can be in.
    fn last_state(&self) -> State;

    fn higher_states(&self) -> HigherStates;

    /// Which of the eight squares around a square the rule looks at.
    fn adjacent(&self) -> NeighborSet {
        NeighborSet::MOORE
    }

    /// How many rows or columns away a neighbor can be.
    fn reach(&self) -> i64 {
        1
    }

    /// Whether the square that lies this `way` is a neighbor. On a lattice of triangles that depends on
    /// whether the square itself [is odd](crate::life::Place::is_odd).
    fn is_neighbor(&self, way: Direction, _is_odd: bool) -> bool {
        self.adjacent().ways().any(|known| known == way)
    }

    /// All that the rule wants to know of the squares around one.
    fn look_around(&self, _is_odd: bool, state_at: &dyn Fn(Direction) -> State) -> Neighborhood {
        Neighborhood::of(Direction::ALL.map(state_at)).within(self.adjacent())
    }

    /// What a square becomes.
    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision;

    /// What decides that, in words that can stand before ", so the critter survives".
    fn cause(&self, state: State, neighborhood: Neighborhood) -> String;

    /// Words to follow that "so", where those for a birth, a death or a survival would not do.
    fn outcome(&self, _state: State, _decision: Decision) -> Option<String> {
        None
    }

    /// How a state other than the empty one is named and drawn.
    fn style(&self, state: State) -> StateStyle;

    /// The lowest state that has the same effect on its neighbors as `state` has.
    fn counted_as(&self, state: State) -> State {
        if state == State::ONE { state } else { State::EMPTY }
    }

    /// The kind of critter on a square, for [`Cell`](crate::life::Cell) and the coursework formats.
    fn critter(&self, state: State) -> Option<Critter> {
        (!state.is_empty()).then_some(Critter::Regular)
    }

    /// Whether a square's fate follows from its own state and from how many of its eight neighbors are
    /// [counted as](Self::counted_as) state 1 and as state 2. That makes the overlay of a large view fast.
    fn only_counts_neighbors(&self) -> bool {
        false
    }

    fn lattice(&self) -> Lattice {
        if self.adjacent() == NeighborSet::HEXAGONAL { Lattice::Hexagons } else { Lattice::Squares }
    }

    /// Whether every pattern is sure to behave the same after a quarter turn or a flip.
    fn is_isotropic(&self) -> bool;
}

/// The cells that a rule's squares stand for. Storage and files have squares under every rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Squares,
    /// Each row lies half a cell to the left of the one above.
    Hexagons,
    /// Even squares are triangles that point down, and odd ones point up.
    Triangles,
}

/// What the states above 1 mean. They keep their numbers when the rule changes to one where they mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HigherStates {
    None,
    Fertile,
    /// Stages of dying, so that only the critters in state 1 are alive.
    Dying,
    /// The odd states are critters, and the even ones are marks on squares that have none.
    Marks,
    /// Whatever a rule file makes of them.
    Numbered,
}

impl HigherStates {
    /// What the two parts of [`Rule::split`](super::Rule::split) are called, in a count such as "12 dying".
    pub const fn names(self) -> [&'static str; 2] {
        match self {
            Self::Fertile => [Critter::Regular.name(), Critter::Fertile.name()],
            Self::None | Self::Dying => ["live", "dying"],
            Self::Marks => ["live", "marked"],
            Self::Numbered => ["state 1", "other"],
        }
    }

    /// What one square in a higher state is called.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Fertile => "fertile critter",
            Self::None | Self::Dying => "dying critter",
            Self::Marks => "marked square",
            Self::Numbered => "higher-state critter",
        }
    }

    /// One sentence on what they do, for a legend.
    pub const fn effect(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Fertile => "A fertile critter counts as two toward a birth.",
            Self::Dying => "The dying are not counted, and block births.",
            Self::Marks => "Pale squares are trails and marks, and are not counted.",
            Self::Numbered => "",
        }
    }
}
