use std::num::NonZero;
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The threads that step a large world. They start when they are first needed.
pub(super) enum Workers {
    /// Up to this many; 0 for one a core.
    Wanted(usize),
    Started(ThreadPool),
    Alone,
}

impl Workers {
    /// `None` if the caller should work alone, as also when the system refuses threads.
    pub fn pool(&mut self) -> Option<&ThreadPool> {
        if let Self::Wanted(wanted) = *self {
            let cores = available_parallelism().map_or(1, NonZero::get);
            let threads = if wanted == 0 { cores } else { wanted.min(cores) };
            let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(|n| format!("tiles {n}"));
            *self = (threads > 1).then(|| builder.build().ok()).flatten().map_or(Self::Alone, Self::Started);
        }
        if let Self::Started(pool) = self { Some(pool) } else { None }
    }
}
