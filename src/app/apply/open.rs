//! Brings in a pattern from the library, a file or pasted text, to open it or to stamp it.

use super::document::{OPENING_CANCELED, cancel_opening};
use crate::app::camera::Camera;
use crate::app::command::{Commands, OpenCommand, OpenedDocument, TabCommand, TabsCommand};
use crate::app::dialogs::{Dialog, Dialogs, ReadingDialog};
use crate::app::paste::PendingStamp;
use crate::app::settings::Settings;
use crate::app::tab::Tab;
use crate::app::tasks::TaskKind;
use crate::app::text_source::TextSource;
use crate::engine::Biosphere;
use crate::files::{FileStamp, Opened, ReadError, Reading, library};
use crate::simulation::{DocumentFile, DocumentState, MemoryBudget};

pub(crate) struct OpenHandler<'a> {
    pub tab: &'a mut Tab,
    pub settings: &'a mut Settings,
    pub dialogs: &'a mut Dialogs,
    pub next: &'a mut Commands,
    pub memory: MemoryBudget,
}

impl OpenHandler<'_> {
    pub fn apply(&mut self, command: OpenCommand) {
        match command {
            OpenCommand::OpenEntry(index) => self.open_entry(index),
            OpenCommand::StampEntry(index) => {
                if let Some(entry) = library::entries().get(index) {
                    self.prepare_stamp(&entry.pattern.biosphere);
                }
            }
            OpenCommand::Load(source, reading) => self.load(source, reading),
            OpenCommand::Loaded(source, opened, stamp) => self.loaded(source, *opened, stamp),
            OpenCommand::LoadFailed(source, error) => self.failed(source, &error),
        }
    }

    fn open_entry(&mut self, index: usize) {
        let tab = &mut *self.tab;
        let Some(entry) = library::entries().get(index).filter(|_| tab.screen.is_board()) else { return };
        let is_on_view = tab.biosphere().is_clone_of(&entry.pattern.biosphere)
            && *tab.simulation.document().notes == entry.pattern.notes
            && !tab.simulation.is_running();
        if is_on_view {
            // It is not opened again, so that a held key does not fill the undo history.
            tab.camera = Camera::fitting(tab.biosphere());
        } else {
            self.next.push(TabsCommand::open(DocumentState::opened(entry.pattern.clone(), None)));
        }
    }

    fn load(&mut self, source: TextSource, reading: Reading) {
        let kind = match source {
            TextSource::Paste(_) => TaskKind::Pasting,
            TextSource::Browsed(_) => TaskKind::Browsing,
            TextSource::File(_) | TextSource::Clipboard(_) => TaskKind::Opening,
        };
        if kind != TaskKind::Pasting && cancel_opening(&mut self.tab.tasks) {
            self.tab.notices.say(OPENING_CANCELED);
        }
        let options = self.memory.read_options(reading);
        self.tab.tasks.start(kind, move |progress| {
            // The stamp is taken first, so that a change during the reading counts as someone else's.
            let stamp = source.path().and_then(FileStamp::of);
            Ok(TabCommand::Open(match source.read(&options, progress) {
                Ok(opened) => OpenCommand::Loaded(source, Box::new(opened), stamp),
                Err(error) => OpenCommand::LoadFailed(source, Box::new(error)),
            }))
        });
    }

    fn loaded(&mut self, source: TextSource, opened: Opened, stamp: Option<FileStamp>) {
        let Opened { pattern, format, notices: warnings } = opened;
        let file = match source {
            TextSource::Paste(_) => {
                if self.tab.screen.is_board() {
                    self.prepare_stamp(&pattern.biosphere);
                }
                return warnings.into_iter().for_each(|warning| self.tab.notices.warn(warning));
            }
            TextSource::Clipboard(_) => None,
            TextSource::Browsed(path) => Some(DocumentFile { path, format, stamp }),
            TextSource::File(path) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                self.settings.note_recent(&path);
                Some(DocumentFile { path, format, stamp })
            }
        };
        let state = DocumentState::opened(pattern, file);
        self.next.push(TabsCommand::Open(Box::new(OpenedDocument { state, camera: None, warnings })));
    }

    fn failed(&mut self, source: TextSource, error: &ReadError) {
        let notices = &mut self.tab.notices;
        let is_browsed = matches!(source, TextSource::Browsed(_));
        match ReadingDialog::about(source, error) {
            Some(_) if is_browsed => {
                notices.say("This file can be read in several ways. Click it, or open it, to choose one.")
            }
            // The folder's list goes on marking the file, so the notice need not stay.
            None if is_browsed => notices.say(format!("Could not read {error}")),
            Some(dialog) => self.dialogs.enqueue(self.tab.id, Dialog::Reading(Box::new(dialog))),
            None if error.is_out_of_memory() => {
                let is_shared = self.memory.0 < self.settings.memory();
                let other_way = if is_shared { ", and closing other tabs frees some" } else { "" };
                notices.fail(format!("Could not read {error}. File, Settings can raise it{other_way}."));
            }
            None => notices.fail(format!("Could not read {error}")),
        }
    }

    fn prepare_stamp(&mut self, pattern: &Biosphere) {
        let (pattern_rule, board_rule) = (pattern.rule(), self.tab.biosphere().rule());
        let (converted, loss) = pattern.with_rule_and_loss(board_rule);
        let Tab { editor, notices, .. } = self.tab;
        editor.pending_stamp = PendingStamp::new(&converted);
        notices.drop_temporary();
        if pattern.is_empty() {
            notices.say("That pattern has no critters to stamp.");
        } else if let Some(loss) = loss {
            notices.warn(format!("That pattern is for the rule {pattern_rule}. {loss}"));
        } else if pattern_rule != board_rule {
            notices.say(format!(
                "That pattern is for the rule {pattern_rule}; this board follows {board_rule}."
            ));
        }
    }
}
