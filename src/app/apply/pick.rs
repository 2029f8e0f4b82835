//! Settles which file is to be read or written, and asks before a write would lose anything.

use std::path::{Path, PathBuf};
use std::sync::Weak;

use winit::window::Window;

use crate::app::command::{
    AppCommand, CheckerCommand, ClipboardCommand, Commands, LessonCommand, OpenCommand, PickCommand,
    TimeCommand, WindowCommand, WriteCommand,
};
use crate::app::copy_request::CopyFormat;
use crate::app::desktop::picker::{self, PickerAnswer, PickerRequest};
use crate::app::dialogs::{ConfirmDialog, Dialog, Dialogs, PathDialog};
use crate::app::file_purpose::FilePurpose;
use crate::app::lesson::ProgramOutput;
use crate::app::notices::Notices;
use crate::app::save_request::SaveRequest;
use crate::app::settings::Settings;
use crate::app::tasks::{TaskKind, Tasks};
use crate::app::text_source::TextSource;
use crate::files::{self, FileStamp, Format, Reading};
use crate::simulation::{Document, DocumentFile};

pub(crate) struct PickHandler<'a> {
    pub tasks: &'a mut Tasks<AppCommand>,
    pub dialogs: &'a mut Dialogs,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    pub settings: &'a Settings,
    /// The document in the command's tab, unless that tab is gone.
    pub document: Option<&'a Document>,
    pub window: &'a Weak<Window>,
    pub native_dialogs: bool,
}

impl PickHandler<'_> {
    pub fn apply(&mut self, command: PickCommand) {
        match command {
            PickCommand::Ask(purpose) => self.ask(purpose),
            PickCommand::Answered(purpose, suggestion, answer) => match answer {
                PickerAnswer::Picked(path) => self.picked(purpose, path),
                PickerAnswer::Canceled => {}
                PickerAnswer::Unavailable => self.ask_for_typed_path(purpose, &suggestion),
            },
            PickCommand::Picked(purpose, path) => self.picked(purpose, path),
            PickCommand::SaveAgain(file, save) => {
                let warnings = [change_warning(&file), loss_warning(&save)];
                self.confirm(warnings, WriteCommand::Save(file.path, save));
            }
        }
    }

    fn ask(&mut self, purpose: FilePurpose) {
        if self.tasks.is_busy_with(TaskKind::Picking) {
            return self.notices.say("A file dialog is open already.");
        }
        let file = purpose.document().or(self.document).and_then(|document| document.file.as_ref());
        let last_file = file.map(|file| &file.path).or(self.settings.recent_files.first());
        // The file's folder may have been moved or unplugged since.
        let folder = last_file.and_then(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
        let new_name = purpose.suggested_name();
        let suggestion = folder.unwrap_or(Path::new("")).join(new_name.as_deref().unwrap_or_default());
        if !self.native_dialogs {
            return self.ask_for_typed_path(purpose, &suggestion);
        }
        let filters = match purpose {
            FilePurpose::Open => picker::pattern_filters(std::env::consts::OS),
            _ => Vec::new(),
        };
        let picks_folder = matches!(purpose, FilePurpose::Folder | FilePurpose::Class);
        let request = PickerRequest { title: purpose.title(), folder, new_name, picks_folder, filters };
        let (wait_for_answer, tab) =
            (picker::ask(&request, self.window.upgrade().as_deref()), self.next.tab());
        self.tasks.start(TaskKind::Picking, move |_| {
            Ok(AppCommand::Pick(tab, PickCommand::Answered(purpose, suggestion, wait_for_answer())))
        });
    }

    fn ask_for_typed_path(&mut self, purpose: FilePurpose, suggestion: &Path) {
        self.dialogs.enqueue(self.next.tab(), Dialog::Path(PathDialog::new(purpose, suggestion)));
    }

    fn picked(&mut self, purpose: FilePurpose, path: PathBuf) {
        match purpose {
            FilePurpose::Open | FilePurpose::Folder if path.is_dir() => {
                self.next.push(WindowCommand::ShowFolder(Some(std::path::absolute(&path).unwrap_or(path))));
            }
            FilePurpose::Check | FilePurpose::Class if path.is_dir() => {
                self.next.push(LessonCommand::StartChecker);
                self.next.push(CheckerCommand::OpenClass(std::path::absolute(&path).unwrap_or(path)));
            }
            FilePurpose::LayoutSample(Some(start)) => {
                self.next.push(ClipboardCommand::CopyStart(start, CopyFormat::Like(path)))
            }
            FilePurpose::LayoutSample(None) => {
                self.next.push(ClipboardCommand::Copy { format: CopyFormat::Like(path), cuts: false })
            }
            FilePurpose::Folder | FilePurpose::Class => {
                self.notices.fail(format!("{} is not a folder.", path.display()))
            }
            FilePurpose::Open => {
                self.next.push(OpenCommand::Load(TextSource::File(path), Reading::default()))
            }
            FilePurpose::Check => self.next.push(CheckerCommand::Check(ProgramOutput::File(path))),
            FilePurpose::CheckStart => self.next.push(CheckerCommand::LoadStart(path)),
            FilePurpose::Save(mut save) => {
                // Two formats end in .txt, so the name changes the format only if its extension differs.
                let (named, wanted) = (Format::for_path(&path), save.format);
                save.format =
                    named.filter(|format| format.extension() != wanted.extension()).unwrap_or(wanted);
                let target = if named.is_some() {
                    path.clone()
                } else {
                    path.with_added_extension(wanted.extension())
                };
                let warnings = [replacement_warning(&path, &target), loss_warning(&save)];
                self.confirm(warnings, WriteCommand::Save(target, save));
            }
            FilePurpose::Export(export) => {
                let has_extension =
                    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(export.extension()));
                let target =
                    if has_extension { path.clone() } else { path.with_added_extension(export.extension()) };
                self.confirm([replacement_warning(&path, &target)], WriteCommand::Export(target, export));
            }
        }
    }

    /// Writes at once if there is no warning, and otherwise asks first.
    fn confirm(&mut self, warnings: impl IntoIterator<Item = Option<String>>, command: WriteCommand) {
        let warnings: Vec<_> = warnings.into_iter().flatten().collect();
        if warnings.is_empty() {
            self.next.push(command);
        } else {
            self.next.push(TimeCommand::Pause);
            self.dialogs
                .enqueue(self.next.tab(), Dialog::Confirm(ConfirmDialog::before_saving(warnings, command)));
        }
    }
}

fn change_warning(DocumentFile { path, stamp, .. }: &DocumentFile) -> Option<String> {
    let has_changed = FileStamp::of(path).is_some_and(|now| Some(now) != *stamp);
    has_changed.then(|| {
        format!("Another window or program has changed {}. Saving replaces its changes.", path.display())
    })
}

fn loss_warning(save: &SaveRequest) -> Option<String> {
    let losses = files::losses(save.format, &save.pattern());
    let list: String = losses.iter().map(|loss| format!("\n  •  {loss}")).collect();
    (!losses.is_empty()).then(|| format!("{} cannot hold:{list}\nRLE keeps everything.", save.format.label()))
}

/// The dialog asked about replacing `picked`, but not about `target`, which has an extension added.
fn replacement_warning(picked: &Path, target: &Path) -> Option<String> {
    let unasked = picked != target && target.exists();
    unasked.then(|| format!("{} already exists, and would be replaced.", target.display()))
}
