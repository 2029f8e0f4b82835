use std::path::PathBuf;
use std::sync::Arc;

use super::action::Action;
use super::camera::Camera;
use super::dialogs::Dialog;
use super::editor::Press;
use super::exporting::Export;
use super::floating::Lifted;
use super::learn::LearnCommand;
use super::purpose::{Purpose, Save};
use super::settings::Settings;
use super::store::{Recovered, WriteFailure};
use crate::engine::{Biosphere, Soup};
use crate::files::{self, Format, Opened, ReadError, ReadOptions, Reading, Stamp};
use crate::life::{Place, Progress, Region, Rule, World};
use crate::simulation::{Home, Speed, Undo};

/// Everything that can happen to the window. Widgets, keys and finished tasks push these, and
/// `App::apply` carries them out.
pub(crate) enum Command {
    Do(Action),
    /// A task ended with nothing to do, as when a file dialog is canceled.
    Nothing,
    Show(Box<Dialog>),
    CloseDialog,
    Say(String),
    DismissNotice(usize),
    ChangeSettings(Settings),
    SetSpeed(Speed),
    GoTo(Undo, u64),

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
    Picked(Purpose, PathBuf),
    Load(Source, Reading),
    Loaded(Source, Box<Opened>, Option<Stamp>),
    SaveAs(Format),
    /// Save without further questions.
    Write(PathBuf, Box<Save>),
    /// A save has ended: in a file, canceled, or with a message of failure.
    Saved(Box<Save>, Result<Option<Home>, String>),
    WriteExport(PathBuf, Box<Export>),
    Pick(Purpose),

    Recover(PathBuf),
    Recovered(PathBuf, Result<Box<Recovered>, String>),
    Discard(PathBuf),
    DismissOffers,

    Learn(LearnCommand),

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
    pub lifted: Option<[Lifted; 2]>,
}

/// Where a pattern's text comes from, and what it is for.
#[derive(Clone)]
pub(crate) enum Source {
    File(PathBuf),
    /// Pasted text that becomes the document.
    Clipboard(Arc<str>),
    /// Pasted text that floats, to be stamped.
    Paste(Arc<str>),
}

impl Source {
    pub fn read(&self, options: &ReadOptions, progress: &Progress) -> Result<Opened, ReadError> {
        match self {
            Self::File(path) => files::open(path, options, progress),
            Self::Clipboard(text) | Self::Paste(text) => {
                files::read(text.as_bytes(), "the clipboard", options, progress)
            }
        }
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

impl From<Dialog> for Command {
    fn from(dialog: Dialog) -> Self {
        Self::Show(Box::new(dialog))
    }
}

impl From<LearnCommand> for Command {
    fn from(command: LearnCommand) -> Self {
        Self::Learn(command)
    }
}

/// The commands of one frame, in order.
#[derive(Default)]
pub(crate) struct Commands(Vec<Command>);

impl Commands {
    pub fn push(&mut self, command: impl Into<Command>) {
        self.0.push(command.into());
    }

    /// Closes the dialog, then does what it was for.
    pub fn finish_dialog(&mut self, command: impl Into<Command>) {
        self.0.extend([Command::CloseDialog, command.into()]);
    }

    pub fn take(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.0)
    }
}
