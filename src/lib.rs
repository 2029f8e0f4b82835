//! Conway's Game of Life with fertile critters, which count double for births.

// Without the window, what only the window calls is left unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod cli;
mod engine;
mod export;
mod files;
mod formats;
mod life;
mod study;

pub use engine::Biosphere;
pub use life::{Cell, Critter, Edges, Halt, Mode, Population, Rule, RuleError, SizeError, World};

/// What only the program and its tests need. It promises nothing.
#[doc(hidden)]
pub mod internal {
    pub fn main() -> std::process::ExitCode {
        crate::cli::main(None)
    }
}
