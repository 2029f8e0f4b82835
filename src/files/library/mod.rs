//! The built-in patterns: the RLE files of `patterns/`, embedded in the program.
//!
//! A file's `#N` line is its name and its `#O` line its discoverer. Its `#C` lines describe it, and
//! the last of them states a fact, such as `Period 15.`, that the tests verify.

mod sources;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use super::{Pattern, ReadOptions, RuleFolders};
use crate::life::{Progress, Rule};
use sources::{SOURCES, Source};

/// The heading under which an entry is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Category {
    Starters,
    Fertile,
    StillLifes,
    Oscillators,
    Spaceships,
    Guns,
    Puffers,
    Methuselahs,
    Parts,
    OtherRules,
}

impl Category {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Starters => "Starting biospheres",
            Self::Fertile => "Fertile critters",
            Self::StillLifes => "Still lifes",
            Self::Oscillators => "Oscillators",
            Self::Spaceships => "Spaceships",
            Self::Guns => "Guns",
            Self::Puffers => "Puffers",
            Self::Methuselahs => "Methuselahs",
            Self::Parts => "Parts for building",
            Self::OtherRules => "Other rules",
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label())
    }
}

/// One built-in pattern, on a world that suits it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub category: Category,
    /// One paragraph, which ends with the period, speed or lifespan.
    pub description: String,
    pub discoverer: Option<String>,
    pub pattern: Pattern,
}

impl Entry {
    fn read(source: &Source) -> Self {
        let options = ReadOptions { rule_folders: RuleFolders::None, ..ReadOptions::default() };
        let pattern = super::read(source.text.as_bytes(), source.path, &options, &Progress::default())
            .expect("the tests read every built-in pattern")
            .pattern;
        Self {
            name: pattern.notes.name.clone().unwrap_or_default(),
            category: source.category,
            description: pattern.notes.comments.join(" "),
            discoverer: pattern.notes.author.clone(),
            pattern,
        }
    }
}

/// Every entry, with those of one category next to each other and the [`starters`] first.
pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| SOURCES.iter().map(Entry::read).collect());
    &ENTRIES
}

/// The starting biospheres, in the order of the keys 1 to 9.
pub(crate) fn starters() -> &'static [Entry] {
    &entries()[..entries().partition_point(|entry| entry.category == Category::Starters)]
}

/// The first entry that has this rule, with its place among all.
pub(crate) fn example_for(rule: Rule) -> Option<(usize, &'static Entry)> {
    entries().iter().enumerate().find(|(_, entry)| entry.pattern.biosphere.rule() == rule)
}

/// A built-in pattern for a test to start from.
#[cfg(test)]
pub(crate) fn named(name: &str) -> crate::engine::Biosphere {
    entries().iter().find(|entry| entry.name == name).expect(name).pattern.biosphere.clone()
}
