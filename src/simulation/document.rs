use std::path::PathBuf;
use std::sync::Arc;

use crate::files::{FileStamp, Format, Notes, RuleFolders};
use crate::life::printable;

/// Identifies a document. It is random, so it is also unique among windows and launches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DocumentId(pub u64);

/// The file that a document was opened from or saved to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DocumentFile {
    pub path: PathBuf,
    /// The format in which Save writes the file again, or `None` if Save has to ask for another file.
    pub format: Option<Format>,
    /// The file's size and time when this window last read or wrote it.
    pub stamp: Option<FileStamp>,
}

/// What a pattern is called and where it is saved. Its boards are in a `DocumentState`.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub id: DocumentId,
    pub notes: Arc<Notes>,
    pub file: Option<DocumentFile>,
}

impl Document {
    /// Where to look for a rule file that the user names.
    pub fn rule_folders(&self) -> RuleFolders {
        self.file.as_ref().map(|file| RuleFolders::default().beside(&file.path)).unwrap_or_default()
    }

    pub fn new(notes: Notes, file: Option<DocumentFile>) -> Self {
        Self { id: DocumentId(fastrand::u64(..)), notes: notes.into(), file }
    }

    /// The file's name, or else the pattern's.
    pub fn title(&self) -> String {
        let file_name =
            self.file.as_ref().and_then(|file| Some(file.path.file_name()?.to_string_lossy().into_owned()));
        printable(file_name.as_deref().or(self.notes.name.as_deref()).unwrap_or("Untitled"))
    }

    pub fn format(&self) -> Option<Format> {
        self.file.as_ref()?.format
    }
}
