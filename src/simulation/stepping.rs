//! Moves a [`Simulation`] to other generations: running, stepping, going back and jumping.

use super::step_request::{RequestHandle, StepMode, StepOutcome};
use super::{DocumentState, Pacing, Simulation, Timeline, UndoStep};
use crate::engine::Biosphere;
use crate::life::MAX_GENERATION;

/// Why a simulation stopped without being told to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StopReason {
    Settled,
    Cycling,
    Failed(String),
}

/// The request that the stepping thread is working on, and how far it has come.
pub(super) struct ActiveRequest {
    request: RequestHandle,
    from: u64,
    reached: u64,
    /// The request only fetches the previous generation, so the generation on view does not change.
    is_fetch: bool,
}

impl ActiveRequest {
    fn fraction(&self) -> f32 {
        self.reached.saturating_sub(self.from) as f32
            / self.request.goal().saturating_sub(self.from).max(1) as f32
    }
}

impl Simulation {
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// The generation that a step, a jump or a replay is heading for, and how much of the way is done.
    pub fn destination(&self) -> Option<(u64, f32)> {
        let active = self.active.as_ref().filter(|active| !active.is_fetch && !self.is_running())?;
        Some((active.request.goal(), active.fraction()))
    }

    /// While the previous generation is being replayed, how much of the way is done.
    pub fn fetch_progress(&self) -> Option<f32> {
        self.active.as_ref().filter(|active| active.is_fetch).map(ActiveRequest::fraction)
    }

    /// The generation before the current one, if it needs no replay.
    pub fn previous(&self) -> Option<&Biosphere> {
        let generation = self.previous_generation(self.current().generation())?;
        Some(self.nearest(generation)).filter(|nearest| nearest.generation() == generation)
    }

    pub fn can_go_back(&self) -> bool {
        self.previous_generation(self.base_generation()).is_some()
    }

    pub fn can_reset(&self) -> bool {
        self.is_running() || self.base_generation() != self.state.start.generation()
    }

    pub fn run(&mut self) {
        self.pause();
        self.record_undo(UndoStep::New("Run"));
        self.state.timeline.drop_edits_after(self.state.current.generation());
        self.running_since = Some(self.current().generation());
    }

    /// Stops at the generation on view.
    pub fn pause(&mut self) {
        (self.running_since, self.postponed_goal) = (None, None);
        if self.active.take().is_some_and(|active| active.is_fetch) {
            self.last_fetch = None;
        }
    }

    /// Whether a step, a jump, a replay or a fetch of the previous generation is under way. A run is not.
    pub fn can_cancel_request(&self) -> bool {
        !self.is_running() && self.active.is_some()
    }

    /// Gives up such a request. Unlike after a pause, a canceled fetch is not tried again.
    pub fn cancel_request(&mut self) {
        if self.can_cancel_request() {
            self.active = None;
        }
    }

    pub fn step(&mut self) {
        let goal = self.base_generation() + 1;
        self.record_undo(UndoStep::New("Step"));
        self.state.timeline.drop_edits_after(self.state.current.generation());
        self.go_to(UndoStep::Continued, goal);
    }

    pub fn back(&mut self) {
        if let Some(goal) = self.previous_generation(self.base_generation()) {
            self.go_to(UndoStep::New("Back"), goal);
        }
    }

    pub fn reset(&mut self) {
        let start = self.state.start.clone();
        self.go_to(UndoStep::New("Reset"), start.generation());
        if !self.current().is_clone_of(&start) {
            // The timeline no longer reaches back that far.
            self.pause();
            self.state.timeline = Timeline::new(start.clone());
            self.state.current = start;
        }
    }

    /// Goes to any generation from the timeline's first on, and keeps the edits on the way.
    pub fn go_to(&mut self, undo: UndoStep, goal: u64) {
        self.pause();
        self.record_undo(undo);
        let goal = goal.max(self.state.timeline.first_generation());
        let from = self.nearest(goal).clone();
        if from.generation() == goal {
            self.state.current = from;
        } else {
            let mode =
                if goal > self.state.timeline.last_generation() { StepMode::Jump } else { StepMode::Replay };
            self.send_request(from, mode, goal, false);
        }
    }

