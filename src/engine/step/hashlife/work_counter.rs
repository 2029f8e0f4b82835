//! HashLife's own measure of time: how many futures it has worked out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub(super) struct WorkCounter {
    futures: AtomicU64,
    /// The age of a future is told in ticks. They start only when a collection is in sight, since writing the
    /// time on every branch that is read has its cost.
    ticking: Option<Ticking>,
}

#[derive(Clone, Copy)]
struct Ticking {
    futures_before: u64,
    futures_per_tick: u64,
}

impl WorkCounter {
    pub fn futures(&self) -> u64 {
        self.futures.load(Relaxed)
    }

    pub fn count(&self, futures: usize) {
        self.futures.fetch_add(futures as u64, Relaxed);
    }

    /// Does nothing if it ticks already.
    pub fn start_ticking(&mut self, futures_per_tick: usize) {
        let ticking = Ticking { futures_before: self.futures(), futures_per_tick: futures_per_tick as u64 };
        self.ticking.get_or_insert(ticking);
    }

    /// The ticks wrap around. A few old branches then pass for young, which does no harm.
    pub fn now(&self) -> Option<u16> {
        self.ticking.map(|ticking| ((self.futures() - ticking.futures_before) / ticking.futures_per_tick) as u16)
    }
}
