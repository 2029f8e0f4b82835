//! The persistent quadtree behind a biosphere.
//!
//! Nodes never change, so an edit copies one path and shares the rest, and a snapshot costs a
//! pointer. Leaves are whole tiles, which keeps a dense soup near one bit a square. A node may stand
//! in many places, which keeps HashLife's patterns of trillions of critters small; every walk over a
//! whole tree therefore remembers the nodes that it has seen.
//!
//! The tree may be centered anywhere. That makes moving a pattern free, and lets a macrocell file,
//! whose root is not centered on the origin, load as it is.

mod combine;
mod measure;
mod node;
mod raster;
mod stream;

use std::ops::ControlFlow;

pub(in crate::engine) use node::{BLANK, BRANCH_BYTES, Node, Plane, TILE_LEVEL, Tile, union};
pub(in crate::engine) use raster::SPREAD;
pub(crate) use raster::{Raster, Shade};

use crate::life::{Place, State};

/// The smallest root has a tile for each quadrant, so tiles always line up with the center.
const MIN_LEVEL: u32 = TILE_LEVEL + 1;

#[derive(Clone, Debug)]
pub(in crate::engine) struct Tree {
    pub root: Node,
    /// The root is `2^level` squares wide.
    pub level: u32,
    /// The top left square of the root's south-east quadrant.
    pub center: Place,
}

/// A tile's position, counted in tiles from the tree's center.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::engine) struct TilePlace {
    pub row: i64,
    pub column: i64,
}

/// The squares that a node covers. A root may reach past the coordinate range, hence `i128`.
#[derive(Clone, Copy, Debug)]
struct NodeArea {
    top: i128,
    left: i128,
    level: u32,
}

impl NodeArea {
    fn side(self) -> i128 {
        1 << self.level
    }

    fn quadrant(self, index: usize) -> Self {
        let half = self.side() / 2;
        Self {
            top: self.top + half * (index as i128 >> 1),
            left: self.left + half * (index as i128 & 1),
            level: self.level - 1,
        }
    }

    /// The row and column of `place` within the area.
    fn locate(self, place: Place) -> Option<(i128, i128)> {
        let (row, column) = (i128::from(place.row) - self.top, i128::from(place.column) - self.left);
        ((0..self.side()).contains(&row) && (0..self.side()).contains(&column)).then_some((row, column))
    }
}

/// The quadrant of a node of `level` that holds a row and column.
fn quadrant_of(row: i128, column: i128, level: u32) -> usize {
    (2 * (row >> (level - 1) & 1) + (column >> (level - 1) & 1)) as usize
}

impl Default for Tree {
    fn default() -> Self {
        Self::new(Node::Empty, MIN_LEVEL, Place::default())
    }
}

impl Tree {
    /// Drops empty margins, so that equal trees about one center have one level.
    pub fn new(mut root: Node, mut level: u32, center: Place) -> Self {
        let only_inner = |root: &Node| {
            (0..4).all(|outer| {
                (0..4).all(|inner| inner == 3 - outer || root.quadrant(outer).quadrant(inner).is_empty())
            })
        };
        while level > MIN_LEVEL && only_inner(&root) {
            root = Node::branch_from_fn(|index| root.quadrant(index).quadrant(3 - index).clone());
            level -= 1;
        }
        Self { root, level, center }
    }

    /// Each place may come once.
    pub fn from_tiles(center: Place, mut tiles: Vec<(TilePlace, Node)>) -> Self {
        fn build(tiles: &mut [(TilePlace, Node)], corner: TilePlace, side: i64) -> Node {
            if tiles.is_empty() || side == 1 {
                return tiles.first_mut().map(|(_, tile)| std::mem::take(tile)).unwrap_or_default();
            }
            Node::branch(quarters(tiles, corner, side).map(|(tiles, corner)| build(tiles, corner, side / 2)))
        }
        let half = reach(&tiles);
        let root = build(&mut tiles, TilePlace { row: -half, column: -half }, 2 * half);
        Self::new(root, MIN_LEVEL + half.ilog2(), center)
    }

    /// The memory of the branches that [`from_tiles`](Self::from_tiles) would make. A tile far from all
    /// others has a branch of its own at each level, so they may take many times what the tiles do.
    pub fn branch_bytes_over<T>(tiles: &mut [(TilePlace, T)]) -> usize {
        fn count<T>(tiles: &mut [(TilePlace, T)], corner: TilePlace, side: i64) -> usize {
            if tiles.len() < 2 {
                return tiles.len() * side.ilog2() as usize;
            }
            1 + quarters(tiles, corner, side)
                .map(|(tiles, corner)| count(tiles, corner, side / 2))
                .iter()
                .sum::<usize>()
        }
        let half = reach(tiles);
        BRANCH_BYTES * count(tiles, TilePlace { row: -half, column: -half }, 2 * half)
    }

