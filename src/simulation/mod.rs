//! A biosphere over time: its timeline, undo, pacing, and the stepping thread.

mod budget;
mod checkpoints;
mod document;
mod history;
mod job;
mod outlook;
mod runner;
mod speed;
#[cfg(test)]
mod tests;
mod timeline;
mod travel;

pub(crate) use budget::Budget;
use checkpoints::Checkpoints;
pub(crate) use document::{Document, DocumentId, Home, SavePoint, Work};
use history::History;
pub(crate) use job::{Job, Waker, guarded, step_aside};
use outlook::Outlook;
use runner::Runner;
pub(crate) use speed::Speed;
pub(crate) use timeline::{EraId, Sample, Timeline};
use travel::Trip;

use crate::engine::{Biosphere, StepOptions};

use crate::study::Identity;

/// How the user wants time to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pacing {
    pub speed: Speed,
    pub stop_when_settled: bool,
    pub stop_when_cycling: bool,
    /// The generation before the current one is on view, so it has to be at hand.
    pub needs_previous: bool,
    /// An export is stepping too.
    pub shares_stepping: bool,
    /// With the whole budget.
    pub options: StepOptions,
}

impl Pacing {
    /// With the share of the budget that the run has, and an export beside it.
    pub fn stepping(self) -> StepOptions {
        let memory = Budget(self.options.memory).stepping() >> u8::from(self.shares_stepping);
        StepOptions { memory, ..self.options }
    }
}

/// Why time stopped without being told to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Settled,
    Cycling,
    Failed(String),
}

/// Whether a change is a step of its own for undo, or goes on with the one before, as a drag does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undo {
    As(&'static str),
    WithPrevious,
}

/// All that undo restores.
#[derive(Clone)]
struct Moment {
    document: Document,
    start: Biosphere,
    timeline: Timeline,
    current: Biosphere,
}

impl From<Work> for Moment {
    fn from(Work { mut document, saved_generation, start, edited, current, ahead }: Work) -> Self {
        let mut timeline = Timeline::new(edited);
        timeline.record(Sample::of(&current, None));
        ahead.into_iter().for_each(|edit| timeline.branch(edit, usize::MAX));
        document.saved =
            saved_generation.map(|generation| SavePoint { era: timeline.revision(), generation });
        Self { document, start, timeline, current }
    }
}

impl Moment {
    fn work(&self) -> Work {
        let Self { document, start, timeline, current } = self;
        Work {
            document: document.clone(),
            saved_generation: document
                .saved
                .filter(|saved| saved.era == timeline.revision())
                .map(|saved| saved.generation),
            start: start.clone(),
            edited: timeline.era_at(current.generation()).first.clone(),
            current: current.clone(),
            ahead: timeline.edits_after(current.generation()).cloned().collect(),
        }
    }
}

/// The window's biosphere with its past. No method waits for the engine; [`poll`](Self::poll) takes
/// in what the threads have finished.
pub(crate) struct Simulation {
    state: Moment,
    history: History<Moment>,
    checkpoints: Checkpoints,
    outlook: Outlook,
    pacing: Pacing,
    /// While auto-run is on, the generation at which it started or was last edited.
    running_since: Option<u64>,
    trip: Option<Trip>,
    /// The previous generation that was last asked for, and the revision then.
    last_fetch: Option<(EraId, u64)>,
    runner: Runner,
    waker: Waker,
}

impl Simulation {
    pub fn new(work: Work, waker: Waker) -> Self {
        Self {
            state: work.into(),
            history: History::new(),
            checkpoints: Checkpoints::default(),
            outlook: Outlook::default(),
            pacing: Pacing::default(),
            running_since: None,
            trip: None,
            last_fetch: None,
            runner: Runner::spawn(waker.clone()),
            waker,
        }
    }

    pub fn current(&self) -> &Biosphere {
        &self.state.current
    }

    pub fn timeline(&self) -> &Timeline {
        &self.state.timeline
    }

    pub fn document(&self) -> &Document {
        &self.state.document
    }

    pub fn work(&self) -> Work {
        self.state.work()
    }

    /// What saving the current generation would cover.
    pub fn save_point(&self) -> SavePoint {
        let generation = self.current().generation();
        SavePoint { era: self.state.timeline.era_at(generation).id, generation }
    }

    /// What the biosphere becomes, or why that cannot be told; `None` while the search goes on.
    pub fn outlook(&self) -> Option<&Result<Identity, String>> {
        self.outlook.of(self.state.timeline.era_at(self.current().generation()))
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.history.redo_label()
    }

    pub fn undo(&mut self) {
        self.pause();
        self.history.undo(&mut self.state);
    }

    pub fn redo(&mut self) {
        self.pause();
        self.history.redo(&mut self.state);
    }

    /// Takes up another document.
    pub fn open(&mut self, undo: Undo, work: Work) {
        self.pause();
        self.record(undo);
        self.state = work.into();
    }

    /// Replaces the current generation, and with it the future. Auto-run goes on from the edit.
    pub fn edit(&mut self, undo: Undo, edited: &Biosphere) {
        let edited = edited.with_generation(self.current().generation());
        self.trip = None;
        self.running_since = self.running_since.map(|_| edited.generation());
        self.record(undo);
        if edited.generation() <= self.state.start.generation() {
            self.state.start = edited.clone();
        }
        self.state.timeline.branch(edited.clone(), self.budget());
        self.state.current = edited;
    }

    /// Notes that a document is now on disk, in every moment that undo can reach.
    pub fn mark_saved(&mut self, id: DocumentId, point: SavePoint, home: &Home) {
        let documents = self.history.states_mut().chain([&mut self.state]).map(|state| &mut state.document);
        for document in documents.filter(|document| document.id == id) {
            (document.saved, document.home) = (Some(point), Some(home.clone()));
        }
    }

    /// Whether a document that is no longer on view had nothing unsaved when it was left.
    pub fn was_left_saved(&self, id: DocumentId) -> bool {
        let left = self.history.past().rfind(|state| state.document.id == id);
        self.document().id != id && left.is_some_and(|state| !state.work().is_unsaved())
    }

    fn record(&mut self, undo: Undo) {
        if let Undo::As(label) = undo {
            let current = &self.state.current;
            let own = self.history.latest().map_or(0, |latest| current.bytes_beyond(&latest.current));
            let bytes = size_of::<Moment>() + self.state.timeline.own_bytes() + own;
            self.history.record(label, self.state.clone(), bytes, self.budget());
        }
    }

    /// Undo, the edits in the timeline and the checkpoints each get this many bytes.
    fn budget(&self) -> usize {
        Budget(self.pacing.options.memory).history()
    }
}
