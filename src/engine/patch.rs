use super::{Biosphere, Raster};
use crate::life::{Critter, Edges, Forecast, Neighborhood, Place, Region};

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

    /// `look(forecast)` for every square of the region, which must lie in the world, in reading order.
    /// It is called once for each kind of square and neighborhood, with no place, so this is fast
    /// enough for a screen of one-pixel squares.
    pub fn map_forecasts<T: Copy>(&self, look: impl Fn(Forecast) -> T) -> Vec<T> {
        // Regular neighbors add up in the low half of a byte and fertile ones in the high half.
        let tally = |critter| match critter {
            None => 0u8,
            Some(Critter::Regular) => 1,
            Some(Critter::Fertile) => 16,
        };
        let looks = [None, Some(Critter::Regular), Some(Critter::Fertile)].map(|critter| {
            std::array::from_fn::<T, 256, _>(|sum| {
                let neighborhood = Neighborhood { regular: sum as u8 % 16, fertile: sum as u8 / 16 };
                look(Forecast::new(Place::default(), critter, neighborhood, self.biosphere.rule()))
            })
        });
        let Raster { origin, width, height, ref shades, .. } = self.squares;
        let mut tallies: Vec<u8> = shades.iter().map(|shade| tally(shade.critter())).collect();
        let world = self.biosphere.world();
        if world.edges() == Edges::Wrap {
            let sides = (0..height).flat_map(|row| [(row, 0), (row, width - 1)]);
            for (row, column) in
                sides.chain((0..width).flat_map(|column| [(0, column), (height - 1, column)]))
            {
                let place = world.locate(origin.offset(row as i64, column as i64));
                tallies[row * width + column] = tally(place.and_then(|place| self.critter_at(place)));
            }
        }
        let mut mapped = Vec::with_capacity((width - 2) * (height - 2));
        let mut columns = vec![0u8; width];
        for row in 1..height - 1 {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| &tallies[row * width..][..width]);
            for (((sum, above), here), below) in columns.iter_mut().zip(above).zip(here).zip(below) {
                *sum = above + here + below;
            }
            mapped.extend(columns.windows(3).zip(&here[1..]).map(|(three, &own)| {
                looks[usize::from(own.min(2))][usize::from(three[0] + three[1] + three[2] - own)]
            }));
        }
        mapped
    }
}
