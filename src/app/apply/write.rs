//! Writes saves and exports in the background, and reports how they ended.

use std::path::{Path, PathBuf};

use crate::app::command::{AppCommand, Commands, QuitCommand, RecoveryCommand, WindowCommand, WriteCommand};
use crate::app::export_request::ExportRequest;
use crate::app::notices::Notices;
use crate::app::save_request::SaveRequest;
use crate::app::settings::Settings;
use crate::app::tasks::{TaskKind, Tasks};
use crate::files::{self, FileStamp, WriteError};
use crate::formats::MAX_FILE_BYTES;
use crate::life::{Halt, MEBIBYTE};
use crate::simulation::{DocumentFile, MemoryBudget, Pacing, Simulation};

const CANCELED: &str = "Canceled. No file was written or changed.";

pub(crate) struct WriteHandler<'a> {
    /// The simulation in the command's tab, unless that tab is gone.
    pub simulation: Option<&'a mut Simulation>,
    pub tasks: &'a mut Tasks<AppCommand>,
    pub settings: &'a mut Settings,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    pub memory: MemoryBudget,
}

impl WriteHandler<'_> {
    pub fn apply(&mut self, command: WriteCommand) {
        match command {
            WriteCommand::Save(path, save) => self.start_save(path, save),
            WriteCommand::Saved(save, outcome) => self.finish_save(&save, outcome),
            WriteCommand::Export(path, export) => self.start_export(path, export),
        }
    }

    fn start_save(&mut self, path: PathBuf, save: Box<SaveRequest>) {
        // If two saves ran at once, the older might finish last.
        if self.tasks.is_busy_with(TaskKind::Saving) {
            return self.notices.warn("Not saved: the last save is still under way.");
        }
        let tab = self.next.tab();
        self.tasks.start(TaskKind::Saving, move |progress| {
            let written = write_file(&path, || files::save(&path, save.format, &save.pattern(), progress));
            let file = || DocumentFile {
                stamp: FileStamp::of(&path),
                path: std::path::absolute(&path).unwrap_or(path.clone()),
                format: Some(save.format),
            };
            let outcome = written.map(|is_written| is_written.then(file));
            Ok(AppCommand::Write(tab, WriteCommand::Saved(save, outcome)))
        });
    }

    fn finish_save(&mut self, save: &SaveRequest, outcome: Result<Option<DocumentFile>, String>) {
        let mut is_saved = false;
        match outcome {
            Err(cause) => self.notices.fail(format!("Not saved: {cause}")),
            Ok(None) => self.notices.say(CANCELED),
            Ok(Some(file)) if file.stamp.is_some_and(|stamp| stamp.bytes > MAX_FILE_BYTES as u64) => {
                let (path, limit) = (file.path.display(), MAX_FILE_BYTES / MEBIBYTE);
                self.notices.warn(format!(
                    "{path} is written, but Biosphere opens no file over {limit} MiB, so the board still counts as unsaved."
                ));
            }
            Ok(Some(file)) => {
                self.mark_saved(save, &file);
                is_saved = true;
            }
        }
        self.next.push(QuitCommand::SaveEnded { is_saved, then_quit: save.then_quit });
    }

    fn mark_saved(&mut self, save: &SaveRequest, file: &DocumentFile) {
        self.settings.note_recent(&file.path);
        self.notices.say(format!("Saved {}.", file.path.display()));
        if let Some(simulation) = &mut self.simulation {
            simulation.mark_saved(save.document.id, &save.point, file);
            // If another document took its place during the save, it was kept as unsaved work.
            if simulation.was_saved_when_replaced(save.document.id) {
                self.next.push(RecoveryCommand::DiscardFileOf(save.document.id));
            }
        }
    }

    fn start_export(&mut self, path: PathBuf, export: Box<ExportRequest>) {
        // The memory budget has a share for only one export.
        if self.tasks.is_busy_with(TaskKind::Exporting) {
            return self.notices.warn("Not exported: the last export is still under way.");
        }
        let options = Pacing { shares_stepping: true, ..self.settings.pacing(self.memory) }.stepping();
        self.tasks.start(TaskKind::Exporting, move |progress| {
            let written =
                write_file(&path, || files::save_with(&path, |out| export.write(out, options, progress)));
            let is_written = written.map_err(|cause| format!("Not exported: {cause}"))?;
            let text = if is_written { format!("Exported {}.", path.display()) } else { CANCELED.to_owned() };
            Ok(AppCommand::Window(WindowCommand::Say(text)))
        });
    }
}

/// Calls `write`, and returns false if it was canceled before it changed the file.
fn write_file(path: &Path, write: impl FnOnce() -> Result<(), WriteError>) -> Result<bool, String> {
    // Opening a pipe can take forever, and cannot be canceled.
    if files::is_stream(path) {
        return Err(format!("{} is a pipe or a device, not a file", path.display()));
    }
    match write() {
        Ok(()) => Ok(true),
        Err(WriteError::Halt(Halt::Canceled)) => Ok(false),
        Err(error) => Err(error.to_string()),
    }
}
