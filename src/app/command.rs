use std::path::PathBuf;
use std::sync::Arc;

use super::action::Action;
use super::camera::Camera;
use super::dialogs::Dialog;
use super::editor::Press;
use super::export_request::ExportRequest;
use super::file_purpose::FilePurpose;
use super::floating::LiftedSelection;
use super::lesson::LessonCommand;
use super::save_request::SaveRequest;
use super::settings::Settings;
use super::store::{RecoveryBoard, WriteFailure};
use crate::engine::{Biosphere, Soup};
use crate::files::{self, Format, Opened, ReadError, ReadOptions, Reading, Stamp};
use crate::life::{Place, Progress, Region, Rule, World};
use crate::simulation::{DocumentFile, Speed, UndoStep};

/// Everything that can happen to the window. Widgets, keys and finished tasks push these, and
/// `App::apply` carries them out.
pub(crate) enum AppCommand {
    Do(Action),
    /// A task ended with nothing to do, as when a file dialog is canceled.
    Nothing,
    Show(Box<Dialog>),
    CloseDialog,
    Say(String),
    DismissNotice(usize),
    ChangeSettings(Settings),
    SetSpeed(Speed),
    GoTo(UndoStep, u64),

    Look(Camera),
    Pan {
        rows: i64,
        columns: i64,
    },
    Hover(Option<Place>),
    /// Put the keyboard's cursor on a square.
    PointAt(Place),
    /// Select a region and bring it into view.
    Find(Region),

    Press(Press),
    DragTo(Place),
    Release,
    MoveCursor {
        rows: i64,
        columns: i64,
        selecting: bool,
    },
    MoveSelection {
        rows: i64,
        columns: i64,
    },
    Fill(Region, Soup),
    SetWorld(World, Rule),
    Edited(Box<Edited>),
    /// The system clipboard's text has arrived.
    Pasted(String),
    Copied {
        text: String,
        /// For a cut, the board that was copied from and the region to delete.
        cut: Option<(Biosphere, Region)>,
    },

    OpenEntry(usize),
    StampEntry(usize),
    /// A file was chosen, in the system's dialog or by typing its path.
    Picked(FilePurpose, PathBuf),
    Load(TextSource, Reading),
    Loaded(TextSource, Box<Opened>, Option<Stamp>),
    SaveAs(Format),
    /// Save without further questions.
    Write(PathBuf, Box<SaveRequest>),
    /// A save has ended: in a file, canceled, or with a message of failure.
    Saved(Box<SaveRequest>, Result<Option<DocumentFile>, String>),
    WriteExport(PathBuf, Box<ExportRequest>),
    Pick(FilePurpose),

    Recover(PathBuf),
    Recovered(PathBuf, Result<Box<RecoveryBoard>, String>),
    Discard(PathBuf),
    DismissOffers,

    Learn(LessonCommand),

    AskBeforeQuitting(WriteFailure),
    /// Quit without further questions.
    Close,
}

/// The outcome of an edit that may have run on a thread.
pub(crate) struct Edited {
    pub label: &'static str,
    /// The edit holds only while the board is still this.
    pub from: Biosphere,
    pub to: Biosphere,
    pub selection: Option<Region>,
    /// It replaces the whole board, so it is a new document.
    pub restarts: bool,
    /// If the selection floats on, the parts of `from` and of `to`.
    pub lifted: Option<[LiftedSelection; 2]>,
}

/// Where a pattern's text comes from, and what it is for.
#[derive(Clone)]
pub(crate) enum TextSource {
    File(PathBuf),
    /// Pasted text that becomes the document.
    Clipboard(Arc<str>),
    /// Pasted text that floats, to be stamped.
    Paste(Arc<str>),
}

impl TextSource {
    pub fn read(&self, options: &ReadOptions, progress: &Progress) -> Result<Opened, ReadError> {
        match self {
            Self::File(path) => files::open(path, options, progress),
            Self::Clipboard(text) | Self::Paste(text) => {
                files::read(text.as_bytes(), "the clipboard", options, progress)
            }
        }
    }
}

impl From<Action> for AppCommand {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

impl From<Dialog> for AppCommand {
    fn from(dialog: Dialog) -> Self {
        Self::Show(Box::new(dialog))
    }
}

impl From<LessonCommand> for AppCommand {
    fn from(command: LessonCommand) -> Self {
        Self::Learn(command)
    }
}

/// The commands of one frame, in order.
#[derive(Default)]
pub(crate) struct Commands(Vec<AppCommand>);

impl Commands {
    pub fn push(&mut self, command: impl Into<AppCommand>) {
        self.0.push(command.into());
    }

    /// Closes the dialog, then does what it was for.
    pub fn finish_dialog(&mut self, command: impl Into<AppCommand>) {
        self.0.extend([AppCommand::CloseDialog, command.into()]);
    }

    pub fn take(&mut self) -> Vec<AppCommand> {
        std::mem::take(&mut self.0)
    }
}
