//! Every way in which `auto` moves a pattern between the engines, under a clock that the test sets.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use Engine::{HashLife, Tiles};

use super::machine::Clock;
use super::tests::{after, biosphere, filled, life, placed, square, using, wallpaper};
use super::*;
use crate::life::{Place, Rule, State, World, plain};

const R_PENTOMINO: &str = ".**/**./.*.";
const FREE: Duration = Duration::ZERO;
const SLOW: Duration = Duration::from_millis(1);
const HOPELESS: Duration = Duration::from_secs(1);

/// Moves on by its tick each time that it is read, and at no other time.
#[derive(Default)]
struct TickingClock {
    nanoseconds: AtomicU64,
    tick: AtomicU64,
}

impl Clock for TickingClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.fetch_add(self.tick.load(Relaxed), Relaxed))
    }
}

struct TimedRun {
    start: Biosphere,
    driver: Driver,
    clock: Arc<TickingClock>,
    /// Each engine that has held the pattern, with the generation at which it took over.
    holders: Vec<(Engine, u64)>,
}

impl TimedRun {
    fn new(start: Biosphere, memory: usize) -> Self {
        let clock = Arc::new(TickingClock::default());
        let machine = Machine { clock: clock.clone(), ..Machine::real() };
        let driver = Driver::new(&start, StepOptions { memory, ..StepOptions::default() }, machine);
        Self { start, driver, clock, holders: Vec::new() }
    }

    fn set_tick(&self, [tiles, hashlife]: [Duration; 2]) {
        let tick = if self.driver.engine() == Tiles { tiles } else { hashlife };
        self.clock.tick.store(tick.as_nanos() as u64, Relaxed);
    }

    /// Steps to `goal` a turn at a time. `ticks` are those of the clock under tiles and under HashLife.
    fn go_to(&mut self, goal: u64, ticks: [Duration; 2]) -> Result<(), Halt> {
        let (reported, progress) = (&0.into(), &Progress::default());
        let (request, mut last_out_of_memory) =
            (StepRequest { goal, start: 0, length: goal, reported, progress }, None);
        while self.driver.generation() < goal {
            self.set_tick(ticks);
            self.driver.take_turn(&request, &mut last_out_of_memory)?;
            if self.holders.last().is_none_or(|&(engine, _)| engine != self.driver.engine()) {
                self.holders.push((self.driver.engine(), self.driver.generation()));
            }
        }
        Ok(())
    }

    fn engines(&self) -> Vec<Engine> {
        self.holders.iter().map(|&(engine, _)| engine).collect()
    }

    fn assert_agrees_with(&mut self, engine: Engine) {
        assert_eq!(self.driver.snapshot(), after(&self.start, self.driver.generation(), using(engine)));
    }
}

fn r_pentomino() -> TimedRun {
    TimedRun::new(life(World::OPEN, R_PENTOMINO), DEFAULT_MEMORY)
}

#[test]
fn a_job_that_tiles_finish_at_once_gets_no_trial() {
    let mut run = r_pentomino();
    run.go_to(2000, [FREE, FREE]).unwrap();
    assert_eq!(run.engines(), [Tiles]);
}

#[test]
fn hashlife_gets_a_trial_on_a_long_job_and_keeps_the_pattern_while_it_is_faster() {
    let mut run = r_pentomino();
    run.go_to(1 << 30, [SLOW, FREE]).unwrap();
    assert_eq!(run.engines(), [Tiles, HashLife]);
    assert!(run.holders[1].1 < 1000, "{:?}", run.holders);
    run.assert_agrees_with(HashLife);
}

#[test]
fn hashlife_hands_back_when_it_is_slower_and_is_tried_ever_more_rarely() {
    let mut run = r_pentomino();
    (1..=100).for_each(|piece| run.go_to(1000 * piece, [SLOW, 10 * SLOW]).unwrap());
    let trials: Vec<u64> =
        run.holders.iter().filter(|holder| holder.0 == HashLife).map(|holder| holder.1).collect();
    assert_eq!(run.engines()[..4], [Tiles, HashLife, Tiles, HashLife]);
    assert!(trials.windows(2).all(|pair| pair[1] >= pair[0] * 3 / 2), "{trials:?}");
    run.assert_agrees_with(Tiles);
}

#[test]
fn hashlife_hands_back_when_it_slows_down_after_a_good_start() {
    let mut run = r_pentomino();
    run.go_to(1 << 16, [SLOW, FREE]).unwrap();
    assert_eq!(run.engines(), [Tiles, HashLife]);
    run.go_to((1 << 16) + 99, [SLOW, HOPELESS]).unwrap();
    assert_eq!(run.engines(), [Tiles, HashLife, Tiles]);
    run.assert_agrees_with(Tiles);
}

#[test]
fn a_leap_that_runs_out_of_time_is_given_up_whole() {
    let start = filled(World::OPEN, Rule::LIFE, square(1500), 1);
    let mut run = TimedRun::new(start, DEFAULT_MEMORY);
    run.go_to(1024, [20 * SLOW, 100 * HOPELESS]).unwrap();
    assert_eq!(run.engines(), [Tiles, HashLife, Tiles]);
    assert_eq!(run.holders[1].1, run.holders[2].1);
    run.assert_agrees_with(Tiles);
}

