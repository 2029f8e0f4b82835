//! Questions about whole trees: their bounds, their size in memory, and how two differ.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, TILE_LEVEL, Tile, Tree};
use crate::life::{Region, SquareCounts, State};

#[derive(Clone, Copy)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    /// The quadrants that touch this side.
    fn quadrants(self) -> [usize; 2] {
        match self {
            Self::Left => [0, 2],
            Self::Top => [0, 1],
            Self::Right => [1, 3],
            Self::Bottom => [2, 3],
        }
    }

    /// How many empty rows or columns lie between this side of a tile and its critters.
    fn margin(self, tile: &Tile) -> u32 {
        let columns = || tile.occupied.iter().fold(0, |all, row| all | row);
        match self {
            Self::Left => columns().trailing_zeros(),
            Self::Right => columns().leading_zeros(),
            Self::Top => tile.occupied.iter().take_while(|row| **row == 0).count() as u32,
            Self::Bottom => tile.occupied.iter().rev().take_while(|row| **row == 0).count() as u32,
        }
    }
}

impl Tree {
    /// The smallest region that holds every critter. A side past the range of `i64` saturates.
    pub fn bounds(&self) -> Option<Region> {
        let area = self.area();
        let last = area.side() - 1;
        let fit = |along: i128| along.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Some(Region {
            left: fit(area.left + self.margin(Side::Left)?),
            top: fit(area.top + self.margin(Side::Top)?),
            right: fit(area.left + last - self.margin(Side::Right)?),
            bottom: fit(area.top + last - self.margin(Side::Bottom)?),
        })
    }

    /// Descends with only the nodes nearest to `side`, so the cost follows the outline, not the area.
    fn margin(&self, side: Side) -> Option<i128> {
        let mut nearest = vec![&self.root];
        let mut margin = 0;
        for level in (TILE_LEVEL..self.level).rev() {
            let children = |picked: [usize; 2]| -> Vec<&Node> {
                let all = nearest.iter().flat_map(|node| picked.map(|index| node.quadrant(index)));
                all.filter(|node| !node.is_empty()).collect()
            };
            let mut next = children(side.quadrants());
            if next.is_empty() {
                next = children(side.quadrants().map(|index| 3 - index));
                margin += 1 << level;
            }
            next.sort_unstable_by_key(|node| node.id());
            next.dedup_by_key(|node| node.id());
            nearest = next;
        }
        let within = nearest.iter().filter_map(|node| Some(side.margin(node.as_tile()?))).min()?;
        Some(margin + i128::from(within))
    }

    /// The memory of the nodes that `other` does not have in the same place.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        fn walk(node: &Node, other: &Node, seen: &mut FxHashSet<usize>) -> usize {
            if node.is_empty() || node.id() == other.id() || node.is_shared() && !seen.insert(node.id()) {
                return 0;
            }
            node.own_bytes()
                + (0..4).map(|index| walk(node.quadrant(index), other.quadrant(index), seen)).sum::<usize>()
        }
        let level = self.level.max(other.level);
        walk(&self.grown_to(level).root, &other.grown_to(level).root, &mut FxHashSet::default())
    }

    /// How many squares are in each state up to `last`, by its number. The empty ones are not counted.
    pub fn state_counts(&self, last: State) -> Vec<u128> {
        if let SquareCounts { occupied, higher: 0, .. } = self.root.counts() {
            return (0..=last.0).map(|state| if state == 1 { occupied } else { 0 }).collect();
        }
        // Each level's distinct nodes, with the number of places in which each stands.
        let mut nodes = vec![(&self.root, 1u128)];
        for _ in TILE_LEVEL..self.level {
            let mut below = FxHashMap::default();
            for (node, places) in nodes {
                for quadrant in
                    (0..4).map(|index| node.quadrant(index)).filter(|quadrant| !quadrant.is_empty())
                {
                    below.entry(quadrant.id()).or_insert((quadrant, 0)).1 += places;
                }
            }
            nodes = below.into_values().collect();
        }
        let mut counts = vec![0; last.index() + 1];
        for (tile, places) in nodes.into_iter().filter_map(|(node, places)| Some((node.as_tile()?, places))) {
            for (state, squares) in (0..64).flat_map(|row| tile.row(row).by_state()) {
                counts[state.index()] += places * u128::from(squares.count_ones());
            }
        }
        counts
    }

    /// Whether every square has the same state in both.
    pub fn same_critters(&self, other: &Self) -> bool {
        fn same(a: &Node, b: &Node, seen: &mut FxHashSet<(usize, usize)>) -> bool {
            if a.counts() != b.counts() {
                return false;
            }
            if a.id() == b.id() || !seen.insert((a.id(), b.id())) {
                return true;
            }
            match (a.as_tile(), b.as_tile()) {
                (Some(a), Some(b)) => a == b,
                _ => (0..4).all(|index| same(a.quadrant(index), b.quadrant(index), seen)),
            }
        }
        self.root.counts() == other.root.counts() && {
            let (ours, theirs) = self.aligned_with(other);
            same(&ours.root, &theirs.root, &mut FxHashSet::default())
        }
    }

    /// How many squares are occupied here and empty in `other`.
    pub fn count_beyond(&self, other: &Self) -> u128 {
        fn count(a: &Node, b: &Node, known: &mut FxHashMap<(usize, usize), u128>) -> u128 {
            if a.is_empty() || a.id() == b.id() {
                return 0;
            }
            if b.is_empty() {
                return a.counts().occupied;
            }
            if let Some(&found) = known.get(&(a.id(), b.id())) {
                return found;
            }
            let found = match a {
                Node::Tile(_) => {
                    a.plane(0).iter().zip(b.plane(0)).map(|(a, b)| (a & !b).count_ones()).sum::<u32>().into()
                }
                _ => (0..4).map(|index| count(a.quadrant(index), b.quadrant(index), known)).sum(),
            };
            known.insert((a.id(), b.id()), found);
            found
        }
        let (ours, theirs) = self.aligned_with(other);
        count(&ours.root, &theirs.root, &mut FxHashMap::default())
    }
}
