//! Keeps large rules out of [`Rule`](super::Rule), which must stay small and `Copy`.
//!
//! Each distinct rule is stored once and stays until the program ends.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A handle to the one copy of a rule. Two are equal if they are handles to the same copy.
pub(crate) struct Interned<T: 'static>(&'static T);

/// All the rules of one type, by a text that tells them apart.
pub(super) struct Pool<T: 'static>(Mutex<BTreeMap<String, &'static T>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn get(&self, key: &str) -> Option<Interned<T>> {
        self.lock().get(key).copied().map(Interned)
    }

    /// `rule` is dropped if the pool has one with this key.
    pub fn intern(&self, key: String, rule: T) -> Interned<T> {
        Interned(self.lock().entry(key).or_insert_with(|| Box::leak(Box::new(rule))))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, &'static T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Interned<T> {
    pub const fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T: fmt::Display> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
