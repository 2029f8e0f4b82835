//! Makes the sum over a large neighborhood cost a few terms, whatever its size.
//!
//! The critters are summed up along some directions, as in a summed-area table. The neighborhood's weights are
//! differenced along the same directions, which for a shape with straight sides leaves only its corners.

use std::sync::{Arc, Mutex, PoisonError};

use crate::life::{Direction, Family, Interned, Lattice, Ranged, State};

/// How far past the rule's reach a term can lie.
pub(super) const MARGIN: i64 = 4;

/// Summing along the row comes first and for free, as bits are turned into numbers.
const ALONG_ROW: Direction = Direction::new(0, 1);
const DOWN: Direction = Direction::new(1, 0);
const DOWN_RIGHT: Direction = Direction::new(1, 1);
const DOWN_LEFT: Direction = Direction::new(1, -1);

/// The further directions that suit discs, squares, diamonds, hexagons, stars, checkerboards and Gaussians.
const RECIPES: [&[Direction]; 7] = [
    &[],
    &[DOWN],
    &[DOWN_RIGHT, DOWN_LEFT],
    &[DOWN, DOWN_RIGHT],
    &[DOWN, DOWN_RIGHT, DOWN_LEFT],
    &[Direction::new(0, 2), Direction::new(2, 0)],
    &[DOWN, DOWN, ALONG_ROW],
];

pub(super) struct SumPlan {
    /// The directions to sum along, after the row.
    pub directions: &'static [Direction],
    /// The entries of the table that make a square's sum, with their factors. Odd triangles have a second list.
    pub terms: Vec<Vec<(Direction, i32)>>,
    /// What the terms leave out of the weight of the square itself, since a hole would add terms.
    middle_rest: i32,
    /// The sum of the weights that the terms stand for.
    total: i32,
    /// The states that count, in groups of one weight. It is how much more they weigh than an empty square.
    pub layers: Vec<(Vec<State>, i32)>,
}

impl SumPlan {
    /// The last plan is kept, since the overlay asks for it in every frame.
    pub fn of(rule: Interned<Ranged>) -> Arc<Self> {
        static LAST: Mutex<Option<(Interned<Ranged>, Arc<SumPlan>)>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone().filter(|(known, _)| *known == rule);
        known.map_or_else(|| last().insert((rule, Arc::new(Self::new(&rule)))).1.clone(), |(_, plan)| plan)
    }

    fn new(rule: &Ranged) -> Self {
        let sides: &[bool] = if rule.lattice() == Lattice::Triangles { &[false, true] } else { &[false] };
        let weights: Vec<Weights> = sides.iter().map(|&is_odd| Weights::of(rule, is_odd)).collect();
        let middle = rule.area.weight(Direction::HERE, false);
        let weight = |state| rule.state_weight(state) - rule.state_weight(State::EMPTY);
        let mut states: Vec<State> =
            (1..=rule.last_state().0).map(State).filter(|&state| weight(state) != 0).collect();
        states.sort_by_key(|&state| weight(state));
        let layers: Vec<_> = states
            .chunk_by(|&a, &b| weight(a) == weight(b))
            .map(|alike| (alike.to_vec(), weight(alike[0])))
            .collect();
        let plan = |middle_rest: i32, directions: &'static [Direction]| {
            let terms = weights.iter().map(|weights| weights.terms(middle_rest, directions)).collect();
            Self {
                directions,
                terms,
                layers: layers.clone(),
                middle_rest,
                total: weights[0].values.iter().sum::<i32>() - middle_rest,
            }
        };
        let others =
            [0, middle - 1].into_iter().flat_map(|rest| RECIPES.map(|recipe| (rest, recipe))).skip(1);
        others.fold(plan(0, RECIPES[0]), |best, (rest, recipe)| {
            std::cmp::min_by_key(best, plan(rest, recipe), Self::cost)
        })
    }

    /// What the terms leave out of the sum for a square in `state`.
    pub fn rest(&self, rule: &Ranged, state: State) -> i32 {
        self.total * rule.state_weight(State::EMPTY) + self.middle_rest * rule.state_weight(state)
    }

    /// In terms. Summing along a row cannot use vectors.
    fn cost(&self) -> usize {
        self.terms[0].len()
            + self.directions.iter().map(|way| if way.rows == 0 { 32 } else { 2 }).sum::<usize>()
    }
}

/// The weight of each way within `reach`, in reading order.
struct Weights {
    values: Vec<i32>,
    reach: i64,
}

impl Weights {
    fn of(rule: &Ranged, is_odd: bool) -> Self {
        let reach = rule.reach() + MARGIN;
        Self { values: Direction::within(reach).map(|way| rule.area.weight(way, is_odd)).collect(), reach }
    }

    fn terms(&self, middle_rest: i32, directions: &[Direction]) -> Vec<(Direction, i32)> {
        let mut values = self.values.clone();
        values[self.values.len() / 2] -= middle_rest;
        for way in [ALONG_ROW].iter().chain(directions) {
            // The margin is blank, so nothing comes in from another row.
            let step = (way.rows * (2 * self.reach + 1) + way.columns) as usize;
            for index in 0..values.len() - step {
                values[index] -= values[index + step];
            }
        }
        Direction::within(self.reach).zip(values).filter(|&(_, factor)| factor != 0).collect()
    }
}
