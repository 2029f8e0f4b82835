//! Holds the pattern in one engine at a time, and moves it to the other when that pays.

use std::sync::Arc;
use std::time::Duration;

use super::hashlife::HashLife;
use super::kernel::{InstructionSet, Kernel};
use super::machine::{Clock, Deadline, Machine};
use super::ranged::RangedTiles;
use super::selector::{EngineSelector, TURNS_TO_JUDGE, TileUsage};
use super::tiles::Tiles;
use super::workers::Workers;
use super::{Engine, StepOptions, StepRequest, TreeSize};
use crate::engine::Biosphere;
use crate::life::{Halt, Progress, SquareCounts, World};

/// How long tiles run between the selector's decisions.
const TILES_TURN: Duration = Duration::from_micros(500);

/// Where the present generation is.
enum Holder {
    /// Only in [`Driver::latest`].
    Snapshot,
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
    /// Larger than Life is always here. To the user that counts as tiles.
    Ranged(Box<RangedTiles>),
}

/// Under [`Engine::Auto`] it works in turns. A turn either steps the pattern for a short while in the engine
/// that holds it, or hands it over: to the first engine, to HashLife for a trial, back to tiles when the
/// trial has failed, or to the other engine when one has run out of memory.
pub(super) struct Driver {
    options: StepOptions,
    instructions: InstructionSet,
    clock: Arc<dyn Clock>,
    pub(super) workers: Workers,
    /// The last snapshot, which may be behind the holder.
    latest: Biosphere,
    holder: Holder,
    /// The engine that holds the pattern, or last did.
    engine: Engine,
    /// HashLife while it does not hold the pattern, kept for its cache.
    idle_hashlife: Option<Box<HashLife>>,
    selector: EngineSelector,
    /// Whether tiles have run out of memory on this pattern.
    outgrew_tiles: bool,
}

impl Driver {
    pub fn new(start: &Biosphere, options: StepOptions, machine: Machine) -> Self {
        Self {
            options,
            instructions: machine.instructions,
            clock: machine.clock,
            workers: Workers::Wanted { limit: options.threads, count_cores: machine.count_cores },
            latest: start.clone(),
            holder: Holder::Snapshot,
            engine: Engine::Tiles,
            idle_hashlife: None,
            selector: EngineSelector::new(start.rule()),
            outgrew_tiles: false,
        }
    }

    pub fn load(&mut self, start: &Biosphere) {
        if self.generation() == start.generation() && self.latest.is_clone_of(start) {
            return;
        }
        self.release();
        self.latest = start.clone();
        self.idle_hashlife
            .take_if(|hashlife| hashlife.rule() != start.rule() || start.world() != World::OPEN);
        (self.engine, self.selector, self.outgrew_tiles) =
            (Engine::Tiles, EngineSelector::new(start.rule()), false);
    }

    pub fn generation(&self) -> u64 {
        match &self.holder {
            Holder::Snapshot => self.latest.generation(),
            Holder::Tiles(tiles) => tiles.generation(),
            Holder::HashLife(hashlife) => hashlife.generation(),
            Holder::Ranged(ranged) => ranged.generation(),
        }
    }

    pub fn counts(&mut self) -> SquareCounts {
        match &mut self.holder {
            Holder::Tiles(tiles) if tiles.generation() != self.latest.generation() => tiles.counts(),
            _ => self.snapshot().counts(),
        }
    }

    /// The time that this takes counts toward the choice of engine. Tiles remake the whole tree, while
    /// HashLife shares what repeats, which makes it the faster one when every generation is wanted.
    pub fn snapshot(&mut self) -> Biosphere {
        if self.generation() == self.latest.generation() {
            return self.latest.clone();
        }
        let began = self.clock.now();
        let snapshot = self.untimed_snapshot();
        let time = self.clock.now() - began;
        match self.holder {
            Holder::HashLife(_) => self.selector.hashlife_exported(time),
            _ => self.selector.tiles_exported(time),
        }
        snapshot
    }

