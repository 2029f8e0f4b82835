//! Conway's Game of Life with fertile critters, which count double for births.
//!
//! This crate is mainly the `biosphere` program. As a library it offers the model: make a
//! [`Biosphere`], set its [`Cell`]s, and step it. Build without default features to leave out the window.
//!
//! ```
//! use biosphere::{Biosphere, Cell, Critter, Edges, Rule, World};
//!
//! let mut start = Biosphere::new(World::board(10, 10, Edges::Dead)?, Rule::LIFE);
//! start.set_cell(Cell::new(1, 1, Some(Critter::Regular)))?;
//! start.set_cell(Cell::new(2, 0, Some(Critter::Fertile)))?;
//!
//! // One regular and one fertile neighbor weigh three, so two critters are born as their parents die.
//! let next = start.advanced(1)?;
//! assert_eq!(next.population().regular(), 2);
//! assert!(next.cell(1, 0).is_alive() && next.cell(2, 1).is_alive());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without the window, what only the window calls is left unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
mod app;
mod cli;
mod engine;
mod export;
mod files;
mod formats;
mod life;
#[cfg(feature = "gui")]
mod simulation;
mod study;
mod teaching;

pub use engine::Biosphere;
pub use life::{Cell, Critter, Edges, Halt, Mode, Population, Rule, RuleError, SizeError, World};

/// What only the program and its tests need. It promises nothing.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "gui")]
    pub use crate::app::{App, Launch};

    pub fn main() -> std::process::ExitCode {
        #[cfg(feature = "gui")]
        return crate::cli::main(Some(crate::app::open_window));
        #[cfg(not(feature = "gui"))]
        crate::cli::main(None)
    }
}
