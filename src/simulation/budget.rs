//! How one document's memory budget is shared, so that all its parts together keep to it.

use std::num::NonZero;

use crate::engine::StepOptions;
use crate::files::{ReadOptions, Reading, RuleFolders};
use crate::life::cores;

/// The whole budget in bytes. The shares below leave a little of it over, for generations that wait for
/// the window and for writing the recovery file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MemoryBudget(pub usize);

impl MemoryBudget {
    /// For a question that is answered beside the run, such as the board's fate, a census or a verdict.
    pub fn side_work(self) -> StepOptions {
        StepOptions {
            threads: Some(NonZero::<usize>::MIN),
            memory: self.identity_search(),
            ..StepOptions::default()
        }
    }

    /// The share for the engine and the generations that it holds. An export that steps takes half of it.
    pub const fn stepping(self) -> usize {
        self.0 / 16 * 9
    }

    /// The share for working out what the board becomes.
    pub(super) const fn identity_search(self) -> usize {
        self.0 / 8
    }

    /// The share for each of undo, the edits in the timeline, and its checkpoints.
    pub(super) const fn history(self) -> usize {
        self.0 / 16
    }

    /// The most that an opened pattern or a random fill may take. It is part of [`stepping`](Self::stepping),
    /// which also has to hold the next generation.
    pub const fn pattern(self) -> usize {
        self.0 / 4
    }

    /// The options for reading a pattern within its share.
    pub fn read_options(self, reading: Reading) -> ReadOptions {
        ReadOptions {
            memory: self.pattern(),
            threads: Some(cores::all_but_one()),
            reading,
            rule_folders: RuleFolders::First(Vec::new()),
        }
    }
}

#[test]
fn the_shares_fit_in_the_whole() {
    let budget = MemoryBudget(crate::life::DEFAULT_MEMORY);
    assert!(budget.stepping() + budget.identity_search() + 3 * budget.history() < budget.0);
    assert!(2 * budget.pattern() <= budget.stepping());
}
