//! How one document's memory budget is shared, so that all its parts together keep to it.

/// The whole budget in bytes. Its shares add up to one, with the outbox and the recovery file's writer
/// taking what the others leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget(pub usize);

impl Budget {
    /// For the engine and the generations that it holds. An export that steps takes half of it.
    pub const fn stepping(self) -> usize {
        self.0 / 16 * 9
    }

    /// For working out what the board becomes.
    pub(super) const fn fate_search(self) -> usize {
        self.0 / 8
    }

    /// For each of undo, the edits in the timeline, and its checkpoints.
    pub(super) const fn history(self) -> usize {
        self.0 / 16
    }

    /// For a pattern that is opened or made at once. It comes out of [`stepping`](Self::stepping), which
    /// has to hold the next generation beside it.
    pub const fn pattern(self) -> usize {
        self.0 / 4
    }
}

#[test]
fn the_shares_fit_in_the_whole() {
    let budget = Budget(crate::life::DEFAULT_MEMORY);
    assert!(budget.stepping() + budget.fate_search() + 3 * budget.history() < budget.0);
    assert!(2 * budget.pattern() <= budget.stepping());
}
