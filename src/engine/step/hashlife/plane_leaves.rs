//! The bottom of the recursion under a rule that has a vector kernel: a tile is stepped outright.
//!
//! The kernel does 16 generations of a tile in about the time of one miss in memory, so remembering
//! anything smaller would cost both time and space.

use bytemuck::{Pod, Zeroable};

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, LeafItem, Nodes, Stretch};
use super::node::{HashedBranch, Id, Quadrants};
use super::table::{Key, mix};
use crate::engine::step::kernel::{Kernel, Lanes, RuleJob, RuleLogic, Surroundings, Workspace};
use crate::engine::tree::{BLANK, Node, Plane, TILE_LEVEL, Tile};

impl Bottom for Kernel {
    type Leaf = Leaf;
    const LEVEL: u32 = TILE_LEVEL;

    #[inline(always)]
    fn step(
        &self,
        nodes: Nodes<'_, Leaf>,
        quadrants: Quadrants,
        stretch: Stretch,
        occupied: &mut Leaf,
        upper: &mut Vec<Leaf>,
    ) {
        self.run(StepTile { planes: TilePlanes::new(nodes, quadrants), stretch, occupied, upper });
    }

    fn import(attempt: &mut Attempt<'_, Leaf>, tile: &Tile) -> Result<Id, Stop> {
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let cut = |plane| Leaf::cut(plane, index / 2 * 32, index % 2 * 32);
            *quadrant =
                attempt.leaf(&cut(&tile.occupied), &tile.upper().iter().map(cut).collect::<Vec<_>>())?;
        }
        attempt.branch(quadrants)
    }

    fn export(nodes: Nodes<'_, Leaf>, quadrants: Quadrants) -> Node {
        let mut planes = TilePlanes::new(nodes, quadrants);
        let occupied = planes.next_plane();
        let upper: Vec<_> =
            std::iter::from_fn(|| (!planes.is_finished()).then(|| planes.next_plane())).collect();
        Node::tile(&occupied, &upper)
    }
}

/// Finds the middle of a tile after up to 16 generations.
struct StepTile<'a> {
    planes: TilePlanes<'a>,
    stretch: Stretch,
    occupied: &'a mut Leaf,
    /// The upper planes, if there may be any, are added to the end of this.
    upper: &'a mut Vec<Leaf>,
}

impl RuleJob for StepTile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, L: RuleLogic>(mut self, logic: &L) {
        let (mut occupied, mut workspace) = (self.planes.next_plane(), Workspace::new());
        if !L::MAKES_HIGHER_STATES && self.planes.is_finished() {
            for generation in 0..self.stretch.generations {
                let (logic, mut next) =
                    (logic.in_generation(self.stretch.starts_odd != (generation % 2 == 1)), BLANK);
                logic.step_plain::<V>(&Surroundings::alone(&occupied), &mut next, &mut workspace);
                occupied = next;
            }
            *self.occupied = middle(&occupied);
            return;
        }
        let (mut one, mut other) = (L::UpperPlanes::zeroed(), L::UpperPlanes::zeroed());
        let count = logic.upper_count();
        let (mut upper, mut next_upper) = (&mut one.as_mut()[..count], &mut other.as_mut()[..count]);
        for plane in upper.iter_mut() {
            *plane = self.planes.next_plane();
        }
        for _ in 0..self.stretch.generations {
            let mut next = BLANK;
            logic.step_states::<V, _>(
                #[inline(always)]
                |plane| Surroundings::alone(if plane == 0 { &occupied } else { &upper[plane - 1] }),
                &mut next,
                next_upper,
                &mut workspace,
            );
            occupied = next;
            std::mem::swap(&mut upper, &mut next_upper);
        }
        *self.occupied = middle(&occupied);
        for plane in upper {
            self.upper.push(middle(plane));
        }
    }
}

#[inline(always)]
fn middle(plane: &Plane) -> Leaf {
    Leaf::cut(plane, 16, 16)
}

/// One plane of a quarter of a tile: one word a row, with bit `i` for column `i`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Leaf([u32; 32]);

impl Leaf {
    /// The part of `plane` that has its top left here.
    #[inline(always)]
    fn cut(plane: &Plane, top: usize, left: usize) -> Self {
        let mut leaf = Self::zeroed();
        for row in 0..32 {
            leaf.0[row] = (plane[top + row] >> left) as u32;
        }
        leaf
    }

    #[inline(always)]
    fn join([north_west, north_east, south_west, south_east]: [&Self; 4]) -> Plane {
        let mut plane = [0; 64];
        for row in 0..32 {
            plane[row] = u64::from(north_west.0[row]) | u64::from(north_east.0[row]) << 32;
            plane[32 + row] = u64::from(south_west.0[row]) | u64::from(south_east.0[row]) << 32;
        }
        plane
    }

    #[inline(always)]
    fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }
}

impl LeafItem for Leaf {
    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }
}

impl Key for Leaf {
    type Item = Self;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut sum = 0u64;
        for (index, &[a, b]) in self.words().as_chunks().0.iter().enumerate() {
            let salt = 0xa076_1d64_78bd_642f_u64.wrapping_mul(index as u64);
            sum = sum.wrapping_add(mix(a ^ salt, b ^ salt.rotate_left(29)));
        }
        mix(sum, 0)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |all, (a, b)| all | (a ^ b)) == 0
    }
}

/// Reads the planes of a tile one after another, from the occupied one.
struct TilePlanes<'a> {
    /// For each quadrant, the planes that are still to be read.
    rest: Quadrants,
    nodes: Nodes<'a, Leaf>,
}

impl<'a> TilePlanes<'a> {
    #[inline(always)]
    const fn new(nodes: Nodes<'a, Leaf>, rest: Quadrants) -> Self {
        Self { rest, nodes }
    }

    #[inline(always)]
    fn next_plane(&mut self) -> Plane {
        let mut leaves = [Id::EMPTY; 4];
        for (leaf, rest) in leaves.iter_mut().zip(&mut self.rest) {
            let list = if rest.is_plane_list() {
                self.nodes.quadrants(*rest)
            } else {
                HashedBranch::plane_list(*rest, Id::EMPTY)
            };
            (*leaf, *rest) = (list[0], list[1]);
        }
        let [a, b, c, d] = leaves;
        Leaf::join([self.nodes.leaf(a), self.nodes.leaf(b), self.nodes.leaf(c), self.nodes.leaf(d)])
    }

    /// Whether all further planes are blank.
    #[inline(always)]
    fn is_finished(&self) -> bool {
        bytemuck::cast::<_, u128>(self.rest) == 0
    }
}
