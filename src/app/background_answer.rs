//! The answer to a question that a widget asks anew in every frame, worked out on another thread.

use std::time::{Duration, Instant};

use crate::engine::Biosphere;
use crate::life::Progress;
use crate::simulation::{BackgroundJob, Waker};

/// A biosphere in a question. It equals only its own clones, which costs nothing to tell.
#[derive(Clone)]
pub(crate) struct Snapshot(pub Biosphere);

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_clone_of(&other.0)
    }
}

/// Dropping it cancels the work.
pub(crate) struct BackgroundAnswer<Q, A> {
    working: Option<(Q, BackgroundJob<A>)>,
    /// Since when there has been work without a break.
    busy_since: Instant,
    answered: Option<(Q, Result<A, String>)>,
}

impl<Q, A> Default for BackgroundAnswer<Q, A> {
    fn default() -> Self {
        Self { working: None, busy_since: Instant::now(), answered: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> BackgroundAnswer<Q, A> {
    /// Starts `work` unless `question` is the last one asked, and tells whether a new answer has arrived.
    /// During a run the question changes too often to start again each time, so then it `lets_finish`.
    pub fn ask(
        &mut self,
        question: Q,
        lets_finish: bool,
        waker: &Waker,
        work: impl FnOnce(Q, &Progress) -> Result<A, String> + Send + 'static,
    ) -> bool {
        let arrived =
            self.working.as_ref().and_then(|(asked, job)| Some((asked.clone(), job.take_outcome()?)));
        let has_arrived = arrived.is_some();
        if has_arrived {
            (self.working, self.answered) = (None, arrived);
        }
        if self.answered.as_ref().is_some_and(|(asked, _)| *asked == question) {
            self.working = None;
        } else if self.working.as_ref().is_none_or(|(asked, _)| *asked != question && !lets_finish) {
            if self.working.is_none() {
                self.busy_since = Instant::now();
            }
            self.working = Some((
                question.clone(),
                BackgroundJob::spawn(waker, move |progress| work(question, progress)),
            ));
        }
        has_arrived
    }

    /// The latest answer and its question, which may be an earlier one.
    pub fn latest(&mut self) -> Option<(&Q, &mut Result<A, String>)> {
        self.answered.as_mut().map(|(question, answer)| (&*question, answer))
    }

    /// For how long the latest answer has been out of date, if it is.
    pub fn delay(&self) -> Option<Duration> {
        self.working.as_ref().map(|_| self.busy_since.elapsed())
    }

    pub fn fraction(&self) -> Option<f32> {
        self.working.as_ref().and_then(|(_, job)| job.fraction())
    }
}
