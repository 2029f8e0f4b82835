//! New trees from old: recentering, masking, overlaying and mapping.

use rustc_hash::FxHashMap;

use super::{Node, NodeArea, Plane, TILE_LEVEL, Tile, Tree};
use crate::life::{COORDINATE_LIMIT, Place, Region, State, StateBits};

/// Results by the ids of the nodes that they were made from.
struct Memo<K>(FxHashMap<K, Node>);

impl<K: std::hash::Hash + Eq> Memo<K> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn get_or(&mut self, key: K, make: impl FnOnce(&mut Self) -> Node) -> Node {
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let made = make(self);
        self.0.insert(key, made.clone());
        made
    }
}

impl Tree {
    /// The same critters on the same squares, in a tree about another center.
    pub fn recentered(&self, center: Place) -> Self {
        if center == self.center || self.root.is_empty() {
            return Self { center, ..self.clone() };
        }
        let down = i128::from(center.row) - i128::from(self.center.row);
        let right = i128::from(center.column) - i128::from(self.center.column);
        let reach = down.abs().max(right.abs()) + (1 << (self.level - 1));
        let level = reach.cast_unsigned().next_power_of_two().ilog2() + 1;
        let source = self.grown_to(level + 1);
        let quadrants = std::array::from_fn(|index| source.root.quadrant(index));
        let half = 1 << (level - 1);
        Self::new(cut_out(quadrants, level, half + down, half + right, &mut Memo::new()), level, center)
    }

    /// Moved so that the square at `from` comes to lie at `to`.
    pub fn moved(&self, from: Place, to: Place) -> Self {
        let shift = |center: i64, from: i64, to: i64| {
            let moved = i64::try_from(i128::from(center) + i128::from(to) - i128::from(from)).ok();
            moved.filter(|moved| moved.unsigned_abs() <= COORDINATE_LIMIT.unsigned_abs())
        };
        match (shift(self.center.row, from.row, to.row), shift(self.center.column, from.column, to.column)) {
            (Some(row), Some(column)) => Self { center: Place::new(row, column), ..self.clone() },
            // The center is far from the critters and would leave the plane.
            _ => Self { center: to, ..self.recentered(from) },
        }
    }

    /// Both trees with this one's center and a common level, so that their nodes pair up.
    pub fn aligned_with(&self, other: &Self) -> (Self, Self) {
        let other = other.recentered(self.center);
        (self.grown_to(other.level), other.grown_to(self.level))
    }

    /// Only the critters inside `region`, or only those outside it.
    pub fn masked(&self, region: Region, keep_inside: bool) -> Self {
        let root = mask(&self.root, self.area(), region, keep_inside, &mut Memo::new());
        Self::new(root, self.level, self.center)
    }

    /// These critters with those of `top` laid over them.
    pub fn overlaid(&self, top: &Self) -> Self {
        self.merged(top, true, &|under, over| {
            Node::tile_from_planes(under.plane_count().max(over.plane_count()), |index| {
                let (below, above, covered) = (under.plane(index), over.plane(index), over.plane(0));
                std::array::from_fn(|row| below[row] & !covered[row] | above[row])
            })
        })
    }

    /// These critters, except on the squares that `other` occupies.
    pub fn without(&self, other: &Self) -> Self {
        self.merged(other, false, &|own, other| only_on(own, &other.plane(0).map(|taken| !taken)))
    }

    /// These critters, except where `other` has the same state.
    pub fn differing_from(&self, other: &Self) -> Self {
        self.merged(other, false, &|own, other| {
            let planes = 0..own.plane_count().max(other.plane_count());
            let differing = |row| {
                planes.clone().fold(0, |bits, index| bits | own.plane(index)[row] ^ other.plane(index)[row])
            };
            only_on(own, &std::array::from_fn(differing))
        })
    }

    /// Merges each distinct pair of tiles. Where only this tree has critters they stay, and where only the
    /// other has some they are added if it `adds`.
    fn merged(&self, other: &Self, adds: bool, merge_tiles: &dyn Fn(&Node, &Node) -> Node) -> Self {
        fn merge(
            pair: [&Node; 2],
            adds: bool,
            merge_tiles: &dyn Fn(&Node, &Node) -> Node,
            memo: &mut Memo<[usize; 2]>,
        ) -> Node {
            match pair {
                [Node::Empty, other] if adds => other.clone(),
                [own @ Node::Empty, _] | [own, Node::Empty] => own.clone(),
                [own, other] => memo.get_or(pair.map(Node::id), |memo| match own {
                    Node::Tile(_) => merge_tiles(own, other),
                    _ => Node::branch_from_fn(|index| {
                        merge(pair.map(|node| node.quadrant(index)), adds, merge_tiles, memo)
                    }),
                }),
            }
        }
        let (own, other) = self.aligned_with(other);
        Self::new(merge([&own.root, &other.root], adds, merge_tiles, &mut Memo::new()), own.level, own.center)
    }

    /// Every square of `region` in state 1.
    pub fn solid(region: Region) -> Self {
        let level = (region.rows().max(region.columns()).next_power_of_two().ilog2() + 1).max(TILE_LEVEL + 1);
        let tile = Node::tile(&[u64::MAX; 64], &[]);
        let root = (TILE_LEVEL..level).fold(tile, |node, _| Node::branch_from_fn(|_| node.clone()));
        Self { root, level, center: region.center() }.masked(region, true)
    }

