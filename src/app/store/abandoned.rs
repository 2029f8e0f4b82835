//! Finds the files of windows that have quit or were killed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::recovery_format::{self, RecoveryHeader};
use super::versioned::set_aside;
use crate::files::TEMPORARY_PREFIX;

/// A free lock is removed only at this age, since a new one may belong to a window that is about to take it.
const STALE_LOCK: Duration = Duration::from_secs(30);
/// An unfinished file of this age was left by a window that was killed while writing it.
const STALE_TEMPORARY: Duration = Duration::from_secs(3600);

/// The recovery file of a window that is gone.
pub(super) struct AbandonedBoard {
    pub path: PathBuf,
    /// The file's name, which begins with its window's.
    pub name: String,
    pub window: String,
    pub header: RecoveryHeader,
    pub written: SystemTime,
}

pub(super) fn lock_path(boards: &Path, window: &str) -> PathBuf {
    boards.join(format!("{window}.lock"))
}

/// Lists the recovery files of windows that are gone, the latest first, and removes their locks and
/// temporary files.
pub(super) fn collect_boards(
    boards: &Path,
    own_window: &str,
    problems: &mut Vec<String>,
) -> Vec<AbandonedBoard> {
    let is_open = |window: &str| {
        let is_locked = |lock: File| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        window == own_window || File::open(lock_path(boards, window)).is_ok_and(is_locked)
    };
    let mut found = Vec::new();
    for entry in fs::read_dir(boards).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let window = name.split(['-', '.']).next().unwrap_or_default().to_owned();
        if is_open(&window) {
            continue;
        }
        let written =
            entry.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
        let is_older = |limit| written.elapsed().is_ok_and(|age| age > limit);
        if name.ends_with(".board") {
            match recovery_format::read_header(&path) {
                Ok(header) => found.push(AbandonedBoard { path, name, window, header, written }),
                Err(why) => problems.push(set_aside(&path, why)),
            }
        } else if name.ends_with(".lock") && is_older(STALE_LOCK)
            || name.starts_with(TEMPORARY_PREFIX) && is_older(STALE_TEMPORARY)
        {
            let _ = fs::remove_file(path);
        }
    }
    found.sort_by_key(|board| std::cmp::Reverse(board.written));
    found
}
