//! Gathers the critters of a region as rows of bits, across whatever edges the world has.

use std::borrow::Cow;

use crate::engine::tree::{Plane, Tile, union};
use crate::life::{Place, Region, State, World};

/// Where the critters come from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub world: World,
    /// A place at which a tile starts.
    pub corner: Place,
    /// The tile that holds a place, if it has critters.
    pub tile_at: &'a (dyn Fn(Place) -> Option<&'a Tile> + Sync),
}

impl Source<'_> {
    /// The squares of `region` that are in one of `states`, as rows of words. Its left side lines up with the tiles.
    pub fn bits(self, region: Region, states: &[State]) -> Vec<u64> {
        let width = region.columns().div_ceil(64) as usize;
        let mut words = vec![0; width * region.rows() as usize];
        let within = |along: i64, corner: i64| (along.wrapping_sub(corner) & 63) as usize;

        // Each piece is a rectangle that lies in one word's columns, and stands for one within a single tile.
        let (board, is_twisted) = (self.world.region(), self.world.edges().is_twisted());
        let length = |along: i64, corner: i64, first: i64, last: i64, joined: Option<u32>| {
            let image = joined.map_or(along, |length| along.rem_euclid(length.into()));
            let to_edge = if image < first { first.abs_diff(image) } else { last.abs_diff(image) + 1 };
            if is_twisted && image != along {
                1
            } else {
                to_edge.min(64 - within(image, corner) as u64) as usize
            }
        };
        let is_joined = is_twisted || self.world.edges().wraps();
        let [rows, columns] =
            [self.world.rows(), self.world.columns()].map(|length| length.filter(|_| is_joined));
        let leaves_board = is_twisted && !board.encloses(region);
        let mut top = 0;
        while top < region.rows() as usize {
            let row = region.top + top as i64;
            let height =
                if leaves_board { 1 } else { length(row, self.corner.row, board.top, board.bottom, rows) };
            let (height, mut left) = (height.min(region.rows() as usize - top), 0);
            while left < region.columns() as usize {
                let column = region.left + left as i64;
                let is_reversed = is_twisted && !(board.top..=board.bottom).contains(&row);
                let span = if is_reversed {
                    1
                } else {
                    length(column, self.corner.column, board.left, board.right, columns)
                };
                let span = span.min(64 - left % 64);
                if let Some(image) = self.world.locate(Place::new(row, column))
                    && let Some(tile) = (self.tile_at)(image)
                {
                    let (first_row, first_column) =
                        (within(image.row, self.corner.row), within(image.column, self.corner.column));
                    let (plane, mask) = (squares_in(tile, states), u64::MAX >> (64 - span));
                    for (down, row) in plane[first_row..][..height].iter().enumerate() {
                        words[(top + down) * width + left / 64] |=
                            (row >> first_column & mask) << (left % 64);
                    }
                }
                left += span;
            }
            top += height;
        }
        words
    }
}

fn squares_in<'a>(tile: &'a Tile, states: &[State]) -> Cow<'a, Plane> {
    match (states, tile.upper()) {
        ([State::ONE], []) => Cow::Borrowed(&tile.occupied),
        ([State::ONE], upper) => {
            let mut ones = union(upper);
            ones.iter_mut().zip(tile.occupied).for_each(|(word, occupied)| *word = occupied & !*word);
            Cow::Owned(ones)
        }
        _ => Cow::Owned(std::array::from_fn(|row| {
            states.iter().fold(0, |word, &state| word | tile.row(row).squares_in(state))
        })),
    }
}
