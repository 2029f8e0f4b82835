//! Moving a [`Simulation`] through time.

use super::runner::{Ending, Order, Task};
use super::{Moment, Pacing, Simulation, Stop, Timeline, Undo};
use crate::engine::Biosphere;
use crate::life::MAX_GENERATION;

/// An order to the stepping thread, and what becomes of its shots.
pub(super) struct Trip {
    order: Order,
    from: u64,
    reached: u64,
    /// It only fetches the previous generation; the board stays where it is.
    is_fetch: bool,
}

impl Trip {
    fn fraction(&self) -> f32 {
        self.reached.saturating_sub(self.from) as f32
            / self.order.goal().saturating_sub(self.from).max(1) as f32
    }
}

impl Simulation {
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// The generation that a step, a jump or a replay is heading for, and how much of the way is done.
    pub fn destination(&self) -> Option<(u64, f32)> {
        let trip = self.trip.as_ref().filter(|trip| !trip.is_fetch && !self.is_running())?;
        Some((trip.order.goal(), trip.fraction()))
    }

    /// While the previous generation is being replayed, how much of the way is done.
    pub fn fetching(&self) -> Option<f32> {
        self.trip.as_ref().filter(|trip| trip.is_fetch).map(Trip::fraction)
    }

    /// The generation before the current one, if it is at hand.
    pub fn previous(&self) -> Option<&Biosphere> {
        let generation = self.previous_generation(self.current().generation())?;
        Some(self.nearest(generation)).filter(|nearest| nearest.generation() == generation)
    }

    pub fn can_go_back(&self) -> bool {
        self.previous_generation(self.heading()).is_some()
    }

    pub fn can_reset(&self) -> bool {
        self.is_running() || self.heading() != self.state.start.generation()
    }

    pub fn run(&mut self) {
        self.pause();
        self.record(Undo::As("Run"));
        self.state.timeline.drop_edits_after(self.state.current.generation());
        self.running_since = Some(self.current().generation());
    }

    /// Stops at the generation on view.
    pub fn pause(&mut self) {
        self.running_since = None;
        if self.trip.take().is_some_and(|trip| trip.is_fetch) {
            self.last_fetch = None;
        }
    }

    /// Gives up a jump or a fetch of the previous generation, and tells whether there was one.
    pub fn cancel_trip(&mut self) -> bool {
        !self.is_running() && self.trip.take().is_some()
    }

    pub fn step(&mut self) {
        let goal = self.heading() + 1;
        self.record(Undo::As("Step"));
        self.state.timeline.drop_edits_after(self.state.current.generation());
        self.go_to(Undo::WithPrevious, goal);
    }

    pub fn back(&mut self) {
        if let Some(goal) = self.previous_generation(self.heading()) {
            self.go_to(Undo::As("Back"), goal);
        }
    }

    pub fn reset(&mut self) {
        let start = self.state.start.clone();
        self.go_to(Undo::As("Reset"), start.generation());
        if !self.current().is_clone_of(&start) {
            // The timeline no longer reaches back that far.
            self.pause();
            self.state.timeline = Timeline::new(start.clone());
            self.state.current = start;
        }
    }

    /// Goes to any generation from the timeline's first on, through the edits on the way.
    pub fn go_to(&mut self, undo: Undo, goal: u64) {
        self.pause();
        self.record(undo);
        let goal = goal.max(self.state.timeline.first_generation());
        let from = self.nearest(goal).clone();
        if from.generation() == goal {
            self.state.current = from;
        } else {
            let task = if goal > self.state.timeline.last_generation() { Task::Jump } else { Task::Replay };
            self.set_out(from, task, goal, false);
        }
    }

