use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{self, Opened, ReadError, ReadOptions};
use crate::life::Progress;

/// Where a pattern's text comes from, and what it is for.
#[derive(Clone)]
pub(crate) enum TextSource {
    File(PathBuf),
    /// A file that the user is passing on the way through a folder. It brings no question, and is no recent file.
    Browsed(PathBuf),
    /// Pasted text that becomes the document.
    Clipboard(Arc<str>),
    /// Pasted text that is to be stamped on the board.
    Paste(Arc<str>),
}

impl TextSource {
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) | Self::Browsed(path) = self { Some(path) } else { None }
    }

    pub fn read(&self, options: &ReadOptions, progress: &Progress) -> Result<Opened, ReadError> {
        match self {
            Self::File(path) | Self::Browsed(path) => files::open(path, options, progress),
            Self::Clipboard(text) | Self::Paste(text) => {
                files::read(text.as_bytes(), "the clipboard", options, progress)
            }
        }
    }
}
