//! Chooses the engine for [`Engine::Auto`](super::Engine::Auto), by the clock.
//!
//! What a generation costs on tiles is steady and easily measured. What it costs in HashLife cannot be
//! told without trying, and falls as its cache fills. So HashLife gets trials. It keeps the pattern
//! while the time that it has lost against tiles stays within an allowance, a share of the whole
//! job. After a failed trial it waits until the allowance has doubled or the time spent has tripled, which bounds
//! the sum of the losses. While it keeps the pattern, tiles are timed again now and then on a copy.

use std::time::Duration;

use super::TreeSize;
use super::tree_size::has_repeated_tiles;
use crate::engine::Biosphere;
use crate::life::Rule;

/// The share of the time spent that a trial may lose.
const ALLOWANCE_OF_SPENT: f64 = 0.05;
/// The share of the time that tiles would still take, which a trial may lose as well.
const ALLOWANCE_OF_REMAINING: f64 = 0.1;
/// The same for a crowded pattern. That is mostly chaos, which is bad for HashLife and gets cheaper on tiles.
const CROWDED_ALLOWANCE_OF_REMAINING: f64 = 0.01;
/// With more critters a tile than this, a pattern is crowded. Ash has about 120.
const CROWD: f64 = 140.0;
/// The share of the time spent that may go to one timing of tiles.
const SHARE_FOR_SAMPLES: f64 = 0.03;
/// Roughly, the seconds to move a tile from one engine to the other.
const SECONDS_TO_MOVE_A_TILE: f64 = 2e-6;
/// Roughly, the seconds to step a tile, until that is measured. Only a large pattern has to wait for that, and its
/// tiles come from memory.
const SECONDS_TO_STEP_A_TILE: f64 = 1e-7;
/// The least that a snapshot costs for a tile.
const SECONDS_TO_EXPORT_A_TILE: f64 = 2e-8;
/// In fewer seconds than this neither engine can show anything.
const SHORTEST_TRIAL: f64 = 2e-4;
/// Tiles step the odd generations before a trial, so this keeps them few.
const LONGEST_FIRST_LEAP: u64 = 256;
/// So many tiles take milliseconds to lay out, which may be more than HashLife needs for the whole job.
const MANY_TILES: u64 = 1024;
/// Tiles are judged by the fastest of so many turns. A slow one may only mean cold caches, or an interrupted thread.
pub(super) const TURNS_TO_JUDGE: usize = 3;

/// Roughly, how many times as long as under Life a tile takes, where that is far from 1.
pub(super) const fn relative_cost(rule: Rule) -> usize {
    if rule.as_file().is_some() { 256 } else { 1 }
}

/// How a pattern lies on tiles.
#[derive(Clone, Copy)]
pub(super) struct TileUsage {
    /// Those that hold critters.
    pub tiles: u64,
    pub critters: u128,
}

/// Times are in seconds.
pub(super) struct EngineSelector {
    /// How many tiles the pattern covers, as last seen.
    tiles: f64,
    /// How many it covered when it was last seen to be crowded.
    crowded_tiles: f64,
    /// What a generation cost on tiles in their last turns, for each of them, asleep or not.
    tile_costs: [f64; TURNS_TO_JUDGE],
    timed_turns: usize,
    /// What a snapshot costs on tiles, for each of them.
    export_cost: f64,
    /// By both engines together.
    spent: f64,
    /// How far HashLife is behind what tiles would have taken, in the present trial or else the last one.
    lost: f64,
    /// The same for all the trials before that one.
    lost_before: f64,
    /// What a generation cost HashLife in its last whole leap.
    hashlife_cost: Option<f64>,
    spent_by_last_trial: f64,
    /// By those that stopped short.
    spent_on_direct_leaps: f64,
    /// The first leap of the trial that tiles are stepping toward. If it grew meanwhile, they might never get there.
    first_leap: u64,
    /// The time spent at which tiles are due to be timed again.
    next_sample: f64,
}

impl EngineSelector {
    pub const fn new(rule: Rule) -> Self {
        Self {
            tiles: 1.0,
            crowded_tiles: 0.0,
            tile_costs: [SECONDS_TO_STEP_A_TILE * relative_cost(rule) as f64; _],
            timed_turns: 0,
            export_cost: 0.0,
            spent: 0.0,
            lost: 0.0,
            lost_before: 0.0,
            hashlife_cost: None,
            spent_by_last_trial: 0.0,
            spent_on_direct_leaps: 0.0,
            first_leap: LONGEST_FIRST_LEAP,
            next_sample: 0.0,
        }
    }

    /// Whether merely laying the pattern out in tiles is likely to be a waste. A large one that is not crowded, or is
    /// mostly copies of itself, was most likely built from parts that HashLife needs to step only once. Under a rule
    /// file, a single generation on tiles costs about as much as a whole trial.
    pub fn starts_on_hashlife(&self, start: &Biosphere, size: TreeSize) -> bool {
        let repeats = || size.tiles > 8 * size.branches as u64 || has_repeated_tiles(start.tree());
        size.tiles > MANY_TILES && (!self.is_crowded() || start.rule().as_file().is_some() || repeats())
    }

