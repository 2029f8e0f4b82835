//! The recursion: the future of a branch, from the futures of smaller ones.
//!
//! Nine overlapping parts of a branch give a 3x3 grid at half time, or at the start if the leap is
//! short. The grid's four overlapping corners then give the quadrants of the future.
//!
//! Nearly all of HashLife's time is spent waiting for memory. So the recursion takes a batch of
//! branches of one level through each stage together, and asks for all that the stage will read
//! before it reads any. Batches lie on a stack of the nodes in use, and are named by their range.
//!
//! Every thread runs this same recursion from the root. It claims each batch that it begins, and passes over what
//! others have claimed, so a batch of large branches is a task. When only claimed branches are left, it goes into
//! those too, and there takes the smaller batches that their owner has not reached. No thread ever waits.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Zeroable;
use itertools::Itertools;

use super::attempt::{Attempt, Stop};
use super::bottom::{Bottom, Nodes, Stretch};
use super::node::{Id, LeapKind, Quadrants};
use super::sieve::Picked;
use super::table::Key;
use super::work_counter::{Work, WorkCounter};
use crate::engine::step::machine::Deadline;
use crate::life::Progress;

/// How many futures are worked out between looks at the clock and at cancellation.
const FUTURES_PER_CHECK: u64 = 512;
pub(super) const LARGEST_BATCH: usize = 128;
/// A list is cut into smaller batches to leave some for other threads, but not into smaller ones than this.
const SMALLEST_TASK: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct LeapPlan<'a> {
    /// Whether the leap starts in an odd generation under a rule for which that matters.
    pub starts_odd: bool,
    /// The leap is `2^exponent` generations.
    pub exponent: u32,
    pub deadline: Option<Deadline<'a>>,
    /// The count of futures at which the leap is given up.
    pub most_futures: Option<u64>,
    /// The work before the leap began, if a thread that is alone may stop to get the help of others.
    pub alone_since: Option<Work>,
    /// Is told roughly what share of the leap is done.
    pub report: &'a (dyn Fn(f64) + Sync),
    pub progress: &'a Progress,
}

/// What the threads of one leap have in common.
pub(super) struct Team<'a, B> {
    pub bottom: &'a B,
    pub plan: LeapPlan<'a>,
    pub work: &'a WorkCounter,
    pub threads: usize,
    pub batch_size: usize,
    /// Is set by the first thread that finishes or stops.
    pub is_over: AtomicBool,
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

/// One thread's part in a leap.
pub(super) struct Leap<'a, B: Bottom> {
    team: &'a Team<'a, B>,
    attempt: Attempt<'a, B::Leaf>,
    nodes: Nodes<'a, B::Leaf>,
    stack: Vec<Id>,
    since_check: Work,
    /// The time by the [`WorkCounter`], as of the last check.
    now: Option<u16>,
    /// Branches about to be looked up.
    wanted: Vec<Quadrants>,
    /// Leaves about to be looked up: the occupied plane, its hash, and its part of `stepped_upper`.
    stepped: Vec<(B::Leaf, u64, Range<usize>)>,
    stepped_upper: Vec<B::Leaf>,
}

impl<'a, B: Bottom> Leap<'a, B> {
    /// The middle half of `root` after the leap, which is at most a quarter of its side. A stop comes with
    /// the nodes that were in use.
    pub fn of(
        team: &'a Team<'a, B>,
        attempt: Attempt<'a, B::Leaf>,
        root: Id,
        level: u32,
    ) -> Result<Id, (Stop, Vec<Id>)> {
        let mut leap = Self {
            team,
            nodes: attempt.nodes(),
            attempt,
            stack: vec![root],
            since_check: Work::default(),
            now: team.work.now(),
            wanted: Vec::new(),
            stepped: Vec::new(),
            stepped_upper: Vec::new(),
        };
        let outcome = leap.find_futures(0, level, Share { start: 0.0, length: 1.0 });
        team.is_over.store(true, Relaxed);
        team.work.count(leap.since_check);
        outcome.map(|()| leap.nodes.memo(root).future()).map_err(|stop| (stop, leap.stack))
    }

    /// The kind of future that a branch of `level` must have. A branch can be stepped a quarter of its side at most,
    /// so small ones have the same future for every long leap, and most of the cache outlasts a change of step size.
    fn leap_at(&self, level: u32) -> LeapKind {
        (self.exponent_at(level) as u8 + 1) | u8::from(self.team.plan.starts_odd) << 7
    }

