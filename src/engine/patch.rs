use super::{Biosphere, Raster};
use crate::life::{Critter, Forecast, Place, Region};

/// A dense copy of a small region and its rim, for asking about many squares in a row.
pub(crate) struct Patch {
    biosphere: Biosphere,
    region: Region,
    squares: Raster,
}

impl Patch {
    pub(super) fn new(biosphere: &Biosphere, region: Region) -> Self {
        Self { biosphere: biosphere.clone(), region, squares: biosphere.raster(region.grown(1), 0) }
    }

    pub fn critter_at(&self, place: Place) -> Option<Critter> {
        match self.squares.index_of(place) {
            Some(index) => self.squares.shades[index].critter(),
            // Across a wrapped edge.
            None => self.biosphere.critter_at(place),
        }
    }

    pub fn forecast(&self, place: Place) -> Forecast {
        Forecast::at(place, self.biosphere.world(), self.biosphere.rule(), |place| self.critter_at(place))
    }

    /// Every square of the region that is in the world, in reading order.
    pub fn forecasts(&self) -> impl Iterator<Item = Forecast> {
        let region = self.region.intersection(self.biosphere.world().region());
        region.into_iter().flat_map(Region::places).map(|place| self.forecast(place))
    }
}