    pub fn saw(&mut self, usage: TileUsage) {
        self.tiles = usage.tiles.max(1) as f64;
        if usage.critters as f64 > CROWD * self.tiles {
            self.crowded_tiles = self.tiles;
        }
    }

    /// A soup goes on calming down long after it has thinned out, so it counts as crowded until it has spread.
    fn is_crowded(&self) -> bool {
        self.tiles < 2.0 * self.crowded_tiles
    }

    pub fn tiles_ran(&mut self, generations: u64, time: Duration, usage: TileUsage) {
        self.spent += time.as_secs_f64();
        self.next_sample = 2.0 * self.spent;
        self.tiles_were_timed(generations, time, usage);
    }

    pub fn tiles_were_timed(&mut self, generations: u64, time: Duration, usage: TileUsage) {
        self.saw(usage);
        self.tile_costs[self.timed_turns % TURNS_TO_JUDGE] =
            time.as_secs_f64() / generations.max(1) as f64 / self.tiles;
        self.timed_turns += 1;
    }

    pub fn tiles_exported(&mut self, time: Duration) {
        self.spent += time.as_secs_f64();
        let cost = time.as_secs_f64() / self.tiles;
        self.export_cost = cost.min(1.25 * self.export_cost.max(SECONDS_TO_EXPORT_A_TILE));
    }

    pub fn hashlife_exported(&mut self, time: Duration) {
        self.charge_hashlife(time, self.export_cost * self.tiles);
    }

    /// If HashLife is due a trial, the power of two with which its leaps should start.
    /// Shorter leaps would each cost it a pass over the whole pattern, and show nothing.
    pub fn trial(&mut self, remaining: u64) -> Option<u64> {
        let allowance = self.allowance_after(self.lost_before + self.lost.max(0.0), remaining);
        let is_due = allowance >= 2.0 * self.lost || self.spent >= 3.0 * self.spent_by_last_trial;
        (is_due && self.timed_turns >= TURNS_TO_JUDGE && allowance >= 3.0 * self.moving() + SHORTEST_TRIAL)
            .then(|| {
                // Tiles must first step to where such a leap can start, which may take about as long again.
                let affordable = ((allowance / 4.0).min(2.0 * self.spent) / self.on_tiles(1)) as u64;
                self.first_leap = 1 << affordable.min(remaining).clamp(1, self.first_leap).ilog2();
                self.first_leap
            })
    }

    pub fn begin_trial(&mut self) {
        self.lost_before += self.lost.max(0.0);
        (self.lost, self.hashlife_cost, self.first_leap) = (0.0, None, LONGEST_FIRST_LEAP);
    }

    pub fn hashlife_ran(&mut self, generations: u64, time: Duration) {
        self.charge_hashlife(time, self.on_tiles(generations));
        if generations > 0 {
            self.hashlife_cost = Some(time.as_secs_f64() / generations as f64);
        }
    }

    /// Time that only HashLife's trial made necessary, such as that to move the pattern there and back.
    pub fn trial_overhead(&mut self, time: Duration) {
        self.charge_hashlife(time, 0.0);
    }

    /// HashLife took `time` for work that would have taken tiles `on_tiles`. Its leaps are uneven, so it may save
    /// up a lead, but not such a long one that it would keep a pattern that has turned to chaos.
    fn charge_hashlife(&mut self, time: Duration, on_tiles: f64) {
        self.spent += time.as_secs_f64();
        self.spent_by_last_trial = self.spent;
        self.lost = (self.lost + time.as_secs_f64() - on_tiles).max(-self.spent / 4.0);
    }

    /// HashLife then waits as if it had lost its whole allowance.
    pub fn hashlife_ran_out_of_memory(&mut self, remaining: u64) {
        self.spent_by_last_trial = self.spent;
        self.lost = self.lost.max(self.allowance(remaining));
    }

    /// If HashLife is losing, the most generations that it can leap at its last pace before it has lost what it may.
    pub fn longest_leap(&self, remaining: u64) -> Option<u64> {
        let loss = self.hashlife_cost? - self.on_tiles(1);
        (loss > 0.0).then(|| ((self.left_to_lose(remaining) / loss) as u64).max(16))
    }

    /// How long HashLife may take for its next `leap`; `None` if it should hand over. A leap that is given up is
    /// all lost, so one at about its last pace is let finish.
    pub fn time_for_leap(&self, leap: u64, remaining: u64) -> Option<Duration> {
        let (left, at_last_pace) =
            (self.left_to_lose(remaining), self.hashlife_cost.unwrap_or(0.0) * leap as f64);
        let time =
            (left + self.on_tiles(leap)).max(1.5 * at_last_pace.min(2.0 * (left + self.on_tiles(leap))));
        (left > 0.0).then(|| Duration::from_secs_f64(time.min(3600.0)))
    }

