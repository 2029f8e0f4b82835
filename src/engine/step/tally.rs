use rustc_hash::FxHashMap;

use crate::engine::tree::{Node, Tree};
use crate::life::{Halt, Progress};

/// How large a tree is, laid out flat and as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// Tiles that hold critters, wherever they stand. Saturates.
    pub tiles: u64,
    /// Distinct branches.
    pub branches: usize,
}

impl Tally {
    pub fn of(tree: &Tree, progress: &Progress) -> Result<Self, Halt> {
        fn count(node: &Node, known: &mut FxHashMap<usize, u64>, progress: &Progress) -> Result<u64, Halt> {
            if !matches!(node, Node::Branch(_)) {
                return Ok(u64::from(!node.is_empty()));
            }
            if let Some(&tiles) = known.get(&node.id()) {
                return Ok(tiles);
            }
            progress.check()?;
            let mut tiles = 0u64;
            for index in 0..4 {
                tiles = tiles.saturating_add(count(node.quadrant(index), known, progress)?);
            }
            known.insert(node.id(), tiles);
            Ok(tiles)
        }
        let mut known = FxHashMap::default();
        Ok(Self { tiles: count(&tree.root, &mut known, progress)?, branches: known.len() })
    }
}
