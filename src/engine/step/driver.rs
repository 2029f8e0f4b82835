//! Holds the pattern in one engine at a time, and moves it to the other when that pays.

use std::time::{Duration, Instant};

use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::referee::Referee;
use super::tiles::Tiles;
use super::workers::Workers;
use super::{Engine, Errand, StepOptions, Tally};
use crate::engine::Biosphere;
use crate::life::{Halt, Population, Progress};

/// How long tiles run between the referee's decisions.
const STINT: Duration = Duration::from_micros(500);

/// Where the present generation is.
enum Holder {
    /// Only in [`Driver::latest`].
    Snapshot,
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

pub(super) struct Driver {
    options: StepOptions,
    kernel: Kernel,
    workers: Workers,
    /// The last snapshot, which may be behind the holder.
    latest: Biosphere,
    holder: Holder,
    /// The engine that holds the pattern, or last did.
    engine: Engine,
    /// HashLife while it does not hold the pattern, for what it has learned.
    resting: Option<Box<HashLife>>,
    referee: Referee,
    /// Whether tiles have run out of memory on this pattern.
    outgrew_tiles: bool,
}

impl Driver {
    pub fn new(start: &Biosphere, options: StepOptions, kernel: Kernel) -> Self {
        Self {
            options,
            kernel,
            workers: Workers::Wanted(options.threads),
            latest: start.clone(),
            holder: Holder::Snapshot,
            engine: Engine::Tiles,
            resting: None,
            referee: Referee::new(),
            outgrew_tiles: false,
        }
    }

    pub fn load(&mut self, start: &Biosphere) {
        if self.generation() == start.generation() && self.latest.is_clone_of(start) {
            return;
        }
        self.release();
        self.latest = start.clone();
        self.resting.take_if(|hashlife| hashlife.rule() != start.rule() || start.world().size().is_some());
        (self.engine, self.referee, self.outgrew_tiles) = (Engine::Tiles, Referee::new(), false);
    }

    pub fn generation(&self) -> u64 {
        match &self.holder {
            Holder::Snapshot => self.latest.generation(),
            Holder::Tiles(tiles) => tiles.generation(),
            Holder::HashLife(hashlife) => hashlife.generation(),
        }
    }

    pub fn population(&mut self) -> Population {
        match &self.holder {
            Holder::Tiles(tiles) if tiles.generation() != self.latest.generation() => tiles.population(),
            _ => self.snapshot().population(),
        }
    }

    /// The time that this takes counts toward the choice of engine. Tiles remake the whole tree, while
    /// HashLife shares what repeats, which decides the race when every generation is wanted.
    pub fn snapshot(&mut self) -> Biosphere {
        if self.generation() == self.latest.generation() {
            return self.latest.clone();
        }
        let began = Instant::now();
        let snapshot = self.untimed_snapshot();
        match self.holder {
            Holder::HashLife(_) => self.referee.hashlife_exported(began.elapsed()),
            _ => self.referee.tiles_exported(began.elapsed()),
        }
        snapshot
    }

    fn untimed_snapshot(&mut self) -> Biosphere {
        let generation = self.generation();
        if generation != self.latest.generation() {
            match &mut self.holder {
                Holder::Snapshot => {}
                Holder::Tiles(tiles) => self.latest = self.latest.with_tree(tiles.tree(), generation),
                Holder::HashLife(hashlife) => {
                    self.latest = self.latest.with_tree(hashlife.tree(), generation)
                }
            }
        }
        self.latest.clone()
    }

    pub fn engine(&self) -> Engine {
        self.forced_engine().unwrap_or(self.engine)
    }

    pub fn period(&self) -> Option<u64> {
        if let Holder::Tiles(tiles) = &self.holder { tiles.period() } else { None }
    }

    fn forced_engine(&self) -> Option<Engine> {
        match self.options.engine {
            _ if self.latest.world().size().is_some() => Some(Engine::Tiles),
            Engine::Auto => None,
            forced => Some(forced),
        }
    }

    pub fn advance(&mut self, errand: &Errand<'_>) -> Result<(), Halt> {
        let Some(engine) = self.forced_engine() else { return self.advance_freely(errand) };
        while self.generation() < errand.goal {
            match &mut self.holder {
                Holder::Snapshot => self.hand_to(engine, errand.progress)?,
                Holder::Tiles(tiles) => tiles.advance(errand, None, &mut self.workers)?,
                Holder::HashLife(hashlife) => hashlife.advance(errand, None)?,
            }
        }
        Ok(())
    }

    /// When one engine runs out of memory the other takes over, until neither gets any further.
    fn advance_freely(&mut self, errand: &Errand<'_>) -> Result<(), Halt> {
        let mut stuck_at = None;
        while self.generation() < errand.goal {
            let mut outcome = self.take_turn(errand);
            while outcome == Err(Halt::Memory) {
                if stuck_at.replace(self.generation()) == Some(self.generation()) {
                    return outcome;
                }
                outcome = self.fall_back(errand);
            }
            outcome?;
        }
        Ok(())
    }