    /// How long HashLife may go on with a direct leap in place of this `leap`; `None` if it should give that up. It shows
    /// nothing until it is done, so it gets only half as long, and stops whenever tiles are due to be timed.
    pub fn time_for_direct_leap(&self, leap: u64, remaining: u64) -> Option<Duration> {
        let left = (self.left_to_lose(remaining) + self.on_tiles(leap)) / 2.0 - self.spent_on_direct_leaps;
        let until_sample = self.next_sample.max(self.spent_to_afford_sample()) - self.spent;
        (left > 0.0).then(|| Duration::from_secs_f64(left.min(until_sample.clamp(SHORTEST_TRIAL, 3600.0))))
    }

    /// The `time` does not count as lost, because the leaps that follow find its work done.
    pub fn direct_leap_stopped(&mut self, time: Duration) {
        self.spent += time.as_secs_f64();
        self.spent_on_direct_leaps += time.as_secs_f64();
    }

    fn left_to_lose(&self, remaining: u64) -> f64 {
        self.allowance(remaining) + self.moving() + SHORTEST_TRIAL - self.lost
    }

    /// Whether the pattern may have changed since tiles were timed, and timing them would cost little.
    pub fn is_sample_due(&self) -> bool {
        self.spent >= self.next_sample && self.can_afford_sample()
    }

    pub fn can_afford_sample(&self) -> bool {
        self.spent >= self.spent_to_afford_sample()
    }

    fn spent_to_afford_sample(&self) -> f64 {
        (self.moving() / 2.0 + self.on_tiles(8) + SHORTEST_TRIAL) / SHARE_FOR_SAMPLES
    }

    /// The `time` counts against neither engine.
    pub fn sampled(&mut self, time: Duration) {
        self.next_sample = (2.0 * self.spent).max(time.as_secs_f64() / SHARE_FOR_SAMPLES);
    }

    fn allowance(&self, remaining: u64) -> f64 {
        self.allowance_after(self.lost_before, remaining)
    }

    /// All trials together have only one share of the time that remains.
    fn allowance_after(&self, lost: f64, remaining: u64) -> f64 {
        let share = if self.is_crowded() { CROWDED_ALLOWANCE_OF_REMAINING } else { ALLOWANCE_OF_REMAINING };
        ALLOWANCE_OF_SPENT * self.spent + (share * self.on_tiles(remaining) - lost).max(0.0)
    }

    fn on_tiles(&self, generations: u64) -> f64 {
        self.tile_costs.into_iter().fold(f64::INFINITY, f64::min) * self.tiles * generations as f64
    }

    fn moving(&self) -> f64 {
        SECONDS_TO_MOVE_A_TILE * self.tiles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USAGE: TileUsage = TileUsage { tiles: 1000, critters: 9000 };

    /// A selector that has seen tiles take 10 microseconds a generation for a second.
    fn after_a_second() -> EngineSelector {
        let mut selector = EngineSelector::new(Rule::LIFE);
        for _ in 0..4 {
            selector.tiles_ran(25_000, Duration::from_millis(250), USAGE);
        }
        selector
    }

    #[test]
    fn hashlife_keeps_the_pattern_only_while_it_is_not_far_behind() {
        let mut selector = after_a_second();
        selector.hashlife_ran(1_000_000, Duration::from_secs(5));
        selector.hashlife_ran(1000, Duration::from_secs(1));
        assert!(selector.time_for_leap(1, 1).is_some());
        selector.hashlife_ran(1000, Duration::from_secs(2));
        assert_eq!(selector.time_for_leap(1, 1), None);
    }

    #[test]
    fn a_trial_that_is_due_is_not_put_off_for_a_longer_leap() {
        let mut selector = EngineSelector::new(Rule::LIFE);
        let leaps = (0..20).filter_map(|_| {
            selector.tiles_ran(1, Duration::from_millis(2), USAGE);
            selector.trial(1 << 20)
        });
        assert_eq!(leaps.max(), Some(4));
    }

    #[test]
    fn a_direct_leap_waits_for_tiles_to_be_timed_and_does_not_cost_hashlife_its_trial() {
        let mut selector = EngineSelector::new(Rule::LIFE);
        selector.saw(USAGE);
        let time = selector.time_for_direct_leap(16, 1 << 20).unwrap();
        selector.direct_leap_stopped(time + Duration::from_micros(1));
        assert!(time < Duration::from_millis(100) && selector.is_sample_due());
        selector.tiles_were_timed(10_000, Duration::from_millis(1), USAGE);
        assert_eq!(selector.time_for_direct_leap(16, 1 << 20), None);
        assert!(selector.time_for_leap(16, 1 << 20).is_some());
    }

    #[test]
    fn a_failed_trial_is_repeated_much_later_or_for_a_far_longer_job() {
        let mut selector = after_a_second();
        assert!(selector.trial(1000).is_some());
        selector.begin_trial();
        selector.hashlife_ran_out_of_memory(1000);
        assert_eq!(selector.trial(1000), None);
        assert_eq!(selector.trial(1 << 30), Some(LONGEST_FIRST_LEAP));
        selector.tiles_ran(200_000, Duration::from_secs(2), USAGE);
        assert_eq!(selector.trial(3), Some(2));
    }
}
