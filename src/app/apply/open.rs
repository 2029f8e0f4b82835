//! Brings in a pattern from the library, a file or pasted text, to open it or to stamp it.

use super::document::{cancel_opening, open};
use crate::app::camera::Camera;
use crate::app::command::{OpenCommand, TabCommand};
use crate::app::dialogs::{Dialog, Dialogs, ReadingDialog};
use crate::app::editor::PendingStamp;
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::tab::Tab;
use crate::app::tasks::{TaskKind, Tasks};
use crate::app::text_source::TextSource;
use crate::engine::Biosphere;
use crate::files::{FileStamp, Opened, ReadOptions, library};
use crate::simulation::{DocumentFile, DocumentState};

pub(crate) fn apply(
    command: OpenCommand,
    tab: &mut Tab,
    settings: &mut Settings,
    dialogs: &mut Dialogs,
    notices: &mut Notices,
) {
    match command {
        OpenCommand::OpenEntry(index) => open_entry(index, tab, notices),
        OpenCommand::StampEntry(index) => {
            if let Some(entry) = library::entries().get(index) {
                prepare_stamp(&entry.pattern.biosphere, tab, notices);
            }
        }
        OpenCommand::Load(source, reading) => {
            load(source, settings.read_options(reading), &mut tab.tasks, notices)
        }
        OpenCommand::Loaded(source, opened, stamp) => loaded(source, *opened, stamp, tab, settings, notices),
        OpenCommand::LoadFailed(source, error) => match ReadingDialog::about(source, &error) {
            Some(dialog) => dialogs.enqueue(tab.id, Dialog::Reading(Box::new(dialog))),
            None if error.is_out_of_memory() => {
                notices.fail(format!("Could not read {error}. File, Settings can raise it."));
            }
            None => notices.fail(format!("Could not read {error}")),
        },
    }
}

fn open_entry(index: usize, tab: &mut Tab, notices: &mut Notices) {
    let Some(entry) = library::entries().get(index).filter(|_| tab.screen.is_board()) else { return };
    let is_on_view = tab.biosphere().is_clone_of(&entry.pattern.biosphere)
        && *tab.simulation.document().notes == entry.pattern.notes
        && !tab.simulation.is_running();
    if is_on_view {
        // It is not opened again, so that a held key does not fill the undo history.
        tab.camera = Camera::fitting(tab.biosphere());
    } else {
        open(DocumentState::opened(entry.pattern.clone(), None), tab, notices);
    }
}

fn load(source: TextSource, options: ReadOptions, tasks: &mut Tasks<TabCommand>, notices: &mut Notices) {
    let kind = if matches!(source, TextSource::Paste(_)) { TaskKind::Pasting } else { TaskKind::Opening };
    if kind == TaskKind::Opening {
        cancel_opening(tasks, notices);
    }
    tasks.start(kind, move |progress| {
        // The stamp is taken first, so that a change during the reading counts as someone else's.
        let stamp = if let TextSource::File(path) = &source { FileStamp::of(path) } else { None };
        Ok(TabCommand::Open(match source.read(&options, progress) {
            Ok(opened) => OpenCommand::Loaded(source, Box::new(opened), stamp),
            Err(error) => OpenCommand::LoadFailed(source, Box::new(error)),
        }))
    });
}

fn loaded(
    source: TextSource,
    opened: Opened,
    stamp: Option<FileStamp>,
    tab: &mut Tab,
    settings: &mut Settings,
    notices: &mut Notices,
) {
    match source {
        TextSource::Paste(_) if tab.screen.is_board() => {
            prepare_stamp(&opened.pattern.biosphere, tab, notices)
        }
        TextSource::Paste(_) => {}
        TextSource::Clipboard(_) => {
            open(DocumentState::opened(opened.pattern, None).saved_at(None), tab, notices)
        }
        TextSource::File(path) => {
            let path = std::path::absolute(&path).unwrap_or(path);
            settings.note_recent(&path);
            let file = DocumentFile { path, format: opened.format, stamp };
            open(DocumentState::opened(opened.pattern, Some(file)), tab, notices);
        }
    }
    opened.notices.into_iter().for_each(|notice| notices.warn(notice));
}

fn prepare_stamp(pattern: &Biosphere, tab: &mut Tab, notices: &mut Notices) {
    let (pattern_rule, board_rule) = (pattern.rule(), tab.biosphere().rule());
    let (converted, loss) = pattern.with_rule_and_loss(board_rule);
    tab.editor.pending_stamp = PendingStamp::new(&converted);
    notices.drop_temporary();
    if pattern.is_empty() {
        notices.say("That pattern has no critters to stamp.");
    } else if let Some(loss) = loss {
        notices.warn(format!("That pattern is for the rule {pattern_rule}. {loss}"));
    } else if pattern_rule != board_rule {
        notices.say(format!("That pattern is for the rule {pattern_rule}; this board follows {board_rule}."));
    }
}
