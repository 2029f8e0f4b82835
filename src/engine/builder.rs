use rustc_hash::FxHashMap;

use super::Biosphere;
use super::tree::{Node, Plane, TILE_LEVEL, TilePlace, Tree};
use crate::life::{
    Block, Halt, MAX_GENERATION, NodeId, NodeSink, PatternSink, Place, Region, Rule, Strip, World,
};

/// Files may pad their root far past the plane. This bounds the depth of recursion.
const MAX_STREAMED_LEVEL: u32 = 256;
/// A root of this level reaches every square from any center.
const MAX_LEVEL: u32 = 65;
/// What a tile costs while it is drafted, with its entries in the lists that lead to the tree.
pub(super) const TILE_BYTES: usize = size_of::<Plane>() + 256;
/// What a streamed node costs in a list that grows by doubling.
pub(super) const PART_BYTES: usize = 2 * size_of::<Part>();

/// Gathers streamed strips or nodes into a biosphere, within a memory budget.
pub(crate) struct Builder {
    bytes_left: usize,
    drafts: FxHashMap<TilePlace, Draft>,
    /// Streamed nodes; the one at `n` has the id `n + 1`.
    parts: Vec<Part>,
    tree: Option<Tree>,
}

/// A tile that still takes critters.
struct Draft {
    occupied: Box<Plane>,
    fertile: Option<Box<Plane>>,
}

enum Part {
    Block(Block),
    /// Smaller than a tile.
    Small([NodeId; 4]),
    Node(Node),
}

impl Builder {
    /// `memory` is the budget in bytes.
    pub fn new(memory: usize) -> Self {
        Self { bytes_left: memory, drafts: FxHashMap::default(), parts: Vec::new(), tree: None }
    }

    /// Adds `bytes` to the budget.
    pub fn allow(&mut self, bytes: usize) {
        self.bytes_left += bytes;
    }

    /// Critters outside a board are kept, so that the caller can say how many there are.
    pub fn finish(self, world: World, rule: Rule, generation: u64) -> Result<Biosphere, Halt> {
        if generation > MAX_GENERATION {
            return Err(Halt::Generations);
        }
        let tree = match self.tree {
            Some(tree) => tree,
            None => {
                let drafts = self.drafts.into_iter();
                let mut tiles: Vec<_> = drafts
                    .map(|(place, draft)| (place, Node::tile(*draft.occupied, draft.fertile)))
                    .collect();
                if Tree::branch_bytes_over(&mut tiles) > self.bytes_left {
                    return Err(Halt::Memory);
                }
                Tree::from_tiles(Place::default(), tiles)
            }
        };
        if tree.level > MAX_LEVEL || tree.bounds().is_some_and(|bounds| !Region::PLANE.encloses(bounds)) {
            return Err(Halt::Outside);
        }
        Ok(Biosphere::new(world, rule).with_tree(tree, generation))
    }

    fn add_word(&mut self, place: TilePlace, row: usize, occupied: u64, fertile: u64) -> Result<(), Halt> {
        if occupied == 0 {
            return Ok(());
        }
        let mut cost = 0;
        let draft = self.drafts.entry(place).or_insert_with(|| {
            cost += TILE_BYTES;
            Draft { occupied: Box::new([0; 64]), fertile: None }
        });
        draft.occupied[row] |= occupied;
        if fertile != 0 {
            let plane = draft.fertile.get_or_insert_with(|| {
                cost += size_of::<Plane>();
                Box::new([0; 64])
            });
            plane[row] |= fertile;
        }
        self.spend(cost)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Halt> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Halt::Memory)?;
        Ok(())
    }

    fn push(&mut self, part: Part) -> Result<NodeId, Halt> {
        self.spend(PART_BYTES + if let Part::Node(node) = &part { node.own_bytes() } else { 0 })?;
        self.parts.push(part);
        u32::try_from(self.parts.len()).map(NodeId).map_err(|_| Halt::Memory)
    }

    fn part(&self, id: NodeId) -> Option<&Part> {
        self.parts.get(id.0.checked_sub(1)? as usize)
    }

    fn node(&self, id: NodeId) -> Node {
        if let Some(Part::Node(node)) = self.part(id) { node.clone() } else { Node::Empty }
    }

    /// A tile that has these quadrants of a node of `level` at its top left.
    fn tile(&self, quadrants: [NodeId; 4], level: u32) -> Node {
        let mut rows = [(0, 0); 64];
        self.paint(&Part::Small(quadrants), level, 0, &mut rows);
        Node::tile_from_rows(|row| rows[row])
    }

    fn paint(&self, part: &Part, level: u32, left: usize, rows: &mut [(u64, u64)]) {
        match part {
            Part::Block(block) => {
                for (index, row) in rows.iter_mut().enumerate().take(8) {
                    row.0 |= (block.occupied >> (8 * index) & 0xff) << left;
                    row.1 |= (block.fertile >> (8 * index) & 0xff) << left;
                }
            }
            Part::Small(quadrants) if level > Block::LEVEL => {
                let half = 1 << (level - 1);
                for (index, &id) in quadrants.iter().enumerate() {
                    if let Some(part) = self.part(id) {
                        self.paint(part, level - 1, left + index % 2 * half, &mut rows[index / 2 * half..]);
                    }
                }
            }
            Part::Small(_) | Part::Node(_) => {}
        }
    }
}

impl NodeSink for Builder {
    fn block(&mut self, block: Block) -> Result<NodeId, Halt> {
        self.push(Part::Block(block))
    }

    fn branch(&mut self, level: u32, quadrants: [NodeId; 4]) -> Result<NodeId, Halt> {
        let part = match level {
            ..TILE_LEVEL => Part::Small(quadrants),
            TILE_LEVEL => Part::Node(self.tile(quadrants, level)),
            _ if level <= MAX_STREAMED_LEVEL => Part::Node(Node::branch(quadrants.map(|id| self.node(id)))),
            _ => return Err(Halt::Outside),
        };
        self.push(part)
    }

    fn root(&mut self, root: NodeId, level: u32, center: Place) -> Result<(), Halt> {
        self.tree = Some(if level > TILE_LEVEL {
            Tree::new(self.node(root), level.min(MAX_STREAMED_LEVEL), center)
        } else {
            let tile = match level {
                TILE_LEVEL => self.node(root),
                _ => self.tile([root, NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY], level + 1),
            };
            let half = (1 << level) / 2;
            Tree::from_tiles(center.offset(-half, -half), vec![(TilePlace::default(), tile)])
        });
        Ok(())
    }
}

impl PatternSink for Builder {
    fn strip(&mut self, strip: Strip) -> Result<(), Halt> {
        let Place { row, column } = strip.start;
        let place = TilePlace { row: row >> TILE_LEVEL, column: column >> TILE_LEVEL };
        let (row, shift) = ((row & 63) as usize, column & 63);
        let (occupied, fertile) = (u128::from(strip.occupied) << shift, u128::from(strip.fertile) << shift);
        self.add_word(place, row, occupied as u64, fertile as u64)?;
        let east = TilePlace { column: place.column + 1, ..place };
        self.add_word(east, row, (occupied >> 64) as u64, (fertile >> 64) as u64)
    }
}
