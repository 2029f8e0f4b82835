//! The recursion: the future of a branch, from the futures of smaller ones.
//!
//! Nine overlapping parts of a branch give a 3x3 grid at half time, or at the start if the leap is
//! short. The grid's four overlapping corners then give the quadrants of the future.
//!
//! Nearly all of HashLife's time is spent waiting for memory. So the recursion takes a batch of
//! branches of one level through each stage together, and asks for all that the stage will read
//! before it reads any. Batches lie on a stack of the nodes in use, and are named by their range.

use std::ops::Range;

use bytemuck::Zeroable;

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, Items, Stretch};
use super::node::{HashedBranch, Id, Quadrants};
use crate::engine::step::kernel::prefetch;
use crate::engine::step::machine::Deadline;

/// How many futures are worked out between looks at the clock and at cancellation.
const FUTURES_PER_CHECK: usize = 512;
const LARGEST_BATCH: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct LeapPlan<'a> {
    /// Whether the leap starts in an odd generation under a rule for which that matters.
    pub starts_odd: bool,
    /// The leap is `2^exponent` generations.
    pub exponent: u32,
    pub deadline: Option<Deadline<'a>>,
    /// Is told roughly what share of the leap is done.
    pub report: &'a dyn Fn(f64),
}

/// The part of the whole leap, from 0 to 1, that some work is taken to be.
#[derive(Clone, Copy)]
struct Share {
    start: f32,
    length: f32,
}

impl Share {
    fn part(self, part: Range<usize>, of: usize) -> Self {
        let unit = self.length / of as f32;
        Self { start: self.start + unit * part.start as f32, length: unit * part.len() as f32 }
    }
}

pub(super) struct Leap<'a, B: Bottom> {
    bottom: &'a B,
    attempt: Attempt<'a, B::Leaf>,
    plan: LeapPlan<'a>,
    batch_size: usize,
    since_check: usize,
    /// Branches about to be looked up, with their hashes.
    wanted: Vec<(Quadrants, u64)>,
    /// Leaves about to be looked up: the occupied plane, its hash, and its part of `stepped_upper`.
    stepped: Vec<(B::Leaf, u64, Range<usize>)>,
    stepped_upper: Vec<B::Leaf>,
}

impl<'a, B: Bottom> Leap<'a, B> {
    /// The middle half of `root` after the leap, which is at most a quarter of its side.
    pub fn of(
        bottom: &'a B,
        attempt: Attempt<'a, B::Leaf>,
        plan: LeapPlan<'a>,
        root: Id,
        level: u32,
    ) -> Result<Id, Stop> {
        // The stack must stay a small part of a small table, or collecting would free nothing.
        let batch_size = (attempt.branches.items.len() / 4096).clamp(1, LARGEST_BATCH);
        let mut leap = Self {
            bottom,
            attempt,
            plan,
            batch_size,
            since_check: 0,
            wanted: Vec::new(),
            stepped: Vec::new(),
            stepped_upper: Vec::new(),
        };
        let first = leap.top();
        leap.attempt.in_use.push(root);
        leap.find_futures(first, level, Share { start: 0.0, length: 1.0 })?;
        Ok(leap.attempt.get(root).future)
    }

    fn top(&self) -> usize {
        self.attempt.in_use.len()
    }

    /// The value of [`HashedBranch::leap`] that a future of `level` must have. A branch can be stepped a quarter
    /// of its side at most, so small ones have the same future for every long leap, and most of the cache
    /// outlasts a change of step size.
    fn leap_at(&self, level: u32) -> u16 {
        (self.exponent_at(level) as u16 + 1) | u16::from(self.plan.starts_odd) << 8
    }

    fn exponent_at(&self, level: u32) -> u32 {
        self.plan.exponent.min(level - 2)
    }

