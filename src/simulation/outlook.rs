use super::Budget;
use super::job::{Job, Waker, step_aside};
use super::timeline::{Era, EraId};
use crate::engine::StepOptions;
use crate::study::{self, Identity};

/// What the present era becomes, worked out in the background.
#[derive(Default)]
pub(super) struct Outlook {
    era: Option<EraId>,
    search: Option<Job<Identity>>,
    found: Option<Result<Identity, String>>,
}

impl Outlook {
    pub fn follow(&mut self, era: &Era, options: StepOptions, waker: &Waker) {
        if self.era != Some(era.id) {
            let first = era.first.clone();
            // The run in front keeps the cores and most of the memory.
            let options = StepOptions { threads: 1, memory: Budget(options.memory).fate_search(), ..options };
            let search = Job::spawn(waker, move |progress| {
                step_aside();
                study::identify(&first, study::DEFAULT_LIMIT, options, progress)
                    .map_err(|halt| halt.to_string())
            });
            *self = Self { era: Some(era.id), search: Some(search), found: None };
        }
        if let Some(found) = self.search.as_ref().and_then(Job::poll) {
            (self.search, self.found) = (None, Some(found));
        }
    }

    pub fn of(&self, era: &Era) -> Option<&Result<Identity, String>> {
        self.found.as_ref().filter(|_| self.era == Some(era.id))
    }
}
