//! The vocabulary: states, critters, cells, worlds, and each rule in plain form.

mod cache;
mod cell;
pub(crate) mod cores;
mod critter;
mod forecast;
mod halt;
mod mode;
mod neighborhood;
mod place;
#[cfg(test)]
pub(crate) mod plain;
mod population;
mod progress;
#[cfg(test)]
pub(crate) mod random;
mod region;
mod rule;
mod size;
mod state;
mod stream;
mod symmetry;
mod words;
mod world;

pub(crate) use cache::Cache;
pub use cell::Cell;
pub use critter::Critter;
pub(crate) use forecast::{CountLabel, Decision, Fate, Forecast};
pub use halt::Halt;
pub(crate) use halt::{DEFAULT_MEMORY, MAX_GENERATION, MEBIBYTE};
pub use mode::Mode;
pub(crate) use neighborhood::{NeighborSet, Neighborhood};
pub(crate) use place::{COORDINATE_LIMIT, Direction, Place};
pub use population::Population;
pub(crate) use population::SquareCounts;
pub(crate) use progress::Progress;
pub(crate) use region::Region;
pub(crate) use rule::{
    AnyFamily, CountRanges, DecisionTree, Family, Generations, HigherStates, History, Interned, Lattice,
    LifeLike, Marking, NeedsLifeLike, NeighborCounts, Notation, Ranged, RuleFile, RuleSource, ShapeRule,
    StateColor, StateStyle, brightness, hensel,
};
pub use rule::{Rule, RuleError};
pub use size::SizeError;
pub(crate) use size::{MAX_BOARD_SIDE, Size};
pub(crate) use state::{MAX_PLANES, State, StateBits};
pub(crate) use stream::{
    BLOCK_LEVEL, NodeId, NodeSink, PatternSink, PatternSource, RecentBlocks, RecentNodes, Strip, StripSink,
};
pub(crate) use symmetry::{Orientation, Symmetry};
pub(crate) use words::{capitalized, counted, grouped, listed, parse_generations, printable, sentence};
pub use world::{Edges, World};
pub(crate) use world::{Seam, SidePair};
