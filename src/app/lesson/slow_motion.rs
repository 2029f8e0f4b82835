use std::ops::RangeInclusive;

use crate::engine::Biosphere;
use crate::life::{Forecast, Place, Region};
use crate::teaching::{StepWalk, Updating};

/// The screen that shows one step square by square.
pub(crate) struct SlowMotion {
    pub walk: StepWalk,
    /// The part that the user chose to walk through, which holds for the following generations too.
    selection: Option<Region>,
    updating: Updating,
    /// The index of the square that is being decided.
    index: usize,
    pub is_playing: bool,
    /// In squares a second.
    pub pace: u32,
    /// As they are at `index`: the board that is counted on, the right results, and the squares that went wrong.
    pub counted_on: Biosphere,
    pub written: Biosphere,
    pub wrong: Vec<Place>,
}

impl SlowMotion {
    pub const PACES: RangeInclusive<u32> = 1..=64;

    pub fn new(before: Biosphere, selection: Option<Region>) -> Result<Self, String> {
        let (walk, updating) = (StepWalk::new(before, selection)?, Updating::OnNewBoard);
        let (counted_on, written) = (walk.counted_on(0, updating), walk.written(0));
        Ok(Self {
            walk,
            selection,
            updating,
            index: 0,
            is_playing: false,
            pace: 2,
            counted_on,
            written,
            wrong: Vec::new(),
        })
    }

    pub const fn index(&self) -> usize {
        self.index
    }

    pub fn last_index(&self) -> usize {
        self.forecasts().len() - 1
    }

    pub fn is_in_place(&self) -> bool {
        self.updating == Updating::InPlace
    }

    /// What is decided at each square, right or wrong.
    pub fn forecasts(&self) -> &[Forecast] {
        self.walk.forecasts(self.updating)
    }

    /// What is being decided, and what the rule says of that square.
    pub fn found_and_right(&self) -> [&Forecast; 2] {
        [self.updating, Updating::OnNewBoard].map(|updating| &self.walk.forecasts(updating)[self.index])
    }

    /// Playing ends at the last square.
    pub fn go_to(&mut self, index: usize) {
        self.index = index.min(self.last_index());
        self.is_playing &= self.index < self.last_index();
        self.counted_on = self.walk.counted_on(self.index, self.updating);
        self.written = self.walk.written(self.index);
        self.wrong = self.walk.wrong(self.index, self.updating);
    }

    pub fn set_in_place(&mut self, is_in_place: bool) {
        self.updating = if is_in_place { Updating::InPlace } else { Updating::OnNewBoard };
        self.go_to(self.index);
    }

    /// Starts on the step after this one, from its right result.
    pub fn start_next_generation(&mut self) -> Result<(), String> {
        let next = self.walk.before.advanced(1).map_err(|halt| halt.to_string())?;
        self.walk = StepWalk::new(next, self.selection)?;
        self.go_to(0);
        Ok(())
    }
}
