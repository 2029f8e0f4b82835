use super::budget::MemoryBudget;
use super::job::{BackgroundJob, Waker, lower_thread_priority};
use super::timeline::{Segment, SegmentId};
use crate::engine::StepOptions;
use crate::study::{self, Identity};

/// Works out in the background what one segment of the timeline becomes, such as a still life or a spaceship.
#[derive(Default)]
pub(super) struct IdentitySearch {
    segment: Option<SegmentId>,
    job: Option<BackgroundJob<Identity>>,
    result: Option<Result<Identity, String>>,
}

impl IdentitySearch {
    /// Starts again if `segment` is not the one being searched, and collects a finished search.
    pub fn update(&mut self, segment: &Segment, options: StepOptions, waker: &Waker) {
        if self.segment != Some(segment.id) {
            let first = segment.first.clone();
            // The run that the user watches keeps the cores and most of the memory.
            let options = StepOptions { engine: options.engine, ..MemoryBudget(options.memory).side_work() };
            let job = BackgroundJob::spawn(waker, move |progress| {
                lower_thread_priority();
                study::identify(&first, study::DEFAULT_LIMIT, options, progress)
                    .map_err(|halt| halt.to_string())
            });
            *self = Self { segment: Some(segment.id), job: Some(job), result: None };
        }
        if let Some(result) = self.job.as_ref().and_then(BackgroundJob::take_outcome) {
            (self.job, self.result) = (None, Some(result));
        }
    }

    /// Ends an unfinished search. The next update starts it again.
    pub fn cancel(&mut self) {
        if self.job.take().is_some() {
            self.segment = None;
        }
    }

    pub fn fraction(&self) -> Option<f32> {
        self.job.as_ref().and_then(BackgroundJob::fraction)
    }

    pub fn result_for(&self, segment: &Segment) -> Option<&Result<Identity, String>> {
        self.result.as_ref().filter(|_| self.segment == Some(segment.id))
    }
}
