//! A tree on its way to a file: as strips in reading order, or as distinct nodes.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{Node, TILE_LEVEL, Tile, Tree};
use crate::life::{BLOCK_LEVEL, Halt, NodeId, NodeSink, Place, RecentBlocks, RecentNodes, Strip};

type Visit<'a> = &'a mut dyn FnMut(&Strip) -> ControlFlow<()>;

impl Tree {
    pub fn strips(&self, visit: Visit<'_>) -> ControlFlow<()> {
        let area = self.area();
        visit_band(&[(area.left, &self.root)], area.top, self.level, visit)
    }

    pub fn nodes(&self, sink: &mut dyn NodeSink) -> Result<(), Halt> {
        let mut writer = NodeWriter {
            sink,
            nodes: FxHashMap::default(),
            blocks: RecentBlocks::default(),
            branches: RecentNodes::default(),
        };
        let root = writer.node(&self.root, self.level)?;
        writer.sink.root(root, self.level, self.center)
    }
}

/// `band` holds the nodes, with their left columns, that stand side by side from row `top` down.
fn visit_band(band: &[(i128, &Node)], top: i128, level: u32, visit: Visit<'_>) -> ControlFlow<()> {
    if level == TILE_LEVEL {
        for row in 0..64 {
            for &(left, node) in band {
                if let Some(tile) = node.as_tile().filter(|tile| tile.occupied[row] != 0) {
                    visit(&Strip {
                        start: Place::new(top as i64 + row as i64, left as i64),
                        bits: tile.row(row),
                    })?;
                }
            }
        }
        return ControlFlow::Continue(());
    }
    let half = 1 << (level - 1);
    for (west, top) in [(0, top), (2, top + half)] {
        let children = band
            .iter()
            .flat_map(|&(left, node)| [(left, node.quadrant(west)), (left + half, node.quadrant(west + 1))]);
        let half_band: Vec<_> = children.filter(|(_, node)| !node.is_empty()).collect();
        if !half_band.is_empty() {
            visit_band(&half_band, top, level - 1, visit)?;
        }
    }
    ControlFlow::Continue(())
}

/// Streams nodes, merging those that are equal without being shared.
struct NodeWriter<'a> {
    sink: &'a mut dyn NodeSink,
    nodes: FxHashMap<usize, NodeId>,
    blocks: RecentBlocks,
    branches: RecentNodes<[NodeId; 4]>,
}

impl NodeWriter<'_> {
    fn node(&mut self, node: &Node, level: u32) -> Result<NodeId, Halt> {
        if let Some(&id) = self.nodes.get(&node.id()) {
            return Ok(id);
        }
        let id = match node {
            Node::Empty => NodeId::EMPTY,
            Node::Tile(tile) => self.part_of_tile(tile, 0, 0, TILE_LEVEL)?,
            Node::Branch(_) => {
                self.branch(level, |writer, index| writer.node(node.quadrant(index), level - 1))?
            }
        };
        if node.is_shared() {
            self.nodes.insert(node.id(), id);
        }
        Ok(id)
    }

    /// `row` and `column` count blocks.
    fn part_of_tile(&mut self, tile: &Tile, row: usize, column: usize, level: u32) -> Result<NodeId, Halt> {
        if level > BLOCK_LEVEL {
            let half = 1 << (level - 1 - BLOCK_LEVEL);
            return self.branch(level, |writer, index| {
                writer.part_of_tile(tile, row + index / 2 * half, column + index % 2 * half, level - 1)
            });
        }
        let block = tile.block(row, column);
        if block.occupied() == 0 {
            return Ok(NodeId::EMPTY);
        }
        if let Some(id) = self.blocks.get(&block) {
            return Ok(id);
        }
        let id = self.sink.block(&block)?;
        self.blocks.insert(&block, id);
        Ok(id)
    }

    fn branch(
        &mut self,
        level: u32,
        mut quadrant: impl FnMut(&mut Self, usize) -> Result<NodeId, Halt>,
    ) -> Result<NodeId, Halt> {
        let quadrants = [quadrant(self, 0)?, quadrant(self, 1)?, quadrant(self, 2)?, quadrant(self, 3)?];
        if quadrants == [NodeId::EMPTY; 4] {
            return Ok(NodeId::EMPTY);
        }
        if let Some(id) = self.branches.get(&quadrants) {
            return Ok(id);
        }
        let id = self.sink.branch(level, quadrants)?;
        self.branches.insert(quadrants, id);
        Ok(id)
    }
}