    fn exponent_at(&self, level: u32) -> u32 {
        self.team.plan.exponent.min(level - 2)
    }

    /// Sees that each branch on the stack from `first` on knows its future.
    fn find_futures(&mut self, first: usize, level: u32, share: Share) -> Result<(), Stop> {
        let (nodes, end, leap) = (self.nodes, self.stack.len(), self.leap_at(level));
        if let Some(now) = self.now {
            self.stack[first..].iter().for_each(|&id| nodes.memo(id).use_at(now));
        }
        let is_unknown = |id| !nodes.memo(id).knows(leap) & (id != Id::EMPTY);
        self.push_those(first..end, is_unknown);
        let unknown = end..self.stack.len();
        if unknown.is_empty() {
            return Ok(());
        }
        // A branch that stands there twice is claimed only once.
        let size = self.team.batch_size.min(unknown.len().div_ceil(self.team.threads).max(SMALLEST_TASK));
        self.in_batches(end, size, level, share, |id| nodes.memo(id).claim(leap))?;
        self.push_those(unknown.clone(), is_unknown);
        if self.stack.len() > unknown.end {
            let left = self.stack.split_off(unknown.end);
            self.stack.extend(left.into_iter().sorted_unstable_by_key(|id| id.slot()).dedup());
            self.in_batches(unknown.end, self.team.batch_size, level, share.part(1..1, 1), is_unknown)?;
        }
        self.stack.truncate(end);
        Ok(())
    }

    /// Puts the branches of a part of the stack on its top again, if they are `chosen`.
    #[inline(always)]
    fn push_those(&mut self, part: Range<usize>, chosen: impl Fn(Id) -> bool) {
        for first in part.clone().step_by(64) {
            let ids = &self.stack[..part.end];
            for index in Picked::among(first, part.end, |index| chosen(ids[index])) {
                self.stack.push(self.stack[index]);
            }
        }
    }

    /// Works out the branches from `first` on that are `chosen` when their turn comes.
    #[inline(always)]
    fn in_batches(
        &mut self,
        first: usize,
        size: usize,
        level: u32,
        share: Share,
        chosen: impl Fn(Id) -> bool,
    ) -> Result<(), Stop> {
        let (mut next, end) = (first, self.stack.len());
        while next < end {
            let start = next;
            while next < end && self.stack.len() - end <= size / 2 {
                let count = (end - next).min(end + size - self.stack.len());
                self.push_those(next..next + count, &chosen);
                next += count;
            }
            if self.stack.len() > end {
                self.work_out(end, level, share.part(start - first..next - first, end - first))?;
                self.stack.truncate(end);
            }
        }
        Ok(())
    }