    /// Sees that each branch on the stack from `first` on knows its future.
    fn find_futures(&mut self, first: usize, level: u32, share: Share) -> Result<(), Stop> {
        let (end, leap) = (self.top(), self.leap_at(level));
        let mut next = first;
        while next < end {
            let (start, now) = (next, self.attempt.work.now());
            while next < end && self.top() - end < self.batch_size {
                let id = self.attempt.in_use[next];
                let branch = &mut self.attempt.branches.items[id.slot()];
                if let Some(now) = now {
                    branch.used = now;
                }
                if (branch.leap != leap) & (id != Id::EMPTY) && !self.attempt.in_use[end..].contains(&id) {
                    for quadrant in branch.quadrants {
                        if level > B::LEVEL {
                            prefetch(&self.attempt.branches.items[quadrant.slot()]);
                        } else if quadrant.is_leaf() {
                            prefetch(&self.attempt.leaves.items[quadrant.slot()]);
                        }
                    }
                    self.attempt.in_use.push(id);
                }
                next += 1;
            }
            if self.top() > end {
                self.work_out(end..self.top(), level, share.part(start - first..next - first, end - first))?;
                self.attempt.in_use.truncate(end);
            }
        }
        Ok(())
    }

    fn work_out(&mut self, batch: Range<usize>, level: u32, share: Share) -> Result<(), Stop> {
        self.since_check += batch.len();
        if self.since_check >= FUTURES_PER_CHECK {
            self.check_in(share)?;
        }
        let leap = self.leap_at(level);
        let futures = if level == B::LEVEL {
            for index in batch.clone() {
                self.step_lowest(
                    self.attempt.quadrants(self.attempt.in_use[index]),
                    1 << self.exponent_at(level),
                );
            }
            self.take_stepped()?
        } else {
            let corners_share = if self.exponent_at(level) == level - 2 {
                self.want_corners_at_half_time(batch.clone(), level, share.part(0..1, 2))?;
                share.part(1..2, 2)
            } else {
                self.want_corners_at_start(batch.clone(), level)?;
                share
            };
            let corners = self.take_wanted()?;
            self.find_futures(corners, level - 1, corners_share)?;
            for first in (corners..self.top()).step_by(4) {
                self.want(self.futures_at(first));
            }
            self.take_wanted()?
        };
        let Attempt { branches, in_use, .. } = &mut self.attempt;
        for (id, &future) in in_use[batch].iter().zip(&in_use[futures..]) {
            let branch = &mut branches.items[id.slot()];
            (branch.future, branch.leap) = (future, leap);
        }
        Ok(())
    }

    #[inline(always)]
    fn want_corners_at_half_time(
        &mut self,
        batch: Range<usize>,
        level: u32,
        share: Share,
    ) -> Result<(), Stop> {
        let outer = self.top();
        for index in batch {
            let quadrants = self.attempt.quadrants(self.attempt.in_use[index]);
            self.attempt.in_use.extend_from_slice(&quadrants);
            let [_, north, _, west, middle, east, _, south, _] = self.parts(quadrants);
            for part in [north, west, middle, east, south] {
                self.want(part);
            }
        }
        let between = self.take_wanted()?;
        self.find_futures(outer, level - 1, share)?;
        for index in 0..(between - outer) / 4 {
            let [nw, ne, sw, se] = self.futures_at(outer + 4 * index);
            let [north, west, middle, east, south] = self.futures_at(between + 5 * index);
            self.want_corners([nw, north, ne, west, middle, east, sw, south, se]);
        }
        Ok(())
    }

    fn want_corners_at_start(&mut self, batch: Range<usize>, level: u32) -> Result<(), Stop> {
        for index in batch {
            for part in self.parts(self.attempt.quadrants(self.attempt.in_use[index])) {
                if level - 1 == B::LEVEL {
                    self.step_lowest(part, 0);
                } else {
                    self.want(self.attempt.inner(part));
                }
            }
        }
        let grids = if level - 1 == B::LEVEL { self.take_stepped()? } else { self.take_wanted()? };
        for first in (grids..self.top()).step_by(9) {
            self.want_corners(std::array::from_fn(|index| self.attempt.in_use[first + index]));
        }
        Ok(())
    }

