//! Restores and discards recovery files.

use std::path::{Path, PathBuf};

use super::document::{OPENING_CANCELED, cancel_opening};
use crate::app::command::{Commands, OpenedDocument, RecoveryCommand, TabCommand, TabsCommand};
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::store::{self, DiskStore, RecoveryBoard, UnsavedBoard};
use crate::app::tab::Tab;
use crate::app::tasks::TaskKind;

pub(crate) fn apply(
    command: RecoveryCommand,
    unsaved_boards: &mut Vec<UnsavedBoard>,
    store: Option<&DiskStore>,
) {
    let Some(store) = store else { return };
    let mut discard = |file: PathBuf| {
        unsaved_boards.retain(|board| board.path != file);
        store.discard(file);
    };
    match command {
        RecoveryCommand::Discard(file) => discard(file),
        RecoveryCommand::DiscardFileOf(document) => discard(store.recovery_path(document)),
    }
}

pub(crate) fn start_restoring(file: PathBuf, tab: &mut Tab, settings: &Settings, store: Option<&DiskStore>) {
    if cancel_opening(&mut tab.tasks) {
        tab.notices.say(OPENING_CANCELED);
    }
    // Unlike an opened file, it gets the whole budget, since an earlier release stored boards that large.
    let (memory, queue) = (settings.memory(), store.map(DiskStore::write_queue));
    tab.tasks.start(TaskKind::Opening, move |progress| {
        // The file of a board that was closed a moment ago is yet to be written. If that fails, so does reading it.
        let _ = queue.map(|queue| queue.write_now());

        let outcome = store::read_recovery_file(&file, memory, progress).map(Box::new);
        Ok(TabCommand::Restored(file, outcome))
    });
}

pub(crate) fn finish_restoring(
    file: &Path,
    outcome: Result<Box<RecoveryBoard>, String>,
    unsaved_boards: &mut Vec<UnsavedBoard>,
    notices: &mut Notices,
    store: Option<&DiskStore>,
    next: &mut Commands,
) {
    unsaved_boards.retain(|board| board.path != file);
    match outcome {
        Ok(board) => {
            if let Some(store) = store {
                store.adopt(file, board.state.document.id);
            }
            let opened =
                OpenedDocument { state: board.state, camera: Some(board.camera), warnings: Vec::new() };
            next.push(TabsCommand::Open(Box::new(opened)));
        }
        Err(message) => notices.fail(message),
    }
}
