//! Choosing files, and writing boards and exports to them.

use std::path::{Path, PathBuf};

use super::quitting::Quitting;
use crate::app::App;
use crate::app::command::{AppCommand, TextSource};
use crate::app::desktop::picker::{self, PickerAnswer, PickerRequest};
use crate::app::dialogs::{ConfirmDialog, Dialog, PathDialog};
use crate::app::export_request::ExportRequest;
use crate::app::file_purpose::FilePurpose;
use crate::app::save_request::SaveRequest;
use crate::app::tasks::TaskKind;
use crate::files::{self, Format, Reading, Stamp, WriteError};
use crate::formats::MAX_FILE_BYTES;
use crate::life::{Halt, MEBIBYTE};
use crate::simulation::{DocumentFile, Pacing};

impl App {
    pub(super) fn pick(&mut self, purpose: FilePurpose) {
        if self.state.tasks.is_busy_with(TaskKind::Picking) {
            return self.state.notices.say("A file dialog is open already.");
        }
        let file = purpose.document().unwrap_or(self.state.simulation.document()).file.as_ref();
        let last_file = file.map(|file| &file.path).or(self.state.settings.recent_files.first());
        // The file's folder may have been moved or unplugged since.
        let folder = last_file.and_then(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
        let new_name = purpose.suggested_name();
        let suggestion = folder.unwrap_or(Path::new("")).join(new_name.as_deref().unwrap_or_default());
        let typed = Dialog::Path(PathDialog::new(purpose.clone(), &suggestion));
        if !self.native_dialogs {
            return self.show_dialog(typed);
        }
        let filters = match purpose {
            FilePurpose::Open => picker::pattern_filters(std::env::consts::OS),
            _ => Vec::new(),
        };
        let request = PickerRequest { title: purpose.title(), folder, new_name, filters };
        let answer = picker::ask(&request, self.window.upgrade().as_deref());
        self.state.tasks.start(TaskKind::Picking, move |_| {
            Ok(match answer() {
                PickerAnswer::Picked(path) => AppCommand::Picked(purpose, path),
                PickerAnswer::Canceled => AppCommand::Nothing,
                PickerAnswer::Unavailable => typed.into(),
            })
        });
    }

    pub(super) fn picked(&mut self, purpose: FilePurpose, path: PathBuf) {
        match purpose {
            FilePurpose::Open => self.load(TextSource::File(path), Reading::default()),
            FilePurpose::Check => self.check_file(path),
            FilePurpose::CheckStart => self.load_checked_start(path),
            FilePurpose::Save(mut save) => {
                // Both coursework grids end in .txt, so the name decides only against the wanted format.
                let (named, wanted) = (Format::for_path(&path), save.format);
                save.format =
                    named.filter(|format| format.extension() != wanted.extension()).unwrap_or(wanted);
                let target = if named.is_some() {
                    path.clone()
                } else {
                    path.with_added_extension(wanted.extension())
                };
                let warnings =
                    replacement_doubt(&path, &target).into_iter().chain(loss_doubt(&save)).collect();
                self.confirm(warnings, AppCommand::Write(target, save));
            }
            FilePurpose::Export(export) => {
                let has_extension =
                    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(export.extension()));
                let target =
                    if has_extension { path.clone() } else { path.with_added_extension(export.extension()) };
                self.confirm(
                    Vec::from_iter(replacement_doubt(&path, &target)),
                    AppCommand::WriteExport(target, export),
                );
            }
        }
    }

    pub(super) fn save_as(&mut self, format: Format) {
        self.pick(FilePurpose::Save(SaveRequest::of(&self.state.simulation, format)));
    }

    pub(super) fn save(&mut self) {
        let Some(DocumentFile { path, format: Some(format), stamp }) =
            self.state.simulation.document().file.clone()
        else {
            return self.save_as(Format::Rle);
        };
        let save = SaveRequest::of(&self.state.simulation, format);
        let has_changed = Stamp::of(&path).is_some_and(|now| Some(now) != stamp);
        let changed = has_changed.then(|| {
            format!("Another window or program has changed {}. Saving replaces its changes.", path.display())
        });
        self.confirm(changed.into_iter().chain(loss_doubt(&save)).collect(), AppCommand::Write(path, save));
    }

