//! The recursion: the future of a branch, from the futures of smaller ones.

use std::time::Instant;

use bytemuck::Zeroable;

use super::base::StepTile;
use super::node::{Branch, Id, Leaf, Quadrants};
use super::store::Open;
use crate::engine::step::kernel::{Kernel, Table};
use crate::engine::tree::TILE_LEVEL;
use crate::life::Progress;

/// How many futures are worked out between looks at the clock and at cancellation.
const FUTURES_A_LOOK: u32 = 512;
/// Above the level of any root.
const LEVELS: usize = 72;
/// A future is made of nine smaller ones, and then four more.
const PARTS: usize = 13;

/// Why work unwound. What it had found is remembered, so trying again goes on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Full,
    Canceled,
    Late,
}

/// One try at making nodes, with the room that the stores have now.
pub(super) struct Attempt<'a> {
    pub branches: Open<'a, Branch>,
    pub leaves: Open<'a, Leaf>,
    pub progress: &'a Progress,
    /// After a [`Stop`], the nodes that were in hand. A collection must keep them and their futures.
    pub in_hand: &'a mut Vec<Id>,
}

impl Attempt<'_> {
    #[inline(always)]
    pub fn branch(&mut self, quadrants: Quadrants) -> Result<Id, Stop> {
        self.branches([quadrants]).map(|[id]| id)
    }

    /// Looks up several branches at once, which overlaps their waits for memory.
    #[inline(always)]
    fn branches<const N: usize>(&mut self, all: [Quadrants; N]) -> Result<[Id; N], Stop> {
        let (mut hashes, mut ids) = ([0; N], [Id::EMPTY; N]);
        for index in 0..N {
            hashes[index] = self.branches.announce(&Branch::new(all[index]));
        }
        for index in 0..N {
            if all[index] != [Id::EMPTY; 4] {
                let slot = self.branches.intern(&Branch::new(all[index]), hashes[index]);
                ids[index] = Id::of_branch(slot.ok_or(Stop::Full)?);
            }
        }
        Ok(ids)
    }

    pub fn leaf(&mut self, occupied: &Leaf, fertile: Option<&Leaf>) -> Result<Id, Stop> {
        if occupied.is_blank() {
            return Ok(Id::EMPTY);
        }
        let hash = self.leaves.announce(occupied);
        let id = Id::of_leaf(self.leaves.intern(occupied, hash).ok_or(Stop::Full)?);
        match fertile.filter(|fertile| !fertile.is_blank()) {
            Some(fertile) => {
                self.leaf(fertile, None).and_then(|fertile| self.branch(Branch::pair(id, fertile)))
            }
            None => Ok(id),
        }
    }

    #[inline(always)]
    pub fn quadrants(&self, id: Id) -> Quadrants {
        self.branches.items[id.slot()].quadrants
    }

    /// The quadrant of each quadrant that touches the middle.
    #[inline(always)]
    pub fn inner(&self, [a, b, c, d]: Quadrants) -> Quadrants {
        [self.quadrants(a)[3], self.quadrants(b)[2], self.quadrants(c)[1], self.quadrants(d)[0]]
    }
}

/// A step of `2^exponent` generations.
pub(super) struct Leap<'a> {
    attempt: Attempt<'a>,
    plan: Plan<'a>,
    until_look: u32,
    /// For each level, which of its parts is being worked on.
    path: [u8; LEVELS],
    top_level: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub kernel: Kernel,
    pub table: &'a Table,
    pub exponent: u32,
    pub deadline: Option<Instant>,
    /// Is told roughly what share of the leap is done.
    pub report: &'a dyn Fn(f64),
}

impl<'a> Leap<'a> {
    /// The middle half of `root` after the leap, which is at most a quarter of its side.
    pub fn of(attempt: Attempt<'a>, plan: Plan<'a>, root: Id, level: u32) -> Result<Id, Stop> {
        Self { attempt, plan, until_look: FUTURES_A_LOOK, path: [0; LEVELS], top_level: level }
            .future(root, level)
    }

