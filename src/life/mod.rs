//! The vocabulary: critters, cells, rules, worlds, and the plain one-square rule.

mod cell;
mod critter;
mod fate;
mod halt;
mod mode;
mod neighborhood;
mod place;
#[cfg(test)]
pub(crate) mod plain;
mod population;
mod progress;
mod region;
mod rule;
mod stream;
mod words;
mod world;

pub use cell::Cell;
pub use critter::Critter;
pub(crate) use fate::{Fate, Forecast};
pub use halt::Halt;
pub(crate) use halt::{DEFAULT_MEMORY, MAX_GENERATION, MEBIBYTE};
pub use mode::Mode;
pub(crate) use neighborhood::Neighborhood;
pub(crate) use place::{COORDINATE_LIMIT, Direction, Place};
pub use population::Population;
pub(crate) use progress::Progress;
pub(crate) use region::Region;
pub use rule::{Rule, RuleError};
pub(crate) use stream::{Block, NodeId, NodeSink, PatternSink, PatternSource, RecentNodes, Strip};
pub(crate) use words::{counted, grouped, parse_generations, printable, sentence};
pub use world::{Edges, SizeError, World};
pub(crate) use world::{MAX_BOARD_SIDE, Size};
