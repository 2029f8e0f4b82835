//! The interface between a family of rules and the rest of the program.

use std::fmt;

use crate::life::{Critter, Decision, Direction, Neighborhood, State};

/// One rule of a family, in plain form. It displays as files spell it.
pub(crate) trait Family: fmt::Display {
    /// The highest state that a square can be in.
    fn last_state(&self) -> State;

    /// The ways from a square to its neighbors.
    fn neighbors(&self) -> &'static [Direction];

    /// What a square becomes.
    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision;

    /// What decides that, in words that can stand before ", so the critter survives".
    fn cause(&self, state: State, neighborhood: Neighborhood) -> String;

    /// How a state other than the empty one is named and drawn.
    fn style(&self, state: State) -> StateStyle;

    /// What the higher states are called together, in a count such as "12 dying".
    fn higher_states_name(&self) -> &'static str;

    /// One sentence on what the higher states do, for a legend.
    fn higher_states_effect(&self) -> &'static str;

    /// The lowest state that has the same effect on its neighbors as `state` has.
    fn counted_as(&self, state: State) -> State;

    /// The kind of critter on a square, for [`Cell`](crate::life::Cell) and the coursework formats.
    fn critter(&self, state: State) -> Option<Critter> {
        (!state.is_empty()).then_some(Critter::Regular)
    }

    /// Whether a square's fate follows from its own state and from how many of its eight neighbors are
    /// [counted as](Self::counted_as) state 1 and as state 2. That makes the overlay of a large view fast.
    fn only_counts_neighbors(&self) -> bool {
        false
    }
}

/// How one state is named and drawn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StateStyle {
    /// In small letters, such as `regular`.
    pub name: String,
    /// What stands for it in text and in pictures.
    pub symbol: char,
    pub color: StateColor,
}

/// A color by its role, which each theme and the exports turn into a color of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StateColor {
    Blue,
    Orange,
    /// Purple, on its way to the board's color: 0 is the first stage, and 1 the last.
    Fading(f32),
}