    /// Remakes each distinct tile, and takes each branch's quadrants in `order`.
    fn mapped(&self, order: [usize; 4], remake: &dyn Fn(&Tile) -> Node) -> Self {
        fn map(
            node: &Node,
            order: [usize; 4],
            remake: &dyn Fn(&Tile) -> Node,
            memo: &mut Memo<usize>,
        ) -> Node {
            memo.get_or(node.id(), |memo| match node {
                Node::Empty => Node::Empty,
                Node::Tile(tile) => remake(tile),
                Node::Branch(_) => {
                    Node::branch(order.map(|index| map(node.quadrant(index), order, remake, memo)))
                }
            })
        }
        Self { root: map(&self.root, order, remake, &mut Memo::new()), ..*self }
    }

    /// Reflected about its center: `order` moves the quadrants and `reflect` a tile's squares.
    pub fn reflected(&self, order: [usize; 4], reflect: fn(&Plane) -> Plane) -> Self {
        self.mapped(order, &|tile| {
            Node::tile_from_planes(tile.plane_count(), |index| reflect(tile.plane(index)))
        })
    }

    /// Only the squares in odd states, all put in state 1.
    pub fn odd_squares(&self) -> Self {
        self.mapped([0, 1, 2, 3], &|tile| {
            Node::tile(&std::array::from_fn(|row| tile.occupied[row] & !tile.plane(1)[row]), &[])
        })
    }

    /// With the state of every occupied square replaced.
    pub fn with_states(&self, replace: impl Fn(State) -> State) -> Self {
        self.mapped([0, 1, 2, 3], &|tile| {
            let rows: [StateBits; 64] = std::array::from_fn(|row| {
                let parts = tile
                    .row(row)
                    .by_state()
                    .map(|(state, squares)| StateBits::filled(replace(state), squares));
                parts.fold(StateBits::default(), |row, part| row.overlaid(&part))
            });
            Node::tile_from_rows(&rows)
        })
    }
}

fn only_on(tile: &Node, squares: &Plane) -> Node {
    Node::tile_from_planes(tile.plane_count(), |index| {
        std::array::from_fn(|row| tile.plane(index)[row] & squares[row])
    })
}

/// The node of `level` that lies `down` and `right` of the top left of four nodes of that level.
/// Within one walk the offsets depend only on the level, so the four ids are the whole key.
fn cut_out(four: [&Node; 4], level: u32, down: i128, right: i128, memo: &mut Memo<[usize; 4]>) -> Node {
    if (down, right) == (0, 0) || four.iter().all(|node| node.is_empty()) {
        return four[0].clone();
    }
    let make = |memo: &mut Memo<[usize; 4]>| {
        if level == TILE_LEVEL {
            let count = four.iter().map(|node| node.plane_count()).max().unwrap_or(1);
            return Node::tile_from_planes(count, |index| {
                let planes = four.map(|node| node.plane(index));
                std::array::from_fn(|row| {
                    let row = row + down as usize;
                    let (west, east) = (planes[row / 64 * 2][row % 64], planes[row / 64 * 2 + 1][row % 64]);
                    ((u128::from(east) << 64 | u128::from(west)) >> right) as u64
                })
            });
        }
        let half = 1 << (level - 1);
        let sixteenth =
            |row: usize, column: usize| four[row / 2 * 2 + column / 2].quadrant(row % 2 * 2 + column % 2);
        Node::branch_from_fn(|index| {
            let (row, column) = ((down / half) as usize + index / 2, (right / half) as usize + index % 2);
            let inner = std::array::from_fn(|corner| sixteenth(row + corner / 2, column + corner % 2));
            cut_out(inner, level - 1, down % half, right % half, memo)
        })
    };
    // Each node is in up to four cutouts, so remembering those of a tree without repeats would take
    // several times the tree's own memory.
    let may_repeat = four.iter().any(|node| !node.is_empty() && node.is_shared());
    if may_repeat { memo.get_or(four.map(Node::id), make) } else { make(memo) }
}

fn mask(
    node: &Node,
    area: NodeArea,
    region: Region,
    keep_inside: bool,
    memo: &mut Memo<(usize, [i128; 4])>,
) -> Node {
    let within = |along: i128| along.clamp(0, area.side());
    let top = within(i128::from(region.top) - area.top);
    let bottom = within(i128::from(region.bottom) + 1 - area.top);
    let left = within(i128::from(region.left) - area.left);
    let right = within(i128::from(region.right) + 1 - area.left);
    let all_inside = (top, left, bottom, right) == (0, 0, area.side(), area.side());
    if node.is_empty() || all_inside || top == bottom || left == right {
        return if all_inside == keep_inside { node.clone() } else { Node::Empty };
    }
    memo.get_or((node.id(), [top, left, bottom, right]), |memo| {
        let masked = if area.level == TILE_LEVEL {
            let columns = ((1u128 << right) - (1u128 << left)) as u64;
            Node::tile_from_planes(node.plane_count(), |index| {
                let plane = node.plane(index);
                std::array::from_fn(|row| {
                    let inside = if (top..bottom).contains(&(row as i128)) { columns } else { 0 };
                    plane[row] & if keep_inside { inside } else { !inside }
                })
            })
        } else {
            Node::branch_from_fn(|index| {
                mask(node.quadrant(index), area.quadrant(index), region, keep_inside, memo)
            })
        };
        // A node that lost nothing stays shared with the snapshots before it.
        if masked.counts() == node.counts() { node.clone() } else { masked }
    })
}
