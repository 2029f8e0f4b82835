use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Halt;

/// The line between long work and whoever waits for it: progress one way, cancellation the other.
/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    canceled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub fn cancel(&self) {
        self.0.canceled.store(true, Relaxed);
    }

    pub fn is_canceled(&self) -> bool {
        self.0.canceled.load(Relaxed)
    }

    /// Work calls this often, and ends with `?` once it is canceled.
    pub fn check(&self) -> Result<(), Halt> {
        if self.is_canceled() { Err(Halt::Canceled) } else { Ok(()) }
    }

    /// Only the outermost loop of a piece of work reports, so that the bar moves one way.
    pub fn report(&self, done: u64, total: u64) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// From 0 to 1, once the work has reported.
    pub fn fraction(&self) -> Option<f32> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| (self.0.done.load(Relaxed) as f32 / total as f32).min(1.0))
    }
}
