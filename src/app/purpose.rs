//! What a file is wanted for. One that is to be written carries what the user asked to write, since the
//! window may hold something else by the time they have chosen a name and answered any question.

use super::exporting::Export;
use crate::engine::Biosphere;
use crate::files::{Format, Notes, Pattern};
use crate::simulation::{Document, SavePoint, Simulation};

#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Open,
    Check,
    CheckStart,
    Save(Box<Save>),
    Export(Box<Export>),
}

/// A save as the user ordered it, with the board as it was then.
#[derive(Clone, Debug)]
pub(crate) struct Save {
    pub document: Document,
    pub point: SavePoint,
    biosphere: Biosphere,
    /// The extension of the name that the user chooses may still change it.
    pub format: Format,
    pub then_quit: bool,
}

impl Save {
    pub fn of(simulation: &Simulation, format: Format) -> Box<Self> {
        let (document, biosphere) = (simulation.document().clone(), simulation.current().clone());
        Box::new(Self { document, point: simulation.save_point(), biosphere, format, then_quit: false })
    }

    pub fn pattern(&self) -> Pattern {
        Pattern { biosphere: self.biosphere.clone(), notes: Notes::clone(&self.document.notes) }
    }
}

impl Purpose {
    pub const fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Check => "Open your program's output",
            Self::CheckStart => "Open your program's starting board",
            Self::Save(_) => "Save the board",
            Self::Export(_) => "Export to a file",
        }
    }

    /// The document that is to be written, if one is.
    pub fn document(&self) -> Option<&Document> {
        match self {
            Self::Open | Self::Check | Self::CheckStart => None,
            Self::Save(save) => Some(&save.document),
            Self::Export(export) => Some(&export.document),
        }
    }

    /// A name for the file to be written, if one is.
    pub fn suggested_name(&self) -> Option<String> {
        let (document, suffix, extension) = match self {
            Self::Open | Self::Check | Self::CheckStart => return None,
            Self::Save(save) => (&save.document, "", save.format.extension()),
            Self::Export(export) => (&export.document, export.name_suffix(), export.extension()),
        };
        let title = document.title();
        let stem = match document.home {
            Some(_) => title
                .trim_end_matches(".gz")
                .rsplit_once('.')
                .map_or(title.as_str(), |(stem, _)| stem)
                .to_owned(),
            None => title.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-"),
        };
        Some(format!("{stem}{suffix}.{extension}"))
    }
}
