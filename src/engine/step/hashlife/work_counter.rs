//! HashLife's own measure of time: how many futures it has worked out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A leap of fewer futures than this is over before other threads could help.
const FUTURES_TO_SHARE: u64 = 1 << 13;
/// Where batches are smaller than this on average, most futures wait for the one before, and threads would only
/// get in each other's way.
const BATCH_TO_SHARE: u64 = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub futures: u64,
    pub batches: u64,
}

impl Work {
    pub const fn is_worth_sharing_since(self, before: Self) -> bool {
        let futures = self.futures - before.futures;
        futures >= FUTURES_TO_SHARE && futures >= BATCH_TO_SHARE * (self.batches - before.batches)
    }
}

#[derive(Default)]
pub(super) struct WorkCounter {
    futures: AtomicU64,
    batches: AtomicU64,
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
    pub fn total(&self) -> Work {
        Work { futures: self.futures.load(Relaxed), batches: self.batches.load(Relaxed) }
    }

    pub fn count(&self, work: Work) {
        self.futures.fetch_add(work.futures, Relaxed);
        self.batches.fetch_add(work.batches, Relaxed);
    }

    /// Does nothing if it ticks already.
    pub fn start_ticking(&mut self, futures_per_tick: usize) {
        let ticking =
            Ticking { futures_before: self.total().futures, futures_per_tick: futures_per_tick as u64 };
        self.ticking.get_or_insert(ticking);
    }

    /// The ticks wrap around. A few old branches then pass for young, which does no harm.
    pub fn now(&self) -> Option<u16> {
        self.ticking.map(|ticking| {
            ((self.total().futures - ticking.futures_before) / ticking.futures_per_tick) as u16
        })
    }
}
