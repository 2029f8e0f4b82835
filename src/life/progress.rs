use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Halt;

/// Lets long work report how far it is, and lets whoever waits for it cancel it. Clones share their state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    shared: Arc<Shared>,
    is_quiet: bool,
}

#[derive(Debug, Default)]
struct Shared {
    canceled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub fn cancel(&self) {
        self.shared.canceled.store(true, Relaxed);
    }

    pub fn is_canceled(&self) -> bool {
        self.shared.canceled.load(Relaxed)
    }

    /// Work calls this often, and ends with `?` once it is canceled.
    pub fn check(&self) -> Result<(), Halt> {
        if self.is_canceled() { Err(Halt::Canceled) } else { Ok(()) }
    }

    /// For a part of the work: it is canceled with the whole, but does not move the bar.
    pub fn quiet(&self) -> Self {
        Self { is_quiet: true, ..self.clone() }
    }

    pub fn report(&self, done: u64, total: u64) {
        if !self.is_quiet {
            self.shared.done.store(done, Relaxed);
            self.shared.total.store(total, Relaxed);
        }
    }

    /// From 0 to 1, once the work has reported.
    pub fn fraction(&self) -> Option<f32> {
        let total = self.shared.total.load(Relaxed);
        (total > 0).then(|| (self.shared.done.load(Relaxed) as f32 / total as f32).min(1.0))
    }
}
