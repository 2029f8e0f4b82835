use crate::engine::Biosphere;
use crate::files::{Format, Notes, Pattern};
use crate::simulation::{Document, SavePoint, Simulation};

/// A save that the user asked for, with the board as it was then.
#[derive(Clone, Debug)]
pub(crate) struct SaveRequest {
    pub document: Document,
    pub point: SavePoint,
    biosphere: Biosphere,
    /// The extension of the name that the user chooses may still change it.
    pub format: Format,
    pub then_quit: bool,
}

impl SaveRequest {
    pub fn of(simulation: &Simulation, format: Format) -> Box<Self> {
        let (document, biosphere) = (simulation.document().clone(), simulation.current().clone());
        Box::new(Self {
            document,
            point: simulation.state().save_point(),
            biosphere,
            format,
            then_quit: false,
        })
    }

    pub fn pattern(&self) -> Pattern {
        Pattern { biosphere: self.biosphere.clone(), notes: Notes::clone(&self.document.notes) }
    }
}
