//! The bottom of the recursion: a tile is stepped outright.
//!
//! The kernel does 16 generations of a tile in about the time of one miss in memory, so remembering
//! anything smaller would cost both time and space.

use super::node::{Branch, Leaf, Quadrants, tile_planes};
use crate::engine::step::kernel::{self, BLANK, Job, Lanes, Law, Ledger, Life, Surroundings, Table};
use crate::engine::tree::Plane;

/// Finds the middle of a tile after up to 16 generations.
pub(super) struct StepTile<'a> {
    pub table: &'a Table,
    pub branches: &'a [Branch],
    pub leaves: &'a [Leaf],
    pub quadrants: Quadrants,
    pub generations: u32,
    pub occupied: &'a mut Leaf,
    pub fertile: &'a mut Option<Leaf>,
}

impl Job for StepTile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        match tile_planes(self.quadrants, self.branches, self.leaves) {
            (plane, None) if self.table.is_life => {
                *self.occupied = middle_after::<V>(&Life, plane, self.generations);
            }
            (plane, None) => *self.occupied = middle_after::<V>(self.table, plane, self.generations),
            (mut occupied, Some(mut fertile)) => {
                for _ in 0..self.generations {
                    let (mut next_occupied, mut next_fertile) = (BLANK, BLANK);
                    let planes = [&Surroundings::alone(&occupied), &Surroundings::alone(&fertile)];
                    kernel::step_fertile::<V>(self.table, planes, [&mut next_occupied, &mut next_fertile]);
                    (occupied, fertile) = (next_occupied, next_fertile);
                }
                (*self.occupied, *self.fertile) = (middle(&occupied), Some(middle(&fertile)));
            }
        }
    }
}

#[inline(always)]
fn middle_after<V: Lanes>(law: &impl Law, mut plane: Plane, generations: u32) -> Leaf {
    let mut ledger = Ledger::new();
    for _ in 0..generations {
        let mut next = BLANK;
        kernel::step::<V>(law, &Surroundings::alone(&plane), &mut next, &mut ledger);
        plane = next;
    }
    middle(&plane)
}

#[inline(always)]
fn middle(plane: &Plane) -> Leaf {
    Leaf::cut(plane, 16, 16)
}