    /// The nine overlapping parts of a branch, in reading order.
    #[inline(always)]
    fn parts(&self, [nw, ne, sw, se]: Quadrants) -> [Quadrants; 9] {
        let quadrants = |id| self.attempt.quadrants(id);
        let (a, b, c, d) = (quadrants(nw), quadrants(ne), quadrants(sw), quadrants(se));
        let (north, south) = ([a[1], b[0], a[3], b[2]], [c[1], d[0], c[3], d[2]]);
        let (west, east) = ([a[2], a[3], c[0], c[1]], [b[2], b[3], d[0], d[1]]);
        [a, north, b, west, [a[3], b[2], c[1], d[0]], east, c, south, d]
    }

    #[inline(always)]
    fn futures_at<const N: usize>(&self, first: usize) -> [Id; N] {
        let mut futures = [Id::EMPTY; N];
        for (future, &id) in futures.iter_mut().zip(&self.attempt.in_use[first..first + N]) {
            *future = self.attempt.get(id).future;
        }
        futures
    }

    #[inline(always)]
    fn want_corners(&mut self, grid: [Id; 9]) {
        for first in [0, 1, 3, 4] {
            self.want([grid[first], grid[first + 1], grid[first + 3], grid[first + 4]]);
        }
    }

    #[inline(always)]
    fn want(&mut self, quadrants: Quadrants) {
        self.wanted.push((quadrants, self.attempt.branches.hash_and_prefetch(&HashedBranch::new(quadrants))));
    }

    /// Looks up the wanted branches, puts them on the stack, and returns where they start.
    fn take_wanted(&mut self) -> Result<usize, Stop> {
        let first = self.top();
        for &(_, hash) in &self.wanted {
            self.attempt.branches.prefetch_likely_match(hash);
        }
        for &(quadrants, hash) in &self.wanted {
            let id = self.attempt.branch_with_hash(quadrants, hash)?;
            self.attempt.in_use.push(id);
        }
        self.wanted.clear();
        Ok(first)
    }

    #[inline(never)]
    fn step_lowest(&mut self, quadrants: Quadrants, generations: u32) {
        let (occupied, hash, upper) = self.stepped.push_mut((B::Leaf::zeroed(), 0, 0..0));
        if quadrants != [Id::EMPTY; 4] {
            let Attempt { branches, leaves, .. } = &self.attempt;
            let items = Items { branches: branches.items, leaves: leaves.items };
            let stretch = Stretch { generations, starts_odd: self.plan.starts_odd };
            upper.start = self.stepped_upper.len();
            self.bottom.step(items, quadrants, stretch, occupied, &mut self.stepped_upper);
            upper.end = self.stepped_upper.len();
            *hash = leaves.hash_and_prefetch(occupied);
        }
    }

    /// Looks up the stepped leaves, puts them on the stack, and returns where they start.
    fn take_stepped(&mut self) -> Result<usize, Stop> {
        let first = self.top();
        for &(_, hash, _) in &self.stepped {
            self.attempt.leaves.prefetch_likely_match(hash);
        }
        for (occupied, hash, upper) in &self.stepped {
            let id = self.attempt.leaf_with_hash(occupied, &self.stepped_upper[upper.clone()], *hash)?;
            self.attempt.in_use.push(id);
        }
        self.stepped.clear();
        self.stepped_upper.clear();
        Ok(first)
    }

    /// Reports progress, and stops if the work is canceled or late.
    #[cold]
    fn check_in(&mut self, share: Share) -> Result<(), Stop> {
        self.attempt.work.count(std::mem::take(&mut self.since_check));
        (self.plan.report)(share.start.into());
        if self.attempt.progress.is_canceled() {
            return Err(Stop::Canceled);
        }
        if self.plan.deadline.is_some_and(Deadline::has_passed) { Err(Stop::Late) } else { Ok(()) }
    }
}
