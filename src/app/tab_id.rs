use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Identifies a tab. An id is never used twice, so a late command for a closed tab cannot reach another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TabId(u64);

impl TabId {
    pub fn unique() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self(NEXT_ID.fetch_add(1, Relaxed))
    }
}
