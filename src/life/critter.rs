use std::fmt;

/// What can live on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Critter {
    /// An ordinary live cell. Every newborn is regular.
    Regular,
    /// Counts as two toward a birth next to it, and as one toward survival.
    Fertile,
}

impl Critter {
    /// The symbol for this critter in text: `*` or `!`.
    pub const fn appearance(self) -> char {
        match self {
            Self::Regular => '*',
            Self::Fertile => '!',
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Regular => "regular",
            Self::Fertile => "fertile",
        }
    }

    /// `empty`, `regular` or `fertile`.
    pub(crate) fn name_or_empty(critter: Option<Self>) -> &'static str {
        critter.map_or("empty", Self::name)
    }
}

impl fmt::Display for Critter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.appearance().fmt(f)
    }
}