    /// A branch too small for the whole leap goes as far as it can see. Such futures hold for any
    /// longer leap too, so most of the cache outlasts a change of step size.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let leap = self.plan.exponent.min(level - 2) + 1;
        let branch = &self.attempt.branches.items[id.slot()];
        if branch.leap == leap || id == Id::EMPTY {
            Ok(branch.future)
        } else {
            self.work_out(id, level, leap)
        }
    }

    fn work_out(&mut self, id: Id, level: u32, leap: u32) -> Result<Id, Stop> {
        self.until_look -= 1;
        if self.until_look == 0 {
            self.look_around(level)?;
        }
        let quadrants = self.attempt.quadrants(id);
        let future = if level == TILE_LEVEL {
            self.step_tile(quadrants, 1 << (leap - 1))?
        } else {
            let mut parts = [Id::EMPTY; PARTS];
            let future = self.combine(quadrants, level, &mut parts);
            future.inspect_err(|_| self.attempt.in_hand.extend(parts))?
        };
        let branch = &mut self.attempt.branches.items[id.slot()];
        (branch.future, branch.leap) = (future, leap);
        Ok(future)
    }

    /// Nine overlapping parts give a 3x3 grid at half time, or at the start if the leap is short.
    /// Its four overlapping corners then give the future's quadrants.
    #[inline(always)]
    fn combine(&mut self, quadrants: Quadrants, level: u32, parts: &mut [Id; PARTS]) -> Result<Id, Stop> {
        let [nw, ne, sw, se] = quadrants;
        let attempt = &mut self.attempt;
        let (a, b, c, d) =
            (attempt.quadrants(nw), attempt.quadrants(ne), attempt.quadrants(sw), attempt.quadrants(se));
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let mut grid = [Id::EMPTY; 9];
        if self.plan.exponent >= level - 2 {
            let [north, west, middle, east, south] = attempt.branches(between)?;
            parts[..9].copy_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);
            for index in 0..9 {
                self.path[level as usize] = index as u8;
                grid[index] = self.future(parts[index], level - 1)?;
            }
        } else {
            let [north, west, middle, east, south] = between;
            grid = self.middles([a, north, b, west, middle, east, c, south, d], level - 1)?;
        }
        let corner = |first: usize| [grid[first], grid[first + 1], grid[first + 3], grid[first + 4]];
        parts[9..].copy_from_slice(&self.attempt.branches([corner(0), corner(1), corner(3), corner(4)])?);
        let mut future = [Id::EMPTY; 4];
        for index in 0..4 {
            self.path[level as usize] = 9 + index as u8;
            future[index] = self.future(parts[9 + index], level - 1)?;
        }
        self.attempt.branch(future)
    }

    /// The middle halves, as they are now, of nine branches of `level`.
    fn middles(&mut self, all: [Quadrants; 9], level: u32) -> Result<[Id; 9], Stop> {
        if level > TILE_LEVEL {
            return self.attempt.branches(all.map(|quadrants| self.attempt.inner(quadrants)));
        }
        let mut middles = [Id::EMPTY; 9];
        for (middle, quadrants) in middles.iter_mut().zip(all) {
            if quadrants != [Id::EMPTY; 4] {
                *middle = self.step_tile(quadrants, 0)?;
            }
        }
        Ok(middles)
    }

    #[inline(never)]
    fn step_tile(&mut self, quadrants: Quadrants, generations: u32) -> Result<Id, Stop> {
        let (mut occupied, mut fertile) = (Leaf::zeroed(), None);
        self.plan.kernel.run(StepTile {
            table: self.plan.table,
            branches: self.attempt.branches.items,
            leaves: self.attempt.leaves.items,
            quadrants,
            generations,
            occupied: &mut occupied,
            fertile: &mut fertile,
        });
        self.attempt.leaf(&occupied, fertile.as_ref())
    }

    #[cold]
    fn look_around(&mut self, level: u32) -> Result<(), Stop> {
        self.until_look = FUTURES_A_LOOK;
        let done = (level + 1..=self.top_level).fold(0.0, |within, level| {
            let skipped = if self.plan.exponent >= level - 2 { 0.0 } else { 9.0 };
            (f64::from(self.path[level as usize]) - skipped + within) / (PARTS as f64 - skipped)
        });
        (self.plan.report)(done);
        if self.attempt.progress.is_canceled() {
            return Err(Stop::Canceled);
        }
        if self.plan.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Late)
        } else {
            Ok(())
        }
    }
}
