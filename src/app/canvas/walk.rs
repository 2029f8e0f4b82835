//! What slow motion draws over its two boards.

use std::collections::BTreeSet;

use egui::{Color32, Stroke};

use super::squares::{DigitWeight, SquarePainter};
use super::{LARGE_SQUARE, Scene, marks};
use crate::app::lesson::SlowMotion;
use crate::life::{Forecast, Place, Region};

/// The least width in points of a square that is dimmed. Of smaller ones, too many are on view.
const SMALLEST_DIMMED: f64 = 6.0;

#[derive(Clone, Copy)]
pub(super) enum WalkSide {
    /// The board on which neighbors are counted.
    Counting,
    /// The board on which the results are written.
    Writing,
}

pub(super) fn paint(scene: &Scene<'_>, screen: &SlowMotion, side: WalkSide) {
    let [found, _] = screen.found_and_right();
    match side {
        WalkSide::Counting => counting(scene, screen, found),
        WalkSide::Writing => cover_unwritten(scene, screen.walk.region, found.place),
    }
    let square = scene.projection.rect_of_square(found.place);
    let stroke = Stroke::new((square.width() * 0.07).clamp(2.0, 5.0), scene.palette.text);
    SquarePainter::on(scene).outline(square, stroke);
}

/// Dims all but the square and its neighbors, frames the overwritten neighbors, and writes the count.
fn counting(scene: &Scene<'_>, screen: &SlowMotion, found: &Forecast) {
    let Scene { painter, projection, palette } = *scene;
    let (board, before) = (&screen.counted_on, &screen.walk.before);
    let neighbors: BTreeSet<Place> = board.neighbors(found.place).collect();
    if let Some(visible) = projection
        .visible()
        .intersection(board.world().region())
        .filter(|_| projection.square >= SMALLEST_DIMMED)
    {
        let occupied = visible.places().zip(board.raster(visible, 0).pixels).filter(|&(_, state)| state > 0);
        for (place, _) in occupied.filter(|(place, _)| *place != found.place && !neighbors.contains(place)) {
            painter.rect_filled(
                projection.rect_of_square(place).shrink(1.0),
                0.0,
                palette.board.gamma_multiply(0.5),
            );
        }
    }
    marks::outline(scene, screen.walk.region, Stroke::new(1.0, palette.weak_text));
    let mut squares = SquarePainter::on(scene);
    for &neighbor in &neighbors {
        squares.neighbor(projection.rect_of_square(neighbor));
    }
    for neighbor in neighbors.into_iter().filter(|&place| board.state_at(place) != before.state_at(place)) {
        squares.overwritten(projection.rect_of_square(neighbor));
    }
    if let Some(count) = found.label().filter(|_| projection.square >= LARGE_SQUARE) {
        let square = projection.rect_of_square(found.place);
        let look = (!found.state.is_empty()).then(|| palette.look(board.rule(), found.state));
        // The count takes the place of the critter's symbol.
        squares.body(square, look.map_or(Color32::TRANSPARENT, |look| look.fill));
        squares.digit(
            square,
            count,
            found.is_weighted(),
            DigitWeight::Large,
            look.map_or(palette.text, |look| look.ink),
        );
    }
}

/// Grays the squares after `last` in reading order, to tell them from those that were written as empty.
fn cover_unwritten(scene: &Scene<'_>, region: Region, last: Place) {
    let rest_of_row = (last.column < region.right).then_some(Region {
        left: last.column + 1,
        top: last.row,
        bottom: last.row,
        ..region
    });
    let rows_below = (last.row < region.bottom).then_some(Region { top: last.row + 1, ..region });
    for part in rest_of_row.into_iter().chain(rows_below) {
        marks::fill(scene, part, scene.palette.unwritten());
    }
}
