//! Choosing files, and writing boards and exports to them.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::command::{Command, Source};
use crate::app::dialogs::{Confirmation, Dialog, PathDialog};
use crate::app::exporting::Export;
use crate::app::picker::{self, Answer, Purpose};
use crate::app::tasks::TaskKind;
use crate::files::{self, Format, Notes, Pattern, Stamp};
use crate::formats::MAX_FILE_BYTES;
use crate::life::MEBIBYTE;
use crate::simulation::{DocumentId, Home, SavePoint};

impl App {
    pub(super) fn pick(&mut self, purpose: Purpose) {
        if self.state.tasks.is_busy_with(TaskKind::Picking) {
            return;
        }
        let document = self.state.simulation.document();
        let folder = document
            .home
            .as_ref()
            .map(|home| &home.path)
            .or(self.state.settings.recent_files.first())
            .and_then(|path| path.parent());
        let name =
            purpose.extension().map(|extension| self.suggested_name(&purpose, extension)).unwrap_or_default();
        let typed =
            Dialog::Path(PathDialog::new(purpose.clone(), &folder.unwrap_or(Path::new("")).join(&name)));
        if self.native_dialogs {
            let answer = picker::ask(&purpose, folder, &name);
            self.state.tasks.start(TaskKind::Picking, move |_| {
                Ok(match answer() {
                    Answer::Picked(path) => Command::Picked(purpose, path),
                    Answer::Canceled => Command::Nothing,
                    Answer::Unavailable => typed.into(),
                })
            });
        } else {
            self.dialog = Some(typed);
        }
    }

    fn suggested_name(&self, purpose: &Purpose, extension: &str) -> String {
        let document = self.state.simulation.document();
        let title = document.title();
        let stem = match document.home {
            Some(_) => title
                .trim_end_matches(".gz")
                .rsplit_once('.')
                .map_or(title.as_str(), |(stem, _)| stem)
                .to_owned(),
            None => title.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-"),
        };
        let suffix = if let Purpose::Export(export) = purpose { export.name_suffix() } else { "" };
        format!("{stem}{suffix}.{extension}")
    }

    pub(super) fn picked(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.load(Source::File(path), None),
            Purpose::Check => self.check_file(path),
            Purpose::CheckStart => self.load_checked_start(path),
            Purpose::Save(wanted) => {
                // Both coursework grids end in .txt, so the name decides only against the wanted format.
                let named = Format::for_path(&path)
                    .map(|format| if format.extension() == wanted.extension() { wanted } else { format });
                let format = named.unwrap_or(wanted);
                let target = if named.is_some() {
                    path.clone()
                } else {
                    path.with_added_extension(format.extension())
                };
                let mut doubts = replacement_doubt(&path, &target);
                doubts.extend(self.loss_doubt(format));
                self.confirm(doubts, Command::Write(target, format));
            }
            Purpose::Export(export) => {
                let has_extension =
                    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(export.extension()));
                let target =
                    if has_extension { path.clone() } else { path.with_added_extension(export.extension()) };
                self.confirm(replacement_doubt(&path, &target), Command::WriteExport(target, export));
            }
        }
    }

    pub(super) fn save(&mut self) {
        let Some(Home { path, format: Some(format), stamp }) = self.state.simulation.document().home.clone()
        else {
            return self.pick(Purpose::Save(Format::Rle));
        };
        let has_changed = Stamp::of(&path).is_some_and(|now| Some(now) != stamp);
        let changed = has_changed.then(|| {
            format!("Another window or program has changed {}. Saving replaces its changes.", path.display())
        });
        self.confirm(
            changed.into_iter().chain(self.loss_doubt(format)).collect(),
            Command::Write(path, format),
        );
    }

    pub(super) fn write(&mut self, path: PathBuf, format: Format) {
        // The older save might finish last.
        if self.state.tasks.is_busy_with(TaskKind::Saving) {
            return self.state.notices.warn("Not saved: the last save is still under way.");
        }
        let simulation = &self.state.simulation;
        let (document, point, pattern) = (simulation.document().id, simulation.save_point(), self.pattern());
        self.state.tasks.start(TaskKind::Saving, move |progress| {
            files::save(&path, format, &pattern, progress).map_err(|error| format!("Not saved: {error}"))?;
            let home = Home {
                stamp: Stamp::of(&path),
                path: std::path::absolute(&path).unwrap_or(path),
                format: Some(format),
            };
            Ok(Command::Saved { document, point, home })
        });
    }

    pub(super) fn saved(&mut self, document: DocumentId, point: SavePoint, home: &Home) {
        if home.stamp.is_some_and(|stamp| stamp.bytes > MAX_FILE_BYTES as u64) {
            let (path, limit) = (home.path.display(), MAX_FILE_BYTES / MEBIBYTE);
            return self.state.notices.warn(format!("{path} is written, but Biosphere opens no file over {limit} MiB, so the board still counts as unsaved."));
        }
        self.state.simulation.mark_saved(document, point, home);
        self.state.settings.note_recent(&home.path);
        self.state.notices.say(format!("Saved {}.", home.path.display()));
    }

    pub(super) fn write_export(&mut self, path: PathBuf, export: Export) {
        let options = self.state.settings.pacing().options;
        self.state.tasks.start(TaskKind::Exporting, move |progress| {
            files::save_with(&path, |out| export.write(out, options, progress))
                .map_err(|error| format!("Not exported: {error}"))?;
            Ok(Command::Say(format!("Exported {}.", path.display())))
        });
    }

    fn pattern(&self) -> Pattern {
        Pattern {
            biosphere: self.biosphere().clone(),
            notes: Notes::clone(&self.state.simulation.document().notes),
        }
    }

    fn loss_doubt(&self, format: Format) -> Option<String> {
        let losses = files::losses(format, &self.pattern());
        let list: String = losses.iter().map(|loss| format!("\n  •  {loss}")).collect();
        (!losses.is_empty()).then(|| format!("{} cannot hold:{list}\nRLE keeps everything.", format.label()))
    }

    fn confirm(&mut self, doubts: Vec<String>, command: Command) {
        if doubts.is_empty() {
            self.apply(command);
        } else {
            self.state.simulation.pause();
            self.dialog = Some(Dialog::Confirm(Confirmation::new(doubts, command)));
        }
    }
}

/// The dialog asked about replacing `picked`, but not about the name that we made of it.
fn replacement_doubt(picked: &Path, target: &Path) -> Vec<String> {
    let unasked = picked != target && target.exists();
    Vec::from_iter(unasked.then(|| format!("{} already exists, and would be replaced.", target.display())))
}
