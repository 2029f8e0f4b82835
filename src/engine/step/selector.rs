//! Chooses the engine for [`Engine::Auto`](super::Engine::Auto), by the clock.
//!
//! What a generation costs on tiles is steady and easily measured. What it costs in HashLife cannot be
//! told without trying, and falls as its cache fills. So HashLife gets trials. It keeps the pattern
//! while the time that it has lost against tiles stays within an allowance, a small share of the whole
//! job. After a failed trial it waits until the allowance or the time spent has doubled, which bounds
//! the sum of the losses.

use std::time::Duration;

use super::TreeSize;
use crate::life::Rule;

/// The share of the time spent that a trial may lose.
const ALLOWANCE_OF_SPENT: f64 = 0.08;
/// The share of the time that tiles would still take, which a trial may lose as well.
const ALLOWANCE_OF_REMAINING: f64 = 0.06;
/// The same for a crowded pattern. That is mostly chaos, which is bad for HashLife and gets cheaper on tiles.
const CROWDED_ALLOWANCE_OF_REMAINING: f64 = 0.005;
/// Roughly, the seconds to move a tile from one engine to the other.
const SECONDS_TO_MOVE_A_TILE: f64 = 1e-6;
/// Roughly, the seconds to step a tile, until that is measured.
const SECONDS_TO_STEP_A_TILE: f64 = 2e-8;
/// In fewer seconds than this HashLife cannot show anything.
const SHORTEST_TRIAL: f64 = 2e-4;
/// Tiles step the odd generations before a trial, so this keeps them few.
const LONGEST_FIRST_LEAP: u64 = 256;

/// Roughly, how many times as long as under Life a tile takes, where that is far from 1.
pub(super) const fn relative_cost(rule: Rule) -> usize {
    if rule.as_file().is_some() { 256 } else { 1 }
}

/// How a pattern lies on tiles.
#[derive(Clone, Copy)]
pub(super) struct TileUsage {
    pub tiles: u64,
    /// Whether the tiles are well fuller than the ash of a soup leaves them.
    pub is_crowded: bool,
}

/// Times are in seconds.
pub(super) struct EngineSelector {
    /// How many tiles the pattern covers, as last seen.
    tiles: f64,
    is_crowded: bool,
    /// What a generation costs on tiles, for each of them, asleep or not.
    tile_cost: f64,
    /// What a snapshot costs on tiles, for each of them.
    export_cost: f64,
    /// By both engines together.
    spent: f64,
    /// How far HashLife is behind what tiles would have taken, in the present trial or else the last one.
    lost: f64,
    spent_by_last_trial: f64,
}

impl EngineSelector {
    pub const fn new(rule: Rule) -> Self {
        Self {
            tiles: 1.0,
            is_crowded: false,
            tile_cost: SECONDS_TO_STEP_A_TILE * relative_cost(rule) as f64,
            export_cost: 0.0,
            spent: 0.0,
            lost: 0.0,
            spent_by_last_trial: 0.0,
        }
    }

    /// Whether a pattern repeats itself so much that merely laying it out in tiles would be a waste.
    pub fn is_repetitive(size: TreeSize) -> bool {
        size.tiles > 1024 && size.tiles > 8 * size.branches as u64
    }

    pub fn saw_tiles(&mut self, tiles: u64) {
        self.tiles = tiles.max(1) as f64;
    }

    pub fn tiles_ran(&mut self, generations: u64, time: Duration, usage: TileUsage) {
        self.saw_tiles(usage.tiles);
        self.is_crowded = usage.is_crowded;
        self.spent += time.as_secs_f64();
        let cost = time.as_secs_f64() / generations.max(1) as f64 / self.tiles;
        // One slow turn may only mean that the thread was interrupted.
        self.tile_cost = cost.min(1.25 * self.tile_cost.max(SECONDS_TO_STEP_A_TILE / 16.0));
    }

    pub fn tiles_exported(&mut self, time: Duration) {
        self.spent += time.as_secs_f64();
        let cost = time.as_secs_f64() / self.tiles;
        self.export_cost = cost.min(1.25 * self.export_cost.max(SECONDS_TO_STEP_A_TILE));
    }