    /// Visits every tile wherever it stands, so a repetitive tree can take very long.
    pub fn for_each_tile<B>(
        &self,
        mut visit: impl FnMut(TilePlace, &Node) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        fn walk<B>(
            node: &Node,
            area: NodeArea,
            visit: &mut impl FnMut(TilePlace, &Node) -> ControlFlow<B>,
        ) -> ControlFlow<B> {
            match node {
                Node::Empty => ControlFlow::Continue(()),
                Node::Tile(_) => {
                    let in_tiles = |squares: i128| (squares >> TILE_LEVEL) as i64;
                    visit(TilePlace { row: in_tiles(area.top), column: in_tiles(area.left) }, node)
                }
                Node::Branch(_) => {
                    (0..4).try_for_each(|index| walk(node.quadrant(index), area.quadrant(index), visit))
                }
            }
        }
        let half = 1 << (self.level - 1);
        walk(&self.root, NodeArea { top: -half, left: -half, level: self.level }, &mut visit)
    }

    pub fn state_at(&self, place: Place) -> State {
        self.tile_at(place).map_or(State::EMPTY, |(tile, row, column)| tile.state_at(row, column))
    }

    /// The tile that holds `place`, if it has critters, with the row and the column within it.
    pub fn tile_at(&self, place: Place) -> Option<(&Tile, usize, usize)> {
        let (row, column) = self.area().locate(place)?;
        let levels = (MIN_LEVEL..=self.level).rev();
        let node = levels.fold(&self.root, |node, level| node.quadrant(quadrant_of(row, column, level)));
        Some((node.as_tile()?, row as usize % 64, column as usize % 64))
    }

    pub fn with_square(&self, place: Place, state: State) -> Self {
        fn set(node: &Node, level: u32, row: i128, column: i128, state: State) -> Node {
            if level > TILE_LEVEL {
                let changed = quadrant_of(row, column, level);
                return Node::branch_from_fn(|index| match node.quadrant(index) {
                    quadrant if index == changed => set(quadrant, level - 1, row, column, state),
                    quadrant => quadrant.clone(),
                });
            }
            Node::tile_from_planes(node.plane_count().max(state.plane_count()), |index| {
                let mut plane = *node.plane(index);
                let word = &mut plane[row as usize % 64];
                *word = *word & !(1 << (column % 64)) | u64::from(state.is_in_plane(index)) << (column % 64);
                plane
            })
        }
        let mut tree = self.clone();
        loop {
            match tree.area().locate(place) {
                Some((row, column)) => {
                    return Self::new(
                        set(&tree.root, tree.level, row, column, state),
                        tree.level,
                        tree.center,
                    );
                }
                None => tree = tree.grown_to(tree.level + 1),
            }
        }
    }

    /// The same critters under a root of at least `level`, with an empty margin.
    pub fn grown_to(&self, level: u32) -> Self {
        let mut root = self.root.clone();
        for _ in self.level..level {
            root = Node::branch_from_fn(|outer| {
                Node::branch_from_fn(|inner| {
                    if inner == 3 - outer { root.quadrant(outer).clone() } else { Node::Empty }
                })
            });
        }
        Self { root, level: level.max(self.level), center: self.center }
    }

    fn area(&self) -> NodeArea {
        let half = 1 << (self.level - 1);
        NodeArea {
            top: i128::from(self.center.row) - half,
            left: i128::from(self.center.column) - half,
            level: self.level,
        }
    }
}

type PlacedTiles<'a, T> = &'a mut [(TilePlace, T)];

/// Half the side, in tiles, of the smallest root that holds them all.
fn reach<T>(tiles: &[(TilePlace, T)]) -> i64 {
    let distance = |along: i64| if along < 0 { -along } else { along + 1 };
    let farthest = tiles.iter().map(|(place, _)| distance(place.row).max(distance(place.column))).max();
    farthest.unwrap_or(1).cast_unsigned().next_power_of_two().cast_signed()
}

/// The tiles of each quadrant of the square at `corner`, with that quadrant's own corner.
fn quarters<T>(
    tiles: PlacedTiles<'_, T>,
    corner: TilePlace,
    side: i64,
) -> [(PlacedTiles<'_, T>, TilePlace); 4] {
    let middle = TilePlace { row: corner.row + side / 2, column: corner.column + side / 2 };
    let (north, south) = partition(tiles, |place| place.row < middle.row);
    let [(nw, ne), (sw, se)] =
        [north, south].map(|band| partition(band, |place| place.column < middle.column));
    let (top_middle, left_middle) =
        (TilePlace { row: corner.row, ..middle }, TilePlace { row: middle.row, ..corner });
    [(nw, corner), (ne, top_middle), (sw, left_middle), (se, middle)]
}

/// Splits `tiles` into those that are `first` and the others, in any order.
fn partition<T>(
    tiles: PlacedTiles<'_, T>,
    first: impl Fn(TilePlace) -> bool,
) -> (PlacedTiles<'_, T>, PlacedTiles<'_, T>) {
    let mut split = 0;
    for index in 0..tiles.len() {
        if first(tiles[index].0) {
            tiles.swap(split, index);
            split += 1;
        }
    }
    tiles.split_at_mut(split)
}
