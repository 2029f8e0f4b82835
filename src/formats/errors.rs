//! Why a pattern could not be read or written.

use std::fmt;
use std::io;

use super::{GridQuestion, ListReading};
use crate::life::{Halt, grouped};

/// What is wrong with a file. It does not know the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Text {
        message: String,
        location: TextLocation,
    },
    /// A list of coordinates, which can be read in each of these ways.
    Ambiguous(Vec<ListReading>),
    /// The text looks like a grid but could not be read. It holds the cause, and the question whose answers
    /// may settle it.
    Unsettled(Box<Problem>, Box<GridQuestion>),
    Halt(Halt),
}

/// Where in the text a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextLocation {
    Anywhere,
    /// The address of a slice of the text. Readers pass slices around and never count lines.
    Address(usize),
    Position {
        line: usize,
        column: usize,
    },
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Text { message: message.into(), location: TextLocation::Anywhere }
    }

    /// A problem where `part`, a slice of the text, starts.
    pub(super) fn at(part: &str, message: impl Into<String>) -> Self {
        Self::Text { message: message.into(), location: TextLocation::Address(part.as_ptr().addr()) }
    }

    /// Says what was found, and what would do in its place.
    pub(super) fn unexpected(part: &str, wanted: &str) -> Self {
        Self::at(part, format!("found {}, where {wanted} would do", quoted(part)))
    }

    /// Turns an address into a line and a column. `text` starts on the file's `first_line`, and each of
    /// its lines has lost `indent` characters.
    pub(super) fn located(self, text: &str, first_line: usize, indent: usize) -> Self {
        let (message, address) = match self {
            Self::Text { message, location: TextLocation::Address(address) } => (message, address),
            Self::Unsettled(cause, question) => {
                return Self::Unsettled(cause.located(text, first_line, indent).into(), question);
            }
            other => return other,
        };
        let before = address.checked_sub(text.as_ptr().addr()).and_then(|offset| text.get(..offset));
        let location = before.map_or(TextLocation::Anywhere, |before| TextLocation::Position {
            line: first_line + line_ends(before),
            column: indent + before.rsplit('\n').next().unwrap_or("").chars().count() + 1,
        });
        Self::Text { message, location }
    }

    /// Whether the message opens with a line and a column.
    pub fn has_position(&self) -> bool {
        match self {
            Self::Unsettled(cause, _) => cause.has_position(),
            _ => matches!(self, Self::Text { location: TextLocation::Position { .. }, .. }),
        }
    }
}

impl From<Halt> for Problem {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { message, location: TextLocation::Position { line, column } } => {
                write!(f, "line {line}, column {column}: {message}")
            }
            Self::Text { message, .. } => f.write_str(message),
            Self::Ambiguous(readings) => write!(
                f,
                "this is a list of coordinates, which can be read in {} ways",
                grouped(readings.len() as u64)
            ),
            Self::Unsettled(cause, _) => cause.fmt(f),
            Self::Halt(halt) => halt.fmt(f),
        }
    }
}

/// A file's text as a message shows it: in quotes, short, and with invisible characters spelled out.
pub(super) fn quoted(part: &str) -> String {
    match part {
        "" => "nothing".to_owned(),
        "\t" => "a tab".to_owned(),
        _ => format!("{:?}", shortened(part)),
    }
}

/// The start of `part`, if it is too long for a message.
pub(super) fn shortened(part: &str) -> String {
    match part.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &part[..end]),
        None => part.to_owned(),
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub(super) fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// The first character of `text`, as a slice of it.
pub(super) fn first_character(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}

/// Why a file or a picture was not written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("{0}")]
    Refused(String),
}

impl WriteError {
    pub fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }
}
