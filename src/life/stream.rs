//! Where `formats` and `engine` meet. Cells stream through these traits as strips of a row or as
//! quadtree nodes, so neither side knows the other and no file is held as a list of cells.
//!
//! Places are the world's own: on a board they count from 0 at its top left.

use std::hash::Hash;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{Halt, Place, Region, SquareCounts, State, StateBits};

/// 64 squares of one row. Bit `i` is the square `i` columns right of `start`, which may be anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strip {
    pub start: Place,
    pub bits: StateBits,
}

impl Strip {
    /// A strip with one critter.
    pub fn single(place: Place, state: State) -> Self {
        Self { start: place, bits: StateBits::filled(state, 1) }
    }

    /// The critters from left to right.
    pub fn critters(&self) -> impl Iterator<Item = (Place, State)> {
        let (mut rest, higher) = (self.bits.occupied(), self.bits.higher());
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            let state = if higher >> bit & 1 == 1 { self.bits.state_at(bit) } else { State::ONE };
            Some((self.start.offset(0, bit.into()), state))
        })
    }
}

/// A node of level `n` is `2^n` squares wide. The leaves of a streamed quadtree are blocks of 8x8, in
/// which bit `8 * row + column` is one square.
pub(crate) const BLOCK_LEVEL: u32 = 3;

/// A sink's name for a node that it was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    /// The empty node of any level. It is never streamed.
    pub const EMPTY: Self = Self(0);
}

/// The ids of the nodes that were streamed lately, by their content. All the nodes of a soup would take
/// several times its own memory, and one that is forgotten is merely streamed again.
#[derive(Default)]
pub(crate) struct RecentNodes<K>(FxHashMap<K, NodeId>);

impl<K: Hash + Eq> RecentNodes<K> {
    /// As many as a table of 2^18 entries holds, or of 2^16 if they are large.
    const MOST: usize = (if size_of::<K>() > 32 { 1 << 16 } else { 1 << 18 }) / 8 * 7;

    pub fn get(&self, content: &K) -> Option<NodeId> {
        self.0.get(content).copied()
    }

    pub fn insert(&mut self, content: K, id: NodeId) {
        if self.0.len() == Self::MOST {
            self.0.clear();
        }
        self.0.insert(content, id);
    }
}

/// [`RecentNodes`] for blocks, in which those without higher states take only one word.
#[derive(Default)]
pub(crate) struct RecentBlocks {
    plain: RecentNodes<u64>,
    with_higher_states: RecentNodes<StateBits>,
}

impl RecentBlocks {
    pub fn get(&self, block: &StateBits) -> Option<NodeId> {
        if block.higher() == 0 {
            self.plain.get(&block.occupied())
        } else {
            self.with_higher_states.get(block)
        }
    }

    pub fn insert(&mut self, block: &StateBits, id: NodeId) {
        if block.higher() == 0 {
            self.plain.insert(block.occupied(), id);
        } else {
            self.with_higher_states.insert(*block, id);
        }
    }
}

/// Takes a quadtree, children before parents. A node may be a child many times.
pub(crate) trait NodeSink {
    fn block(&mut self, block: &StateBits) -> Result<NodeId, Halt>;

    /// `quadrants` are north-west, north-east, south-west and south-east, each of `level - 1`.
    fn branch(&mut self, level: u32, quadrants: [NodeId; 4]) -> Result<NodeId, Halt>;

    /// Ends the tree. `center` is the top left square of the root's south-east quadrant.
    fn root(&mut self, root: NodeId, level: u32, center: Place) -> Result<(), Halt>;
}

pub(crate) trait StripSink {
    /// Adds the strip's critters. Any order works; reading order is fastest.
    fn strip(&mut self, strip: &Strip) -> Result<(), Halt>;
}

/// Takes the critters of a pattern that is being read: any strips, or one quadtree.
pub(crate) trait PatternSink: StripSink + NodeSink {}

impl<T: StripSink + NodeSink> PatternSink for T {}

/// Gives the critters of a pattern that is being written.
pub(crate) trait PatternSource {
    fn counts(&self) -> SquareCounts;

    /// The smallest region that holds every critter.
    fn bounds(&self) -> Option<Region>;

    /// Visits strips that are not empty and do not overlap, in reading order.
    fn strips(&self, visit: &mut dyn FnMut(&Strip) -> ControlFlow<()>) -> ControlFlow<()>;

    /// Streams each distinct node once, then a root that has the given `center`.
    fn nodes(&self, center: Place, sink: &mut dyn NodeSink) -> Result<(), Halt>;
}
