//! Whether threads make passes faster at the moment.
//!
//! They meet after each pass. That costs little on a quiet desktop, but more than they save if other programs have
//! the cores, or if the cores share no cache. So both ways are timed, and the slower is tried again now and then.

use std::time::Duration;

/// The slower way may take about this share of the time.
const SHARE_OF_RETRIES: f64 = 0.03;

#[derive(Default)]
pub(super) struct SharingGauge {
    /// The seconds for a tile, on one thread and on all. They are 0 until they are measured.
    costs: [f64; 2],
    /// The seconds that the faster way has run, less those that it takes to pay for the retries so far.
    credit: f64,
}

impl SharingGauge {
    pub fn should_share(&self) -> bool {
        self.is_sharing_faster() == (self.credit <= 0.0)
    }

    fn is_sharing_faster(&self) -> bool {
        self.costs[1] <= self.costs[0]
    }

    /// Takes the time of some work that was done as [`should_share`](Self::should_share) said.
    pub fn record(&mut self, tiles: usize, time: Duration) {
        let (is_retry, seconds) = (self.credit > 0.0, time.as_secs_f64());
        let cost = &mut self.costs[usize::from(self.should_share())];
        let measured = seconds / tiles.max(1) as f64;
        // One slow turn may only mean that a thread was interrupted.
        *cost = if is_retry || *cost == 0.0 { measured } else { 0.75 * *cost + 0.25 * measured };
        self.credit = if is_retry { -seconds / SHARE_OF_RETRIES } else { self.credit + seconds };
    }
}

#[test]
fn the_faster_way_gets_nearly_all_the_work_and_a_change_is_noticed() {
    let mut gauge = SharingGauge::default();
    for (shared_time, expected) in [(60, 950..1000), (300, 1..50), (60, 850..1000)] {
        let turns = std::iter::repeat_with(|| {
            let shares = gauge.should_share();
            gauge.record(1000, Duration::from_micros(if shares { shared_time } else { 100 }));
            shares
        });
        let shared = turns.take(1000).filter(|&shares| shares).count();
        assert!(expected.contains(&shared), "{shared} at {shared_time}");
    }
}
