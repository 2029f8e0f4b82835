//! A paste before it is put down: where it floats, its phase, and how it will meet the board's critters.

use super::phase::Past;
use crate::engine::{Biosphere, Turn};
use crate::life::{Halt, Place, Region};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    /// The paste's critters are added.
    #[default]
    Or,
    /// Its empty squares count too.
    Copy,
    /// Where both have a critter, the square ends up empty.
    Xor,
}

impl PasteMode {
    pub fn put_down(self, paste: &Biosphere, board: &Biosphere) -> Biosphere {
        match (self, paste.bounds()) {
            (Self::Copy, Some(bounds)) => board.cleared(bounds).overlaid(paste),
            (Self::Xor, _) => board.without(paste).overlaid(&paste.without(&board.unmarked())),
            _ => board.overlaid(paste),
        }
    }
}

/// A pasted or library pattern that follows the pointer. Each click stamps it, until it is put away.
#[derive(Clone)]
pub(crate) struct PendingStamp {
    pub critters: Biosphere,
    pub past: Past,
    /// The square that lies under the pointer. At first it is the middle.
    pub anchor: Place,
}

impl PendingStamp {
    /// `None` if there are no critters to stamp.
    pub fn new(pattern: &Biosphere) -> Option<Self> {
        Some(Self { anchor: pattern.bounds()?.center(), critters: pattern.clone(), past: Past::default() })
    }

    pub fn turn(&mut self, turn: Turn) -> Result<(), Halt> {
        let region = self.critters.bounds().unwrap_or(Region::of(self.anchor));
        let (from, to) = (region.center(), turn.of_region(region).center());
        let anchor = self.anchor.offset(to.row - from.row, to.column - from.column);
        *self = Self { critters: self.critters.turned(region, turn)?, past: Past::default(), anchor };
        Ok(())
    }

    /// The critters on the open plane, when the pointer is at `place`.
    pub fn at(&self, place: Place) -> Result<Biosphere, Halt> {
        self.critters.moved(self.anchor, place)
    }
}
