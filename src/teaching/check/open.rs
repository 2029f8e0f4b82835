//! Places the boards of a program that works on the open plane.
//!
//! Such a program prints either a fixed window on the plane or just the rectangle that its critters fill.

use super::grid::Board;
use super::read::Frame;
use super::replay::Program;
use super::run::{MAX_WORK, size_of};
use crate::life::{Edges, LifeLike, Place, Region};

const TOO_LARGE: &str = "the pattern spreads too far on the open plane; check a shorter run";

/// A board and where its top left lies on the plane.
#[derive(Clone)]
struct Placed {
    corner: Place,
    board: Board,
}

impl Placed {
    fn region(&self) -> Region {
        Region::between(
            self.corner,
            self.corner.offset(self.board.rows() as i64 - 1, self.board.columns() as i64 - 1),
        )
    }

    fn bounds(&self) -> Option<Region> {
        let squares = self.board.critters().map(|(place, _)| Region::between(place, place));
        Some(squares.reduce(Region::union)?.offset(self.corner.row, self.corner.column))
    }

    fn over(&self, region: Region) -> Self {
        let inside = region.top_left().offset(-self.corner.row, -self.corner.column);
        let board = self.board.window(inside, region.columns() as usize, region.rows() as usize, None);
        Self { corner: region.top_left(), board }
    }

    fn advanced(&self, generations: u32, rule: LifeLike, work: &mut u64) -> Result<Self, String> {
        let mut placed = self.clone();
        for _ in 0..generations {
            let Some(bounds) = placed.bounds() else { break };
            *work = work.checked_sub(bounds.grown(1).area() as u64).ok_or(TOO_LARGE)?;
            placed = placed.over(bounds.grown(1));
            placed.board =
                Program::correct(rule, size_of(&placed.board)?, Edges::Dead).advance(&placed.board, 1);
        }
        Ok(placed)
    }

    fn distance(&self, other: &Self) -> usize {
        let both = self.region().union(other.region());
        self.over(both).board.differences(&other.over(both).board).count()
    }
}

/// Redraws every frame on one board with room to spare, and says where that board's top left lies.
pub(super) fn spread(frames: &mut [Frame], rule: LifeLike) -> Result<Place, String> {
    let (mut placed, errors) = place(frames, rule, through_window)?;
    let fills_corner = |frame: &Frame| {
        let whole = Placed { corner: Place::default(), board: frame.board.clone() };
        whole.bounds().is_none_or(|bounds| bounds.top_left() == whole.corner)
    };
    if errors > 0 && frames.iter().all(fills_corner) {
        placed = place(frames, rule, by_shape)?.0;
    }
    let reach = frames.iter().filter_map(|frame| frame.gap).max().unwrap_or(1);
    let all =
        placed.iter().map(Placed::region).reduce(Region::union).ok_or(TOO_LARGE)?.grown(i64::from(reach) + 1);
    if all.area() * frames.len() as u128 * u128::from(reach) > MAX_WORK.into() {
        return Err(TOO_LARGE.into());
    }
    frames.iter_mut().zip(placed).for_each(|(frame, placed)| frame.board = placed.over(all).board);
    Ok(all.top_left())
}

/// Each board as `locate` puts it, given what is expected, and the number of wrong squares.
fn place(
    frames: &[Frame],
    rule: LifeLike,
    locate: fn(Placed, &Placed) -> Placed,
) -> Result<(Vec<Placed>, usize), String> {
    let (mut all, mut errors, mut work) = (Vec::<Placed>::new(), 0, MAX_WORK);
    for frame in frames {
        let mut found = Placed { corner: Place::default(), board: frame.board.clone() };
        if let Some((last, gap)) = all.last().zip(frame.gap) {
            let expected = last.advanced(gap, rule, &mut work)?;
            work =
                work.checked_sub(found.region().union(expected.region()).area() as u64).ok_or(TOO_LARGE)?;
            found = locate(found, &expected);
            errors += found.distance(&expected);
        }
        all.push(found);
    }
    Ok((all, errors))
}

/// What lies outside the window cannot be seen, so it is taken to be right.
fn through_window(found: Placed, expected: &Placed) -> Placed {
    let mut whole = expected.over(expected.region().union(found.region()));
    for (place, &critter) in found.board.places().zip(found.board.squares()) {
        whole.board.set(place.offset(-whole.corner.row, -whole.corner.column), critter);
    }
    whole
}

fn by_shape(found: Placed, expected: &Placed) -> Placed {
    let corner = expected.bounds().map_or(expected.corner, Region::top_left);
    let nearby =
        [0, -1, 1, -2, 2].into_iter().flat_map(|rows| [0, -1, 1, -2, 2].map(|columns| (rows, columns)));
    let moved = |(rows, columns)| Placed { corner: corner.offset(rows, columns), board: found.board.clone() };
    nearby.map(moved).min_by_key(|placed| placed.distance(expected)).unwrap_or(found)
}
