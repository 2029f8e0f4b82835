//! Questions about a biosphere: what it becomes, what is on it, and what random soups leave.

mod apgcode;
mod census;
mod cycle;
mod groups;
mod identify;
mod long_run;
mod piece;
mod profile;
mod rewind;
mod runner;
mod search;
mod verdict;

pub(crate) use apgcode::{NoApgcode, apgcode};
pub(crate) use census::{Census, CensusError, Object, census, formed_at};
pub(crate) use cycle::{Cycle, Shift};
pub(crate) use identify::{DEFAULT_LIMIT, Identity, IdentityKind, identify};
pub(crate) use long_run::LongRun;
pub(crate) use piece::Piece;
pub(crate) use profile::{Profile, ProfileError, profile};
pub(crate) use rewind::rewound;
pub(crate) use search::{Find, Findings, Lifespan, Recipe, SoupSymmetry, search};
pub(crate) use verdict::{Verdict, verdict};
