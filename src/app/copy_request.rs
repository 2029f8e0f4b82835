//! What is to be copied to the clipboard, and in which form.

use std::path::PathBuf;

use crate::engine::Biosphere;
use crate::files::{Format, NamedLayout};
use crate::teaching::check::{Options, TestBoard};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CopyFormat {
    Pattern(Format),
    Grid(NamedLayout),
    Apgcode,
    /// The layout of the grid in this file.
    Like(PathBuf),
}

/// A start that the checker offers for a program.
#[derive(Clone, Debug)]
pub(crate) enum OfferedStart {
    /// For the size, the edges and the rule of these options.
    Test(TestBoard, Box<Options>),
    /// One that tells several accounts of a program apart.
    Telling(Biosphere),
}

impl OfferedStart {
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Test(board, _) => board.name,
            Self::Telling(_) => "Start that tells the mistakes apart",
        }
    }

    /// A test board is searched for, which takes a moment.
    pub fn board(self) -> Result<Biosphere, String> {
        match self {
            Self::Test(board, options) => {
                board.start(&options).map(|(start, _)| start).map_err(crate::life::sentence)
            }
            Self::Telling(start) => Ok(start),
        }
    }
}
