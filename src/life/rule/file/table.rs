//! A rule file's `@TABLE`: lines of transitions, of which the first that fits decides.

use super::Block;
use crate::life::State;

/// A table with its variables and symmetries spelled out. A transition has a set of states for each input.
pub(super) struct Table {
    /// The squares of a [`Block`] that a transition asks about: the middle, then the neighbors clockwise.
    pub inputs: &'static [usize],
    pub state_count: usize,
    /// For each group of 64 transitions, each input and each state, a bit for each transition that allows it.
    pub allowed: Vec<u64>,
    /// Each transition's next state, and the number of the line that it comes from.
    pub results: Vec<(State, u32)>,
    pub is_isotropic: bool,
}

impl Table {
    /// The next state and the number of the line that gives it, unless no line fits.
    pub fn first_fit(&self, block: &Block) -> Option<(State, u32)> {
        self.allowed.chunks(self.inputs.len() * self.state_count).enumerate().find_map(|(group, allowed)| {
            let by_input = allowed.chunks(self.state_count).zip(self.inputs);
            let fitting = by_input
                .fold(u64::MAX, |fitting, (by_state, &input)| fitting & by_state[block[input].index()]);
            (fitting != 0).then(|| self.results[64 * group + fitting.trailing_zeros() as usize])
        })
    }
}
