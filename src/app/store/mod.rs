//! What outlives the window: the settings, and recovery files for the boards.
//!
//! ```text
//! settings.json
//! boards/WINDOW.lock            locked for as long as that window is open
//! boards/WINDOW-DOCUMENT.board  the board on view, and each earlier one with unsaved edits
//! ```
//!
//! A window writes only files that bear its own name, so two never overwrite each other. The files of
//! a window whose lock is free, because it quit or was killed, are there for the next to take.

mod board_file;
mod settings_file;
mod writer;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use board_file::{Board, Header};
pub(crate) use settings_file::read_settings;
use writer::{AutosaveWriter, Entry};
pub(crate) use writer::{Pending, WriteFailure};

use super::camera::Camera;
use super::settings::Settings;
use crate::files::DRAFT_PREFIX;
use crate::life::Progress;
use crate::simulation::{DocumentId, Waker, Work};

/// The version of both kinds of file. A change needs a migration, and a sample of the old form as a test.
const VERSION: u32 = 1;
/// Changes are gathered for this long, and only the latest for each file is written.
const GATHERING: Duration = Duration::from_secs(1);
/// A running board can be had again from its last edit, so it is written only this often.
const WHILE_RUNNING: Duration = Duration::from_secs(30);

/// A free lock that is younger may belong to a window that is just about to take it.
const STALE_LOCK: Duration = Duration::from_secs(30);

/// An unfinished file that is older was left by a window that was killed while writing it.
const STALE_DRAFT: Duration = Duration::from_secs(3600);

/// Why a stored file could not be read.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Damaged(String),
    /// It is sound, but not for now: from a later release, say, or past the memory budget.
    LeftAlone(String),
}

/// Unsaved work that no window has on view.
pub(crate) struct Offer {
    pub path: PathBuf,
    pub title: String,
    pub summary: String,
    pub written: SystemTime,
    /// It was on view when its window ended.
    pub was_open: bool,
}

/// What earlier windows left.
#[derive(Default)]
pub(crate) struct Found {
    pub settings: Settings,
    /// The board that was on view in the latest window to end.
    pub last_open: Option<PathBuf>,
    pub offers: Vec<Offer>,
}

pub(crate) struct Recovered {
    pub work: Work,
    pub camera: Camera,
}

pub(crate) struct Store {
    folder: PathBuf,
    window: String,
    problems: Vec<String>,
    stored_settings: Settings,
    /// Settings from a later release are not overwritten.
    may_write_settings: bool,
    /// The board that the writer was last sent, and the delay that it was given.
    stored_board: Option<(Board, Duration)>,
    /// Dropped before the lock, so that the last files are whole before another window may take them.
    writer: AutosaveWriter,
    _lock: Option<File>,
}

impl Store {
    pub fn open(folder: PathBuf, waker: &Waker) -> (Self, Found) {
        let window = format!("{:016x}", fastrand::u64(..));
        let mut problems = Vec::new();
        let boards = folder.join("boards");
        let lock = fs::create_dir_all(&boards).and_then(|()| File::create(lock_path(&boards, &window)));
        // If the folder cannot be written, the first write says so.
        let lock = lock.ok().inspect(|lock| drop(lock.try_lock()));

        let settings = read_settings(&folder);
        let may_write_settings = !matches!(settings, Err(Unreadable::LeftAlone(_)));
        let settings = settings.unwrap_or_else(|why| {
            problems.push(set_aside(&settings_file::path(&folder), why));
            Settings::default()
        });
        let mut found = Found { settings: settings.clone(), ..Found::default() };
        for (path, header, written) in abandoned_boards(&boards, &window, &mut problems) {
            let is_last_open = header.was_open && found.last_open.is_none();
            if is_last_open {
                found.last_open = Some(path.clone());
            }
            if header.unsaved {
                found.offers.push(Offer {
                    path,
                    title: header.title,
                    summary: header.summary,
                    written,
                    was_open: header.was_open,
                });
            } else if !is_last_open {
                let _ = fs::remove_file(path);
            }
        }
        let writer = AutosaveWriter::spawn(waker.clone());
        (
            Self {
                folder,
                window,
                problems,
                stored_settings: settings,
                may_write_settings,
                stored_board: None,
                writer,
                _lock: lock,
            },
            found,
        )
    }

    /// Has them written within about a second, if they changed.
    pub fn remember_settings(&mut self, settings: &Settings) {
        if *settings != self.stored_settings && self.may_write_settings {
            self.stored_settings = settings.clone();
            self.writer.send(settings_file::path(&self.folder), Entry::Settings(settings.clone()), GATHERING);
        }
    }

