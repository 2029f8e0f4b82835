use rustc_hash::FxHashMap;

use super::Biosphere;
use super::tree::{BLANK, Node, Plane, TILE_LEVEL, TilePlace, Tree};
use crate::life::{
    BLOCK_LEVEL, Halt, MAX_GENERATION, NodeId, NodeSink, Place, Region, Rule, StateBits, Strip, StripSink,
    World,
};

/// Files may pad their root far past the plane. This bounds the depth of recursion.
const MAX_STREAMED_LEVEL: u32 = 256;
/// A root of this level reaches every square from any center.
const MAX_LEVEL: u32 = 65;
/// What a tile costs while it is open, with its entries in the lists that lead to the tree.
pub(super) const TILE_BYTES: usize = size_of::<Plane>() + 256;
/// What a streamed node costs in a list that grows by doubling.
pub(super) const PART_BYTES: usize = 2 * size_of::<Part>();

/// Gathers streamed strips or nodes into a biosphere, within a memory budget.
pub(crate) struct Builder {
    bytes_left: usize,
    /// In the order of their first critters.
    open_tiles: Vec<OpenTile>,
    open_tile_at: FxHashMap<TilePlace, usize>,
    /// The open tile that last took critters.
    last_tile: usize,
    /// Streamed nodes; the one at `n` has the id `n + 1`.
    parts: Vec<Part>,
    tree: Option<Tree>,
}

/// A tile that still takes critters.
struct OpenTile {
    place: TilePlace,
    occupied: Box<Plane>,
    upper: Vec<Plane>,
}

enum Part {
    /// The two planes of a block with no state above 2. It needs no allocation, so a file with fertile
    /// critters takes little more of the budget than one without.
    Block([u64; 2]),
    ManyStatesBlock(Box<StateBits>),
    /// Smaller than a tile.
    Small([NodeId; 4]),
    Node(Node),
}

impl Part {
    fn of_block(block: &StateBits) -> Self {
        match block.plane_count() {
            ..=2 => Self::Block([block.0[0], block.0[1]]),
            _ => Self::ManyStatesBlock(Box::new(*block)),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Node(node) => PART_BYTES + node.own_bytes(),
            Self::ManyStatesBlock(_) => PART_BYTES + size_of::<StateBits>(),
            Self::Block(_) | Self::Small(_) => PART_BYTES,
        }
    }
}

/// What a streamed block costs.
pub(super) fn block_bytes(block: &StateBits) -> usize {
    Part::of_block(block).bytes()
}

impl Builder {
    /// `memory` is the budget in bytes.
    pub fn new(memory: usize) -> Self {
        Self {
            bytes_left: memory,
            open_tiles: Vec::new(),
            open_tile_at: FxHashMap::default(),
            last_tile: 0,
            parts: Vec::new(),
            tree: None,
        }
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
                let open_tiles = self.open_tiles.into_iter();
                let mut tiles: Vec<_> = open_tiles
                    .map(|open_tile| (open_tile.place, Node::tile(&open_tile.occupied, &open_tile.upper)))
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

    /// Adds to one row of a tile the part of each plane's word that `shifted` moves into it.
    fn add_row(
        &mut self,
        place: TilePlace,
        row: usize,
        planes: &[u64],
        shifted: impl Fn(u64) -> u64,
    ) -> Result<(), Halt> {
        let occupied = shifted(planes[0]);
        if occupied == 0 {
            return Ok(());
        }
        let mut cost = 0;
        // In a crowded pattern each row meets the tiles in the same order, which saves looking them up.
        let mut guesses = self.last_tile..self.open_tiles.len().min(self.last_tile + 2);
        self.last_tile = guesses.find(|&guess| self.open_tiles[guess].place == place).unwrap_or_else(|| {
            *self.open_tile_at.entry(place).or_insert_with(|| {
                cost += TILE_BYTES;
                self.open_tiles.push(OpenTile { place, occupied: Box::new(BLANK), upper: Vec::new() });
                self.open_tiles.len() - 1
            })
        });
        let open_tile = &mut self.open_tiles[self.last_tile];
        open_tile.occupied[row] |= occupied;
        for (index, &word) in planes[1..].iter().enumerate() {
            match (open_tile.upper.get_mut(index), shifted(word)) {
                (Some(plane), word) => plane[row] |= word,
                (None, 0) => {}
                (None, word) => {
                    let lacking = index + 1 - open_tile.upper.len();
                    cost += lacking * size_of::<Plane>();
                    open_tile.upper.reserve_exact(lacking);
                    open_tile.upper.resize(index + 1, BLANK);
                    open_tile.upper[index][row] = word;
                }
            }
        }
        self.spend(cost)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Halt> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Halt::Memory)?;
        Ok(())
    }

    fn push(&mut self, part: Part) -> Result<NodeId, Halt> {
        self.spend(part.bytes())?;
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
        let mut planes = vec![BLANK];
        self.paint(&Part::Small(quadrants), level, (0, 0), &mut planes);
        Node::tile(&planes[0], &planes[1..])
    }

    /// Adds `part` to the planes of a tile, with its top left at a row and a column.
    fn paint(&self, part: &Part, level: u32, (top, left): (usize, usize), planes: &mut Vec<Plane>) {
        let mut paint_block = |words: &[u64]| {
            if planes.len() < words.len() {
                planes.resize(words.len(), BLANK);
            }
            for (plane, word) in planes.iter_mut().zip(words) {
                for (row, byte) in plane[top..].iter_mut().zip(word.to_le_bytes()) {
                    *row |= u64::from(byte) << left;
                }
            }
        };
        match part {
            Part::Block([occupied, 0]) => paint_block(&[*occupied]),
            Part::Block(words) => paint_block(words),
            Part::ManyStatesBlock(bits) => paint_block(&bits.0[..bits.plane_count()]),
            Part::Small(quadrants) if level > BLOCK_LEVEL => {
                let half = 1 << (level - 1);
                for (index, &id) in quadrants.iter().enumerate() {
                    if let Some(part) = self.part(id) {
                        self.paint(
                            part,
                            level - 1,
                            (top + index / 2 * half, left + index % 2 * half),
                            planes,
                        );
                    }
                }
            }
            Part::Small(_) | Part::Node(_) => {}
        }
    }
}

impl NodeSink for Builder {
    fn block(&mut self, block: &StateBits) -> Result<NodeId, Halt> {
        self.push(Part::of_block(block))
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

impl StripSink for Builder {
    fn strip(&mut self, strip: &Strip) -> Result<(), Halt> {
        let Place { row, column } = strip.start;
        let place = TilePlace { row: row >> TILE_LEVEL, column: column >> TILE_LEVEL };
        let (row, shift) = ((row & 63) as usize, column & 63);
        let planes = &strip.bits.0[..strip.bits.plane_count()];
        self.add_row(place, row, planes, |word| word << shift)?;
        if shift == 0 {
            return Ok(());
        }
        let east = TilePlace { column: place.column + 1, ..place };
        self.add_row(east, row, planes, |word| word >> (64 - shift))
    }
}
