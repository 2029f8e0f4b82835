//! What the window and the stepping thread share about one request.
//!
//! Each request has results of its own. The window changes its mind by dropping the request, so it never
//! waits for the thread and never sees a stale result.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::speed::Speed;
use super::timeline::Sample;
use crate::engine::Biosphere;
use crate::life::{MEBIBYTE, Progress};

/// Limits on the results that wait for a hidden or slow window. Beyond them, the oldest are dropped.
const MAX_WAITING_GENERATIONS: usize = 512;
const MAX_WAITING_BYTES: usize = 32 * MEBIBYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StepMode {
    /// Step at `speed`. If `with_previous` is set, each generation comes with the one before it.
    Run { speed: Speed, stop_when_settled: bool, with_previous: bool },
    /// Go to the goal at full speed, and show generations on the way.
    Jump,
    /// Go to the goal in steps that halve, which leaves checkpoints for going back from it.
    Replay,
}

/// A generation that the thread has reached.
pub(super) struct SteppedGeneration {
    pub biosphere: Biosphere,
    pub bytes: usize,
    pub sample: Sample,
}

/// How a request ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum StepOutcome {
    Arrived,
    /// The last published generation is the first that is empty or still.
    Settled,
    Failed(String),
}

/// What the thread has published and the window has not yet taken.
#[derive(Default)]
pub(super) struct StepResults {
    pub generations: VecDeque<SteppedGeneration>,
    pub outcome: Option<StepOutcome>,
}

/// The part of a request that both threads hold.
pub(super) struct SharedRequest {
    pub mode: StepMode,
    pub progress: Progress,
    goal: AtomicU64,
    results: Mutex<StepResults>,
    max_waiting_bytes: usize,
}

impl SharedRequest {
    pub fn goal(&self) -> u64 {
        self.goal.load(Relaxed)
    }

    pub fn publish(&self, generation: SteppedGeneration) {
        let mut results = self.results();
        let bytes: usize = results.generations.iter().map(|waiting| waiting.bytes).sum();
        let is_full = results.generations.len() >= MAX_WAITING_GENERATIONS || bytes > self.max_waiting_bytes;
        let _freed_outside_the_lock = if is_full { results.generations.pop_front() } else { None };
        results.generations.push_back(generation);
        drop(results);
    }

    pub fn finish(&self, outcome: StepOutcome) {
        self.results().outcome = Some(outcome);
    }

    fn results(&self) -> MutexGuard<'_, StepResults> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The window's handle to a request. Dropping it cancels the stepping.
pub(super) struct RequestHandle(Arc<SharedRequest>);

impl RequestHandle {
    /// `memory` is the stepper's budget, of which waiting results take a small part.
    pub fn new(mode: StepMode, goal: u64, memory: usize) -> Self {
        Self(Arc::new(SharedRequest {
            mode,
            progress: Progress::default(),
            goal: goal.into(),
            results: Mutex::default(),
            max_waiting_bytes: MAX_WAITING_BYTES.min(memory / 16),
        }))
    }

    pub fn shared(&self) -> Arc<SharedRequest> {
        self.0.clone()
    }

    pub fn mode(&self) -> StepMode {
        self.0.mode
    }

    pub fn goal(&self) -> u64 {
        self.0.goal()
    }

    pub fn set_goal(&self, goal: u64) {
        self.0.goal.store(goal, Relaxed);
    }

    pub fn take_results(&self) -> StepResults {
        std::mem::take(&mut self.0.results())
    }
}

impl Drop for RequestHandle {
    fn drop(&mut self) {
        self.0.progress.cancel();
    }
}
