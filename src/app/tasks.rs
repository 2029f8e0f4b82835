use std::time::Instant;

use crate::life::Progress;
use crate::simulation::{BackgroundJob, Waker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskKind {
    // These belong to a tab, and end with it.
    Opening,
    Browsing,
    Pasting,
    Editing,
    Copying,
    Checking,
    Grading,
    LookingBack,
    // These belong to the window.
    Picking,
    Saving,
    Exporting,
    Quitting,
}

impl TaskKind {
    /// The label of its progress bar. The system's file dialog has none, since the user can see it.
    pub const fn label(self) -> Option<&'static str> {
        match self {
            Self::Picking => None,
            Self::Opening | Self::Browsing => Some("Opening"),
            Self::Pasting => Some("Pasting"),
            Self::Editing => Some("Editing"),
            Self::Copying => Some("Copying"),
            Self::Checking => Some("Checking"),
            Self::Grading => Some("Grading"),
            Self::LookingBack => Some("Looking back"),
            Self::Saving => Some("Saving"),
            Self::Exporting => Some("Exporting"),
            Self::Quitting => Some("Keeping your work"),
        }
    }

    /// Such a task is never replaced by the next of its kind, and the window waits for it before it ends.
    pub const fn writes_a_file(self) -> bool {
        matches!(self, Self::Saving | Self::Exporting)
    }
}

/// What a progress bar shows of a task.
pub(crate) struct TaskProgress {
    pub label: &'static str,
    pub fraction: Option<f32>,
    pub started: Instant,
}

struct Task<C> {
    kind: TaskKind,
    started: Instant,
    job: BackgroundJob<C>,
}

impl<C: Send + 'static> Task<C> {
    fn is_cancelable(&self) -> bool {
        self.kind.label().is_some() && !self.job.is_canceled()
    }
}

/// Work that runs off the window's thread and ends in a command of type `C`, or in an error message.
///
/// A new task cancels a running one of its kind, unless that writes a file. Dropping this cancels them all.
pub(crate) struct Tasks<C> {
    /// The latest is last.
    running: Vec<Task<C>>,
    waker: Waker,
}

impl<C: Send + 'static> Tasks<C> {
    pub fn new(waker: Waker) -> Self {
        Self { running: Vec::new(), waker }
    }

    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    pub fn start(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&Progress) -> Result<C, String> + Send + 'static,
    ) {
        if !kind.writes_a_file() {
            self.cancel(kind);
        }
        self.running.push(Task {
            kind,
            started: Instant::now(),
            job: BackgroundJob::spawn(&self.waker, work),
        });
    }

    pub fn is_busy_with(&self, kind: TaskKind) -> bool {
        self.running.iter().any(|task| task.kind == kind)
    }

    /// The progress of the latest task that has a label.
    pub fn progress(&self) -> Option<TaskProgress> {
        self.running.iter().rev().find_map(|Task { kind, started, job }| {
            Some(TaskProgress { label: kind.label()?, fraction: job.fraction(), started: *started })
        })
    }

    /// When the task started that [`cancel_latest`](Self::cancel_latest) would cancel, if there is one.
    pub fn cancelable_since(&self) -> Option<Instant> {
        self.running.iter().rfind(|task| task.is_cancelable()).map(|task| task.started)
    }

    pub fn cancel(&mut self, kind: TaskKind) {
        self.running.retain(|task| task.kind != kind);
    }

    /// Cancels the latest task that has a label, and returns its kind. One that writes a file may be past
    /// stopping, so it stays until its own outcome says what became of the file.
    pub fn cancel_latest(&mut self) -> Option<TaskKind> {
        let index = self.running.iter().rposition(Task::is_cancelable)?;
        let Task { kind, ref job, .. } = self.running[index];
        job.cancel();
        if !kind.writes_a_file() {
            self.running.remove(index);
        }
        Some(kind)
    }

    pub fn take_finished(&mut self) -> Vec<Result<C, String>> {
        let mut finished = Vec::new();
        self.running.retain(|task| match task.job.take_outcome() {
            Some(outcome) => {
                finished.push(outcome);
                false
            }
            None => true,
        });
        finished
    }

    /// Ends all tasks, and waits for a save. An export is canceled, since it can be made again and may
    /// take hours.
    pub fn finish_writing(&mut self) -> Vec<Result<C, String>> {
        self.running.retain(|task| task.kind.writes_a_file());
        self.running
            .iter()
            .filter(|task| task.kind == TaskKind::Exporting)
            .for_each(|task| task.job.cancel());
        self.running.drain(..).filter_map(|task| task.job.wait()).collect()
    }
}
