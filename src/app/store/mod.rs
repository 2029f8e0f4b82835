//! What outlives the window: the settings, and a recovery file for each board.
//!
//! ```text
//! settings.json
//! boards/WINDOW.lock            locked for as long as that window is open
//! boards/WINDOW-DOCUMENT.board  each open board, and each replaced one with unsaved edits
//! boards/WINDOW.tabs            the order of its tabs, if it has several
//! ```
//!
//! A window writes only files that bear its own name, so two windows never overwrite each other. When a
//! window quits or is killed, its lock becomes free, and the next window may take its files.

mod abandoned;
mod recovery_file;
mod recovery_format;
mod returning;
mod settings_file;
mod tab_order;
mod versioned;
mod writer;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use abandoned::AbandonedBoard;
pub(crate) use recovery_file::RecoveryFile;
pub(crate) use recovery_format::RecoveryBoard;
use recovery_format::RecoveryHeader;
use returning::BoardUse;
pub(crate) use settings_file::read_settings;
use tab_order::TabOrder;
use versioned::{StoredFileError, set_aside};
use writer::{AutosaveWriter, PendingWrite};
pub(crate) use writer::{WriteFailure, WriteQueue};

use super::settings::Settings;
use crate::life::Progress;
use crate::simulation::{DocumentId, Waker};

/// A change waits this long to be written, so that a burst of changes costs one write.
const WRITE_DELAY: Duration = Duration::from_secs(1);

/// A recovery file with unsaved edits, whose board is not open in any window.
pub(crate) struct UnsavedBoard {
    pub path: PathBuf,
    pub title: String,
    pub summary: String,
    pub written: SystemTime,
}

/// What earlier windows left for this one.
#[derive(Default)]
pub(crate) struct StoredSession {
    pub settings: Settings,
    /// The recovery files of the boards that come back as tabs, in order.
    pub tabs: Vec<PathBuf>,
    /// The index of the one that was on view.
    pub on_view: usize,
    /// The latest is first.
    pub unsaved_boards: Vec<UnsavedBoard>,
}

/// One window's access to the folder of settings and recovery files. It writes them in the background.
pub(crate) struct DiskStore {
    folder: PathBuf,
    /// The random name with which this window's files begin.
    window: String,
    problems: Vec<String>,
    stored_settings: Settings,
    stored_tabs: Option<TabOrder>,
    /// Settings from a later release are not overwritten.
    may_write_settings: bool,
    /// This is dropped before the lock, so that the last files are whole before another window may take them.
    writer: AutosaveWriter,
    _lock: Option<File>,
}

impl DiskStore {
    /// `launched` is the file that the window was asked to open.
    pub fn open(folder: PathBuf, launched: Option<&Path>, waker: &Waker) -> (Self, StoredSession) {
        let window = format!("{:016x}", fastrand::u64(..));
        let mut problems = Vec::new();
        let boards = folder.join("boards");
        let lock =
            fs::create_dir_all(&boards).and_then(|()| File::create(abandoned::lock_path(&boards, &window)));
        // If the folder cannot be written, the first write says so.
        let lock = lock.ok().inspect(|lock| drop(lock.try_lock()));

        let settings = read_settings(&folder);
        let may_write_settings = !matches!(settings, Err(StoredFileError::Unusable(_)));
        let settings = settings.unwrap_or_else(|why| {
            problems.push(set_aside(&settings_file::path(&folder), why));
            Settings::default()
        });
        let found = abandoned::collect_boards(&boards, &window, &mut problems);
        let store = Self {
            folder,
            window,
            problems,
            stored_settings: settings.clone(),
            stored_tabs: None,
            may_write_settings,
            writer: AutosaveWriter::spawn(waker.clone()),
            _lock: lock,
        };
        let session = store.take_over(returning::decide(&boards, found, launched));
        (store, StoredSession { settings, ..session })
    }

    /// Makes the returning boards this window's at once, so that they stay together whatever happens to it.
    fn take_over(&self, boards: Vec<(AbandonedBoard, BoardUse)>) -> StoredSession {
        let mut session = StoredSession::default();
        for (AbandonedBoard { mut path, window, header, written, .. }, usage) in boards {
            let _ = fs::remove_file(tab_order::path(&self.boards(), &window));
            match usage {
                BoardUse::Tab { is_on_view } => {
                    let own = self.recovery_path(DocumentId(fastrand::u64(..)));
                    if fs::rename(&path, &own).is_ok() {
                        path = own;
                    }
                    if is_on_view {
                        session.on_view = session.tabs.len();
                    }
                    session.tabs.push(path.clone());
                }
                BoardUse::Kept => {}
                BoardUse::Removed => drop(fs::remove_file(&path)),
            }
            // A returning board is listed until it has been read, which the user may cancel.
            let RecoveryHeader { title, summary, unsaved, .. } = header;
            session.unsaved_boards.extend(unsaved.then_some(UnsavedBoard { path, title, summary, written }));
        }
        session.unsaved_boards.sort_by_key(|board| std::cmp::Reverse(board.written));
        session
    }

    /// Queues the order of the tabs to be written, if it changed.
    pub fn autosave_tabs(&mut self, documents: &[DocumentId], on_view: DocumentId) {
        let names = || documents.iter().map(|&document| self.recovery_name(document)).collect();
        let order = (documents.len() > 1).then(|| TabOrder::new(names(), self.recovery_name(on_view)));
        if order != self.stored_tabs {
            self.stored_tabs.clone_from(&order);
            let write = order.map_or(PendingWrite::Remove, PendingWrite::Tabs);
            self.writer.send(tab_order::path(&self.boards(), &self.window), write, WRITE_DELAY);
        }
    }

    /// Queues the settings to be written, if they changed.
    pub fn autosave_settings(&mut self, settings: &Settings) {
        if *settings != self.stored_settings && self.may_write_settings {
            self.stored_settings = settings.clone();
            let write = PendingWrite::Settings(settings.clone());
            self.writer.send(settings_file::path(&self.folder), write, WRITE_DELAY);
        }
    }

    /// Renames a recovered file so that it is this window's. If another window was faster, both have the
    /// board.
    pub fn adopt(&self, file: &Path, document: DocumentId) {
        let _ = fs::rename(file, self.recovery_path(document));
    }

    /// Queues a recovery file to be removed.
    pub fn discard(&self, file: PathBuf) {
        self.writer.send(file, PendingWrite::Remove, WRITE_DELAY);
    }

    /// The files that are yet to be written. Quit and a logout use it to write them at once.
    pub fn write_queue(&self) -> Arc<WriteQueue> {
        self.writer.queue.clone()
    }

    pub fn take_problems(&mut self) -> Vec<String> {
        self.problems.drain(..).chain(self.writer.take_problems()).collect()
    }

    pub fn recovery_path(&self, document: DocumentId) -> PathBuf {
        self.boards().join(self.recovery_name(document))
    }

    fn recovery_name(&self, document: DocumentId) -> String {
        format!("{}-{:016x}.board", self.window, document.0)
    }

    fn boards(&self) -> PathBuf {
        self.folder.join("boards")
    }
}

/// Reads a recovery file. It stays where it is until it is adopted, unless it is damaged.
pub(crate) fn read_recovery_file(
    file: &Path,
    memory: usize,
    progress: &Progress,
) -> Result<RecoveryBoard, String> {
    recovery_format::read(file, memory, progress).map_err(|why| set_aside(file, why))
}
