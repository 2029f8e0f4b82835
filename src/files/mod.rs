//! Biospheres on disk: opening, saving, and the built-in library.

pub(crate) mod library;
mod open;
mod save;
mod stamp;
#[cfg(test)]
mod tests;

pub(crate) use open::{
    Opened, ReadError, ReadOptions, open, read, read_own, read_stream, read_stream_text, read_text,
};
pub(crate) use save::{losses, save, save_with, write};
pub(crate) use stamp::Stamp;

use crate::engine::Biosphere;
pub(crate) use crate::formats::{Format, ListReading, Loss, Notes, WriteError};

/// What a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub biosphere: Biosphere,
    pub notes: Notes,
}
