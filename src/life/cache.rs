//! Keeps what is slow to make for a rule, for all threads.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// It starts afresh once it holds more than `most` values.
pub(crate) struct Cache<K, V> {
    most: usize,
    kept: Mutex<FxHashMap<K, Arc<V>>>,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub const fn new(most: usize) -> Self {
        Self { most, kept: Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }
    }

    pub fn get_or(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > self.most {
            kept.clear();
        }
        kept.entry(key).or_insert_with(|| Arc::new(make())).clone()
    }
}
