//! Changing what the window holds: files, the library, and work from earlier windows.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::camera::Camera;
use crate::app::command::{AppCommand, TextSource};
use crate::app::dialogs::{Dialog, ReadingDialog};
use crate::app::lesson::TabScreen;
use crate::app::store::{self, RecoveryBoard};
use crate::app::tasks::TaskKind;
use crate::engine::Biosphere;
use crate::files::{Notes, Opened, Pattern, Reading, Stamp, library};
use crate::simulation::{Document, DocumentFile, DocumentState, Simulation, UndoStep};

/// The ninth starting biosphere, or an empty board to stand in while something else is opened.
pub(in crate::app) fn first_work(is_first_launch: bool) -> DocumentState {
    let starter = library::starters().last().filter(|_| is_first_launch);
    starter.map_or_else(
        || DocumentState::untitled(Biosphere::default()),
        |entry| work_from(entry.pattern.clone(), None),
    )
}

fn work_from(pattern: Pattern, file: Option<DocumentFile>) -> DocumentState {
    DocumentState::new(Document::new(pattern.notes, file), pattern.biosphere)
}

impl App {
    /// Makes a change after which the window may hold another document or another world.
    pub(super) fn changing_document(&mut self, change: impl FnOnce(&mut Simulation)) {
        self.remember();
        let (document, world) = (self.state.simulation.document().id, self.biosphere().world());
        change(&mut self.state.simulation);
        let now = self.state.simulation.document().id;
        if now != document || self.biosphere().world() != world {
            let editor = &mut self.state.editor;
            (editor.selection, editor.cursor, editor.drag) = (None, None, None);
            self.state.camera = Camera::fitting(self.biosphere());
        }
        // A file that was dropped or slow to open must not get what was meant for the board before it.
        if now != document && self.dialog.as_ref().is_some_and(Dialog::changes_the_board) {
            self.apply(AppCommand::CloseDialog);
        }
    }

    pub(super) fn open(&mut self, work: DocumentState) {
        self.state.screen = TabScreen::Board;
        self.state.editor.pending_stamp = None;
        self.state.notices.drop_temporary();
        self.stop_opening();
        let undo = if self.is_standing_in() { UndoStep::Continued } else { UndoStep::New("Open") };
        self.changing_document(|simulation| simulation.open(undo, work));
    }

    /// The pattern that was asked for last is the one to show.
    fn stop_opening(&mut self) {
        if self.state.tasks.cancel(TaskKind::Opening) {
            self.state.notices.say("The pattern that was still opening was canceled.");
        }
    }

    /// Makes `biosphere` a new document, so that Save cannot write it over the old one's file.
    pub(super) fn start_over(&mut self, label: &'static str, biosphere: &Biosphere) {
        self.remember();
        self.state
            .simulation
            .open(UndoStep::New(label), DocumentState::untitled(biosphere.with_generation(0)));
    }

    pub(super) fn open_entry(&mut self, index: usize) {
        let (Some(entry), TabScreen::Board) = (library::entries().get(index), &self.state.screen) else {
            return;
        };
        let simulation = &self.state.simulation;
        if simulation.current().is_clone_of(&entry.pattern.biosphere)
            && *simulation.document().notes == entry.pattern.notes
            && !simulation.is_running()
        {
            // A held key must not fill the undo history.
            self.fit();
        } else {
            self.open(work_from(entry.pattern.clone(), None));
        }
    }

    pub(super) fn stamp_entry(&mut self, index: usize) {
        if let Some(entry) = library::entries().get(index) {
            self.float(&entry.pattern.biosphere);
        }
    }

    pub(super) fn open_board(&mut self, name: &str, biosphere: Biosphere) {
        let notes = Notes { name: Some(name.to_owned()), ..Notes::default() };
        self.open(work_from(Pattern { biosphere, notes }, None));
    }

    pub(super) fn load(&mut self, source: TextSource, reading: Reading) {
        let kind = if matches!(source, TextSource::Paste(_)) { TaskKind::Pasting } else { TaskKind::Opening };
        if kind == TaskKind::Opening {
            self.stop_opening();
        }
        let options = self.state.settings.read_options(reading);
        self.state.tasks.start(kind, move |progress| {
            // Taken first, so that a change during the reading counts as someone else's.
            let stamp = if let TextSource::File(path) = &source { Stamp::of(path) } else { None };
            match source.read(&options, progress) {
                Ok(opened) => Ok(AppCommand::Loaded(source, Box::new(opened), stamp)),
                Err(error) => match ReadingDialog::about(source, &error) {
                    Some(dialog) => Ok(Dialog::Reading(dialog).into()),
                    None if error.is_out_of_memory() => {
                        Err(format!("Could not read {error}. File, Settings can raise it."))
                    }
                    None => Err(format!("Could not read {error}")),
                },
            }
        });
    }

    pub(super) fn loaded(&mut self, source: TextSource, opened: Opened, stamp: Option<Stamp>) {
        match source {
            TextSource::Paste(_) if matches!(self.state.screen, TabScreen::Board) => {
                self.float(&opened.pattern.biosphere)
            }
            TextSource::Paste(_) => {}
            TextSource::Clipboard(_) => self.open(work_from(opened.pattern, None).saved_at(None)),
            TextSource::File(path) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                self.state.settings.note_recent(&path);
                self.open(work_from(
                    opened.pattern,
                    Some(DocumentFile { path, format: opened.format, stamp }),
                ));
            }
        }
        opened.notices.into_iter().for_each(|notice| self.state.notices.warn(notice));
    }

    pub(super) fn recover(&mut self, file: PathBuf) {
        self.stop_opening();
        // It gets the whole budget, as it did when an earlier release stored it.
        let memory = self.state.settings.memory();
        self.state.tasks.start(TaskKind::Opening, move |progress| {
            let outcome = store::read_recovery_file(&file, memory, progress).map(Box::new);
            Ok(AppCommand::Recovered(file, outcome))
        });
    }

    pub(super) fn recovered(&mut self, file: PathBuf, outcome: Result<Box<RecoveryBoard>, String>) {
        self.state.unsaved_boards.retain(|board| board.path != file);
        match outcome {
            Ok(recovered) => {
                if let Some(store) = &self.store {
                    store.adopt(&file, recovered.state.document.id);
                }
                self.open(recovered.state);
                self.state.camera = recovered.camera;
            }
            Err(message) => self.state.notices.fail(message),
        }
    }

    pub(super) fn discard(&mut self, path: &Path) {
        self.state.unsaved_boards.retain(|board| board.path != path);
        if let Some(store) = &self.store {
            store.discard(path.to_owned());
        }
    }
}