    /// Takes in the threads' results and keeps them busy. While `held`, auto-run waits, as for a drag.
    pub fn poll(&mut self, pacing: Pacing, held: bool) -> Option<Stop> {
        if self.is_running() && (held || pacing != self.pacing) {
            self.trip = None;
        }
        if pacing.stepping().memory < self.pacing.stepping().memory {
            self.runner.release_memory();
        }
        self.pacing = pacing;
        let stop = self.collect();
        let generation = self.current().generation();
        self.outlook.follow(self.state.timeline.era_at(generation), pacing.options, &self.waker);

        if self.is_running() && !held {
            let goal = self.cycle_end().unwrap_or(MAX_GENERATION);
            let Pacing { speed, stop_when_settled, needs_previous: pairs, .. } = pacing;
            match &self.trip {
                Some(trip) => trip.order.set_goal(goal),
                None => self.set_out(
                    self.current().clone(),
                    Task::Run { speed, stop_when_settled, pairs },
                    goal,
                    false,
                ),
            }
        } else if pacing.needs_previous && self.trip.is_none() && !self.is_running() {
            self.fetch_previous();
        }
        stop
    }

    /// Tries once for each generation, since it may fail or be too large to keep.
    fn fetch_previous(&mut self) {
        let Some(goal) = self.previous_generation(self.current().generation()) else { return };
        let fetch = (self.state.timeline.revision(), goal);
        if self.last_fetch.replace(fetch) != Some(fetch) && self.previous().is_none() {
            self.set_out(self.nearest(goal).clone(), Task::Replay, goal, true);
        }
    }

    fn collect(&mut self) -> Option<Stop> {
        let budget = self.budget();
        let trip = self.trip.as_mut()?;
        let outbox = trip.order.collect();
        let (task, goal) = (trip.order.task(), trip.order.goal());
        for shot in outbox.shots {
            trip.reached = shot.biosphere.generation();
            self.state.timeline.record(shot.sample);
            if !trip.is_fetch && (task != Task::Replay || trip.reached == goal) {
                self.state.current = shot.biosphere.clone();
            }
            self.checkpoints.keep(&self.state.timeline, shot.biosphere, shot.bytes, budget);
        }
        let ending = outbox.ending?;
        let was_running = self.running_since.take().is_some();
        self.trip = None;
        match ending {
            Ending::Arrived if was_running => {
                // The search may have found the cycle only after the run had passed it.
                self.go_to(Undo::WithPrevious, goal);
                Some(Stop::Cycling)
            }
            Ending::Arrived => None,
            Ending::Settled => {
                self.state.timeline.cut(self.state.current.generation() + 1);
                Some(Stop::Settled)
            }
            Ending::Failed(message) => Some(Stop::Failed(message)),
        }
    }

    /// Where auto-run has shown one whole cycle, if it is to stop there and started before.
    fn cycle_end(&self) -> Option<u64> {
        let identity = self.outlook()?.as_ref().ok().filter(|_| self.pacing.stop_when_cycling)?;
        let end = identity.since? + identity.period.filter(|&period| period > 1)?;
        (end > self.running_since?).then_some(end)
    }

    fn set_out(&mut self, from: Biosphere, task: Task, goal: u64, is_fetch: bool) {
        let generation = from.generation();
        let order = self.runner.order(from, task, goal, self.pacing.stepping());
        self.trip = Some(Trip { order, from: generation, reached: generation, is_fetch });
    }

    /// The generation that Step and Back count from, so that quick presses add up.
    /// A long jump that is under way does not count.
    fn heading(&self) -> u64 {
        let generation = self.current().generation();
        let goal = self.destination().map(|(goal, _)| goal);
        goal.filter(|goal| goal.abs_diff(generation) <= 64).unwrap_or(generation)
    }

    fn previous_generation(&self, generation: u64) -> Option<u64> {
        generation.checked_sub(1).filter(|&previous| previous >= self.state.timeline.first_generation())
    }

    /// The latest known generation up to `generation` that leads to it by the rule alone.
    fn nearest(&self, generation: u64) -> &Biosphere {
        let Moment { timeline, current, .. } = &self.state;
        let era = timeline.era_at(generation);
        let checkpoint = self.checkpoints.nearest(era, generation);
        if (checkpoint.generation()..=generation).contains(&current.generation()) {
            current
        } else {
            checkpoint
        }
    }
}