    /// Likewise for the board. A document that was left with unsaved edits joins the `offers`.
    pub fn remember_board(&mut self, work: Work, camera: Camera, is_moving: bool, offers: &mut Vec<Offer>) {
        let board = Board { work, camera, was_open: true };
        let same_edits = self.stored_board.as_ref().filter(|(stored, _)| stored.has_same_edits(&board));
        let delay = if is_moving && same_edits.is_some() { WHILE_RUNNING } else { GATHERING };
        if same_edits.is_some_and(|(stored, promised)| stored.has_same_view(&board) && *promised <= delay) {
            return;
        }
        let (id, path) = (board.work.document.id, self.board_path(board.work.document.id));
        offers.retain(|offer| offer.path != path);
        self.writer.send(path, Entry::Board(Box::new(board.clone())), delay);
        let before = self.stored_board.replace((board, delay));
        if let Some((left, _)) = before.filter(|(before, _)| before.work.document.id != id) {
            let path = self.board_path(left.work.document.id);
            if left.work.is_unsaved() {
                let (title, summary) = (left.work.document.title(), left.summary());
                offers.insert(
                    0,
                    Offer { path: path.clone(), title, summary, written: SystemTime::now(), was_open: false },
                );
                self.writer.send(path, Entry::Board(Box::new(Board { was_open: false, ..left })), GATHERING);
            } else {
                self.writer.send(path, Entry::Remove, GATHERING);
            }
        }
    }

    /// Makes a recovered file this window's own. If another window was faster, both have the board.
    pub fn adopt(&self, file: PathBuf, document: DocumentId) {
        let _ = fs::rename(file, self.board_path(document));
    }

    pub fn discard(&self, file: PathBuf) {
        self.writer.send(file, Entry::Remove, GATHERING);
    }

    /// What is yet to be written, for whoever ends the window.
    pub fn pending(&self) -> Arc<Pending> {
        self.writer.pending.clone()
    }

    pub fn take_problems(&mut self) -> Vec<String> {
        self.problems.drain(..).chain(self.writer.problems()).collect()
    }

    pub fn board_path(&self, document: DocumentId) -> PathBuf {
        self.folder.join("boards").join(format!("{}-{:016x}.board", self.window, document.0))
    }
}

/// Reads a recovery file, which stays where it is until it is adopted.
pub(crate) fn recover(file: &Path, memory: usize, progress: &Progress) -> Result<Recovered, String> {
    let Board { work, camera, .. } =
        board_file::read(file, memory, progress).map_err(|why| set_aside(file, why))?;
    Ok(Recovered { work, camera })
}

fn lock_path(boards: &Path, window: &str) -> PathBuf {
    boards.join(format!("{window}.lock"))
}

/// The recovery files of windows that are gone, the latest first. Their locks and drafts are tidied away.
fn abandoned_boards(
    boards: &Path,
    own_window: &str,
    problems: &mut Vec<String>,
) -> Vec<(PathBuf, Header, SystemTime)> {
    let is_open = |window: &str| {
        let is_locked = |lock: File| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        window == own_window || File::open(lock_path(boards, window)).is_ok_and(is_locked)
    };
    let mut found = Vec::new();
    for entry in fs::read_dir(boards).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if is_open(name.split(['-', '.']).next().unwrap_or_default()) {
            continue;
        }
        let written =
            entry.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
        let is_older = |limit| written.elapsed().is_ok_and(|age| age > limit);
        if name.ends_with(".board") {
            match board_file::read_header(&path) {
                Ok(header) => found.push((path, header, written)),
                Err(why) => problems.push(set_aside(&path, why)),
            }
        } else if name.ends_with(".lock") && is_older(STALE_LOCK)
            || name.starts_with(DRAFT_PREFIX) && is_older(STALE_DRAFT)
        {
            let _ = fs::remove_file(path);
        }
    }
    found.sort_by_key(|(.., written)| std::cmp::Reverse(*written));
    found
}

/// Renames a damaged file so that it is neither read again nor lost, and says what happened.
fn set_aside(path: &Path, why: Unreadable) -> String {
    match why {
        Unreadable::LeftAlone(cause) => format!("{} was left as it is: {cause}", path.display()),
        Unreadable::Damaged(cause) => {
            let aside = path.with_added_extension(format!("{:04x}.damaged", fastrand::u16(..)));
            match fs::rename(path, &aside) {
                Ok(()) => {
                    format!("A stored file was damaged ({cause}). It is set aside as {}.", aside.display())
                }
                Err(error) => {
                    format!("{} is damaged ({cause}) and could not be set aside: {error}", path.display())
                }
            }
        }
    }
}

/// Reads JSON whose `version` this release knows.
fn parse_versioned<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
    if serde_json::from_slice::<Versioned>(json).map_err(damaged)?.version > VERSION {
        return Err(Unreadable::LeftAlone("a later release of Biosphere wrote it.".into()));
    }
    serde_json::from_slice(json).map_err(damaged)
}
