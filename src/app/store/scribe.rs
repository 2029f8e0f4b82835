use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::board_file::{self, Board};
use super::settings_file;
use crate::app::settings::Settings;
use crate::files;
use crate::simulation::{Waker, guarded, step_aside};

/// Changes are gathered for this long, and only the latest for each file is written.
const GATHERING: Duration = Duration::from_secs(1);

pub(super) enum Entry {
    Settings(Settings),
    Board(Box<Board>),
    Remove,
}

/// The thread that writes the store's files. Dropping it waits until all is written.
pub(super) struct Scribe {
    entries: Option<mpsc::Sender<(PathBuf, Entry)>>,
    problems: mpsc::Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl Scribe {
    pub fn spawn(waker: Waker) -> Self {
        let ((entries, inbox), (report, problems)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            step_aside();
            // What could not be written is tried again with the next change, and at the end.
            let (mut batch, mut was_failing) = (Vec::new(), false);
            while gather(&inbox, &mut batch) {
                let failure = write_all(&mut batch);
                if let Some(cause) = failure.as_ref().filter(|_| !was_failing) {
                    let _ = report.send(format!(
                        "Your work cannot be kept for next time, so save it before you quit. {cause}"
                    ));
                    waker();
                }
                was_failing = failure.is_some();
            }
            write_all(&mut batch);
        });
        Self { entries: Some(entries), problems, thread: Some(thread) }
    }

    pub fn send(&self, path: PathBuf, entry: Entry) {
        if let Some(entries) = &self.entries {
            let _ = entries.send((path, entry));
        }
    }

    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.problems.try_iter()
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.entries = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Adds the next second's entries to `batch`. False once the window is gone.
fn gather(inbox: &mpsc::Receiver<(PathBuf, Entry)>, batch: &mut Vec<(PathBuf, Entry)>) -> bool {
    let Ok(first) = inbox.recv() else { return false };
    let due = Instant::now() + GATHERING;
    let others =
        std::iter::from_fn(|| inbox.recv_timeout(due.saturating_duration_since(Instant::now())).ok());
    for (path, entry) in std::iter::once(first).chain(others) {
        batch.retain(|(earlier, _)| *earlier != path);
        batch.push((path, entry));
    }
    true
}

/// Leaves in `batch` what failed, and tells why. Removals come last, and wait while anything fails.
fn write_all(batch: &mut Vec<(PathBuf, Entry)>) -> Option<String> {
    batch.sort_by_key(|(_, entry)| matches!(entry, Entry::Remove));
    let mut failure = None;
    batch.retain(|(path, entry)| {
        let waits = failure.is_some() && matches!(entry, Entry::Remove);
        waits || guarded(|| write(path, entry)).map_err(|cause| failure = Some(cause)).is_err()
    });
    failure
}

fn write(path: &Path, entry: &Entry) -> Result<(), String> {
    match entry {
        Entry::Settings(settings) => files::save_with(path, |out| Ok(settings_file::write(settings, out)?)),
        Entry::Board(board) => files::save_with(path, |out| board_file::write(board, out)),
        Entry::Remove => {
            // It may never have been written.
            let _ = std::fs::remove_file(path);
            Ok(())
        }
    }
    .map_err(|error| error.to_string())
}
