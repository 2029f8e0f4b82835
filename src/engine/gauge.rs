//! Tells whether a pattern would fit the memory budget, without building it.

use rustc_hash::FxHashSet;

use super::builder::{PART_BYTES, TILE_BYTES};
use super::tree::{Plane, TILE_LEVEL, TilePlace, Tree};
use crate::life::{Block, Halt, NodeId, NodeSink, PatternSink, Place, Strip};

const PLANE_BYTES: usize = size_of::<Plane>();

/// A sink that only adds up what a `Builder` would spend.
pub(crate) struct Gauge {
    bytes_left: usize,
    /// The row and the column of each tile, and whether this is its fertile plane.
    planes: FxHashSet<(i64, i64, bool)>,
}

impl Gauge {
    pub fn new(memory: usize) -> Self {
        Self { bytes_left: memory, planes: FxHashSet::default() }
    }

    /// Adds the branches over the tiles, which are known only at the end.
    pub fn finish(mut self) -> Result<(), Halt> {
        let planes = std::mem::take(&mut self.planes).into_iter().filter(|&(.., is_fertile)| !is_fertile);
        let mut tiles: Vec<_> = planes.map(|(row, column, _)| (TilePlace { row, column }, ())).collect();
        self.spend(Tree::branch_bytes_over(&mut tiles)).map(drop)
    }

    fn spend(&mut self, bytes: usize) -> Result<NodeId, Halt> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Halt::Memory)?;
        Ok(NodeId::EMPTY)
    }
}

impl NodeSink for Gauge {
    fn block(&mut self, _: Block) -> Result<NodeId, Halt> {
        self.spend(PART_BYTES)
    }

    fn branch(&mut self, level: u32, _: [NodeId; 4]) -> Result<NodeId, Halt> {
        self.spend(PART_BYTES + if level == TILE_LEVEL { PLANE_BYTES } else { 0 })
    }

    fn root(&mut self, _: NodeId, _: u32, _: Place) -> Result<(), Halt> {
        Ok(())
    }
}

impl PatternSink for Gauge {
    fn strip(&mut self, strip: Strip) -> Result<(), Halt> {
        for (bits, is_fertile, bytes) in
            [(strip.occupied, false, TILE_BYTES), (strip.fertile, true, PLANE_BYTES)]
        {
            for bit in bits.checked_ilog2().into_iter().flat_map(|last| [bits.trailing_zeros(), last]) {
                let place = strip.start.offset(0, bit.into());
                if self.planes.insert((place.row >> TILE_LEVEL, place.column >> TILE_LEVEL, is_fertile)) {
                    self.spend(bytes)?;
                }
            }
        }
        Ok(())
    }
}
