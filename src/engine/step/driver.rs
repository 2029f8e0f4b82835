//! Holds the pattern in an engine.

use super::kernel::Kernel;
use super::tiles::Tiles;
use super::workers::Workers;
use super::{Engine, Errand, StepOptions};
use crate::engine::Biosphere;
use crate::life::{Halt, Population};

pub(super) struct Driver {
    options: StepOptions,
    kernel: Kernel,
    workers: Workers,
    latest: Biosphere,
    tiles: Option<Tiles>,
}

impl Driver {
    pub fn new(start: &Biosphere, options: StepOptions, kernel: Kernel) -> Self {
        Self {
            options,
            kernel,
            workers: Workers::Wanted(options.threads),
            latest: start.clone(),
            tiles: None,
        }
    }

    pub fn load(&mut self, start: &Biosphere) {
        (self.latest, self.tiles) = (start.clone(), None);
    }

    pub fn advance(&mut self, errand: &Errand<'_>) -> Result<(), Halt> {
        let tiles = match &mut self.tiles {
            Some(tiles) => tiles,
            none => none.insert(Tiles::new(&self.latest, self.kernel, self.options.memory, errand.progress)?),
        };
        tiles.advance(errand, None, &mut self.workers)
    }

    pub fn generation(&self) -> u64 {
        self.tiles.as_ref().map_or(self.latest.generation(), Tiles::generation)
    }

    pub fn population(&mut self) -> Population {
        self.tiles.as_ref().map_or(self.latest.population(), Tiles::population)
    }

    pub fn snapshot(&mut self) -> Biosphere {
        if let Some(tiles) =
            self.tiles.as_mut().filter(|tiles| tiles.generation() != self.latest.generation())
        {
            self.latest = self.latest.with_tree(tiles.tree(), tiles.generation());
        }
        self.latest.clone()
    }

    pub fn engine(&self) -> Engine {
        Engine::Tiles
    }
}
