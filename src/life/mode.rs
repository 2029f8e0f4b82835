/// Whether the counts behind each birth and death are shown. Off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    debug: bool,
}

impl Mode {
    /// Whether debug mode is on.
    pub const fn is_debug(self) -> bool {
        self.debug
    }

    /// Turns debug mode on if it was off, and off if it was on.
    pub const fn toggle_debug(&mut self) {
        self.debug = !self.debug;
    }
}
