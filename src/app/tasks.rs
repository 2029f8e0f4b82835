use super::command::AppCommand;
use crate::life::Progress;
use crate::simulation::{BackgroundJob, Waker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskKind {
    Picking,
    Opening,
    Pasting,
    Editing,
    Copying,
    Checking,
    Saving,
    Exporting,
    Quitting,
}

impl TaskKind {
    /// What to call it while it is slow. The system's file dialog speaks for itself.
    pub const fn label(self) -> Option<&'static str> {
        match self {
            Self::Picking => None,
            Self::Opening => Some("Opening"),
            Self::Pasting => Some("Pasting"),
            Self::Editing => Some("Editing"),
            Self::Copying => Some("Copying"),
            Self::Checking => Some("Checking"),
            Self::Saving => Some("Saving"),
            Self::Exporting => Some("Exporting"),
            Self::Quitting => Some("Keeping your work"),
        }
    }

    /// Such a task is never replaced by the next of its kind, and quitting lets it tidy up.
    pub const fn writes_a_file(self) -> bool {
        matches!(self, Self::Saving | Self::Exporting)
    }
}

/// Work that runs off the window's thread and ends in a command.
pub(crate) struct Tasks {
    running: Vec<(TaskKind, BackgroundJob<AppCommand>)>,
    waker: Waker,
}

impl Tasks {
    pub fn new(waker: Waker) -> Self {
        Self { running: Vec::new(), waker }
    }

    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    pub fn start(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&Progress) -> Result<AppCommand, String> + Send + 'static,
    ) {
        if !kind.writes_a_file() {
            self.cancel(kind);
        }
        self.running.push((kind, BackgroundJob::spawn(&self.waker, work)));
    }

    pub fn is_busy_with(&self, kind: TaskKind) -> bool {
        self.running.iter().any(|(running, _)| *running == kind)
    }

    /// The latest task that has a label, with its progress.
    pub fn shown(&self) -> Option<(&'static str, Option<f32>)> {
        self.running.iter().rev().find_map(|(kind, job)| Some((kind.label()?, job.fraction())))
    }

    /// Tells whether there was such a task.
    pub fn cancel(&mut self, kind: TaskKind) -> bool {
        self.running.extract_if(.., |(running, _)| *running == kind).count() > 0
    }

    /// Cancels the latest task that has a label, and tells its kind. One that writes a file may be past
    /// stopping, so it stays until its own outcome says what became of the file.
    pub fn cancel_shown(&mut self) -> Option<TaskKind> {
        let index =
            self.running.iter().rposition(|(kind, job)| kind.label().is_some() && !job.is_canceled())?;
        let (kind, ref job) = self.running[index];
        job.cancel();
        if !kind.writes_a_file() {
            self.running.remove(index);
        }
        Some(kind)
    }

    pub fn take_finished(&mut self) -> Vec<Result<AppCommand, String>> {
        let mut finished = Vec::new();
        self.running.retain(|(_, job)| job.take_outcome().map(|outcome| finished.push(outcome)).is_none());
        finished
    }

    /// Waits for a save. An export, which can be made again and may take hours, is canceled.
    pub fn finish_writing(&mut self) -> Vec<Result<AppCommand, String>> {
        self.running.retain(|(kind, _)| kind.writes_a_file());
        self.running
            .iter()
            .filter(|(kind, _)| *kind == TaskKind::Exporting)
            .for_each(|(_, job)| job.cancel());
        self.running.drain(..).filter_map(|(_, job)| job.wait()).collect()
    }
}
