//! Between HashLife's ids and the nodes of a snapshot.

use rustc_hash::FxHashMap;

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, Nodes};
use super::node::Id;
use crate::engine::tree::{Node, TILE_LEVEL};
use crate::life::Progress;

/// `known` holds the ids of the nodes taken in so far, by address, and outlasts a [`Stop`].
pub(super) fn import<B: Bottom>(
    attempt: &mut Attempt<'_, B::Leaf>,
    node: &Node,
    known: &mut FxHashMap<usize, Id>,
    progress: &Progress,
) -> Result<Id, Stop> {
    if node.is_empty() {
        return Ok(Id::EMPTY);
    }
    if let Some(&id) = known.get(&node.id()) {
        return Ok(id);
    }
    if progress.is_canceled() {
        return Err(Stop::Canceled);
    }
    let id = match node.as_tile() {
        Some(tile) => B::import(attempt, tile)?,
        None => {
            let mut quadrants = [Id::EMPTY; 4];
            for (index, quadrant) in quadrants.iter_mut().enumerate() {
                *quadrant = import::<B>(attempt, node.quadrant(index), known, progress)?;
            }
            attempt.branch(quadrants)?
        }
    };
    known.insert(node.id(), id);
    Ok(id)
}

/// The nodes of earlier snapshots, which later ones share. A collection makes it invalid.
#[derive(Default)]
pub(super) struct Exports {
    nodes: FxHashMap<Id, Node>,
    bytes: usize,
    /// What the first snapshot took.
    first_bytes: usize,
}

impl Exports {
    /// Old nodes may take `spare` bytes, or as much as one snapshot does.
    pub fn export<B: Bottom>(
        &mut self,
        nodes: Nodes<'_, B::Leaf>,
        root: Id,
        level: u32,
        spare: usize,
    ) -> Node {
        if self.bytes > self.first_bytes + self.first_bytes.max(spare) {
            *self = Self::default();
        }
        let node = self.node::<B>(nodes, root, level);
        if self.first_bytes == 0 {
            self.first_bytes = self.bytes;
        }
        node
    }

    fn node<B: Bottom>(&mut self, nodes: Nodes<'_, B::Leaf>, id: Id, level: u32) -> Node {
        if id == Id::EMPTY {
            return Node::Empty;
        }
        if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let quadrants = nodes.quadrants(id);
        let node = if level == TILE_LEVEL {
            B::export(nodes, quadrants)
        } else {
            Node::branch(quadrants.map(|quadrant| self.node::<B>(nodes, quadrant, level - 1)))
        };
        self.bytes += node.own_bytes() + 2 * size_of::<(Id, Node)>();
        self.nodes.insert(id, node.clone());
        node
    }
}
