use std::path::PathBuf;
use std::sync::Arc;

use crate::files::{self, Opened, ReadError, ReadOptions};
use crate::life::Progress;

/// Where a pattern's text comes from, and what it is for.
#[derive(Clone)]
pub(crate) enum TextSource {
    File(PathBuf),
    /// Pasted text that becomes the document.
    Clipboard(Arc<str>),
    /// Pasted text that is to be stamped on the board.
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