#[test]
fn costly_snapshots_on_tiles_count_in_favor_of_hashlife() {
    let holders_after = |snapshot_ticks| {
        let mut run = r_pentomino();
        for goal in 1..400 {
            run.go_to(goal, [SLOW / 1000, SLOW / 10]).unwrap();
            run.set_tick(snapshot_ticks);
            run.driver.snapshot();
        }
        run.assert_agrees_with(Tiles);
        run.engines()
    };
    assert_eq!(holders_after([FREE, FREE]), [Tiles]);
    assert_eq!(holders_after([SLOW, FREE]).last(), Some(&HashLife));
}

#[test]
fn a_repetitive_pattern_starts_on_hashlife_and_stays_because_tiles_would_be_slower_still() {
    let mut run = TimedRun::new(wallpaper("***", 30), DEFAULT_MEMORY);
    run.go_to(1001, [FREE, HOPELESS]).unwrap();
    assert_eq!(run.holders, [(HashLife, 0)]);
}

#[test]
fn of_large_patterns_only_a_soup_with_a_fast_kernel_starts_on_tiles() {
    let gliders = (0..2000).flat_map(|index| placed(".*./..*/***", 70 * index, -67 * index)).collect();
    let sparse = biosphere(World::OPEN, Rule::LIFE, &gliders);
    let stripes =
        (0..4).flat_map(|row| (0..70_000).map(move |column| (Place::new(2 * row, column), State::ONE)));
    let repeated = biosphere(World::OPEN, Rule::LIFE, &stripes.collect());
    let soup = filled(World::OPEN, Rule::LIFE, square(2200), 2);
    let wires = filled(World::OPEN, "WireWorld".parse().unwrap(), Region { bottom: 9, ..square(70_000) }, 3);
    for (start, engine) in [(sparse, HashLife), (repeated, HashLife), (wires, HashLife), (soup, Tiles)] {
        let mut run = TimedRun::new(start, DEFAULT_MEMORY);
        run.go_to(20, [FREE, FREE]).unwrap();
        assert_eq!(run.holders, [(engine, 0)]);
        run.assert_agrees_with(Tiles);
    }
}

#[test]
fn boards_and_cycles_stay_on_tiles() {
    let mut blinker = TimedRun::new(life(World::OPEN, "***"), DEFAULT_MEMORY);
    blinker.go_to(10, [FREE, FREE]).unwrap();
    blinker.go_to(1 << 50, [SLOW, FREE]).unwrap();
    assert_eq!(blinker.engines(), [Tiles]);

    let clock = Arc::new(TickingClock { tick: 1_000_000.into(), ..TickingClock::default() });
    let start = biosphere(
        World::board(400, 400, crate::life::Edges::Wrap).unwrap(),
        Rule::LIFE,
        &placed(R_PENTOMINO, 9, 9),
    );
    let mut board =
        Stepper::on(Machine { clock: clock.clone(), ..Machine::real() }, &start, using(Engine::Auto));
    board.advance(5000, &Progress::default()).unwrap();
    assert_eq!((board.engine(), clock.nanoseconds.load(Relaxed)), (Tiles, 0));
}

#[test]
fn a_pattern_that_outgrows_tiles_stays_on_hashlife_however_slow_that_is() {
    let mut run = TimedRun::new(wallpaper(R_PENTOMINO, 4), 700 << 10);
    run.go_to(300, [FREE, HOPELESS]).unwrap();
    assert_eq!(run.engines(), [Tiles, HashLife]);
    assert!(run.holders[1].1 > 0);
    run.assert_agrees_with(Tiles);
}

#[test]
fn tiles_take_over_when_hashlife_runs_out_of_memory() {
    let start = biosphere(World::OPEN, Rule::LIFE, &plain::soup(square(100), 0.35, 0.0, 5));
    // Few budgets are enough for tiles and too small for HashLife, so several are tried.
    let runs = (30..=60).step_by(2).filter_map(|kibibytes| {
        let mut run = TimedRun::new(start.clone(), kibibytes << 10);
        [1, 2, 3, 259].into_iter().try_for_each(|goal| run.go_to(goal, [HOPELESS, FREE])).ok()?;
        run.assert_agrees_with(Tiles);
        Some(run.engines())
    });
    let runs: Vec<_> = runs.collect();
    assert!(runs.iter().any(|engines| engines.starts_with(&[Tiles, HashLife, Tiles])), "{runs:?}");
}

#[test]
fn the_run_ends_when_neither_engine_has_the_memory_to_go_on() {
    let start = biosphere(World::OPEN, "Seeds".parse().unwrap(), &plain::soup(square(20), 0.3, 0.0, 3));
    let mut run = TimedRun::new(start, 256 << 10);
    assert_eq!(run.go_to(1 << 20, [FREE, FREE]), Err(Halt::Memory));
    assert_eq!(run.engines()[..2], [Tiles, HashLife]);
    run.assert_agrees_with(Tiles);
}
