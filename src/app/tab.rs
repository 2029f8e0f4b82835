use super::camera::Camera;
use super::command::{CheckerCommand, TabCommand};
use super::editor::Editor;
use super::lesson::{Checker, TabScreen};
use super::notices::Notices;
use super::store::{DiskStore, RecoveryFile, UnsavedBoard};
use super::tab_id::TabId;
use super::tasks::{TaskKind, Tasks};
use crate::engine::Biosphere;
use crate::life::{Rule, World};
use crate::simulation::{DocumentId, DocumentState, Pacing, Simulation, StopReason, Waker};

/// All that belongs to one open pattern.
///
/// A tab's tasks end in commands for that same tab. Dropping the tab cancels them and stops its stepping.
pub(crate) struct Tab {
    pub id: TabId,
    pub simulation: Simulation,
    pub camera: Camera,
    pub editor: Editor,
    /// The world in which the camera and the editor's places lie.
    fitted_to: World,
    pub screen: TabScreen,
    /// The checker as the user left it, to be shown again.
    pub left_checker: Option<Box<Checker>>,
    pub tasks: Tasks<TabCommand>,
    /// The notices about this pattern. They go when another replaces it.
    pub notices: Notices,
    recovery_file: RecoveryFile,
    /// The empty document that the tab started with, if it was made for something that had yet to be read.
    placeholder: Option<DocumentId>,
}

impl Tab {
    pub fn new(state: DocumentState, waker: &Waker) -> Self {
        Self {
            id: TabId::unique(),
            camera: Camera::fitting(&state.current),
            fitted_to: state.current.world(),
            simulation: Simulation::new(state, waker.clone()),
            editor: Editor::default(),
            screen: TabScreen::Board,
            left_checker: None,
            tasks: Tasks::new(waker.clone()),
            notices: Notices::default(),
            recovery_file: RecoveryFile::default(),
            placeholder: None,
        }
    }

    /// A tab that shows an empty board until a file has been read into it.
    pub fn with_placeholder(waker: &Waker) -> Self {
        let state = DocumentState::untitled(Biosphere::default());
        Self { placeholder: Some(state.document.id), ..Self::new(state, waker) }
    }

    /// The simulation's current generation.
    pub fn biosphere(&self) -> &Biosphere {
        self.simulation.current()
    }

    /// The rule of the board that the brushes paint on, which in a lesson may be another than the document's.
    pub fn drawing_rule(&self) -> Rule {
        self.screen.board(&self.simulation).rule()
    }

    /// The document's title, which says so if there is unsaved work.
    pub fn marked_title(&self) -> String {
        let unsaved = if self.simulation.state().is_unsaved() { " (unsaved)" } else { "" };
        format!("{}{unsaved}", self.simulation.document().title())
    }

    /// Whether the simulation is running, or slow motion is.
    pub fn is_running(&self) -> bool {
        self.screen.slow_motion().map_or(self.simulation.is_running(), |slow_motion| slow_motion.is_playing)
    }

    /// Whether the tab shows its placeholder, untouched. That is neither autosaved nor a step of undo.
    pub fn shows_placeholder(&self) -> bool {
        self.placeholder == Some(self.simulation.document().id)
            && self.simulation.undo_label().is_none()
            && self.simulation.redo_label().is_none()
    }

    /// The outcomes of the tasks that have ended, and a new check if the checker's file has changed.
    pub fn take_finished(&mut self) -> Vec<Result<TabCommand, String>> {
        let mut finished = self.tasks.take_finished();
        if let TabScreen::Checker(checker) = &self.screen
            && let Some(watch) = &checker.watch
        {
            finished.extend(watch.take_outcome().map(|_| Ok(CheckerCommand::CheckAgain.into())));
        }
        finished
    }

    /// Collects new generations. A run waits during a drag or a slow edit, which need the board to stay
    /// as it is.
    pub fn poll_simulation(&mut self, pacing: Pacing) -> Option<StopReason> {
        let is_held = self.editor.drag.is_some() || self.tasks.is_busy_with(TaskKind::Editing);
        let stop = self.simulation.poll(pacing, is_held);
        self.refit_if_world_changed();
        stop
    }

    /// Fits the view, and forgets the selection and the other places that belong to the board before.
    pub fn refit(&mut self) {
        let editor = &mut self.editor;
        (editor.selection, editor.cursor, editor.drag, editor.symmetry) = (None, None, None, None);
        (self.camera, self.fitted_to) = (Camera::fitting(self.biosphere()), self.biosphere().world());
    }

    /// An edit can change the world, and so can going back or forward in time past such an edit.
    pub fn refit_if_world_changed(&mut self) {
        if self.biosphere().world() != self.fitted_to {
            self.refit();
        }
    }

    /// Ends the tab. Its recovery file joins `unsaved_boards` if it has unsaved edits, and is removed if not.
    pub fn close(self, store: &DiskStore, unsaved_boards: &mut Vec<UnsavedBoard>) {
        self.recovery_file.close(store, unsaved_boards);
    }

    /// Queues the recovery file to be written, if the board or the view has changed.
    pub fn autosave(&mut self, store: &DiskStore, unsaved_boards: &mut Vec<UnsavedBoard>) {
        if !self.shows_placeholder() {
            let is_stepping = self.simulation.is_running() || self.simulation.destination().is_some();
            self.recovery_file.update(
                self.simulation.state(),
                self.camera,
                is_stepping,
                store,
                unsaved_boards,
            );
        }
    }
}
