use std::path::PathBuf;

use super::timeline::EraId;
use crate::files::{Format, Notes};

/// Names a document among all windows, past and present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DocumentId(pub u64);

/// What the biosphere is called and where it is saved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Document {
    pub id: DocumentId,
    pub notes: Notes,
    pub path: Option<PathBuf>,
    /// The format of `path`, if Save may write it again.
    pub format: Option<Format>,
    /// The revision that can be had again from the file or the library.
    pub(super) saved: Option<EraId>,
}

impl Document {
    pub fn new(notes: Notes, path: Option<PathBuf>, format: Option<Format>) -> Self {
        Self { id: DocumentId(fastrand::u64(..)), notes, path, format, saved: None }
    }

    /// The file's name, or else the pattern's.
    pub fn title(&self) -> String {
        let file = self.path.as_ref().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        file.or_else(|| self.notes.name.clone()).unwrap_or_else(|| "Untitled".into())
    }
}
