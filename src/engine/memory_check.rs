//! Tells whether a pattern would fit the memory budget, without building it.

use rustc_hash::FxHashSet;

use super::builder::{PART_BYTES, TILE_BYTES, block_bytes};
use super::tree::{Plane, TILE_LEVEL, TilePlace, Tree};
use crate::life::{Halt, NodeId, NodeSink, Place, StateBits, Strip, StripSink};

const PLANE_BYTES: usize = size_of::<Plane>();

/// A sink that only adds up what a `Builder` would spend.
pub(crate) struct MemoryCheck {
    bytes_left: usize,
    /// The row and the column of each tile, and the number of one of its planes.
    planes: FxHashSet<(i64, i64, u8)>,
}

impl MemoryCheck {
    pub fn new(memory: usize) -> Self {
        Self { bytes_left: memory, planes: FxHashSet::default() }
    }

    /// Adds the branches over the tiles, which are known only at the end.
    pub fn finish(mut self) -> Result<(), Halt> {
        let planes = std::mem::take(&mut self.planes).into_iter().filter(|&(.., plane)| plane == 0);
        let mut tiles: Vec<_> = planes.map(|(row, column, _)| (TilePlace { row, column }, ())).collect();
        self.spend(Tree::branch_bytes_over(&mut tiles)).map(drop)
    }

    fn spend(&mut self, bytes: usize) -> Result<NodeId, Halt> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Halt::Memory)?;
        Ok(NodeId::EMPTY)
    }
}

impl NodeSink for MemoryCheck {
    fn block(&mut self, block: &StateBits) -> Result<NodeId, Halt> {
        self.spend(block_bytes(block))
    }

    fn branch(&mut self, level: u32, _: [NodeId; 4]) -> Result<NodeId, Halt> {
        self.spend(PART_BYTES + if level == TILE_LEVEL { PLANE_BYTES } else { 0 })
    }

    fn root(&mut self, _: NodeId, _: u32, _: Place) -> Result<(), Halt> {
        Ok(())
    }
}

impl StripSink for MemoryCheck {
    fn strip(&mut self, strip: &Strip) -> Result<(), Halt> {
        for (plane, &bits) in (0..).zip(&strip.bits.0[..strip.bits.plane_count()]) {
            for bit in bits.checked_ilog2().into_iter().flat_map(|last| [bits.trailing_zeros(), last]) {
                let place = strip.start.offset(0, bit.into());
                if self.planes.insert((place.row >> TILE_LEVEL, place.column >> TILE_LEVEL, plane)) {
                    self.spend(if plane == 0 { TILE_BYTES } else { PLANE_BYTES })?;
                }
            }
        }
        Ok(())
    }
}
