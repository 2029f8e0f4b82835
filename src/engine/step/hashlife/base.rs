//! The bottom of the recursion: a tile is stepped outright.
//!
//! The kernel does 16 generations of a tile in about the time of one miss in memory, so remembering
//! anything smaller would cost both time and space.

use bytemuck::Zeroable;

use super::node::{Leaf, TilePlanes};
use crate::engine::step::kernel::{self, Lanes, RowSums, RuleJob, RuleLogic, Surroundings};
use crate::engine::tree::{BLANK, Plane};

/// Finds the middle of a tile after up to 16 generations.
pub(super) struct StepTile<'a> {
    pub planes: TilePlanes<'a>,
    pub generations: u32,
    pub occupied: &'a mut Leaf,
    /// The upper planes, if there may be any, are added to the end of this.
    pub upper: &'a mut Vec<Leaf>,
}

impl RuleJob for StepTile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, L: RuleLogic>(mut self, logic: &L) {
        let (mut occupied, mut row_sums) = (self.planes.next_plane(), RowSums::new());
        if !L::MAKES_HIGHER_STATES && self.planes.is_finished() {
            for _ in 0..self.generations {
                let mut next = BLANK;
                kernel::step::<V>(logic, &Surroundings::alone(&occupied), &mut next, &mut row_sums);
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
        for _ in 0..self.generations {
            let mut next = BLANK;
            logic.step_states::<V, _>(
                #[inline(always)]
                |plane| Surroundings::alone(if plane == 0 { &occupied } else { &upper[plane - 1] }),
                &mut next,
                next_upper,
                &mut row_sums,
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
