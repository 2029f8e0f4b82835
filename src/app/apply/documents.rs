//! Changing what the window holds: files, the library, and work from earlier windows.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::camera::Camera;
use crate::app::command::{Command, Source};
use crate::app::dialogs::{Dialog, ReadingDialog};
use crate::app::learn::Screen;
use crate::app::store::Recovered;
use crate::app::tasks::TaskKind;
use crate::engine::Biosphere;
use crate::files::{self, ListReading, Notes, Opened, Pattern, ReadError, ReadOptions, library};
use crate::life::Progress;
use crate::simulation::{Document, Simulation, Undo, Work};

/// The ninth starting biosphere, or an empty board to stand in while something else is opened.
pub(in crate::app) fn first_work(is_first_launch: bool) -> Work {
    match library::starters().last().filter(|_| is_first_launch) {
        Some(entry) => work_from(entry.pattern.clone(), None, None),
        None => Work::fresh(Document::new(Notes::default(), None, None), Biosphere::default()),
    }
}

fn work_from(pattern: Pattern, path: Option<PathBuf>, format: Option<files::Format>) -> Work {
    Work::fresh(Document::new(pattern.notes, path, format), pattern.biosphere)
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
    }

    fn open(&mut self, work: Work) {
        self.state.screen = Screen::Board;
        self.state.editor.ghost = None;
        self.state.tasks.cancel(TaskKind::Opening);
        // The empty board that stood in at launch is nothing to go back to.
        let simulation = &self.state.simulation;
        let stood_in = simulation.undo_label().is_none()
            && *simulation.current() == Biosphere::default()
            && simulation.document().notes == Notes::default();
        let undo =
            if stood_in && simulation.redo_label().is_none() { Undo::WithPrevious } else { Undo::As("Open") };
        self.changing_document(|simulation| simulation.open(undo, work));
    }

    pub(super) fn open_entry(&mut self, index: usize) {
        if let (Some(entry), Screen::Board) = (library::entries().get(index), &self.state.screen) {
            self.open(work_from(entry.pattern.clone(), None, None));
        }
    }

    pub(super) fn stamp_entry(&mut self, index: usize) {
        if let Some(entry) = library::entries().get(index) {
            self.float(&entry.pattern.biosphere);
        }
    }

    pub(super) fn open_board(&mut self, name: &str, biosphere: Biosphere) {
        let notes = Notes { name: Some(name.to_owned()), ..Notes::default() };
        self.open(work_from(Pattern { biosphere, notes }, None, None));
    }

    pub(super) fn load(&mut self, source: Source, list: Option<ListReading>) {
        let options = ReadOptions { memory: self.state.settings.memory(), list };
        self.state.tasks.start(TaskKind::Opening, move |progress| match read(&source, &options, progress) {
            Ok(opened) => Ok(Command::Loaded(source, Box::new(opened))),
            Err(error) if error.readings().is_empty() => Err(error.to_string()),
            Err(error) => {
                let preview = |&reading| {
                    let outcome = read(&source, &ReadOptions { list: Some(reading), ..options }, progress);
                    (
                        reading,
                        outcome.map(|opened| opened.pattern.biosphere).map_err(|error| error.to_string()),
                    )
                };
                let previews = error.readings().iter().map(preview).collect();
                Ok(Dialog::Reading(ReadingDialog::new(source, previews)).into())
            }
        });
    }

    pub(super) fn loaded(&mut self, source: Source, opened: Opened) {
        match source {
            Source::Paste(_) if matches!(self.state.screen, Screen::Board) => {
                self.float(&opened.pattern.biosphere)
            }
            Source::Paste(_) => {}
            Source::Clipboard(_) => {
                self.open(Work { unsaved: true, ..work_from(opened.pattern, None, None) })
            }
            Source::File(path) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                self.state.settings.note_recent(&path);
                self.open(work_from(opened.pattern, Some(path), opened.format));
            }
        }
        opened.notices.into_iter().for_each(|notice| self.state.notices.warn(notice));
    }

    pub(super) fn recover(&mut self, path: PathBuf) {
        if let Some(store) = &self.store {
            let recovery = store.recover(path.clone(), self.state.settings.memory());
            self.state.offers.retain(|offer| offer.path != path);
            self.state.announces_offers = false;
            self.state.tasks.start(TaskKind::Opening, move |progress| {
                Ok(Command::Recovered(Box::new(recovery(progress)?)))
            });
        }
    }

    pub(super) fn recovered(&mut self, Recovered { work, camera, file }: Recovered) {
        if let Some(store) = &self.store {
            store.adopt(file, work.document.id);
        }
        self.open(work);
        self.state.camera = camera;
    }

    pub(super) fn discard(&mut self, path: &Path) {
        self.state.offers.retain(|offer| offer.path != path);
        if let Some(store) = &self.store {
            store.discard(path.to_owned());
        }
    }
}

fn read(source: &Source, options: &ReadOptions, progress: &Progress) -> Result<Opened, ReadError> {
    match source {
        Source::File(path) => files::open(path, options, progress),
        Source::Clipboard(text) | Source::Paste(text) => {
            files::read(text.as_bytes(), "The clipboard", options, progress)
        }
    }
}