    fn take_turn(&mut self, errand: &Errand<'_>) -> Result<(), Halt> {
        let (began, from) = (Instant::now(), self.generation());
        match &mut self.holder {
            Holder::Snapshot => {
                let tally = Tally::of(self.latest.tree(), errand.progress)?;
                self.referee.saw_tiles(tally.tiles);
                let is_repetitive = Referee::is_repetitive(tally) || self.outgrew_tiles;
                self.hand_to(if is_repetitive { Engine::HashLife } else { Engine::Tiles }, errand.progress)
            }
            Holder::Tiles(tiles) => {
                let remaining = errand.goal - from;
                // Whole cycles cost tiles nothing, so HashLife could only lose.
                let is_cycling = tiles.period().is_some_and(|period| period <= remaining);
                let goal = match self.referee.trial(remaining).filter(|_| !is_cycling) {
                    Some(leap) if remaining.is_multiple_of(leap) && tiles.is_measured() => {
                        return self.begin_trial(leap, errand.progress);
                    }
                    Some(leap) => errand.goal - (remaining - 1) / leap * leap,
                    None => errand.goal,
                };
                tiles.advance(&Errand { goal, ..*errand }, Some(began + STINT), &mut self.workers)?;
                self.referee.tiles_ran(tiles.generation() - from, began.elapsed(), tiles.spread());
                self.resting.take_if(|hashlife| hashlife.bytes() + tiles.bytes() > self.options.memory);
                Ok(())
            }
            Holder::HashLife(hashlife) => {
                let (leap, remaining) = (hashlife.next_leap(errand.goal), errand.goal - from);
                let time = self.referee.time_for_leap(leap, remaining);
                if time.is_some() || self.outgrew_tiles {
                    hashlife
                        .advance(errand, time.filter(|_| !self.outgrew_tiles).map(|time| began + time))?;
                    self.referee.hashlife_ran(hashlife.generation() - from, began.elapsed());
                    return Ok(());
                }
                // The pattern may have grown since tiles last had it.
                let tally = Tally::of(self.untimed_snapshot().tree(), errand.progress)?;
                self.referee.saw_tiles(tally.tiles);
                self.referee.hashlife_ran(0, began.elapsed());
                if self.referee.time_for_leap(leap, remaining).is_some() {
                    Ok(())
                } else {
                    self.switch_to(Engine::Tiles, errand.progress)
                }
            }
        }
    }

    fn begin_trial(&mut self, first_leap: u64, progress: &Progress) -> Result<(), Halt> {
        self.referee.begin_trial();
        self.switch_to(Engine::HashLife, progress)?;
        if let Holder::HashLife(hashlife) = &mut self.holder {
            hashlife.leap_at_least(first_leap);
        }
        Ok(())
    }

    fn switch_to(&mut self, engine: Engine, progress: &Progress) -> Result<(), Halt> {
        let began = Instant::now();
        let outcome = self.hand_to(engine, progress);
        self.referee.hashlife_ran(0, began.elapsed());
        outcome
    }

    /// Gives the whole budget to the engine that did not just run out of it.
    fn fall_back(&mut self, errand: &Errand<'_>) -> Result<(), Halt> {
        self.outgrew_tiles = self.engine == Engine::Tiles;
        if self.outgrew_tiles {
            return self.hand_to(Engine::HashLife, errand.progress);
        }
        self.untimed_snapshot();
        self.release();
        self.resting = None;
        self.referee.hashlife_failed(errand.goal - self.generation());
        self.hand_to(Engine::Tiles, errand.progress)
    }

    /// On failure the pattern stays in the snapshot.
    fn hand_to(&mut self, engine: Engine, progress: &Progress) -> Result<(), Halt> {
        let start = self.untimed_snapshot();
        self.release();
        self.engine = engine;
        let memory = self.options.memory;
        self.holder = if engine == Engine::HashLife {
            let fresh = || HashLife::new(start.rule(), self.kernel, memory, start.bytes()).map(Box::new);
            let mut hashlife = self.resting.take().map_or_else(fresh, Ok)?;
            hashlife.load(&start, progress)?;
            Holder::HashLife(hashlife)
        } else {
            self.resting.take_if(|hashlife| hashlife.bytes() > memory / 2);
            Holder::Tiles(Box::new(Tiles::new(&start, self.kernel, memory, progress)?))
        };
        Ok(())
    }

    fn release(&mut self) {
        if let Holder::HashLife(hashlife) = std::mem::replace(&mut self.holder, Holder::Snapshot) {
            self.resting = Some(hashlife);
        }
    }
}
