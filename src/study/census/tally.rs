//! How many objects there are of each sort, and that as a phrase.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::Object;
use crate::life::{counted, listed};
use crate::study::IdentityKind;

/// A phrase names so many sorts at most.
const MAX_NAMED: usize = 3;

/// It displays as the output of a source, such as `emits a glider and leaves 8 blocks`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::study) struct Tally(BTreeMap<Arc<Object>, u64>);

impl Tally {
    pub fn of<'a>(objects: impl IntoIterator<Item = &'a Arc<Object>>) -> Self {
        let mut tally = Self::default();
        objects.into_iter().for_each(|object| *tally.0.entry(object.clone()).or_default() += 1);
        tally
    }

    /// What there is more of than in `other`.
    pub fn beyond(&self, other: &Self) -> Self {
        self.mapped(|object, count| count.saturating_sub(other.0.get(object).copied().unwrap_or(0)))
    }

    pub fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|(object, count)| *self.0.entry(object.clone()).or_default() += count);
    }

    pub fn divided_by(&self, parts: u64) -> Self {
        self.mapped(|_, count| count / parts)
    }

    fn mapped(&self, change: impl Fn(&Arc<Object>, u64) -> u64) -> Self {
        let counts = self.0.iter().map(|(object, &count)| (object.clone(), change(object, count)));
        Self(counts.filter(|&(_, count)| count > 0).collect())
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.0.keys()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Not if it is empty.
    pub fn has_only_spaceships(&self) -> bool {
        !self.is_empty() && self.objects().all(|object| object.kind == IdentityKind::Spaceship)
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// Such as `2 blocks and a pond`.
    pub fn listed(&self) -> String {
        let mut sorts: Vec<_> = self.0.iter().collect();
        sorts.sort_by_key(|&(_, &count)| Reverse(count));
        let (named, rest) = sorts.split_at(if sorts.len() > MAX_NAMED { MAX_NAMED - 1 } else { sorts.len() });
        let others = (!rest.is_empty())
            .then(|| counted(rest.iter().map(|&(_, &count)| count).sum::<u64>(), "other object"));
        listed(named.iter().map(|&(object, &count)| object.counted(count)).chain(others), "and")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ships =
            self.mapped(|object, count| if object.kind == IdentityKind::Spaceship { count } else { 0 });
        let rest = self.beyond(&ships);
        let parts = [("emits", ships), ("leaves", rest)].into_iter().filter(|(_, tally)| !tally.is_empty());
        f.write_str(&listed(parts.map(|(verb, tally)| format!("{verb} {}", tally.listed())), "and"))
    }
}
