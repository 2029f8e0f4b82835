//! Biospheres on disk: opening, saving, and the built-in library.

mod file_stamp;
mod folder;
mod golly;
pub(crate) mod library;
mod open;
mod rule_files;
mod save;
mod termination;
#[cfg(test)]
mod tests;
mod text_format;

pub(crate) use file_stamp::FileStamp;
pub(crate) use folder::{FolderListing, PATTERN_EXTENSIONS};
pub(crate) use golly::golly_patterns;
pub(crate) use open::{
    Opened, ReadError, ReadOptions, open, read, read_layout, read_own, read_stream, read_stream_text,
    read_text,
};
pub(crate) use rule_files::RuleFolders;
pub(crate) use save::{TEMPORARY_PREFIX, is_stream, losses, save, save_with, write};
pub(crate) use termination::on_termination;
pub(crate) use text_format::TextFormat;

use crate::engine::Biosphere;
pub(crate) use crate::formats::{
    Format, GridLayout, GridQuestion, LineRange, ListReading, Loss, NamedLayout, Notes, Reading, Symbols,
    TypedRule, WriteError,
};

/// What a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub biosphere: Biosphere,
    pub notes: Notes,
}
