//! Chooses the engine for [`Engine::Auto`](super::Engine::Auto), by the clock.
//!
//! What a generation costs on tiles is steady and easily measured. What it costs in HashLife cannot be
//! told without trying, and falls as its cache fills. So the referee keeps an account of the time that
//! HashLife has lost against tiles, and lets it run while that stays within a small share of the whole
//! job, past and projected. Once it has lost its allowance, it gets another try when that has doubled.

use std::time::Duration;

use super::Tally;

/// The share of the job's time that HashLife may lose.
const STAKE: f64 = 0.06;
/// Roughly, the seconds to move a tile from one engine to the other.
const MOVING_A_TILE: f64 = 1e-6;
/// Roughly, the seconds to step a tile, until that is measured.
const STEPPING_A_TILE: f64 = 1e-8;
/// In less time than this HashLife cannot show anything.
const SHORTEST_TRIAL: f64 = 5e-4;

/// Times are in seconds.
pub(super) struct Referee {
    /// How many tiles the pattern covers, as last seen.
    tiles: f64,
    /// What a generation costs on tiles, for each of them, asleep or not.
    tile_cost: f64,
    spent: f64,
    lost: f64,
}

impl Referee {
    pub const fn new() -> Self {
        Self { tiles: 0.0, tile_cost: STEPPING_A_TILE, spent: 0.0, lost: 0.0 }
    }

    /// Whether a pattern repeats itself so much that merely laying it out in tiles would be a waste.
    pub fn is_repetitive(tally: Tally) -> bool {
        tally.tiles > 1024 && tally.tiles > 8 * tally.branches as u64
    }

    pub fn saw_tiles(&mut self, tiles: u64) {
        self.tiles = tiles.max(1) as f64;
    }

    pub fn tiles_ran(&mut self, generations: u64, time: Duration, tiles: u64) {
        self.saw_tiles(tiles);
        self.spent += time.as_secs_f64();
        let cost = time.as_secs_f64() / generations.max(1) as f64 / self.tiles;
        // One slow stint may only mean that the thread was interrupted.
        self.tile_cost = cost.min(1.5 * self.tile_cost.max(STEPPING_A_TILE / 16.0));
    }

    /// Moving the pattern counts as HashLife running for no generations.
    pub fn hashlife_ran(&mut self, generations: u64, time: Duration) {
        self.spent += time.as_secs_f64();
        self.lost = (self.lost + time.as_secs_f64() - self.on_tiles(generations)).max(0.0);
    }

    /// HashLife ran out of memory, so it waits as if it had lost its whole allowance.
    pub fn hashlife_failed(&mut self, remaining: u64) {
        self.lost = self.lost.max(self.allowance(remaining));
    }

    pub fn grants_trial(&self, remaining: u64) -> bool {
        self.allowance(remaining) >= 2.0 * self.lost + 4.0 * self.moving() + SHORTEST_TRIAL
    }

    /// How long HashLife may take for its next `leap`; `None` if it should hand over.
    pub fn time_for_leap(&self, leap: u64, remaining: u64) -> Option<Duration> {
        let left = self.allowance(remaining) + self.moving() + SHORTEST_TRIAL - self.lost;
        (left > 0.0).then(|| Duration::from_secs_f64((left + self.on_tiles(leap)).min(3600.0)))
    }

    fn allowance(&self, remaining: u64) -> f64 {
        STAKE * (self.spent + self.on_tiles(remaining))
    }

    fn on_tiles(&self, generations: u64) -> f64 {
        self.tile_cost * self.tiles * generations as f64
    }

    fn moving(&self) -> f64 {
        MOVING_A_TILE * self.tiles
    }
}
