//! A selection that was moved or turned floats over the other critters until it is put down.
//!
//! The board always holds the selection laid over the rest, so it can be saved or stepped at any moment.
//! This module remembers how to take the two apart again. Any other change to the board or to the
//! selection puts the selection down.

use super::phase::Past;
use crate::engine::Biosphere;
use crate::life::Region;

/// How many of a floating selection's changes can be undone without putting it down.
const MAX_BOARDS: usize = 16;

/// A board taken apart into the selected critters and the rest.
#[derive(Clone)]
pub(crate) struct LiftedSelection {
    pub critters: Biosphere,
    pub beneath: Biosphere,
    pub region: Region,
    pub past: Past,
}

impl LiftedSelection {
    pub fn lift(board: &Biosphere, region: Region) -> Self {
        Self {
            critters: board.cropped(region),
            beneath: board.cleared(region),
            region,
            past: Past::default(),
        }
    }

    pub fn board(&self) -> Biosphere {
        self.beneath.overlaid(&self.critters)
    }
}

#[derive(Default)]
pub(crate) struct FloatingSelection {
    /// Each board that undo and redo can reach while the selection floats, with its parts. The latest is
    /// last.
    boards: Vec<(Biosphere, LiftedSelection)>,
    /// The latest change was a move, so a further move belongs to the same step of undo.
    pub is_moving: bool,
}

impl FloatingSelection {
    /// The parts of `board`, if a selection floats on it.
    pub fn parts_of(&self, board: &Biosphere) -> Option<&LiftedSelection> {
        self.boards.iter().rfind(|(known, _)| known.is_clone_of(board)).map(|(_, lifted)| lifted)
    }

    /// Records a change from one board to another. With `replaces_last`, the change before it is forgotten.
    pub fn record(
        &mut self,
        from: (Biosphere, LiftedSelection),
        to: (Biosphere, LiftedSelection),
        replaces_last: bool,
    ) {
        if replaces_last {
            self.boards.pop();
        } else if self.parts_of(&from.0).is_none() {
            self.boards.push(from);
        }
        self.boards.push(to);
        self.boards.drain(..self.boards.len().saturating_sub(MAX_BOARDS));
    }

    /// Puts the selection down, unless it still floats on `board`.
    pub fn put_down_if_stale(&mut self, board: &Biosphere, selection: Option<Region>) {
        if self.parts_of(board).is_none_or(|lifted| Some(lifted.region) != selection) {
            *self = Self::default();
        }
    }
}
