//! Restores and discards recovery files.

use std::path::{Path, PathBuf};

use super::document::{cancel_opening, open};
use crate::app::command::{RecoveryCommand, TabCommand};
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::store::{self, DiskStore, RecoveryBoard, UnsavedBoard};
use crate::app::tab::Tab;
use crate::app::tasks::{TaskKind, Tasks};

pub(crate) fn apply(
    command: RecoveryCommand,
    unsaved_boards: &mut Vec<UnsavedBoard>,
    is_announcing: &mut bool,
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
        RecoveryCommand::StopAnnouncing => *is_announcing = false,
    }
}

pub(crate) fn start_restoring(
    file: PathBuf,
    tasks: &mut Tasks<TabCommand>,
    notices: &mut Notices,
    settings: &Settings,
) {
    cancel_opening(tasks, notices);
    // Unlike an opened file, it gets the whole budget, since an earlier release stored boards that large.
    let memory = settings.memory();
    tasks.start(TaskKind::Opening, move |progress| {
        let outcome = store::read_recovery_file(&file, memory, progress).map(Box::new);
        Ok(TabCommand::Restored(file, outcome))
    });
}

pub(crate) fn finish_restoring(
    file: &Path,
    outcome: Result<Box<RecoveryBoard>, String>,
    tab: &mut Tab,
    unsaved_boards: &mut Vec<UnsavedBoard>,
    notices: &mut Notices,
    store: Option<&DiskStore>,
) {
    unsaved_boards.retain(|board| board.path != file);
    match outcome {
        Ok(board) => {
            if let Some(store) = store {
                store.adopt(file, board.state.document.id);
            }
            open(board.state, tab, notices);
            tab.camera = board.camera;
        }
        Err(message) => notices.fail(message),
    }
}
