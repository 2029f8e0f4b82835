//! What outlives the window: the settings, and a recovery file for each board.
//!
//! ```text
//! settings.json
//! boards/WINDOW.lock            locked for as long as that window is open
//! boards/WINDOW-DOCUMENT.board  each open board, and each replaced one with unsaved edits
//! ```
//!
//! A window writes only files that bear its own name, so two windows never overwrite each other. When a
//! window quits or is killed, its lock becomes free, and the next window may take its files.

mod abandoned;
mod recovery_file;
mod recovery_format;
mod settings_file;
mod versioned;
mod writer;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub(crate) use recovery_file::RecoveryFile;
pub(crate) use recovery_format::RecoveryBoard;
use recovery_format::RecoveryHeader;
pub(crate) use settings_file::read_settings;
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
    /// The board was open when its window ended.
    pub was_open: bool,
}

/// What earlier windows left for this one.
#[derive(Default)]
pub(crate) struct StoredSession {
    pub settings: Settings,
    /// The recovery file of the board that was open in the last window to end.
    pub last_open: Option<PathBuf>,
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
    /// Settings from a later release are not overwritten.
    may_write_settings: bool,
    /// This is dropped before the lock, so that the last files are whole before another window may take them.
    writer: AutosaveWriter,
    _lock: Option<File>,
}

impl DiskStore {
    pub fn open(folder: PathBuf, waker: &Waker) -> (Self, StoredSession) {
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
        let mut session = StoredSession { settings: settings.clone(), ..StoredSession::default() };
        for (path, header, written) in abandoned::collect_boards(&boards, &window, &mut problems) {
            let RecoveryHeader { title, summary, unsaved, was_open, .. } = header;
            let is_last_open = was_open && session.last_open.is_none();
            if is_last_open {
                session.last_open = Some(path.clone());
            }
            if unsaved {
                session.unsaved_boards.push(UnsavedBoard { path, title, summary, written, was_open });
            } else if !is_last_open {
                let _ = fs::remove_file(path);
            }
        }
        let writer = AutosaveWriter::spawn(waker.clone());
        let store = Self {
            folder,
            window,
            problems,
            stored_settings: settings,
            may_write_settings,
            writer,
            _lock: lock,
        };
        (store, session)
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
        self.folder.join("boards").join(format!("{}-{:016x}.board", self.window, document.0))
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
