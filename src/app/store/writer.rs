//! Writes the store's files in the background, and at once when the window ends.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::board_file::{self, Board};
use super::settings_file;
use crate::app::settings::Settings;
use crate::files;
use crate::simulation::{Waker, guarded, step_aside};

pub(super) enum Entry {
    Settings(Settings),
    Board(Box<Board>),
    Remove,
}

/// Why some files could not be written, and which unsaved boards are lost unless they are.
#[derive(Debug)]
pub(crate) struct WriteFailure {
    pub cause: String,
    pub unsaved_titles: Vec<String>,
}

/// The latest entry for each file that is yet to be written. Any thread can have them written.
#[derive(Default)]
pub(crate) struct Pending {
    queue: Mutex<Queue>,
    changed: Condvar,
    /// Held while writing, so that an older entry never lands on top of a newer one.
    writing: Mutex<()>,
}

#[derive(Default)]
struct Queue {
    entries: Vec<(PathBuf, Entry)>,
    /// When the background thread writes next. Entries that failed wait for the next change.
    due: Option<Instant>,
    is_closed: bool,
}

impl Pending {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Blocks until all that was sent is written. What fails stays pending.
    pub fn write_now(&self) -> Result<(), WriteFailure> {
        let _writing = self.writing.lock();
        let mut batch = {
            let mut queue = self.queue();
            queue.due = None;
            std::mem::take(&mut queue.entries)
        };
        let Some(cause) = write_all(&mut batch) else { return Ok(()) };
        let unsaved = batch.iter().filter_map(|(_, entry)| match entry {
            Entry::Board(board) if board.work.is_unsaved() => Some(board.work.document.title()),
            _ => None,
        });
        let failure = WriteFailure { cause, unsaved_titles: unsaved.collect() };
        let entries = &mut self.queue().entries;
        batch.retain(|(path, _)| entries.iter().all(|(newer, _)| newer != path));
        entries.append(&mut batch);
        Err(failure)
    }

    /// False once the window is gone.
    fn wait_until_due(&self) -> bool {
        let mut queue = self.queue();
        while !queue.is_closed {
            queue = match queue.due.map(|due| due.saturating_duration_since(Instant::now())) {
                Some(Duration::ZERO) => return true,
                Some(wait) => {
                    self.changed.wait_timeout(queue, wait).unwrap_or_else(PoisonError::into_inner).0
                }
                None => self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner),
            };
        }
        false
    }
}

/// The window's end of the background thread. Dropping it waits until all is written.
pub(super) struct AutosaveWriter {
    pub pending: Arc<Pending>,
    problems: mpsc::Receiver<String>,
}

impl AutosaveWriter {
    pub fn spawn(waker: Waker) -> Self {
        let (pending, (report, problems)) = (Arc::<Pending>::default(), mpsc::channel());
        let theirs = pending.clone();
        // Without the thread, all is still written at the end.
        let _ = thread::Builder::new().name("autosave".into()).spawn(move || {
            step_aside();
            let mut was_failing = false;
            while theirs.wait_until_due() {
                let failure = theirs.write_now().err();
                if let Some(WriteFailure { cause, .. }) = failure.as_ref().filter(|_| !was_failing) {
                    let _ = report.send(format!(
                        "Your work cannot be kept for next time, so save it before you quit. {cause}"
                    ));
                    waker();
                }
                was_failing = failure.is_some();
            }
        });
        Self { pending, problems }
    }

    /// Has `entry`, or a later one for the same file, written after no more than `delay`.
    pub fn send(&self, path: PathBuf, entry: Entry, delay: Duration) {
        let (mut queue, due) = (self.pending.queue(), Instant::now() + delay);
        queue.entries.retain(|(earlier, _)| *earlier != path);
        queue.entries.push((path, entry));
        if queue.due.is_none_or(|earlier| due < earlier) {
            queue.due = Some(due);
            self.pending.changed.notify_one();
        }
    }

    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.problems.try_iter()
    }
}

impl Drop for AutosaveWriter {
    fn drop(&mut self) {
        self.pending.queue().is_closed = true;
        self.pending.changed.notify_one();
        // The user has been asked already, if there was anything to lose.
        let _ = self.pending.write_now();
    }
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
        Entry::Board(board) => {
            files::save_with(path, |out| board_file::write(board, path.parent().unwrap_or(path), out))
        }
        Entry::Remove => {
            // It may never have been written.
            let _ = std::fs::remove_file(path);
            Ok(())
        }
    }
    .map_err(|error| error.to_string())
}
