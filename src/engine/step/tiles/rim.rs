//! Boards whose edges join with a twist or a shift, so that their tiles do not line up across them.
//!
//! Such a board is stepped with one more square all around. Before each step, that rim gets copies of the squares
//! that it stands for.

use super::grid::TileGrid;
use crate::life::{Halt, Place, Region, World};

pub(super) struct Rim {
    /// Each square of the rim, with the one that it copies.
    copies: Vec<(Place, Place)>,
    pub board: Region,
}

impl Rim {
    /// Its top left, with which the tiles line up.
    pub const CORNER: Place = Place::new(-1, -1);

    pub fn of(world: World) -> Option<Self> {
        let board = world.edges().is_twisted().then(|| world.region())?;
        let rows = [-1, board.bottom + 1].map(|row| Region { top: row, bottom: row, ..board.grown(1) });
        let columns = [-1, board.right + 1].map(|column| Region { left: column, right: column, ..board });
        let places = rows.into_iter().chain(columns).flat_map(Region::places);
        Some(Self { copies: places.filter_map(|place| Some((place, world.locate(place)?))).collect(), board })
    }

    /// On failure it can be called again.
    pub fn fill(&self, grid: &mut TileGrid) -> Result<(), Halt> {
        self.copies.iter().try_for_each(|&(place, original)| match grid.state_at(original) {
            state if state == grid.state_at(place) => Ok(()),
            state => grid.set(place, state),
        })
    }
}
