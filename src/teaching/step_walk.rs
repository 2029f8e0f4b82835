//! One step taken square by square, as a student's two nested loops take it.

use crate::engine::Biosphere;
use crate::life::{Forecast, Place, Region, grouped};

const MAX_SQUARES: u128 = 64 * 64;
/// Each square is worked out by itself, which would take too long for a larger neighborhood.
const MAX_REACH: i64 = 5;

/// Where a step writes its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Updating {
    /// On a new board, which is right.
    OnNewBoard,
    /// On the board that it is still counting on, which is the usual bug.
    InPlace,
}

/// What happens at each square of a region, in reading order, for both ways of updating.
pub(crate) struct StepWalk {
    pub before: Biosphere,
    pub region: Region,
    on_new_board: Vec<Forecast>,
    in_place: Vec<Forecast>,
}

impl StepWalk {
    /// Walks through the selection, or else a small board, or else the squares where anything can change.
    pub fn new(before: Biosphere, selection: Option<Region>) -> Result<Self, String> {
        let small_board =
            before.world().size().map(|size| size.region()).filter(|board| board.area() <= 20 * 20);
        let region = selection
            .or(small_board)
            .or(before.active_region())
            .ok_or("there are no critters to walk through")?;
        if region.area() > MAX_SQUARES {
            let (most, found) = (grouped(MAX_SQUARES), grouped(region.area()));
            return Err(format!(
                "slow motion walks through up to {most} squares, not {found}; select a smaller part"
            ));
        }
        if before.rule().reach() > MAX_REACH {
            return Err(format!(
                "slow motion is for rules that look up to {MAX_REACH} squares away; Debug explains any square"
            ));
        }
        let mut overwritten = before.clone();
        let in_place = region.places().map(|place| {
            let forecast = overwritten.forecast(place);
            write(&mut overwritten, &forecast);
            forecast
        });
        Ok(Self {
            in_place: in_place.collect(),
            on_new_board: before.patch(region).forecasts().collect(),
            before,
            region,
        })
    }

    pub fn forecasts(&self, updating: Updating) -> &[Forecast] {
        match updating {
            Updating::OnNewBoard => &self.on_new_board,
            Updating::InPlace => &self.in_place,
        }
    }

    pub fn index_of(&self, place: Place) -> Option<usize> {
        self.on_new_board.binary_search_by_key(&place, |forecast| forecast.place).ok()
    }

    /// The board on which the neighbors of the square at `index` are counted.
    pub fn counted_on(&self, index: usize, updating: Updating) -> Biosphere {
        let mut board = self.before.clone();
        if updating == Updating::InPlace {
            self.in_place[..index].iter().for_each(|forecast| write(&mut board, forecast));
        }
        board
    }

    /// The right results up to and including the square at `index`, on a board that is otherwise empty.
    pub fn written(&self, index: usize) -> Biosphere {
        let mut board = Biosphere::new(self.before.world(), self.before.rule());
        self.on_new_board[..=index].iter().for_each(|forecast| write(&mut board, forecast));
        board
    }

    /// The squares up to and including the one at `index` whose results are wrong.
    pub fn wrong(&self, index: usize, updating: Updating) -> Vec<Place> {
        let pairs = self.forecasts(updating)[..=index].iter().zip(&self.on_new_board);
        pairs.filter(|(found, right)| found.next() != right.next()).map(|(found, _)| found.place).collect()
    }
}

fn write(board: &mut Biosphere, forecast: &Forecast) {
    if board.state_at(forecast.place) != forecast.next() {
        // A forecast is of a square on the board, so this cannot fail.
        let _ = board.set(forecast.place, forecast.next());
    }
}

#[test]
fn a_whole_walk_on_a_new_board_is_the_step() {
    let small = crate::files::library::entries()
        .iter()
        .filter_map(|entry| StepWalk::new(entry.pattern.biosphere.clone(), None).ok());
    let mut walked = 0;
    for walk in small {
        let last = walk.forecasts(Updating::OnNewBoard).len() - 1;
        assert!(walk.written(last).same_critters(&walk.before.advanced(1).unwrap()));
        walked += 1;
    }
    assert!(walked > 20);
}
