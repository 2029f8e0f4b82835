//! Keeps the recovery file of an open pattern up to date.

use std::time::{Duration, SystemTime};

use super::recovery_format::RecoveryBoard;
use super::writer::PendingWrite;
use super::{DiskStore, UnsavedBoard, WRITE_DELAY};
use crate::app::camera::Camera;
use crate::simulation::DocumentState;

/// A stepping board can be computed again from its last edit, so it is written only this often.
const WRITE_DELAY_WHILE_STEPPING: Duration = Duration::from_secs(30);

/// The recovery file of one tab. It knows what was last queued, so an unchanged board is not written again.
///
/// Each document has a file of its own. When another document replaces it in the tab, its file is kept if it
/// has unsaved edits, and removed if not.
#[derive(Default)]
pub(crate) struct RecoveryFile {
    /// The board that was last queued, and the delay that it was given.
    queued: Option<(RecoveryBoard, Duration)>,
}

impl RecoveryFile {
    /// Queues `state` to be written, if it changed. A replaced document that is kept joins `unsaved_boards`.
    pub fn update(
        &mut self,
        state: &DocumentState,
        camera: Camera,
        is_stepping: bool,
        store: &DiskStore,
        unsaved_boards: &mut Vec<UnsavedBoard>,
    ) {
        let same_edits = self.queued.as_ref().filter(|(queued, _)| have_same_edits(&queued.state, state));
        let delay =
            if is_stepping && same_edits.is_some() { WRITE_DELAY_WHILE_STEPPING } else { WRITE_DELAY };
        let is_up_to_date = same_edits.is_some_and(|(queued, queued_delay)| {
            queued.camera == camera
                && queued.state.current.is_clone_of(&state.current)
                && *queued_delay <= delay
        });
        if is_up_to_date {
            return;
        }
        let board = RecoveryBoard { state: state.clone(), camera, was_open: true };
        let path = store.recovery_path(state.document.id);
        unsaved_boards.retain(|unsaved| unsaved.path != path);
        store.writer.send(path, PendingWrite::Board(Box::new(board.clone())), delay);
        if let Some((before, _)) = self.queued.replace((board, delay))
            && before.state.document.id != state.document.id
        {
            keep_or_discard(before, store, unsaved_boards);
        }
    }

    /// Keeps or removes the file, as when its document is replaced.
    pub fn close(self, store: &DiskStore, unsaved_boards: &mut Vec<UnsavedBoard>) {
        if let Some((board, _)) = self.queued {
            keep_or_discard(board, store, unsaved_boards);
        }
    }
}

fn keep_or_discard(replaced: RecoveryBoard, store: &DiskStore, unsaved_boards: &mut Vec<UnsavedBoard>) {
    let path = store.recovery_path(replaced.state.document.id);
    if !replaced.state.is_unsaved() {
        return store.discard(path);
    }
    let (title, summary, written) = (replaced.state.document.title(), replaced.summary(), SystemTime::now());
    unsaved_boards.insert(0, UnsavedBoard { path: path.clone(), title, summary, written });
    let closed = RecoveryBoard { was_open: false, ..replaced };
    store.writer.send(path, PendingWrite::Board(Box::new(closed)), WRITE_DELAY);
}

/// Whether two states would give the same recovery file, apart from the generation on view.
fn have_same_edits(a: &DocumentState, b: &DocumentState) -> bool {
    a.document.id == b.document.id
        && a.document.file == b.document.file
        && a.saved_generation() == b.saved_generation()
        && a.start.is_clone_of(&b.start)
        && a.last_edit().is_clone_of(b.last_edit())
        && a.later_edits().count() == b.later_edits().count()
        && a.later_edits().zip(b.later_edits()).all(|(a, b)| a.is_clone_of(b))
}