    pub(super) fn write(&mut self, path: PathBuf, save: Box<SaveRequest>) {
        // The older save might finish last.
        if self.state.tasks.is_busy_with(TaskKind::Saving) {
            return self.state.notices.warn("Not saved: the last save is still under way.");
        }
        self.state.tasks.start(TaskKind::Saving, move |progress| {
            let written = write_file(&path, || files::save(&path, save.format, &save.pattern(), progress));
            let file = || DocumentFile {
                stamp: Stamp::of(&path),
                path: std::path::absolute(&path).unwrap_or(path.clone()),
                format: Some(save.format),
            };
            let outcome = written.map(|is_written| is_written.then(file));
            Ok(AppCommand::Saved(save, outcome))
        });
    }

    pub(super) fn saved(&mut self, save: &SaveRequest, outcome: Result<Option<DocumentFile>, String>) {
        // After a save that did not work, the window stays, so that the user learns of it.
        let was_quitting = self.quitting == Quitting::AfterSave;
        if was_quitting {
            self.quitting = Quitting::No;
        }
        let state = &mut self.state;
        let file = match outcome {
            Ok(Some(file)) => file,
            Ok(None) => return state.notices.say(CANCELED),
            Err(cause) => return state.notices.fail(format!("Not saved: {cause}")),
        };
        if file.stamp.is_some_and(|stamp| stamp.bytes > MAX_FILE_BYTES as u64) {
            let (path, limit) = (file.path.display(), MAX_FILE_BYTES / MEBIBYTE);
            return state.notices.warn(format!("{path} is written, but Biosphere opens no file over {limit} MiB, so the board still counts as unsaved."));
        }
        state.simulation.mark_saved(save.document.id, save.point, &file);
        state.settings.note_recent(&file.path);
        state.notices.say(format!("Saved {}.", file.path.display()));
        if let Some(store) =
            self.store.as_ref().filter(|_| state.simulation.was_saved_when_replaced(save.document.id))
        {
            self.discard(&store.recovery_path(save.document.id));
        }
        if was_quitting || save.then_quit {
            self.quit();
        }
    }

    pub(super) fn write_export(&mut self, path: PathBuf, export: Box<ExportRequest>) {
        // Each would take its own share of the memory budget.
        if self.state.tasks.is_busy_with(TaskKind::Exporting) {
            return self.state.notices.warn("Not exported: the last export is still under way.");
        }
        let options = Pacing { shares_stepping: true, ..self.state.settings.pacing() }.stepping();
        self.state.tasks.start(TaskKind::Exporting, move |progress| {
            let written =
                write_file(&path, || files::save_with(&path, |out| export.write(out, options, progress)));
            Ok(AppCommand::Say(match written.map_err(|cause| format!("Not exported: {cause}"))? {
                true => format!("Exported {}.", path.display()),
                false => CANCELED.to_owned(),
            }))
        });
    }

    fn confirm(&mut self, warnings: Vec<String>, command: AppCommand) {
        if warnings.is_empty() {
            self.apply(command);
        } else {
            self.state.simulation.pause();
            self.show_dialog(Dialog::Confirm(ConfirmDialog::new(warnings, command)));
        }
    }
}

const CANCELED: &str = "Canceled. No file was written or changed.";

/// Tells whether `write` did so, or was canceled in time.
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

fn loss_doubt(save: &SaveRequest) -> Option<String> {
    let losses = files::losses(save.format, &save.pattern());
    let list: String = losses.iter().map(|loss| format!("\n  •  {loss}")).collect();
    (!losses.is_empty()).then(|| format!("{} cannot hold:{list}\nRLE keeps everything.", save.format.label()))
}

/// The dialog asked about replacing `picked`, but not about the name that we made of it.
fn replacement_doubt(picked: &Path, target: &Path) -> Option<String> {
    let unasked = picked != target && target.exists();
    unasked.then(|| format!("{} already exists, and would be replaced.", target.display()))
}
