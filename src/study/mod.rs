//! Questions about a biosphere: what it becomes, what is on it, and whether a program steps it rightly.

mod census;
pub(crate) mod check;
mod identify;
mod score;

pub(crate) use census::{Census, census};
pub(crate) use identify::{Cycle, DEFAULT_LIMIT, Identity, Kind, identify};
pub(crate) use score::Score;
