//! [`Biosphere`] and the ways to step it.
//!
//! A biosphere is a snapshot held in a shared quadtree. Reading, drawing and editing are written
//! once, on that tree; the engines import it into layouts of their own and export it again.

mod biosphere;
mod builder;
mod edit;
mod memory_check;
mod patch;
mod step;
#[cfg(test)]
mod tests;
mod tree;

pub use biosphere::Biosphere;
pub(crate) use builder::Builder;
pub(crate) use edit::{Soup, Turn};
pub(crate) use memory_check::MemoryCheck;
pub(crate) use patch::Patch;
pub(crate) use step::{Engine, StepOptions, Stepper};
pub(crate) use tree::{Raster, Shade};
