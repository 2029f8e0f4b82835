//! Commands that the window carries out itself, since they concern all tabs or must outlast one.

use std::path::PathBuf;

use crate::app::camera::Camera;
use crate::app::desktop::picker::PickerAnswer;
use crate::app::export_request::ExportRequest;
use crate::app::file_purpose::FilePurpose;
use crate::app::save_request::SaveRequest;
use crate::app::settings::Settings;
use crate::app::store::WriteFailure;
use crate::app::tab_id::TabId;
use crate::app::window_mode::{FullScreen, SidePanel};
use crate::simulation::{DocumentFile, DocumentId, DocumentState, Speed};

pub(crate) enum WindowCommand {
    CloseDialog,
    Say(String),
    DismissNotice(String),
    ClearNotices,
    ChangeSettings(Settings),
    SetSpeed(Speed),
    ShowSidePanel(Option<SidePanel>),
    SetFullScreen(Option<FullScreen>),
    /// List this folder's patterns, or with `None` the library's. A new folder is added to the settings.
    ShowFolder(Option<PathBuf>),
    RemoveShownFolder,
    SearchPatterns,
    /// Cancel the latest of the window's own tasks.
    CancelTask,
}

pub(crate) enum TabsCommand {
    /// Add a tab with an empty board.
    New,
    /// Show a document in the command's tab, or in a new one if that has edited work.
    Open(Box<OpenedDocument>),
    Select(TabId),
    /// Close a tab, but ask first if its unsaved work cannot be kept.
    Close(TabId),
    CloseAnyway(TabId),
}

impl TabsCommand {
    pub fn open(state: DocumentState) -> Self {
        Self::Open(Box::new(OpenedDocument { state, camera: None, warnings: Vec::new() }))
    }
}

/// A document that is ready to be shown.
pub(crate) struct OpenedDocument {
    pub state: DocumentState,
    /// Without one, the view is fitted to the pattern.
    pub camera: Option<Camera>,
    /// Sentences about how its file was read.
    pub warnings: Vec<String>,
}

/// Settles which file is to be read or written.
pub(crate) enum PickCommand {
    Ask(FilePurpose),
    /// The system's file dialog has closed. The path is what to suggest if a path has to be typed instead.
    Answered(FilePurpose, PathBuf, PickerAnswer),
    /// The user has chosen this file.
    Picked(FilePurpose, PathBuf),
    /// Save to the file that the document already has.
    SaveAgain(DocumentFile, Box<SaveRequest>),
}

/// Writes a file without further questions.
pub(crate) enum WriteCommand {
    Save(PathBuf, Box<SaveRequest>),
    /// A save has ended: with its file, with `None` if it was canceled, or with the cause of its failure.
    Saved(Box<SaveRequest>, Result<Option<DocumentFile>, String>),
    Export(PathBuf, Box<ExportRequest>),
}

/// Acts on the recovery files of boards that no tab has open.
pub(crate) enum RecoveryCommand {
    Discard(PathBuf),
    DiscardFileOf(DocumentId),
}

pub(crate) enum QuitCommand {
    /// Quit as soon as no work would be lost.
    Request,
    /// A save has ended, for which a quit may have been waiting.
    SaveEnded { is_saved: bool, then_quit: bool },
    /// The recovery files have been written, or have failed to be.
    Stored(Result<(), WriteFailure>),
    /// Quit without further questions.
    Close,
}
