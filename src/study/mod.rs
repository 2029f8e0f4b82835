//! Questions about a biosphere: what it becomes, and what is on it.

mod census;
mod identify;

pub(crate) use census::{Census, census};
pub(crate) use identify::{Cycle, DEFAULT_LIMIT, Identity, IdentityKind, identify};
