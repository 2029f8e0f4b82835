use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::board_file::{self, Board};
use super::settings_file;
use crate::app::settings::Settings;
use crate::files;
use crate::simulation::{Waker, guarded};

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
            let mut was_failing = false;
            while let Some(batch) = gather(&inbox) {
                let failure = batch.iter().fold(None, |failure, (path, entry)| {
                    // After a failure, a file that was to be removed may be the only copy.
                    let skipped = failure.is_some() && matches!(entry, Entry::Remove);
                    if skipped { failure } else { guarded(|| write(path, entry)).err().or(failure) }
                });
                if let Some(cause) = failure.as_ref().filter(|_| !was_failing) {
                    let _ = report.send(format!(
                        "Your work cannot be kept for next time, so save it before you quit. {cause}"
                    ));
                    waker();
                }
                was_failing = failure.is_some();
            }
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

fn gather(inbox: &mpsc::Receiver<(PathBuf, Entry)>) -> Option<Vec<(PathBuf, Entry)>> {
    let mut batch = vec![inbox.recv().ok()?];
    let due = Instant::now() + GATHERING;
    while let Ok((path, entry)) = inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
        batch.retain(|(earlier, _)| *earlier != path);
        batch.push((path, entry));
    }
    batch.sort_by_key(|(_, entry)| matches!(entry, Entry::Remove));
    Some(batch)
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
