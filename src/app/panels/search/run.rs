//! A search on other threads, which can be stopped and resumed.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::life::sentence;
use crate::simulation::{BackgroundJob, Waker, lower_thread_priority};
use crate::study::{Findings, Recipe, search};

const UPDATE_INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct SearchRun {
    pub recipe: Recipe,
    /// As of the last update, from which a resumed search goes on.
    pub findings: Findings,
    pub failure: Option<String>,
    running: Option<(BackgroundJob<()>, mpsc::Receiver<Findings>)>,
}

impl SearchRun {
    pub fn start(recipe: Recipe, waker: &Waker) -> Self {
        let mut run = Self { recipe, findings: Findings::default(), failure: None, running: None };
        run.resume(waker);
        run
    }

    pub const fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn pause(&mut self) {
        self.running = None;
    }

    pub fn resume(&mut self, waker: &Waker) {
        // A hidden window takes no updates, and then they must not pile up.
        let (sender, updates) = mpsc::sync_channel(1);
        let (recipe, mut findings, wake) = (self.recipe.clone(), self.findings.clone(), waker.clone());
        let job = BackgroundJob::spawn(waker, move |progress| {
            lower_thread_priority();
            let mut sent_at: Option<Instant> = None;
            let mut update = |findings: &Findings| {
                if sent_at.is_none_or(|sent_at| sent_at.elapsed() >= UPDATE_INTERVAL) {
                    let _ = sender.try_send(findings.clone());
                    sent_at = Some(Instant::now());
                    wake();
                }
            };
            search(&recipe, &mut findings, u64::MAX, None, progress, &mut update).map_err(sentence)
        });
        (self.running, self.failure) = (Some((job, updates)), None);
    }

    pub fn collect(&mut self) {
        let Some((job, updates)) = &self.running else { return };
        if let Ok(findings) = updates.try_recv() {
            self.findings = findings;
        }
        if let Some(outcome) = job.take_outcome() {
            (self.running, self.failure) = (None, outcome.err());
        }
    }
}
