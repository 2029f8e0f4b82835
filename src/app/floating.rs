//! A selection that was moved or turned floats over the other critters until it is put down.
//!
//! The board always holds the two laid over each other, so it can be saved or stepped at any moment.
//! What is remembered here is how to take them apart again. Any other change to the board or the
//! selection puts it down.

use crate::engine::Biosphere;
use crate::life::Region;

/// How many of a floating selection's changes can be undone without putting it down.
const MOST_STAGES: usize = 16;

/// A board taken apart into the selected critters and the rest.
#[derive(Clone)]
pub(crate) struct Lifted {
    pub critters: Biosphere,
    pub beneath: Biosphere,
    pub region: Region,
}

impl Lifted {
    pub fn off(board: &Biosphere, region: Region) -> Self {
        Self { critters: board.cropped(region), beneath: board.cleared(region), region }
    }

    pub fn board(&self) -> Biosphere {
        self.beneath.overlaid(&self.critters)
    }
}

#[derive(Default)]
pub(crate) struct Floating {
    /// Each board that undo and redo can reach while the selection floats, with its parts. The latest is last.
    stages: Vec<(Biosphere, Lifted)>,
    /// The latest stage came from a move, which a further move joins in the same step of undo.
    pub is_moving: bool,
}

impl Floating {
    /// The parts of `board`, if a selection floats on it.
    pub fn on(&self, board: &Biosphere) -> Option<&Lifted> {
        self.stages.iter().rfind(|(known, _)| known.is_clone_of(board)).map(|(_, lifted)| lifted)
    }

    /// Notes a change from one board to another. With `joins`, it takes the place of the change before.
    pub fn note(&mut self, from: (Biosphere, Lifted), to: (Biosphere, Lifted), joins: bool) {
        if joins {
            self.stages.pop();
        } else if self.on(&from.0).is_none() {
            self.stages.push(from);
        }
        self.stages.push(to);
        self.stages.drain(..self.stages.len().saturating_sub(MOST_STAGES));
    }

    /// Puts the selection down, unless it still floats on `board`.
    pub fn follow(&mut self, board: &Biosphere, selection: Option<Region>) {
        if self.on(board).is_none_or(|lifted| Some(lifted.region) != selection) {
            *self = Self::default();
        }
    }
}