    pub fn hashlife_exported(&mut self, time: Duration) {
        self.charge_hashlife(time, self.export_cost * self.tiles);
    }

    /// If HashLife is due a trial, the power of two with which its leaps should start.
    /// Shorter leaps would each cost it a pass over the whole pattern, and show nothing.
    pub fn trial(&self, remaining: u64) -> Option<u64> {
        let allowance = self.allowance(remaining);
        let is_due = allowance >= 2.0 * self.lost || self.spent >= 2.0 * self.spent_by_last_trial;
        (is_due && allowance >= 4.0 * self.moving() + SHORTEST_TRIAL).then(|| {
            let affordable = (allowance / self.on_tiles(4)) as u64;
            1 << affordable.min(remaining).clamp(1, LONGEST_FIRST_LEAP).ilog2()
        })
    }

    pub fn begin_trial(&mut self) {
        self.lost = 0.0;
    }

    pub fn hashlife_ran(&mut self, generations: u64, time: Duration) {
        self.charge_hashlife(time, self.on_tiles(generations));
    }

    /// Time that only HashLife's trial made necessary, such as that to move the pattern there and back.
    pub fn trial_overhead(&mut self, time: Duration) {
        self.charge_hashlife(time, 0.0);
    }

    /// HashLife took `time` for work that would have taken tiles `on_tiles`.
    fn charge_hashlife(&mut self, time: Duration, on_tiles: f64) {
        self.spent += time.as_secs_f64();
        self.spent_by_last_trial = self.spent;
        self.lost = (self.lost + time.as_secs_f64() - on_tiles).max(0.0);
    }

    /// HashLife then waits as if it had lost its whole allowance.
    pub fn hashlife_ran_out_of_memory(&mut self, remaining: u64) {
        self.spent_by_last_trial = self.spent;
        self.lost = self.lost.max(self.allowance(remaining));
    }

    /// How long HashLife may take for its next `leap`; `None` if it should hand over.
    pub fn time_for_leap(&self, leap: u64, remaining: u64) -> Option<Duration> {
        let left = self.allowance(remaining) + self.moving() + SHORTEST_TRIAL - self.lost;
        (left > 0.0).then(|| Duration::from_secs_f64((left + self.on_tiles(leap)).min(3600.0)))
    }

    fn allowance(&self, remaining: u64) -> f64 {
        let share = if self.is_crowded { CROWDED_ALLOWANCE_OF_REMAINING } else { ALLOWANCE_OF_REMAINING };
        ALLOWANCE_OF_SPENT * self.spent + share * self.on_tiles(remaining)
    }

    fn on_tiles(&self, generations: u64) -> f64 {
        self.tile_cost * self.tiles * generations as f64
    }

    fn moving(&self) -> f64 {
        SECONDS_TO_MOVE_A_TILE * self.tiles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A selector that has seen tiles take 10 microseconds a generation for a second.
    fn after_a_second() -> EngineSelector {
        let mut selector = EngineSelector::new(Rule::LIFE);
        selector.tiles_ran(100_000, Duration::from_secs(1), TileUsage { tiles: 1000, is_crowded: false });
        selector
    }

    #[test]
    fn hashlife_keeps_the_pattern_only_while_it_is_not_far_behind() {
        let mut selector = after_a_second();
        selector.hashlife_ran(1_000_000, Duration::from_secs(5));
        assert!(selector.time_for_leap(1, 1).is_some());
        selector.hashlife_ran(1000, Duration::from_secs(1));
        assert_eq!(selector.time_for_leap(1, 1), None);
    }

    #[test]
    fn a_failed_trial_is_repeated_after_as_long_again_or_for_a_far_longer_job() {
        let mut selector = after_a_second();
        assert!(selector.trial(1000).is_some());
        selector.hashlife_ran_out_of_memory(1000);
        assert_eq!(selector.trial(1000), None);
        assert_eq!(selector.trial(1 << 30), Some(LONGEST_FIRST_LEAP));
        selector.tiles_ran(100_000, Duration::from_secs(1), TileUsage { tiles: 1000, is_crowded: false });
        assert_eq!(selector.trial(3), Some(2));
    }
}
