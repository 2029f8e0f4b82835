use super::{Biosphere, Raster};
use crate::life::{Forecast, Neighborhood, Place, Region, State};

/// One byte sums a square's neighbors: those of state 1 in its low half, and those of state 2 in its high half.
const STATE_TWO_UNIT: u8 = 16;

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

    pub fn state_at(&self, place: Place) -> State {
        match self.squares.index_of(place) {
            Some(index) => State(self.squares.pixels[index]),
            // Across a wrapped edge.
            None => self.biosphere.state_at(place),
        }
    }

    pub fn forecast(&self, place: Place) -> Forecast {
        Forecast::at(place, self.biosphere.world(), self.biosphere.rule(), |place| self.state_at(place))
    }

    /// Every square of the region that is in the world, in reading order.
    pub fn forecasts(&self) -> impl Iterator<Item = Forecast> {
        let region = self.region.intersection(self.biosphere.world().region());
        region.into_iter().flat_map(Region::places).map(|place| self.forecast(place))
    }

    /// `look(forecast)` for every square of the region, which must lie in the world, in reading order.
    /// Under a rule that only counts neighbors, `look` gets just one example of each state and count, with
    /// no place, which makes this fast enough for a screen of one-pixel squares.
    pub fn map_forecasts<T: Copy>(&self, look: impl Fn(Forecast) -> T) -> Vec<T> {
        let rule = self.biosphere.rule();
        if !rule.family().only_counts_neighbors() {
            return self.forecasts().map(look).collect();
        }
        let looks_of = |state| {
            let look = |ones, twos| {
                look(Forecast::new(Place::default(), state, Neighborhood::with_counts(ones, twos), rule))
            };
            let mut by_sum = [look(0, 0); 256];
            for (ones, twos) in (0..=8).flat_map(|ones| (0..=8 - ones).map(move |twos| (ones, twos))) {
                by_sum[usize::from(ones + STATE_TWO_UNIT * twos)] = look(ones, twos);
            }
            by_sum
        };
        let looks: Vec<[T; 256]> = [State::EMPTY].into_iter().chain(rule.states()).map(looks_of).collect();
        let (&Raster { width, height, ref pixels, .. }, terms) = (&self.squares, self.terms());
        let mut mapped = Vec::with_capacity((width - 2) * (height - 2));
        let mut columns = vec![0u8; width];
        for row in 1..height - 1 {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| &terms[row * width..][..width]);
            for (((sum, above), here), below) in columns.iter_mut().zip(above).zip(here).zip(below) {
                *sum = above + here + below;
            }
            let squares = columns.windows(3).zip(&here[1..]).zip(&pixels[row * width + 1..]);
            mapped.extend(squares.map(|((three, &own), &state)| {
                looks[usize::from(state)][usize::from(three[0] + three[1] + three[2] - own)]
            }));
        }
        mapped
    }

    /// What each square, the rim included, adds to the sums of its neighbors.
    fn terms(&self) -> Vec<u8> {
        let (rule, world) = (self.biosphere.rule(), self.biosphere.world());
        let term_of: [u8; 256] =
            std::array::from_fn(|state| match rule.family().counted_as(State(state as u8)) {
                State::EMPTY => 0,
                State::ONE => 1,
                _ => STATE_TWO_UNIT,
            });
        let Raster { origin, width, height, ref pixels, .. } = self.squares;
        let mut terms: Vec<u8> = pixels.iter().map(|&state| term_of[usize::from(state)]).collect();
        if world.edges().wraps() {
            let sides = (0..height).flat_map(|row| [(row, 0), (row, width - 1)]);
            for (row, column) in
                sides.chain((0..width).flat_map(|column| [(0, column), (height - 1, column)]))
            {
                let place = world.locate(origin.offset(row as i64, column as i64));
                terms[row * width + column] = place.map_or(0, |place| term_of[self.state_at(place).index()]);
            }
        }
        terms
    }
}