    /// Works out the futures of the batch that lies on the stack from `first` on.
    fn work_out(&mut self, first: usize, level: u32, share: Share) -> Result<(), Stop> {
        let (nodes, batch) = (self.nodes, first..self.stack.len());
        for &id in &self.stack[first..] {
            for quadrant in nodes.quadrants(id) {
                match level == B::LEVEL {
                    true => nodes.leaves.prefetch(quadrant.slot()),
                    false => nodes.branches.prefetch(quadrant.slot()),
                }
            }
        }
        self.since_check.futures += batch.len() as u64;
        self.since_check.batches += 1;
        if self.since_check.futures >= FUTURES_PER_CHECK {
            self.check_in(share)?;
        }
        let futures = if level == B::LEVEL {
            for index in batch.clone() {
                self.step_lowest(nodes.quadrants(self.stack[index]), 1 << self.exponent_at(level));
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
            for ids in self.stack[corners..].as_chunks().0 {
                self.wanted.push(futures_of(nodes, ids));
            }
            self.take_wanted()?
        };
        let leap = self.leap_at(level);
        for (&id, &future) in self.stack[batch].iter().zip(&self.stack[futures..]) {
            nodes.memo(id).learn(future, leap);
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
        let (nodes, outer) = (self.nodes, self.stack.len());
        for index in batch {
            let quadrants = nodes.quadrants(self.stack[index]);
            self.stack.extend_from_slice(&quadrants);
            let [_, north, _, west, middle, east, _, south, _] = nodes.parts(quadrants);
            self.wanted.extend_from_slice(&[north, west, middle, east, south]);
        }
        let between = self.take_wanted()?;
        self.find_futures(outer, level - 1, share)?;
        let (outer, between) = self.stack[outer..].split_at(between - outer);
        for (outer, between) in outer.as_chunks().0.iter().zip(between.as_chunks().0) {
            let [nw, ne, sw, se] = futures_of(nodes, outer);
            let [north, west, middle, east, south] = futures_of(nodes, between);
            self.wanted.extend_from_slice(&corners(&[nw, north, ne, west, middle, east, sw, south, se]));
        }
        Ok(())
    }

    fn want_corners_at_start(&mut self, batch: Range<usize>, level: u32) -> Result<(), Stop> {
        let nodes = self.nodes;
        for index in batch {
            let parts = nodes.parts(nodes.quadrants(self.stack[index]));
            if level - 1 == B::LEVEL {
                parts.into_iter().for_each(|part| self.step_lowest(part, 0));
            } else {
                self.wanted.extend(parts.iter().map(|&part| nodes.inner(part)));
            }
        }
        let grids = if level - 1 == B::LEVEL { self.take_stepped()? } else { self.take_wanted()? };
        self.wanted.extend(self.stack[grids..].as_chunks().0.iter().flat_map(corners));
        Ok(())
    }

    /// Looks up the wanted branches, puts them on the stack, and returns where they start.
    fn take_wanted(&mut self) -> Result<usize, Stop> {
        let first = self.stack.len();
        self.stack.resize(first + self.wanted.len(), Id::EMPTY);
        self.attempt.branches(&self.wanted, &mut self.stack[first..])?;
        self.wanted.clear();
        Ok(first)
    }

    #[inline(never)]
    fn step_lowest(&mut self, quadrants: Quadrants, generations: u32) {
        let (occupied, hash, upper) = self.stepped.push_mut((B::Leaf::zeroed(), 0, 0..0));
        if !quadrants.is_same(&[Id::EMPTY; 4]) {
            let stretch = Stretch { generations, starts_odd: self.team.plan.starts_odd };
            upper.start = self.stepped_upper.len();
            self.team.bottom.step(self.nodes, quadrants, stretch, occupied, &mut self.stepped_upper);
            upper.end = self.stepped_upper.len();
            *hash = self.attempt.leaves.table.hash_and_prefetch(occupied);
        }
    }

    /// Looks up the stepped leaves, puts them on the stack, and returns where they start.
    fn take_stepped(&mut self) -> Result<usize, Stop> {
        let (first, leaves) = (self.stack.len(), self.attempt.leaves.table);
        for &(_, hash, _) in &self.stepped {
            leaves.items.prefetch(leaves.likely_slot(hash));
        }
        for (occupied, hash, upper) in &self.stepped {
            self.stack.push(self.attempt.leaf_with_hash(
                occupied,
                &self.stepped_upper[upper.clone()],
                *hash,
            )?);
        }
        self.stepped.clear();
        self.stepped_upper.clear();
        Ok(first)
    }

    /// Reports progress, and stops if there is a reason to.
    #[cold]
    fn check_in(&mut self, share: Share) -> Result<(), Stop> {
        let Team { plan, work, is_over, .. } = self.team;
        work.count(std::mem::take(&mut self.since_check));
        self.now = work.now();
        (plan.report)(share.start.into());
        if plan.progress.is_canceled() {
            Err(Stop::Canceled)
        } else if is_over.load(Relaxed) {
            Err(Stop::Overtaken)
        } else if plan.most_futures.is_some_and(|most| work.total().futures > most) {
            Err(Stop::TooMuchWork)
        } else if plan.deadline.is_some_and(Deadline::has_passed) {
            Err(Stop::Late)
        } else if plan.alone_since.is_some_and(|before| work.total().is_worth_sharing_since(before)) {
            Err(Stop::WantsThreads)
        } else {
            Ok(())
        }
    }
}

#[inline(always)]
fn futures_of<L: Key, const N: usize>(nodes: Nodes<'_, L>, ids: &[Id; N]) -> [Id; N] {
    let mut futures = *ids;
    for future in &mut futures {
        *future = nodes.memo(*future).future();
    }
    futures
}

/// The four overlapping corners of a 3x3 grid.
#[inline(always)]
const fn corners(&[a, b, c, d, e, f, g, h, i]: &[Id; 9]) -> [Quadrants; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
