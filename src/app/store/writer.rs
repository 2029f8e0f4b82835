//! Writes the store's files in the background, and at once when the window ends.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::recovery_format::{self, RecoveryBoard};
use super::settings_file;
use super::tab_order::TabOrder;
use crate::app::settings::Settings;
use crate::files;
use crate::simulation::{Waker, catch_panic, lower_thread_priority};

/// What is to happen to one file.
pub(super) enum PendingWrite {
    Settings(Settings),
    Tabs(TabOrder),
    Board(Box<RecoveryBoard>),
    Remove,
}

/// Why some files could not be written, and which unsaved boards are lost unless they are.
#[derive(Debug)]
pub(crate) struct WriteFailure {
    pub cause: String,
    pub unsaved_titles: Vec<String>,
}

/// The files that are yet to be written, with only the latest entry for each. Any thread may write them.
#[derive(Default)]
pub(crate) struct WriteQueue {
    state: Mutex<QueueState>,
    changed: Condvar,
    /// This is held while writing, so that an older entry never lands on top of a newer one.
    writing: Mutex<()>,
}

#[derive(Default)]
struct QueueState {
    entries: Vec<(PathBuf, PendingWrite)>,
    /// When the background thread writes next. Entries that failed wait for the next change.
    due: Option<Instant>,
    is_closed: bool,
}

impl WriteQueue {
    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Blocks until all that was sent is written. What fails stays in the queue.
    pub fn write_now(&self) -> Result<(), WriteFailure> {
        let _writing = self.writing.lock();
        let mut batch = {
            let mut queue = self.lock();
            queue.due = None;
            std::mem::take(&mut queue.entries)
        };
        let Some(cause) = write_all(&mut batch) else { return Ok(()) };
        let unsaved = batch.iter().filter_map(|(_, entry)| match entry {
            PendingWrite::Board(board) if board.state.is_unsaved() => Some(board.state.document.title()),
            _ => None,
        });
        let failure = WriteFailure { cause, unsaved_titles: unsaved.collect() };
        let entries = &mut self.lock().entries;
        batch.retain(|(path, _)| entries.iter().all(|(newer, _)| newer != path));
        entries.append(&mut batch);
        Err(failure)
    }

    /// Blocks until it is time to write. It returns false once the window is gone.
    fn wait_until_due(&self) -> bool {
        let mut queue = self.lock();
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

/// The window's handle to the thread that writes the queue. Dropping it waits until all is written.
pub(super) struct AutosaveWriter {
    pub queue: Arc<WriteQueue>,
    problems: mpsc::Receiver<String>,
}

impl AutosaveWriter {
    pub fn spawn(waker: Waker) -> Self {
        let (queue, (report, problems)) = (Arc::<WriteQueue>::default(), mpsc::channel());
        let thread_queue = queue.clone();
        // Without the thread, all is still written at the end.
        let _ = thread::Builder::new().name("autosave".into()).spawn(move || {
            lower_thread_priority();
            let mut was_failing = false;
            while thread_queue.wait_until_due() {
                let failure = thread_queue.write_now().err();
                if let Some(WriteFailure { cause, .. }) = failure.as_ref().filter(|_| !was_failing) {
                    let _ = report.send(format!(
                        "Your work cannot be kept for next time, so save it before you quit. {cause}"
                    ));
                    waker();
                }
                was_failing = failure.is_some();
            }
        });
        Self { queue, problems }
    }

    /// Queues `entry` to be written within `delay`. It replaces any earlier entry for the same file.
    pub fn send(&self, path: PathBuf, entry: PendingWrite, delay: Duration) {
        let (mut queue, due) = (self.queue.lock(), Instant::now() + delay);
        queue.entries.retain(|(earlier, _)| *earlier != path);
        queue.entries.push((path, entry));
        if queue.due.is_none_or(|earlier| due < earlier) {
            queue.due = Some(due);
            self.queue.changed.notify_one();
        }
    }

    pub fn take_problems(&self) -> impl Iterator<Item = String> {
        self.problems.try_iter()
    }
}

impl Drop for AutosaveWriter {
    fn drop(&mut self) {
        self.queue.lock().is_closed = true;
        self.queue.changed.notify_one();
        // The user has been asked already, if there was anything to lose.
        let _ = self.queue.write_now();
    }
}

/// Leaves in `batch` what failed, and returns the cause. Removals come last and are put off after a failure,
/// so that no board is removed before its successor is written.
fn write_all(batch: &mut Vec<(PathBuf, PendingWrite)>) -> Option<String> {
    batch.sort_by_key(|(_, entry)| matches!(entry, PendingWrite::Remove));
    let mut failure = None;
    batch.retain(|(path, entry)| {
        let waits = failure.is_some() && matches!(entry, PendingWrite::Remove);
        waits || catch_panic(|| write(path, entry)).map_err(|cause| failure = Some(cause)).is_err()
    });
    failure
}

fn write(path: &Path, entry: &PendingWrite) -> Result<(), String> {
    match entry {
        PendingWrite::Settings(settings) => {
            files::save_with(path, |out| Ok(settings_file::write(settings, out)?))
        }
        PendingWrite::Tabs(order) => {
            files::save_with(path, |out| Ok(serde_json::to_writer(out, order).map_err(std::io::Error::from)?))
        }
        PendingWrite::Board(board) => {
            files::save_with(path, |out| recovery_format::write(board, path.parent().unwrap_or(path), out))
        }
        PendingWrite::Remove => {
            // It may never have been written.
            let _ = std::fs::remove_file(path);
            Ok(())
        }
    }
    .map_err(|error| error.to_string())
}