    /// Collects the threads' results and gives them their next work. While `is_held`, as during a drag,
    /// a run waits without being paused.
    pub fn poll(&mut self, pacing: Pacing, is_held: bool) -> Option<StopReason> {
        if self.is_running() && (is_held || pacing != self.pacing) {
            self.active = None;
        }
        if pacing.stepping().memory < self.pacing.stepping().memory {
            self.thread.release_memory();
        }
        self.pacing = pacing;
        let stop = self.take_results();
        if self.hidden.is_some() {
            return stop;
        }
        let generation = self.current().generation();
        self.identity_search.update(self.state.timeline.segment_at(generation), pacing.options, &self.waker);

        if self.is_running() && !is_held {
            let goal = self.cycle_end().unwrap_or(MAX_GENERATION);
            let Pacing { speed, stop_when_settled, needs_previous: with_previous, .. } = pacing;
            match &self.active {
                Some(active) => active.request.set_goal(goal),
                None => self.send_request(
                    self.current().clone(),
                    StepMode::Run { speed, stop_when_settled, with_previous },
                    goal,
                    false,
                ),
            }
        } else if pacing.needs_previous && self.active.is_none() && !self.is_running() {
            self.fetch_previous();
        }
        stop
    }

    /// Replays the previous generation. This is tried only once, since it may fail or be too large to keep.
    fn fetch_previous(&mut self) {
        let Some(goal) = self.previous_generation(self.current().generation()) else { return };
        let fetch = (self.state.timeline.last_segment(), goal);
        if self.last_fetch.replace(fetch) != Some(fetch) && self.previous().is_none() {
            self.send_request(self.nearest(goal).clone(), StepMode::Replay, goal, true);
        }
    }

    fn take_results(&mut self) -> Option<StopReason> {
        let budget = self.history_budget();
        let active = self.active.as_mut()?;
        let results = active.request.take_results();
        let (mode, goal) = (active.request.mode(), active.request.goal());
        for stepped in results.generations {
            active.reached = stepped.biosphere.generation();
            self.state.timeline.record(stepped.sample);
            if !active.is_fetch && (mode != StepMode::Replay || active.reached == goal) {
                self.state.current = stepped.biosphere.clone();
            }
            self.checkpoints.keep(&self.state.timeline, stepped.biosphere, stepped.bytes, budget);
        }
        let outcome = results.outcome?;
        let was_running = self.running_since.take().is_some();
        self.active = None;
        match outcome {
            StepOutcome::Arrived if was_running => {
                // The search may have found the cycle only after the run had passed it.
                self.go_to(UndoStep::Continued, goal);
                Some(StopReason::Cycling)
            }
            StepOutcome::Arrived => None,
            StepOutcome::Settled => {
                self.state.timeline.truncate(self.state.current.generation() + 1);
                Some(StopReason::Settled)
            }
            StepOutcome::Failed(message) => Some(StopReason::Failed(message)),
        }
    }

    /// The generation at which a run has shown one whole cycle, if the user wants to stop there and the
    /// run started before it.
    fn cycle_end(&self) -> Option<u64> {
        let identity = self.identity()?.as_ref().ok().filter(|_| self.pacing.stop_when_cycling)?;
        let end = identity.since? + identity.period.filter(|&period| period > 1)?;
        (end > self.running_since?).then_some(end)
    }

    fn send_request(&mut self, from: Biosphere, mode: StepMode, goal: u64, is_fetch: bool) {
        let generation = from.generation();
        let request = self.thread.request(from, mode, goal, self.pacing.stepping());
        self.active = Some(ActiveRequest { request, from: generation, reached: generation, is_fetch });
    }

    /// The generation that Step and Back count from. While a few steps are under way it is their goal, so
    /// that quick presses add up. During a long jump it is the generation on view.
    fn base_generation(&self) -> u64 {
        let generation = self.current().generation();
        let goal = self.destination().map(|(goal, _)| goal);
        goal.filter(|goal| goal.abs_diff(generation) <= 64).unwrap_or(generation)
    }

    fn previous_generation(&self, generation: u64) -> Option<u64> {
        generation.checked_sub(1).filter(|&previous| previous >= self.state.timeline.first_generation())
    }

    /// The latest known generation up to `generation` that leads to it by the rule alone.
    fn nearest(&self, generation: u64) -> &Biosphere {
        let DocumentState { timeline, current, .. } = &self.state;
        let segment = timeline.segment_at(generation);
        let checkpoint = self.checkpoints.nearest(segment, generation);
        if (checkpoint.generation()..=generation).contains(&current.generation()) {
            current
        } else {
            checkpoint
        }
    }
}
