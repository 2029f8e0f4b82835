//! Between HashLife's ids and the nodes of a snapshot.

use rustc_hash::FxHashMap;

use super::attempt::{Attempt, Stop};
use super::heap::Heap;
use super::node::{Id, Leaf, TilePlanes};
use crate::engine::tree::{Node, TILE_LEVEL};

/// `known` holds the ids of the nodes taken in so far, by address, and outlasts a [`Stop`].
pub(super) fn import(
    attempt: &mut Attempt<'_>,
    node: &Node,
    known: &mut FxHashMap<usize, Id>,
) -> Result<Id, Stop> {
    if node.is_empty() {
        return Ok(Id::EMPTY);
    }
    if let Some(&id) = known.get(&node.id()) {
        return Ok(id);
    }
    if attempt.progress.is_canceled() {
        return Err(Stop::Canceled);
    }
    let mut quadrants = [Id::EMPTY; 4];
    for (index, quadrant) in quadrants.iter_mut().enumerate() {
        *quadrant = match node.as_tile() {
            Some(tile) => {
                let cut = |plane| Leaf::cut(plane, index / 2 * 32, index % 2 * 32);
                attempt.leaf(&cut(&tile.occupied), &tile.upper().iter().map(cut).collect::<Vec<_>>())?
            }
            None => import(attempt, node.quadrant(index), known)?,
        };
    }
    let id = attempt.branch(quadrants)?;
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
    pub fn export(&mut self, heap: &Heap, root: Id, level: u32, spare: usize) -> Node {
        if self.bytes > self.first_bytes + self.first_bytes.max(spare) {
            *self = Self::default();
        }
        let node = self.node(heap, root, level);
        if self.first_bytes == 0 {
            self.first_bytes = self.bytes;
        }
        node
    }

    fn node(&mut self, heap: &Heap, id: Id, level: u32) -> Node {
        if id == Id::EMPTY {
            return Node::Empty;
        }
        if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let quadrants = heap.branches.items()[id.slot()].quadrants;
        let node = if level == TILE_LEVEL {
            let mut planes =
                TilePlanes { rest: quadrants, branches: heap.branches.items(), leaves: heap.leaves.items() };
            let occupied = planes.next_plane();
            let upper: Vec<_> =
                std::iter::from_fn(|| (!planes.is_finished()).then(|| planes.next_plane())).collect();
            Node::tile(&occupied, &upper)
        } else {
            Node::branch(quadrants.map(|quadrant| self.node(heap, quadrant, level - 1)))
        };
        self.bytes += node.own_bytes() + 2 * size_of::<(Id, Node)>();
        self.nodes.insert(id, node.clone());
        node
    }
}