    fn untimed_snapshot(&mut self) -> Biosphere {
        let generation = self.generation();
        if generation != self.latest.generation() {
            match &mut self.holder {
                Holder::Snapshot => {}
                Holder::Ranged(ranged) => self.latest = self.latest.with_tree(ranged.tree(), generation),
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
        match &self.holder {
            Holder::Tiles(tiles) => tiles.period(),
            Holder::Ranged(ranged) => ranged.period(),
            Holder::Snapshot | Holder::HashLife(_) => None,
        }
    }

    fn forced_engine(&self) -> Option<Engine> {
        match self.options.engine {
            _ if self.latest.world() != World::OPEN || self.latest.rule().as_ranged().is_some() => {
                Some(Engine::Tiles)
            }
            Engine::Auto => None,
            forced => Some(forced),
        }
    }

    pub fn advance(&mut self, request: &StepRequest<'_>) -> Result<(), Halt> {
        let forced = self.forced_engine();
        let mut last_out_of_memory = None;
        while self.generation() < request.goal {
            match (forced, &mut self.holder) {
                (None, _) => self.take_turn(request, &mut last_out_of_memory)?,
                (Some(engine), Holder::Snapshot) => self.hand_to(engine, request.progress)?,
                (Some(_), Holder::Tiles(tiles)) => tiles.advance(request, None, &mut self.workers)?,
                (Some(_), Holder::HashLife(hashlife)) => {
                    hashlife.advance(request, None, &mut self.workers)?
                }
                (Some(_), Holder::Ranged(ranged)) => ranged.advance(request, &mut self.workers)?,
            }
        }
        Ok(())
    }

    /// When one engine runs out of memory the other takes over. `last_out_of_memory` is the generation at
    /// which that last happened; if it happens there again, neither engine can go on.
    pub(super) fn take_turn(
        &mut self,
        request: &StepRequest<'_>,
        last_out_of_memory: &mut Option<u64>,
    ) -> Result<(), Halt> {
        let mut outcome = match self.holder {
            Holder::Snapshot | Holder::Ranged(_) => self.choose_first_engine(request.progress),
            Holder::Tiles(_) => self.tiles_turn(request),
            Holder::HashLife(_) => self.hashlife_turn(request),
        };
        while outcome == Err(Halt::Memory)
            && last_out_of_memory.replace(self.generation()) != Some(self.generation())
        {
            outcome = self.fall_back(request);
        }
        outcome
    }

    fn choose_first_engine(&mut self, progress: &Progress) -> Result<(), Halt> {
        let size = self.measure(progress)?;
        let on_hashlife = self.outgrew_tiles || self.selector.starts_on_hashlife(&self.latest, size);
        self.hand_to(if on_hashlife { Engine::HashLife } else { Engine::Tiles }, progress)
    }

    /// Tells the selector how large the pattern is now.
    fn measure(&mut self, progress: &Progress) -> Result<TreeSize, Halt> {
        let present = self.untimed_snapshot();
        let size = TreeSize::of(present.tree(), progress)?;
        self.selector.saw(TileUsage { tiles: size.tiles, critters: present.counts().occupied });
        Ok(size)
    }

    fn tiles_turn(&mut self, request: &StepRequest<'_>) -> Result<(), Halt> {
        let Holder::Tiles(tiles) = &mut self.holder else { return Ok(()) };
        let (began, from) = (self.clock.now(), tiles.generation());
        let remaining = request.goal - from;
        // Whole cycles cost tiles nothing, so HashLife could only lose.
        let is_cycling = tiles.period().is_some_and(|period| period <= remaining);
        let goal = match self.selector.trial(remaining).filter(|_| !is_cycling) {
            Some(leap) if remaining.is_multiple_of(leap) => {
                return self.begin_trial(leap, request.progress);
            }
            // Tiles first step to a generation from which whole leaps reach the goal.
            Some(leap) => request.goal - (remaining - 1) / leap * leap,
            None => request.goal,
        };
        let deadline = Deadline { clock: &*self.clock, time: began + TILES_TURN };
        tiles.advance(&StepRequest { goal, ..*request }, Some(deadline), &mut self.workers)?;
        self.selector.tiles_ran(tiles.generation() - from, self.clock.now() - began, tiles.usage());
        self.idle_hashlife.take_if(|hashlife| hashlife.bytes() + tiles.bytes() > self.options.memory);
        Ok(())
    }

    fn hashlife_turn(&mut self, request: &StepRequest<'_>) -> Result<(), Halt> {
        if self.selector.is_sample_due() && !self.outgrew_tiles {
            self.sample_tiles(request)?;
        }
        let Holder::HashLife(hashlife) = &mut self.holder else { return Ok(()) };
        let (began, from) = (self.clock.now(), hashlife.generation());
        let remaining = request.goal - from;
        if let Some(longest) = self.selector.longest_leap(remaining).filter(|_| !self.outgrew_tiles) {
            hashlife.leap_at_most(longest);
        }
        let leap = hashlife.next_leap(request.goal);
        let is_direct = hashlife.direct_leap(request.goal).is_some();
        let time = match is_direct {
            true => self.selector.time_for_direct_leap(leap, remaining),
            false => self.selector.time_for_leap(leap, remaining),
        };
        let deadline = match time {
            _ if self.outgrew_tiles => None,
            Some(time) => Some(Deadline { clock: &*self.clock, time: began + time }),
            None if is_direct => {
                hashlife.end_direct_leaps();
                return Ok(());
            }
            None => return self.review_trial(leap, remaining, request.progress),
        };
        hashlife.advance(request, deadline, &mut self.workers)?;
        match (hashlife.generation() - from, self.clock.now() - began) {
            (0, time) if is_direct => self.selector.direct_leap_stopped(time),
            (generations, time) => self.selector.hashlife_ran(generations, time),
        }
        Ok(())
    }

    /// Times tiles on a copy of the pattern, which stays with HashLife.
    fn sample_tiles(&mut self, request: &StepRequest<'_>) -> Result<(), Halt> {
        let (began, progress) = (self.clock.now(), &request.progress.quiet());
        self.measure(progress)?;
        if let Holder::HashLife(hashlife) = &self.holder
            && self.selector.can_afford_sample()
            && let Some(kernel) = Kernel::new(self.latest.rule(), self.instructions)
            && let Ok(mut tiles) = Tiles::new(
                &self.latest,
                kernel,
                (self.options.memory / 4).min(self.options.memory.saturating_sub(hashlife.bytes())),
                progress,
            )
        {
            // Its first turns step the tiles that will sleep, so only the last ones count.
            for _ in 0..=TURNS_TO_JUDGE {
                let (began, from) = (self.clock.now(), tiles.generation());
                let deadline = Deadline { clock: &*self.clock, time: began + TILES_TURN / 10 };
                let turn = StepRequest { goal: from + 256, reported: &0.into(), progress, ..*request };
                if tiles.advance(&turn, Some(deadline), &mut self.workers).is_ok() {
                    self.selector.tiles_were_timed(
                        tiles.generation() - from,
                        self.clock.now() - began,
                        tiles.usage(),
                    );
                }
            }
        }
        self.selector.sampled(self.clock.now() - began);
        progress.check()
    }

    fn begin_trial(&mut self, first_leap: u64, progress: &Progress) -> Result<(), Halt> {
        self.selector.begin_trial();
        self.as_trial_overhead(|driver| driver.hand_to(Engine::HashLife, progress))?;
        if let Holder::HashLife(hashlife) = &mut self.holder {
            hashlife.leap_from(first_leap);
        }
        Ok(())
    }

    /// HashLife has used up its time, so tiles take over, unless the pattern has grown so much since they
    /// had it that they would be slower still.
    fn review_trial(&mut self, leap: u64, remaining: u64, progress: &Progress) -> Result<(), Halt> {
        self.as_trial_overhead(|driver| driver.measure(progress))?;
        match self.selector.time_for_leap(leap, remaining) {
            Some(_) => Ok(()),
            None => self.as_trial_overhead(|driver| driver.hand_to(Engine::Tiles, progress)),
        }
    }

    fn as_trial_overhead<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let began = self.clock.now();
        let outcome = work(self);
        self.selector.trial_overhead(self.clock.now() - began);
        outcome
    }

    /// Gives the whole budget to the engine that did not just run out of it.
    fn fall_back(&mut self, request: &StepRequest<'_>) -> Result<(), Halt> {
        self.outgrew_tiles = self.engine == Engine::Tiles;
        if self.outgrew_tiles {
            return self.hand_to(Engine::HashLife, request.progress);
        }
        self.untimed_snapshot();
        self.release();
        self.idle_hashlife = None;
        self.selector.hashlife_ran_out_of_memory(request.goal - self.generation());
        self.hand_to(Engine::Tiles, request.progress)
    }

    /// On failure the pattern stays in the snapshot.
    fn hand_to(&mut self, engine: Engine, progress: &Progress) -> Result<(), Halt> {
        let start = self.untimed_snapshot();
        self.release();
        self.engine = engine;
        let (memory, instructions) = (self.options.memory, self.instructions);
        let Some(kernel) = Kernel::new(start.rule(), instructions) else {
            self.holder = Holder::Ranged(Box::new(RangedTiles::new(&start, instructions, memory, progress)?));
            return Ok(());
        };
        self.holder = if engine == Engine::HashLife {
            let fresh = || HashLife::new(start.rule(), kernel, memory, start.bytes()).map(Box::new);
            let mut hashlife = self.idle_hashlife.take().map_or_else(fresh, Ok)?;
            hashlife.load(&start, progress)?;
            Holder::HashLife(hashlife)
        } else {
            self.idle_hashlife.take_if(|hashlife| hashlife.bytes() > memory / 2);
            Holder::Tiles(Box::new(Tiles::new(&start, kernel, memory, progress)?))
        };
        Ok(())
    }

    fn release(&mut self) {
        if let Holder::HashLife(hashlife) = std::mem::replace(&mut self.holder, Holder::Snapshot) {
            self.idle_hashlife = Some(hashlife);
        }
    }
}
