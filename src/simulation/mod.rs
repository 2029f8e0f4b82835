//! A biosphere over time: its timeline, undo, pacing, and the stepping thread.

mod budget;
mod checkpoints;
mod document;
mod document_state;
mod hiding;
mod identity_search;
mod job;
mod pacing;
mod speed;
mod step_request;
mod step_thread;
mod step_worker;
mod stepping;
#[cfg(test)]
mod tests;
mod timeline;
mod undo_history;

pub(crate) use budget::MemoryBudget;
use checkpoints::Checkpoints;
pub(crate) use document::{Document, DocumentFile, DocumentId};
pub(crate) use document_state::{DocumentState, SavePoint};
use hiding::HiddenMemory;
use identity_search::IdentitySearch;
pub(crate) use job::{BackgroundJob, Waker, catch_panic, lower_thread_priority};
pub(crate) use pacing::Pacing;
pub(crate) use speed::Speed;
use step_thread::StepThread;
use stepping::ActiveRequest;
pub(crate) use stepping::StopReason;
pub(crate) use timeline::{Sample, SegmentId, Timeline};
use undo_history::UndoHistory;

use crate::engine::Biosphere;
use crate::study::Identity;

/// How a change enters the undo history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UndoStep {
    /// It is a step of its own, with this label.
    New(&'static str),
    /// It is part of the step before, as each movement of a drag is.
    Continued,
}

/// A document's biosphere over time.
///
/// No method waits for the engine. Stepping happens on another thread, and its results arrive only
/// during [`poll`](Self::poll).
pub(crate) struct Simulation {
    state: DocumentState,
    history: UndoHistory<DocumentState>,
    checkpoints: Checkpoints,
    identity_search: IdentitySearch,
    pacing: Pacing,
    /// During a run, the generation at which it started or was last edited.
    running_since: Option<u64>,
    active: Option<ActiveRequest>,
    /// The last attempt to fetch a previous generation: the timeline's last segment then, and the generation.
    last_fetch: Option<(SegmentId, u64)>,
    /// It is `None` while the simulation is on view.
    hidden: Option<HiddenMemory>,
    /// The goal of a jump that waits until the simulation is on view again.
    postponed_goal: Option<u64>,
    thread: StepThread,
    waker: Waker,
}

impl Simulation {
    pub fn new(state: DocumentState, waker: Waker) -> Self {
        Self {
            state,
            history: UndoHistory::new(),
            checkpoints: Checkpoints::default(),
            identity_search: IdentitySearch::default(),
            pacing: Pacing::default(),
            running_since: None,
            active: None,
            last_fetch: None,
            hidden: None,
            postponed_goal: None,
            thread: StepThread::spawn(waker.clone()),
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

    pub fn state(&self) -> &DocumentState {
        &self.state
    }

    /// What the biosphere becomes, or why that cannot be told. It is `None` while the search goes on.
    pub fn identity(&self) -> Option<&Result<Identity, String>> {
        self.identity_search.result_for(self.state.timeline.segment_at(self.current().generation()))
    }

    /// How far that search is.
    pub fn identity_progress(&self) -> Option<f32> {
        self.identity_search.fraction()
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

    /// Replaces the document with another.
    pub fn open(&mut self, undo: UndoStep, state: DocumentState) {
        self.pause();
        self.record_undo(undo);
        self.state = state;
    }

    /// Makes the board the start of the document, as `generation`, and forgets its past and future.
    pub fn start_here(&mut self, undo: UndoStep, generation: u64) {
        let (document, start) = (self.document().clone(), self.current().with_generation(generation));
        self.open(undo, DocumentState::restored(document, start.clone(), start.clone(), start, []));
    }

    /// Replaces the current generation and forgets all later ones. A run goes on from the edit.
    pub fn edit(&mut self, undo: UndoStep, edited: &Biosphere) {
        let edited = edited.with_generation(self.current().generation());
        (self.active, self.postponed_goal) = (None, None);
        self.running_since = self.running_since.map(|_| edited.generation());
        self.record_undo(undo);
        let budget = self.history_budget();
        self.state.edit(edited, budget);
    }

    /// Notes that a document is now on disk, in every state that undo and redo can reach.
    pub fn mark_saved(&mut self, id: DocumentId, point: &SavePoint, file: &DocumentFile) {
        let states = self.history.states_mut().chain([&mut self.state]);
        for state in states.filter(|state| state.document.id == id) {
            (state.saved, state.document.file) = (Some(point.clone()), Some(file.clone()));
        }
    }

    /// Whether a document that is no longer on view had nothing unsaved when another replaced it.
    pub fn was_saved_when_replaced(&self, id: DocumentId) -> bool {
        let left = self.history.past().rfind(|state| state.document.id == id);
        self.document().id != id && left.is_some_and(|state| !state.is_unsaved())
    }

    fn record_undo(&mut self, undo: UndoStep) {
        if let UndoStep::New(label) = undo {
            let current = &self.state.current;
            let own = self.history.latest().map_or(0, |latest| current.bytes_beyond(&latest.current));
            let bytes = size_of::<DocumentState>() + self.state.timeline.own_bytes() + own;
            self.history.record(label, self.state.clone(), bytes, self.history_budget());
        }
    }

    /// Undo, the edits in the timeline and the checkpoints each get this many bytes.
    fn history_budget(&self) -> usize {
        MemoryBudget(self.pacing.options.memory).history()
    }
}
