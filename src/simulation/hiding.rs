//! A simulation that is out of view waits, and gives up the memory that it can do without.
//!
//! That is how several share one budget: the one on view gets what the hidden ones do not hold.

use super::{Simulation, UndoStep};
use crate::engine::Biosphere;

/// A hidden simulation keeps this fraction of its share for checkpoints. The rest can be replayed.
const KEPT_CHECKPOINTS: usize = 16;

/// The memory that a hidden simulation holds.
pub(super) struct HiddenMemory {
    /// The generation that was current when it was measured. Measuring visits every tile.
    measured_at: Biosphere,
    bytes: usize,
}

impl Simulation {
    /// Takes the simulation out of view, or brings it back. A run or a jump then goes on where it was.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        if !is_hidden {
            self.hidden = None;
            if let Some(goal) = self.postponed_goal.take() {
                self.go_to(UndoStep::Continued, goal);
            }
            return;
        }
        if self.hidden.is_none() {
            self.release_memory();
        }
        if self.hidden.as_ref().is_none_or(|hidden| !hidden.measured_at.is_clone_of(self.current())) {
            self.hidden =
                Some(HiddenMemory { measured_at: self.current().clone(), bytes: self.held_bytes() });
        }
    }

    /// The memory that it holds while it is hidden. On view, it has a budget instead.
    pub fn hidden_bytes(&self) -> usize {
        self.hidden.as_ref().map_or(0, |hidden| hidden.bytes)
    }

    fn release_memory(&mut self) {
        self.postponed_goal = self.destination().map(|(goal, _)| goal);
        (self.active, self.last_fetch) = (None, None);
        self.thread.release_memory();
        self.identity_search.cancel();
        let (now, budget) = (self.current().generation(), self.history_budget() / KEPT_CHECKPOINTS);
        self.checkpoints.thin(&self.state.timeline, now, budget);
    }

    fn held_bytes(&self) -> usize {
        let boards = self.current().bytes() + self.state.start.bytes_beyond(self.current());
        boards + self.history.bytes() + self.state.timeline.edit_bytes() + self.checkpoints.bytes()
    }
}
