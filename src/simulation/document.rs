use std::path::PathBuf;
use std::sync::Arc;

use super::timeline::EraId;
use crate::engine::Biosphere;
use crate::files::{Format, Notes, Stamp};
use crate::life::printable;

/// Names a document among all windows, past and present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DocumentId(pub u64);

/// The file that a document was opened from or saved to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Home {
    pub path: PathBuf,
    /// If Save may write it again.
    pub format: Option<Format>,
    /// The file as we left it.
    pub stamp: Option<Stamp>,
}

/// The point of a timeline that a file or the library holds. Later generations follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavePoint {
    pub(super) era: EraId,
    pub(super) generation: u64,
}

/// What the biosphere is called and where it is saved.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub id: DocumentId,
    pub notes: Arc<Notes>,
    pub home: Option<Home>,
    pub(super) saved: Option<SavePoint>,
}

impl Document {
    pub fn new(notes: Notes, home: Option<Home>) -> Self {
        Self { id: DocumentId(fastrand::u64(..)), notes: notes.into(), home, saved: None }
    }

    /// The file's name, or else the pattern's.
    pub fn title(&self) -> String {
        let file =
            self.home.as_ref().and_then(|home| Some(home.path.file_name()?.to_string_lossy().into_owned()));
        printable(file.as_deref().or(self.notes.name.as_deref()).unwrap_or("Untitled"))
    }

    pub fn format(&self) -> Option<Format> {
        self.home.as_ref()?.format
    }
}

/// What is needed to take up a document again: enough for Reset and Back to work.
#[derive(Clone, Debug)]
pub(crate) struct Work {
    pub document: Document,
    /// If the last edit is saved, the generation that was.
    pub saved_generation: Option<u64>,
    /// What Reset returns to.
    pub start: Biosphere,
    /// The edit from which `current` follows by the rule.
    pub edited: Biosphere,
    pub current: Biosphere,
    /// Edits at later generations, if the user has gone back from them.
    pub ahead: Vec<Biosphere>,
}

impl Work {
    /// A document that was just opened.
    pub fn fresh(document: Document, biosphere: Biosphere) -> Self {
        let saved_generation = Some(biosphere.generation());
        Self {
            document,
            saved_generation,
            start: biosphere.clone(),
            edited: biosphere.clone(),
            current: biosphere,
            ahead: Vec::new(),
        }
    }

    /// Whether the board on view, or an edit ahead of it, cannot be had from what is saved.
    pub fn is_unsaved(&self) -> bool {
        self.saved_generation.is_none_or(|saved| self.current.generation() < saved)
    }
}
