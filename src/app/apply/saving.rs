//! Choosing files, and writing boards and exports to them.

use std::path::{Path, PathBuf};

use super::quitting::Quitting;
use crate::app::App;
use crate::app::command::{Command, Source};
use crate::app::desktop::picker::{self, Answer, Request};
use crate::app::dialogs::{Confirmation, Dialog, PathDialog};
use crate::app::exporting::Export;
use crate::app::purpose::{Purpose, Save};
use crate::app::tasks::TaskKind;
use crate::files::{self, Format, Reading, Stamp, WriteError};
use crate::formats::MAX_FILE_BYTES;
use crate::life::{Halt, MEBIBYTE};
use crate::simulation::{Home, Pacing};

impl App {
    pub(super) fn pick(&mut self, purpose: Purpose) {
        if self.state.tasks.is_busy_with(TaskKind::Picking) {
            return self.state.notices.say("A file dialog is open already.");
        }
        let home = purpose.document().unwrap_or(self.state.simulation.document()).home.as_ref();
        let last_file = home.map(|home| &home.path).or(self.state.settings.recent_files.first());
        // The file's folder may have been moved or unplugged since.
        let folder = last_file.and_then(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
        let new_name = purpose.suggested_name();
        let suggestion = folder.unwrap_or(Path::new("")).join(new_name.as_deref().unwrap_or_default());
        let typed = Dialog::Path(PathDialog::new(purpose.clone(), &suggestion));
        if !self.native_dialogs {
            return self.show_dialog(typed);
        }
        let filters = match purpose {
            Purpose::Open => picker::pattern_filters(std::env::consts::OS),
            _ => Vec::new(),
        };
        let request = Request { title: purpose.title(), folder, new_name, filters };
        let answer = picker::ask(&request, self.window.upgrade().as_deref());
        self.state.tasks.start(TaskKind::Picking, move |_| {
            Ok(match answer() {
                Answer::Picked(path) => Command::Picked(purpose, path),
                Answer::Canceled => Command::Nothing,
                Answer::Unavailable => typed.into(),
            })
        });
    }

    pub(super) fn picked(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.load(Source::File(path), Reading::default()),
            Purpose::Check => self.check_file(path),
            Purpose::CheckStart => self.load_checked_start(path),
            Purpose::Save(mut save) => {
                // Both coursework grids end in .txt, so the name decides only against the wanted format.
                let (named, wanted) = (Format::for_path(&path), save.format);
                save.format =
                    named.filter(|format| format.extension() != wanted.extension()).unwrap_or(wanted);
                let target = if named.is_some() {
                    path.clone()
                } else {
                    path.with_added_extension(wanted.extension())
                };
                let doubts = replacement_doubt(&path, &target).into_iter().chain(loss_doubt(&save)).collect();
                self.confirm(doubts, Command::Write(target, save));
            }
            Purpose::Export(export) => {
                let has_extension =
                    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(export.extension()));
                let target =
                    if has_extension { path.clone() } else { path.with_added_extension(export.extension()) };
                self.confirm(
                    Vec::from_iter(replacement_doubt(&path, &target)),
                    Command::WriteExport(target, export),
                );
            }
        }
    }

    pub(super) fn save_as(&mut self, format: Format) {
        self.pick(Purpose::Save(Save::of(&self.state.simulation, format)));
    }

    pub(super) fn save(&mut self) {
        let Some(Home { path, format: Some(format), stamp }) = self.state.simulation.document().home.clone()
        else {
            return self.save_as(Format::Rle);
        };
        let save = Save::of(&self.state.simulation, format);
        let has_changed = Stamp::of(&path).is_some_and(|now| Some(now) != stamp);
        let changed = has_changed.then(|| {
            format!("Another window or program has changed {}. Saving replaces its changes.", path.display())
        });
        self.confirm(changed.into_iter().chain(loss_doubt(&save)).collect(), Command::Write(path, save));
    }

    pub(super) fn write(&mut self, path: PathBuf, save: Box<Save>) {
        // The older save might finish last.
        if self.state.tasks.is_busy_with(TaskKind::Saving) {
            return self.state.notices.warn("Not saved: the last save is still under way.");
        }
        self.state.tasks.start(TaskKind::Saving, move |progress| {
            let written = write_file(&path, || files::save(&path, save.format, &save.pattern(), progress));
            let home = || Home {
                stamp: Stamp::of(&path),
                path: std::path::absolute(&path).unwrap_or(path.clone()),
                format: Some(save.format),
            };
            let outcome = written.map(|is_written| is_written.then(home));
            Ok(Command::Saved(save, outcome))
        });
    }

    pub(super) fn saved(&mut self, save: &Save, outcome: Result<Option<Home>, String>) {
        // After a save that did not work, the window stays, so that the user learns of it.
        let was_quitting = self.quitting == Quitting::AfterSave;
        if was_quitting {
            self.quitting = Quitting::No;
        }
        let state = &mut self.state;
        let home = match outcome {
            Ok(Some(home)) => home,
            Ok(None) => return state.notices.say(CANCELED),
            Err(cause) => return state.notices.fail(format!("Not saved: {cause}")),
        };
        if home.stamp.is_some_and(|stamp| stamp.bytes > MAX_FILE_BYTES as u64) {
            let (path, limit) = (home.path.display(), MAX_FILE_BYTES / MEBIBYTE);
            return state.notices.warn(format!("{path} is written, but Biosphere opens no file over {limit} MiB, so the board still counts as unsaved."));
        }
        state.simulation.mark_saved(save.document.id, save.point, &home);
        state.settings.note_recent(&home.path);
        state.notices.say(format!("Saved {}.", home.path.display()));
        if let Some(store) = self.store.as_ref().filter(|_| state.simulation.was_left_saved(save.document.id))
        {
            self.discard(&store.board_path(save.document.id));
        }
        if was_quitting || save.then_quit {
            self.quit();
        }
    }

    pub(super) fn write_export(&mut self, path: PathBuf, export: Box<Export>) {
        // Each would take its own share of the memory budget.
        if self.state.tasks.is_busy_with(TaskKind::Exporting) {
            return self.state.notices.warn("Not exported: the last export is still under way.");
        }
        let options = Pacing { shares_stepping: true, ..self.state.settings.pacing() }.stepping();
        self.state.tasks.start(TaskKind::Exporting, move |progress| {
            let written =
                write_file(&path, || files::save_with(&path, |out| export.write(out, options, progress)));
            Ok(Command::Say(match written.map_err(|cause| format!("Not exported: {cause}"))? {
                true => format!("Exported {}.", path.display()),
                false => CANCELED.to_owned(),
            }))
        });
    }

    fn confirm(&mut self, doubts: Vec<String>, command: Command) {
        if doubts.is_empty() {
            self.apply(command);
        } else {
            self.state.simulation.pause();
            self.show_dialog(Dialog::Confirm(Confirmation::new(doubts, command)));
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

fn loss_doubt(save: &Save) -> Option<String> {
    let losses = files::losses(save.format, &save.pattern());
    let list: String = losses.iter().map(|loss| format!("\n  •  {loss}")).collect();
    (!losses.is_empty()).then(|| format!("{} cannot hold:{list}\nRLE keeps everything.", save.format.label()))
}

/// The dialog asked about replacing `picked`, but not about the name that we made of it.
fn replacement_doubt(picked: &Path, target: &Path) -> Option<String> {
    let unasked = picked != target && target.exists();
    unasked.then(|| format!("{} already exists, and would be replaced.", target.display()))
}
