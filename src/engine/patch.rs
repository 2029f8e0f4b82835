use rustc_hash::FxHashMap;

use super::step::sums_in;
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
            // Across a joined edge.
            None => self.biosphere.state_at(place),
        }
    }

    /// Every square of the region that is in the world, in reading order.
    pub fn forecasts(&self) -> impl Iterator<Item = Forecast> + use<> {
        let region = self.region.intersection(self.biosphere.world().region());
        let forecasts =
            region.map(|region| self.biosphere.patch(region).map_by_neighborhoods(|forecast| forecast));
        let places = region.into_iter().flat_map(Region::places);
        places.zip(forecasts.unwrap_or_default()).map(|(place, forecast)| forecast.with_place(place))
    }

    /// `look(forecast)` for every square of the region, which must lie in the world, in reading order.
    /// `look` gets just one example of each state and of what decides, with no place, which makes this fast enough
    /// for a screen of one-pixel squares.
    pub fn map_forecasts<T: Copy>(&self, look: impl Fn(Forecast) -> T) -> Vec<T> {
        if self.biosphere.rule().family().only_counts_neighbors() {
            self.map_by_counts(look)
        } else {
            self.map_by_neighborhoods(look)
        }
    }

    fn map_by_neighborhoods<T: Copy>(&self, look: impl Fn(Forecast) -> T) -> Vec<T> {
        let rule = self.biosphere.applied_rule();
        let mut known = FxHashMap::default();
        let mut look = |state, neighborhood| {
            *known
                .entry((state, neighborhood))
                .or_insert_with(|| look(Forecast::new(Place::default(), state, neighborhood, rule)))
        };
        if let Some(ranged) = rule.as_ranged() {
            let sums = sums_in(&self.biosphere, ranged, self.region, |place| self.state_at(place));
            let squares = self.region.places().zip(sums);
            return squares
                .map(|(place, sum)| {
                    look(self.state_at(place), Neighborhood { sum, ..Neighborhood::default() })
                })
                .collect();
        }
        let (&Raster { width, height, .. }, adjacent) = (&self.squares, rule.family().adjacent());
        let (states, blank) = (self.with_rim(|state| state.0), look(State::EMPTY, Neighborhood::default()));
        let starts = (0..height - 2).flat_map(|row| (0..width - 2).map(move |column| row * width + column));
        let look_at = |start: usize| match std::array::from_fn(|index| {
            State(states[start + index / 3 * width + index % 3])
        }) {
            block if block == [State::EMPTY; 9] => blank,
            [a, b, c, d, own, e, f, g, h] => {
                look(own, Neighborhood::of([a, b, c, d, e, f, g, h]).within(adjacent))
            }
        };
        starts.map(look_at).collect()
    }

    fn map_by_counts<T: Copy>(&self, look: impl Fn(Forecast) -> T) -> Vec<T> {
        let rule = self.biosphere.rule();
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
        let terms = self.with_rim(|state| match rule.family().counted_as(state) {
            State::EMPTY => 0,
            State::ONE => 1,
            _ => STATE_TWO_UNIT,
        });
        let Raster { width, height, ref pixels, .. } = self.squares;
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

    /// A number for the state of each square, and of each that the rim stands for.
    fn with_rim(&self, number: impl Fn(State) -> u8) -> Vec<u8> {
        let world = self.biosphere.world();
        let number_of: [u8; 256] = std::array::from_fn(|state| number(State(state as u8)));
        let Raster { origin, width, height, ref pixels, .. } = self.squares;
        let mut terms: Vec<u8> = pixels.iter().map(|&state| number_of[usize::from(state)]).collect();
        if world.edges().wraps() || world.edges().is_twisted() {
            let sides = (0..height).flat_map(|row| [(row, 0), (row, width - 1)]);
            for (row, column) in
                sides.chain((0..width).flat_map(|column| [(0, column), (height - 1, column)]))
            {
                let place = world.locate(origin.offset(row as i64, column as i64));
                terms[row * width + column] =
                    place.map_or(0, |place| number_of[self.state_at(place).index()]);
            }
        }
        terms
    }
}
