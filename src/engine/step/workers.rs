use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The threads that step a large world. They start when they are first needed.
pub(super) enum Workers {
    /// One a core is wanted, up to the limit.
    Wanted {
        limit: Option<NonZero<usize>>,
        count_cores: fn() -> usize,
    },
    Started(ThreadPool),
    Alone,
}

impl Workers {
    /// `None` if the caller should work alone, as also when the system refuses threads.
    pub fn pool(&mut self) -> Option<&ThreadPool> {
        if let Self::Wanted { limit, count_cores } = *self {
            let threads = count_cores().min(limit.map_or(usize::MAX, NonZero::get));
            let builder =
                ThreadPoolBuilder::new().num_threads(threads).thread_name(|n| format!("stepping {n}"));
            *self = (threads > 1).then(|| builder.build().ok()).flatten().map_or(Self::Alone, Self::Started);
        }
        if let Self::Started(pool) = self { Some(pool) } else { None }
    }
}
