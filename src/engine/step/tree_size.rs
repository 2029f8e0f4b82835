use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::tree::{Node, Tree};
use crate::life::{Halt, Progress};

/// How large a tree is, laid out flat and as it is stored.
#[derive(Clone, Copy)]
pub(super) struct TreeSize {
    /// Tiles that hold critters, wherever they stand. Saturates.
    pub tiles: u64,
    /// Distinct branches.
    pub branches: usize,
}

impl TreeSize {
    pub fn of(tree: &Tree, progress: &Progress) -> Result<Self, Halt> {
        let mut counter = TileCounter { known: FxHashMap::default(), branches: 0, progress };
        Ok(Self { tiles: counter.tiles_in(&tree.root)?, branches: counter.branches })
    }
}

/// Whether most of the first tiles are copies of others. A tree that was read from runs does not share them.
pub(super) fn has_repeated_tiles(tree: &Tree) -> bool {
    const SAMPLE: usize = 512;
    let (mut distinct, mut seen) = (FxHashSet::default(), 0);
    let _ = tree.for_each_tile(|_, node| {
        distinct.extend(node.as_tile().map(|tile| tile.occupied));
        seen += 1;
        if seen < SAMPLE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    2 * distinct.len() < seen
}

struct TileCounter<'a> {
    /// The tiles in each shared branch.
    known: FxHashMap<usize, u64>,
    branches: usize,
    progress: &'a Progress,
}

impl TileCounter<'_> {
    fn tiles_in(&mut self, node: &Node) -> Result<u64, Halt> {
        if !matches!(node, Node::Branch(_)) {
            return Ok(u64::from(!node.is_empty()));
        }
        if let Some(&tiles) = self.known.get(&node.id()) {
            return Ok(tiles);
        }
        self.progress.check()?;
        let mut tiles = 0u64;
        for index in 0..4 {
            tiles = tiles.saturating_add(self.tiles_in(node.quadrant(index))?);
        }
        self.branches += 1;
        if node.is_shared() {
            self.known.insert(node.id(), tiles);
        }
        Ok(tiles)
    }
}
